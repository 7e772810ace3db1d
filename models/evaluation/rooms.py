"""Scores clips of everyday life and exercise through the path that a camera's pictures take."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean, median

from activity_comfort.activity import RoomActivity, RoomState
from activity_comfort.cli.analyze import watch
from activity_comfort.cli.footage import Shot, open_footage
from activity_comfort.observation import Frame, Observation
from activity_comfort.vision import Networks, Pipeline

from ..folders import DATA, Row, read_lines

INTERVAL = 5
"""Seconds between pictures, which is the default. Each clip is started at each second of it."""
CAMERAS = ("stream", "snapshots", "stills")
SNAPSHOT_GAP = 0.5
"""Seconds. Home Assistant's generic camera gives no two snapshots sooner."""
BANDS = {"at rest": (0.0, 1.5), "light": (1.5, 2.3), "vigorous": (2.3, 10.0)}
BAND_OF = {"walking": "light", "cooking": "light", "exercising": "vigorous", "cleaning": "vigorous"}
REPORTED = re.compile(r"upfall|charades_gv40m1|exercise_(squat_|arm_|back_|starfish|jumping)")
"""With the Charades clips that name their subject. Nobody in these is in the tuning part."""
NOBODY = "none"


def clips(part: str) -> list[Row]:
    """Return the clips of the "tuning" or the "reported" part that show a single activity."""
    rows = read_lines(DATA / "rooms" / "labels.jsonl")
    return [
        row
        for row in rows
        if row["activity"] != "mixed"
        and ("subject" in row or bool(REPORTED.match(row["file"]))) == (part == "reported")
    ]


def play(networks: Networks, shots: Iterable[Shot]) -> list[tuple[Observation, RoomState]]:
    """Return what `activity-comfort analyze` makes of each shot."""
    room = RoomActivity()
    return [(seen, room.update(shot.time, seen)) for shot, seen in watch(Pipeline(networks), shots)]


def _text(met: float | None) -> str:
    return NOBODY if met is None else f"{met:.2f}"


def _band(met: float | None) -> str | None:
    return None if met is None else next(name for name, (_, top) in BANDS.items() if met < top)


def _shots(clip: Row, camera: str) -> list[Shot]:
    """Return a shot for each second, with the burst that a kind of camera would give."""
    halves = list(open_footage(DATA / "rooms" / clip["file"], SNAPSHOT_GAP).shots)
    later = [(Frame(shot.picture, shot.time),) for shot in halves[1:]] + [()]
    return [
        replace(
            shot, following={"stream": shot.following, "snapshots": after, "stills": ()}[camera]
        )
        for shot, after in zip(halves[::2], later[::2], strict=True)
    ]


def score_part(networks: Networks, part: str, camera: str = "stream") -> Row:
    """Return each clip's median met from each start, the share that is right, and confusions."""
    medians: dict[str, list[float | None]] = {}
    right: dict[str, list[list[bool]]] = {band: [] for band in BANDS}
    confusion: dict[str, Counter[str]] = defaultdict(Counter)
    for clip in clips(part):
        shots = _shots(clip, camera)
        medians[clip["file"]] = []
        for start in range(min(INTERVAL, len(shots))):
            played = play(networks, shots[start::INTERVAL])
            mets = [state.met for _, state in played if state.met is not None]
            medians[clip["file"]].append(median(mets) if mets else None)
            confusion[clip["activity"]].update(_label(seen) for seen, _ in played)
        band = BAND_OF.get(clip["activity"], "at rest")
        right[band].append([_band(met) == band for met in medians[clip["file"]]])
    return {
        "bands": {
            band: {
                "clips": len(marks),
                "right": sum(starts[0] for starts in marks),
                "right_from_any_start": fmean(map(fmean, marks)),
            }
            for band, marks in right.items()
        },
        "confusion": {truth: dict(labels.most_common()) for truth, labels in confusion.items()},
        "median_met": {file: " ".join(map(_text, mets)) for file, mets in medians.items()},
    }


def score_rooms(networks: Networks) -> Row:
    """Score the tuning part on a stream, and the reported part on each kind of camera."""
    reported = {camera: score_part(networks, "reported", camera) for camera in CAMERAS}
    return {"tuning": score_part(networks, "tuning"), **reported}


def _label(seen: Observation) -> str:
    """Return the label of the tallest person in a frame, since others are passers-by."""
    person = max(seen.people, key=lambda each: each.box[3] - each.box[1], default=None)
    return NOBODY if person is None else str(person.activity or "unknown")
