"""Scenes from the data folder's videos. The stretches and their truth are model-labelled."""

from bisect import bisect_left
from functools import lru_cache

import av
import numpy as np
from PIL import Image

from activity_comfort.observation import Posture
from models.folders import DATA

from .drawn import EVENING_FRAMES, in_bout
from .footage import INTERVAL, Scene, Shot

VIDEOS = DATA / "video"

SEATED = "upfall_activity8_subject1_trial1cam1", 41.4
JUMPING = "upfall_activity10_subject1_trial1cam1", 19.4
EXERCISING = (
    JUMPING,
    ("upfall_activity10_subject1_trial2cam1", 19.4),
    ("exercise_squat2_66", 41.4),
)
"""Clips, and the seconds of them that are used."""
EXERCISE_FRAMES = 13
LEAD_IN = 0.6
"""Seconds at the start of a clip that are left for the earlier frames of a burst."""
VISITS = ((7, 19), (24, 44), (51, 69), (76, 86), (93, 119), (125, 135))
"""The seconds of one_by_one in which someone is in view."""
POSTURE_CHANGES = (
    ("home_s3_adl18", 0, 4, Posture.SEATED),
    ("home_s1_fall13", 0, 3.5, Posture.LYING),
    ("home_s1_fall15", 0, 4.5, Posture.LYING),
    ("home_s3_fall15", 1, 4.5, Posture.LYING),
    ("home_s3_fall16", 1, 5.5, Posture.LYING),
    ("home_s3_fall20", 1, 5.5, Posture.LYING),
)
"""A clip, a time before and a time after the change, and the new posture."""


@lru_cache(maxsize=2)
def _frames(clip: str) -> list[av.VideoFrame]:
    with av.open(next(DATA.glob(f"*/{clip}.mp4"))) as video:
        return list(video.decode(video=0))


def _still(clip: str, time: float) -> Image.Image:
    frames = _frames(clip)
    index = bisect_left(frames, time, key=lambda frame: frame.time - frames[0].time)
    return Image.fromarray(frames[min(index, len(frames) - 1)].to_ndarray(format="rgb24"))


def _shot(clip: str, time: float, people: int = 1, posture: Posture | None = None) -> Shot:
    return Shot(_still, (clip, float(time)), people, posture)


def _to_and_fro(clip: str, seconds: float, index: int) -> Shot:
    """Return what a camera would take of a clip that plays forwards and backwards in real time."""
    return _shot(clip, LEAD_IN + seconds - abs(index * INTERVAL % (2 * seconds) - seconds))


BUSY = (
    Scene(
        "filmed, exercising",
        [[_to_and_fro(*clip, index) for index in range(EXERCISE_FRAMES)] for clip in EXERCISING],
    ),
    Scene(
        "filmed, visitors",
        [
            [_shot("one_by_one", float(time)) for time in np.arange(*visit, INTERVAL)]
            for visit in VISITS
        ],
    ),
)
EVENING = Scene(
    "filmed, seated",
    [[_to_and_fro(*(SEATED if in_bout(i) is None else JUMPING), i) for i in range(EVENING_FRAMES)]],
)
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
