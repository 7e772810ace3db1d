"""The tracker: the sole owner of identities, which also decides where the networks have to run."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..observation import MAX_PEOPLE, Posture
from .background import Background
from .classification import Classification
from .detection import Detection, grown
from .detector import (
    CAREFUL_TOKENS,
    CLEAR,
    EXPECTED,
    FITTED,
    LIKELY,
    QUICK_TOKENS,
    SURE,
    Detector,
    same_person,
)
from .examples import ExampleSet
from .geometry import Array, iou, whole
from .motion import MotionMask
from .recognition import TRAVELLED
from .template import Template
from .track import Location, State, Track

SCAN_EVERY = 900.0
"""Seconds between searches of the whole picture, for whoever the motion masks have missed."""
UNCONFIRMED_FOR = 35 * 60.0
"""Seconds for which someone whose pixels stay as they were is kept, unseen by the scans."""
# Shares of a box that changed: its person has stirred; they may be leaving; they may be gone.
# Eating or turning pages stays under the last, and a change of posture goes well over it.
STIRRED, LEAVING, REPLACED = 0.02, 0.18, 0.33


@dataclass
class _Scene:
    """One frame, and how it differs from the last that was analysed and from the empty room."""

    time: float
    cells: Array
    detector: Detector
    background: Background
    reaches: list[Array]
    is_first: bool = False
    """There is no earlier picture of this view, so anyone may have done anything."""

    @cached_property
    def change(self) -> MotionMask:
        change = self.background.change(self.cells, self.reaches)
        return change.everywhere() if self.is_first else change

    @cached_property
    def foreground(self) -> MotionMask:
        return self.background.foreground(self.cells, self.reaches)

    def template(self, detection: Detection) -> Template:
        return Template.of(detection, self.cells, self.change.scale[:2])

    def locate(self, track: Track) -> Location | None:
        possible = self.foreground.faint | ~self.background.known
        return track.locate(self.cells, possible, self.change.scale[:2])


class Tracker:
    """The people in one camera's view."""

    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._background: Background | None = None
        self._scanned_at = self._time = -np.inf
        self._search_again = False

    @property
    def visible(self) -> list[Track]:
        """Everyone who is not lost, by number."""
        return [track for track in self._tracks if track.state is not State.LOST]

    def reconsider(self, examples: ExampleSet) -> None:
        """Drop whoever is nobody by new examples, and scan for whoever no longer is."""
        for track in self.visible:
            track.reconsider(examples)
            if track.detection.taught_as_nobody:
                track.state = State.LOST
        self._scanned_at = -np.inf

    def restart(self) -> None:
        """Take the next picture as the first. People get their numbers back."""
        for track in self._tracks:
            track.state = State.LOST
        self._background = None

    def expects_inference(self, time: float) -> bool:
        """Tell whether the next picture will probably need the networks."""
        return self._scan_due(time) or any(
            track.overdue(time) >= 1 if track.moved else track.unsettled(time)
            for track in self.visible
        )

    def update(self, time: float, cells: Array, size: tuple[int, int], detector: Detector) -> None:
        """Catch up with a thumbnail. The detector's picture has the given size."""
        scene = self._scene(time, cells, size, detector)
        elapsed, self._time = max(time - self._time, 0), time
        movers: dict[Track, Location | None] = {}
        for track in self.visible:
            if (share := scene.change.share(track.detection.box)) >= STIRRED:
                track.stir(time, elapsed, share)
                if not track.resting or share >= LEAVING:
                    place = scene.locate(track)
                    if not (track.resting and place and place.sure and _near(place, track)):
                        movers[track] = place
        still = [track for track in self.visible if track not in movers]
        for track in still:
            track.rest(time)
        unsettled = [track for track in still if track.unsettled(time) and not track.moved]

        if self._scan_due(time):
            self._scan(scene, list(movers), still)
        elif movers or unsettled or self._search_again or self._intruded(scene):
            for track in unsettled:
                self._settle(scene, track)
            self._search(scene, movers, still)

    def _scan_due(self, time: float) -> bool:
        return not 0 <= time - self._scanned_at < SCAN_EVERY

    def _scene(
        self, time: float, cells: Array, size: tuple[int, int], detector: Detector
    ) -> _Scene:
        """Follow a change of resolution, or a turn of the camera, which needs a new background."""
        if (background := self._background) and background.size != size:
            for track in self._tracks:
                track.reframe(np.zeros(2), np.divide(size, background.size))
            background.size, background.zones = size, detector.zones
        if background and background.known.shape == cells.shape[1:]:
            scene = _Scene(time, cells, detector, background, self._reaches())
            boxes = [track.detection.box for track in self.visible]
            if (shift := background.pan(cells, scene.change, boxes)) is None:
                return scene
            for track in self._tracks:
                track.reframe(shift)
        self._background, self._scanned_at = Background(cells, size, detector.zones), -np.inf
        return _Scene(time, cells, detector, self._background, self._reaches(), is_first=True)

    def _reaches(self) -> list[Array]:
        return [track.detection.reach for track in self.visible]

    def _intruded(self, scene: _Scene) -> bool:
        """Tell whether something as large as a person has changed away from those who fidget."""
        fidgeting = [track.detection.reach for track in self.visible if track.disturbed]
        return scene.change.without(fidgeting).bounds(strict=False) is not None

    def _scan(self, scene: _Scene, movers: list[Track], still: list[Track]) -> None:
        """Detect people in the whole picture."""
        self._scanned_at, detector = scene.time, scene.detector
        window = detector.window([whole(detector.image.size)])
        found = detector.detect(window, CAREFUL_TOKENS, partial(self._needed, scene), [])
        for track in still:
            if same := next((each for each in found if same_person(track.detection, each)), None):
                found.remove(same)
                track.see(scene.time, same, scene.template(same), moved=False)
            elif track.state is State.TENTATIVE or scene.time - track.seen_at >= UNCONFIRMED_FOR:
                track.state = State.LOST
            else:
                self._miss(scene, track)
        self._assign(scene, movers, found, false_alarm=False)

    def _search(
        self, scene: _Scene, movers: dict[Track, Location | None], still: list[Track]
    ) -> None:
        """Find the movers and any newcomer, with as little inference as the masks allow."""
        detector = scene.detector
        known = [track.detection for track in still if track.state is not State.LOST]
        guesses = self._follow(scene, movers, known)
        known += [track.detection for track in movers if track not in guesses]

        found: list[Detection] = []
        missing = []
        for track, guess in guesses.items():
            detection = detector.confirm(guess)
            if detection and not any(same_person(detection, other) for other in known + found):
                found.append(detection)
            else:
                missing.append(track.detection.box)
        placed = known + found
        anyone_moves = len(missing) < len(movers)
        rest = scene.foreground.without([each.reach for each in placed]).bounds(strict=anyone_moves)
        regions = missing if rest is None else [*missing, rest]
        more = None
        if regions and len(placed) < MAX_PEOPLE:
            # While everyone is accounted for, nothing excuses weak evidence of one more.
            least, tokens = (EXPECTED, QUICK_TOKENS) if missing else (LIKELY, CAREFUL_TOKENS)
            more = detector.detect(
                detector.window(regions),
                tokens,
                lambda box: max(self._needed(scene, box), least),
                placed,
            )
            if missing and not more and not found and rest is not None:
                more = _blurred_person(detector, rest, known)
        found += more or []
        if not any(track.classification.posture is Posture.LYING for track in guesses):
            found = [_checked(detector, detection) for detection in found]
        self._assign(scene, list(guesses), found, false_alarm=more == [])

    def _settle(self, scene: _Scene, track: Track) -> None:
        """Infer carefully on someone who has come to rest, or has fidgeted for a while."""
        detection = scene.detector.estimate(track.detection.box, CAREFUL_TOKENS)
        if detection and detection.person >= LIKELY:
            track.see(scene.time, detection, scene.template(detection), moved=False)
        else:
            self._miss(scene, track)

    def _follow(
        self, scene: _Scene, movers: dict[Track, Location | None], known: list[Detection]
    ) -> dict[Track, Array]:
        """Move those whose templates were found. Return the others, each with a guessed box."""
        located = {
            track: place.detection for track, place in movers.items() if place and place.sure
        }
        located = {
            track: place
            for track, place in located.items()
            if not any(same_person(place, other) for other in known)
            and sum(same_person(place, other) for other in located.values()) == 1
        }
        guesses = {}
        for track, place in movers.items():
            box = place.detection.box if place else track.detection.box
            if not place and len(movers) == 1 and scene.change.share(box) >= LEAVING:
                box = scene.foreground.without([each.reach for each in known]).destination(box)
            if track not in located:
                guesses[track] = box
        if not located:
            return guesses
        explained = [each.reach for each in (*known, *located.values())]
        explained += map(grown, guesses.values())
        rest = scene.foreground.without(explained).bounds(strict=True)
        # One a frame is refreshed, so that a crowd costs little more than one person.
        oldest = max(located, key=lambda track: track.overdue(scene.time))
        for track, moved in located.items():
            # What stands out beside them may be more of them, as when they come nearer.
            sticks_out = rest is not None and iou(rest, grown(moved.reach)) > 0
            if sticks_out or (track is oldest and track.overdue(scene.time) >= 1):
                guesses[track] = moved.box
            else:
                track.follow(scene.time, moved)
        return guesses

    def _assign(
        self, scene: _Scene, movers: list[Track], found: list[Detection], *, false_alarm: bool
    ) -> None:
        """Give each detection to a mover, else to someone lost, else to a new track."""
        templates = {detection: scene.template(detection) for detection in found}
        lost = [track for track in self._tracks if track.state is State.LOST]
        options = [(track, detection) for track in movers + lost for detection in found]
        costs = {(t, d): (t in lost, t.unlikeness(scene.time, d, templates[d])) for t, d in options}
        seen = set()
        for track, detection in sorted(options, key=costs.__getitem__):
            if track not in seen and detection in templates:
                seen.add(track)
                track.see(scene.time, detection, templates.pop(detection), moved=True)
        for detection, template in list(templates.items())[: MAX_PEOPLE - len(self._tracks)]:
            number, entered = len(self._tracks) + 1, not scene.is_first
            self._tracks.append(Track(number, scene.time, detection, template, entered=entered))
        for track in movers:
            if track not in seen:
                self._miss(scene, track)
        # Someone just lost may have been a blur, so what stands out is searched once more.
        self._search_again = any(track.state is State.LOST for track in movers)
        clear = scene.change.outside(self._reaches())
        if self._search_again:
            clear &= ~scene.foreground.faint
        scene.background.remember(scene.cells, clear, false_alarm=false_alarm)

    def _miss(self, scene: _Scene, track: Track) -> None:
        """Whoever leaves changes the picture, so someone unseen in an unchanged box is there."""
        if track.disturbed >= REPLACED or track.travel >= TRAVELLED / 2:
            track.state = State.LOST
        else:
            track.miss(scene.time)

    def _needed(self, scene: _Scene, box: Array) -> float:
        """Return the evidence that a detection needs, given what is known of its place."""
        here = [track for track in self.visible if iou(box, track.detection.box) > FITTED]
        if any(track.state is not State.TENTATIVE for track in here):
            return EXPECTED
        if scene.change.share(box) < STIRRED:
            return LIKELY if here else CLEAR
        # Someone's old place has changed and something stands out here: they have probably come.
        left = any(track.disturbed >= REPLACED for track in self.visible)
        return EXPECTED if left and scene.foreground.share(box) >= LEAVING else LIKELY


def _near(place: Location, track: Track) -> bool:
    return bool(iou(place.detection.box, track.detection.box) > FITTED)


def _blurred_person(detector: Detector, region: Array, known: list[Detection]) -> list[Detection]:
    """Take what stands out for the one who is missing. Someone who falls gets no proposal."""
    found = detector.estimate(region, CAREFUL_TOKENS)
    if found is None or found.person < SURE or not found.has_joints:
        return []
    return [] if any(same_person(found, other) for other in known) else [found]


def _checked(detector: Detector, detection: Detection) -> Detection:
    """Infer carefully on someone who seems to have lain down. Coarsely, stooping looks like it."""
    quick = detection.tokens < CAREFUL_TOKENS
    if quick and Classification.of(detection).posture is Posture.LYING:
        return detector.estimate(detection.box, CAREFUL_TOKENS) or detection
    return detection
