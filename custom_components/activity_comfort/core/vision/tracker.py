"""The tracker: the sole owner of identities. It says who moved, and gives detections to tracks."""

import numpy as np

from ..observation import MAX_PEOPLE
from .background import Background
from .detection import Detection
from .detector import CAREFUL_TOKENS, FITTED, LIKELY, Detector, same_person
from .examples import ExampleSet
from .geometry import Array, iou
from .recognition import TRAVELLED
from .scene import MOVED, REPLACED, STIRRED, Scene
from .search import Findings, Movers, scan, search
from .track import State, Track

SCAN_EVERY = 900.0
"""Seconds between searches of the whole picture, for whoever the motion masks have missed."""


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

    def update(self, time: float, cells: Array, size: tuple[int, int], detector: Detector) -> bool:
        """Catch up with the thumbnail of a picture of this size. Return whether it had news."""
        scene = self._scene(time, cells, size, detector)
        movers = _movers(scene, elapsed=max(time - self._time, 0))
        self._time = time
        still = [track for track in scene.tracks if track not in movers]
        for track in still:
            track.rest(time)
        unsettled = [track for track in still if track.unsettled(time) and not track.moved]

        if self._scan_due(time):
            self._scanned_at, scene.background.is_restless = time, False
            self._assign(scene, list(movers), Findings({}, _confirm_still(scene, still)))
        elif movers or unsettled or self._search_again or scene.intruded:
            for track in unsettled:
                _settle(scene, track)
            known = [track.detection for track in still if track.state is not State.LOST]
            self._assign(scene, list(movers), search(scene, movers, known))
        else:
            return False
        return True

    def _scan_due(self, time: float) -> bool:
        return not 0 <= time - self._scanned_at < SCAN_EVERY

    def _scene(self, time: float, cells: Array, size: tuple[int, int], detector: Detector) -> Scene:
        """Follow a change of resolution, or a turn of the camera, which needs a new background."""
        if (background := self._background) and background.size != size:
            for track in self._tracks:
                track.reframe(np.zeros(2), np.divide(size, background.size))
            background.size, background.zones = size, detector.zones
        if background and background.known.shape == cells.shape[1:]:
            scene = Scene(time, cells, detector, background, self.visible)
            boxes = [track.detection.box for track in scene.tracks]
            if (shift := background.pan(cells, scene.change, boxes)) is None:
                return scene
            for track in self._tracks:
                track.reframe(shift)
        self._background, self._scanned_at = Background(cells, size, detector.zones), -np.inf
        return Scene(time, cells, detector, self._background, self.visible, is_first=True)

    def _assign(self, scene: Scene, movers: list[Track], findings: Findings) -> None:
        """Give each detection to a mover, else to someone lost, else to a new track."""
        for track, detection in findings.followed.items():
            track.follow(scene.time, detection)
        unclaimed = {detection: scene.template(detection) for detection in findings.detections}
        lost = [track for track in self._tracks if track.state is State.LOST]
        unseen = [track for track in movers + lost if track not in findings.followed]
        costs = {
            (track, detection): (track in lost, track.unlikeness(scene.time, detection, template))
            for track in unseen
            for detection, template in unclaimed.items()
        }
        for track, detection in sorted(costs, key=costs.__getitem__):
            if track in unseen and detection in unclaimed:
                unseen.remove(track)
                track.see(scene.time, detection, unclaimed.pop(detection), moved=True)
        for detection, template in list(unclaimed.items())[: MAX_PEOPLE - len(self._tracks)]:
            number, entered = len(self._tracks) + 1, not scene.is_first
            self._tracks.append(Track(number, scene.time, detection, template, entered=entered))
        for track in movers:
            if track in unseen:
                _miss(scene, track)

        # Someone just lost may have been a blur, so what stands out is searched once more.
        self._search_again = any(track.state is State.LOST for track in movers)
        clear = scene.change.outside([track.detection.reach for track in self.visible])
        if self._search_again:
            clear &= ~scene.foreground.faint
        scene.background.remember(scene.cells, clear, false_alarm=findings.false_alarm)


def _movers(scene: Scene, elapsed: float) -> Movers:
    """Return those whose boxes have changed, unless they sit or lie and only fidget."""
    movers: Movers = {}
    for track in scene.tracks:
        if (share := scene.share(track)) < STIRRED:
            continue
        track.stir(scene.time, elapsed, share)
        if not track.sedentary or track.moved or share >= MOVED:
            place = scene.locate(track)
            stays = place and place.sure and iou(place.detection.box, track.detection.box) > FITTED
            if not (track.sedentary and stays):
                movers[track] = place
    return movers


def _confirm_still(scene: Scene, still: list[Track]) -> list[Detection]:
    """Scan the picture. Return the detections that are not of those who keep still."""
    found = scan(scene)
    for track in still:
        if same := next((each for each in found if same_person(track.detection, each)), None):
            found.remove(same)
            track.see(scene.time, same, scene.template(same), moved=False)
        # Someone who was seen to move is kept through two scans that miss them.
        elif track.state is State.TENTATIVE or scene.time - track.seen_at > 2.5 * SCAN_EVERY:
            track.state = State.LOST
        else:
            _miss(scene, track)
    return found


def _settle(scene: Scene, track: Track) -> None:
    """Infer carefully on someone who has come to rest, or has fidgeted for a while."""
    detection = scene.detector.estimate(track.detection.box, CAREFUL_TOKENS)
    if detection and detection.person >= LIKELY:
        track.see(scene.time, detection, scene.template(detection), moved=False)
    else:
        _miss(scene, track)


def _miss(scene: Scene, track: Track) -> None:
    """Whoever leaves changes the picture, so someone unseen in an unchanged box is there."""
    if track.disturbed >= REPLACED or track.travel >= TRAVELLED / 2:
        track.state = State.LOST
    else:
        track.miss(scene.time)
