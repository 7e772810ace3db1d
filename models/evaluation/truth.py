"""The held-out pictures and what is true of them."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import Activity

from ..folders import DATA, Row, labels, read_lines

Array = NDArray[np.floating]

# The photo classes that are scored, by the data sets' action labels.
SCORED = {
    "sleeping": "sleeping",
    "sitting": "seated_quiet",
    "watching_TV": "seated_quiet",
    "reading": "reading",
    "writing_on_a_book": "writing",
    "using_a_computer": "typing",
    "using_laptop": "typing",
    "cooking": "cooking",
    "cutting_vegetables": "cooking",
    "washing_dishes": "cooking",
    "cleaning_the_floor": "cleaning",
}
COCO_LIMB_JOINTS = [16, 14, 12, 11, 13, 15, 10, 8, 6, 5, 7, 9]
HOME_POSTURES = {"Standing": "standing", "Walking": "standing", "Sitting": "seated"}
# Where spans overlap, the first of these counts: someone who walks with a book is walking.
HOME_ACTIVITIES = {
    "Walking": Activity.WALKING,
    "Exercising": Activity.EXERCISING,
    "Reading": Activity.READING,
    "Sitting": Activity.SEATED_QUIET,
    "Standing": Activity.STANDING_RELAXED,
}
FALL_TAKES = 2.0
"""Seconds after the start of a fall from which the person counts as lying."""
SPAN_EDGE = 0.25
"""Seconds before a span's end and after its start, unless that is 0, that are left unscored."""
HOME_EVERY = 0.5


@dataclass(frozen=True)
class Body:
    """One person's labelled joints, as x, y and 1 if labelled."""

    file: str
    joints: Array
    box: Array


def action_photos(split: str = "val") -> list[Row]:
    """Return the photos of the scored activities, each with its `activity`."""
    rows = labels("actions_stanford40", split) + labels("actions_har", split)
    return [row | {"activity": SCORED[row["action"]]} for row in rows if row["action"] in SCORED]


def lspet(split: str = "val") -> list[Body]:
    """Return the athletes."""
    bodies = []
    for row in labels("joints_lspet", split):
        joints = np.array(row["joints"], dtype=float)
        points = joints[joints[:, 2] > 0, :2]
        bodies.append(Body(row["file"], joints, np.concatenate([points.min(0), points.max(0)])))
    return bodies


def coco() -> list[Body]:
    """Return the people over a quarter of their picture's height. COCO has no neck or head top."""
    data = json.loads(gzip.decompress((DATA / "coco" / "person_keypoints.json.gz").read_bytes()))
    images = {image["id"]: image for image in data["images"]}
    bodies = []
    for person in data["annotations"]:
        image, (x, y, width, height) = images[person["image_id"]], person["bbox"]
        joints = np.zeros((14, 3))
        joints[:12] = np.reshape(person["keypoints"], (-1, 3))[COCO_LIMB_JOINTS]
        if not person["iscrowd"] and height > image["height"] / 4 and joints[:, 2].any():
            file = f"coco/{Path(image['file_name']).with_suffix('.webp')}"
            bodies.append(Body(file, joints, np.array([x, y, x + width, y + height])))
    return bodies


def home_clips() -> list[Row]:
    """Return the home-camera clips with their timed spans."""
    rows = read_lines(DATA / "video" / "labels.jsonl")
    return [row for row in rows if row["file"].startswith("home_")]


def home_frames(
    clip: Row, every: float = HOME_EVERY
) -> Iterator[tuple[float, Image.Image, str | None]]:
    """Yield frames, each with its time and the posture that the spans imply."""
    for shot in open_footage(DATA / "video" / clip["file"], every).shots:
        assert isinstance(shot.picture, Image.Image), "the clip is damaged"
        yield shot.time, shot.picture, _posture(clip["spans"], shot.time)


def home_activity(spans: list[Row], time: float) -> Activity | None:
    """Return the activity that the spans imply. One frame of someone lying is `sleeping`."""
    if _posture(spans, time) == "lying":
        return Activity.SLEEPING
    now = {span["label"] for span in spans if _well_within(span, time)}
    return next((activity for label, activity in HOME_ACTIVITIES.items() if label in now), None)


def _well_within(span: Row, time: float) -> bool:
    return bool((span["from"] and span["from"] + SPAN_EDGE) <= time <= span["to"] - SPAN_EDGE)


def _posture(spans: list[Row], time: float) -> str | None:
    for span in spans:
        if span["label"].startswith("Fall") and time >= span["from"] + FALL_TAKES:
            return "lying"
        if span["label"] in HOME_POSTURES and _well_within(span, time):
            return HOME_POSTURES[span["label"]]
    return None
