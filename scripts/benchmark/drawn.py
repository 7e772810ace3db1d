"""Scenes with the drawn figure, which need no outside files."""

from functools import cache

import numpy as np
from PIL import Image

from activity_comfort.observation import Activity
from models.figure import random_cutout, room_frame
from models.figure.seats import posture_of

from .footage import FULL_HD, INTERVAL, Scene, Shot

CANVAS = (960, 540)
"""Drawing is slow, so larger frames are scaled up from this before they get their noise."""
SEED = 7
SIZES = {"360p": (640, 360), "720p": (1280, 720), "1080p": FULL_HD, "4K": (3840, 2160)}
BUSY_FRAMES, CROWD_FRAMES = 31, 16
CROWD_HEIGHT, CROWD_STEP = 200, 24
"""In pixels of the canvas: a cut-out, and the furthest that it strays from its place."""

EVENING_FRAMES = 401
"""A warm-up frame and 33 minutes, which is longer than full searches are ever apart."""
BOUT_EVERY, BOUT_FRAMES = 80, 8
"""One frame in ten is spent up and about."""


def in_bout(index: int) -> int | None:
    """Return how far into a bout of moving about a frame of the evening is, if it is in one."""
    step = (index + BOUT_EVERY // 2) % BOUT_EVERY
    return step if step < BOUT_FRAMES else None


def _room(activity: Activity | None, time: float) -> Image.Image:
    return room_frame(activity, time, CANVAS, SEED)


def _shot(activity: Activity | None, index: int) -> Shot:
    if activity is None:
        return Shot(_room, (None, 0), people=0)
    return Shot(_room, (activity, index * INTERVAL), posture=posture_of(activity))


@cache
def _cutout(number: int) -> Image.Image:
    activity = (Activity.WALKING, Activity.STANDING_RELAXED)[number % 2]
    return random_cutout(activity, np.random.default_rng((SEED, number)), CROWD_HEIGHT).image


def _crowd(people: int, index: int) -> Image.Image:
    picture, rng = _room(None, 0), np.random.default_rng((SEED, people, index))
    for number in reversed(range(people)):
        row, column = divmod(number, 4)
        cutout = _cutout(number)
        place = np.array((190 + 170 * column + 85 * row, 400 - 170 * row))
        x, y = place + rng.integers(-CROWD_STEP, CROWD_STEP + 1, 2)
        picture.paste(cutout, (x - cutout.width // 2, y - cutout.height // 2), cutout)
    return picture


def _doing(name: str, activity: Activity, size: tuple[int, int] = FULL_HD) -> Scene:
    return Scene(name, [[_shot(activity, index) for index in range(BUSY_FRAMES)]], size)


def _evening_shot(index: int, *, fidgeting: bool = True) -> Shot:
    if in_bout(index) is not None:
        return _shot(Activity.WALKING, index)
    return _shot(Activity.SEATED_QUIET, index if fidgeting else 0)


def _changes(name: str, *pairs: tuple[Activity | None, Activity]) -> Scene:
    takes = [[_shot(old if index < 2 else new, index) for index in range(4)] for old, new in pairs]
    return Scene(name, takes)


def _soak_shot(index: int) -> Shot:
    bout, step = divmod(index, 500)
    if step >= 494:
        return _shot((Activity.WALKING, Activity.CLEANING)[bout], index)
    return _shot((Activity.SEATED_QUIET, None)[bout], 0)


WALKING = _doing("drawn, walking", Activity.WALKING)
BUSY = (WALKING, _doing("drawn, exercising on the spot", Activity.EXERCISING))
EVENING = Scene("drawn, fidgeting", [[_evening_shot(index) for index in range(EVENING_FRAMES)]])
MOTIONLESS_EVENING = Scene(
    "drawn, motionless", [[_evening_shot(i, fidgeting=False) for i in range(EVENING_FRAMES)]]
)
"""The best case: while the figure sits, only the noise changes."""
BY_SIZE = tuple(_doing(f"walking, {name}", Activity.WALKING, size) for name, size in SIZES.items())
BY_PEOPLE = tuple(
    Scene(f"{count} moving", [[Shot(_crowd, (count, i), count) for i in range(CROWD_FRAMES)]])
    for count in (0, 1, 4, 8)
)
FOUR_MOVERS = BY_PEOPLE[2]
CHANGES = (
    _changes(
        "drawn, entering",
        (None, Activity.WALKING),
        (None, Activity.COOKING),
        (None, Activity.TYPING),
        (None, Activity.READING),
    ),
    _changes(
        "drawn, changing posture",
        (Activity.STANDING_RELAXED, Activity.SEATED_QUIET),
        (Activity.SEATED_QUIET, Activity.RECLINING),
        (Activity.FILING_SEATED, Activity.FILING_STANDING),
        (Activity.WALKING, Activity.SLEEPING),
    ),
)
GETTING_UP = Scene("getting up", [[_evening_shot(index) for index in range(34, 43)]])
"""Six frames on the sofa and three of walking: short enough to play in forty rooms."""
SOAK = Scene("soak", [[_soak_shot(index) for index in range(1000)]], SIZES["360p"])
"""Sitting, walking, an empty room and cleaning: small and mostly still, to be played in a loop."""
