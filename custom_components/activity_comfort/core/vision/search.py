"""Finds the people of a frame with as little inference as its motion masks allow."""

from functools import partial
from typing import NamedTuple

from ..observation import MAX_PEOPLE, Posture
from .classification import Classification
from .detection import Detection, grown
from .detector import CAREFUL_TOKENS, CLEAR, EXPECTED, FITTED, LIKELY, QUICK_TOKENS, same_person
from .geometry import Array, iou, whole
from .scene import MOVED, REPLACED, STIRRED, Scene
from .track import Location, State, Track

Movers = dict[Track, Location | None]
"""Those whose boxes have changed, each with the place where their template fits best."""


class Findings(NamedTuple):
    """The result of a search."""

    followed: dict[Track, Detection]
    """The movers whose templates were enough."""
    detections: list[Detection]
    """The other movers and any newcomers, in no order."""
    false_alarm: bool = False
    """Something stood out, and was nobody."""


def scan(scene: Scene) -> list[Detection]:
    """Detect everyone in the whole picture."""
    window = scene.detector.window([whole(scene.change.size)])
    return scene.detector.detect(window, CAREFUL_TOKENS, partial(_needed, scene, EXPECTED), [])


def search(scene: Scene, movers: Movers, still: list[Detection]) -> Findings:
    """Try templates, then a crop at each guessed place, then the detector on what is left."""
    followed = _followed(scene, movers, still)
    known = [*still, *followed.values()]
    found: list[Detection] = []
    missing = []
    for track in (track for track in movers if track not in followed):
        detection = scene.detector.confirm(_guess(scene, movers, track, still))
        if detection and not any(same_person(detection, other) for other in known + found):
            found.append(detection)
        else:
            missing.append(track.detection.box)

    known += found
    unexplained = scene.foreground.without([each.reach for each in known])
    rest = unexplained.bounds(strict=scene.background.is_restless or len(missing) < len(movers))
    regions = missing if rest is None else [*missing, rest]
    if not regions or len(known) >= MAX_PEOPLE:
        return Findings(followed, _checked(scene, movers, found))
    # While everyone is accounted for, nothing excuses weak evidence of one more.
    least, tokens = (EXPECTED, QUICK_TOKENS) if missing else (LIKELY, CAREFUL_TOKENS)
    window = scene.detector.window(regions)
    more = scene.detector.detect(window, tokens, partial(_needed, scene, least), known)
    return Findings(followed, _checked(scene, movers, found + more), false_alarm=not more)


def _followed(scene: Scene, movers: Movers, still: list[Detection]) -> dict[Track, Detection]:
    """Return the movers who need no inference, in their new places."""
    places = {track: place.detection for track, place in movers.items() if place and place.sure}
    if not places:
        return {}
    others = [_guess(scene, movers, track, still) for track in movers if track not in places]
    everyone = [*still, *places.values()]
    explained = [*(each.reach for each in everyone), *map(grown, others)]
    rest = scene.foreground.without(explained).bounds(strict=True)
    # One a frame is refreshed, so that a crowd costs little more than one person.
    oldest = max(places, key=lambda track: track.overdue(scene.time))
    if oldest.overdue(scene.time) >= 1:
        del places[oldest]
    return {
        track: place
        for track, place in places.items()
        if not any(other is not place and same_person(place, other) for other in everyone)
        # What stands out beside them may be more of them, as when they come nearer.
        and (rest is None or not iou(rest, grown(place.reach)))
    }


def _guess(scene: Scene, movers: Movers, track: Track, still: list[Detection]) -> Array:
    """Return the box in which a mover most likely is."""
    if place := movers[track]:
        return place.detection.box
    box = track.detection.box
    if len(movers) > 1 or scene.share(track) < MOVED:
        return box
    return scene.foreground.without([each.reach for each in still]).destination(box)


def _checked(scene: Scene, movers: Movers, found: list[Detection]) -> list[Detection]:
    """Infer carefully on whoever seems to have lain down. Coarsely, stooping looks like it."""
    if any(track.classification.posture is Posture.LYING for track in movers):
        return found
    return [
        scene.detector.estimate(each.box, CAREFUL_TOKENS) or each
        if each.tokens < CAREFUL_TOKENS and Classification.of(each).posture is Posture.LYING
        else each
        for each in found
    ]


def _needed(scene: Scene, least: float, box: Array) -> float:
    """Return the evidence that a detection needs, given what is known of its place."""
    here = [track for track in scene.tracks if iou(box, track.detection.box) > FITTED]
    if any(track.state is not State.TENTATIVE for track in here):
        return least
    if scene.change.share(box) < STIRRED:
        return LIKELY if here else CLEAR
    # Someone's old place has changed and something stands out here: they have probably come.
    left = any(track.disturbed >= REPLACED for track in scene.tracks)
    return least if left and scene.foreground.share(box) >= MOVED else LIKELY
