"""Scenes from the data folder's videos. The stretches and their truth are model-labelled."""

from functools import lru_cache

import numpy as np
from PIL import Image

from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import Posture
from models.folders import DATA

from .drawn import EVENING_FRAMES, in_bout
from .footage import Scene, Shot

VIDEOS = DATA / "video"
STEP = 0.5
"""Seconds of video between frames."""

MOVING = {"home_s1_adl10": 3, "home_s1_adl16": 3, "home_s3_adl07": 3, "home_s3_adl19": 6}
"""The clips in which the person moves throughout, and their lengths in seconds."""
VISITS = ((7, 19), (24, 44), (51, 69), (76, 86), (93, 119), (125, 135))
"""The seconds of one_by_one in which someone is in view."""
SEATED_CLIP, SEATED_STRETCH, SITS_DOWN_BY = "home_s3_adl18", (6.5, 11), 2
POSTURE_CHANGES = (
    ("home_s3_adl18", 0, 4, Posture.SEATED),
    ("home_s1_fall13", 0, 3.5, Posture.LYING),
    ("home_s1_fall15", 0, 4.5, Posture.LYING),
    ("home_s3_fall15", 1, 4.5, Posture.LYING),
    ("home_s3_fall16", 1, 5.5, Posture.LYING),
    ("home_s3_fall20", 1, 5.5, Posture.LYING),
)
"""A clip, a time before and a time after the change, and the new posture."""


@lru_cache(maxsize=1)
def _pictures(clip: str) -> list[bytes | Image.Image]:
    return [shot.picture for shot in open_footage(VIDEOS / f"{clip}.mp4", STEP).shots]


def _still(clip: str, time: float) -> Image.Image:
    picture = _pictures(clip)[round(time / STEP)]
    assert isinstance(picture, Image.Image)
    return picture


def _shot(clip: str, time: float, people: int = 1, posture: Posture | None = None) -> Shot:
    return Shot(_still, (clip, float(time)), people, posture)


def _stretch(clip: str, start: float, end: float) -> list[Shot]:
    return [_shot(clip, float(time)) for time in np.arange(start, end + STEP / 2, STEP)]


def _evening_shot(index: int) -> Shot:
    """Play the seated stretch to and fro. A bout is the walk to the seat, backwards and again."""
    if (step := in_bout(index)) is not None:
        return _shot(SEATED_CLIP, abs(SITS_DOWN_BY - (step + 1) * STEP))
    seated = _stretch(SEATED_CLIP, *SEATED_STRETCH)
    loop = seated + seated[-2:0:-1]
    return loop[index % len(loop)]


BUSY = (
    Scene("filmed, moving at home", [_stretch(clip, 0, end) for clip, end in MOVING.items()]),
    Scene("filmed, visitors", [_stretch("one_by_one", *visit) for visit in VISITS]),
)
EVENING = Scene("filmed, seated", [[_evening_shot(index) for index in range(EVENING_FRAMES)]])
CHANGES = (
    Scene(
        "filmed, entering",
        [
            [_shot("one_by_one", start - 3, people=0)] * 2 + [_shot("one_by_one", start + 2)] * 2
            for start, _ in VISITS
        ],
    ),
    Scene(
        "filmed, changing posture",
        [
            [_shot(clip, before)] * 2 + [_shot(clip, after, posture=posture)] * 2
            for clip, before, after, posture in POSTURE_CHANGES
        ],
    ),
)
