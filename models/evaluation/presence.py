"""Scores counting people, and their posture, in home footage and in empty pictures."""

import csv
from collections import defaultdict

import numpy as np

from activity_comfort.cli.analyze import watch
from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import Person, Status
from activity_comfort.vision import Networks, Pipeline

from ..folders import DATA, Row, labels
from .photos import Photos
from .truth import HOME_EVERY, home_clips, home_frames


def _summary(frames: list[tuple[tuple[Person, ...], str | None]]) -> Row:
    right = defaultdict(list)
    for people, posture in frames:
        if posture:
            right[posture].append(bool(people) and people[0].posture == posture)
    return {
        "frames": len(frames),
        "exactly_one": float(np.mean([len(people) == 1 for people, _ in frames])),
        "posture_frames": sum(map(len, right.values())),
        "posture": float(np.concatenate(list(right.values())).mean()),
        "by_posture": {posture: float(np.mean(marks)) for posture, marks in right.items()},
    }


def score_home(networks: Networks) -> Row:
    """Score each clip as one sequence, and each of its frames as a picture that stands alone."""
    followed, alone = [], []
    for clip in home_clips():
        pipeline = Pipeline(networks)
        shots = open_footage(DATA / "video" / clip["file"], HOME_EVERY).shots
        played = zip(watch(pipeline, shots), home_frames(clip), strict=True)
        for (_, seen), (_, image, posture) in played:
            followed.append((seen.people, posture))
            alone.append((pipeline.observe_photo(image).people, posture))
    return {"sequence": _summary(followed), "single_frames": _summary(alone)}


def score_visits(networks: Networks) -> Row:
    """Score presence in an office where people come and go, a chair moves and a light comes on."""
    with (DATA / "video" / "office_visits_presence.csv").open() as file:
        spans = list(csv.DictReader(file))
    right = defaultdict(list)
    shots = open_footage(DATA / "video" / "office_visits.mp4", HOME_EVERY).shots
    for shot, seen in watch(Pipeline(networks), shots):
        present = bool(seen.people)
        for span in spans:
            if int(span["first"]) <= round(shot.time * 10) + 1 <= int(span["last"]):
                right[span["state"]].append(present == (span["state"] == "person"))
    return {state: {"frames": len(m), "right": float(np.mean(m))} for state, m in right.items()}


def score_empty_rooms(networks: Networks) -> Row:
    """Count the pictures of empty rooms that read as vacant when they are a camera's first."""
    rows = [row for row in labels("nobody", "val") if row["kind"].endswith("room")]
    seen = [Pipeline(networks).observe((DATA / row["file"]).read_bytes(), 0) for row in rows]
    vacant = [each.status is Status.OK and not each.people for each in seen]
    return {"pictures": len(rows), "vacant": sum(vacant)}


def score_nobody(photos: Photos) -> Row:
    """Return how often a person is reported where there is none."""
    wrong = defaultdict(list)
    for row in labels("nobody", "val"):
        wrong[row["kind"]].append(bool(photos.people(row["file"])))
    return {
        "pictures": sum(map(len, wrong.values())),
        "reported": float(np.concatenate(list(wrong.values())).mean()),
        "by_kind": {kind: float(np.mean(marks)) for kind, marks in wrong.items()},
    }
