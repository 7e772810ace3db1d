"""What the demo's camera shows at each moment."""

import io
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from PIL import Image

from activity_comfort.cli.footage import Shot, open_footage
from activity_comfort.observation import Activity
from activity_comfort.vision import PictureError, open_picture
from models.figure import room_frame

from . import DemoError

FRAME_SECONDS = 1.0
"""Between frames of the user's footage, and between the pictures that the room takes."""
PERIOD_SECONDS = 8.0
"""Of labels that decide the activity: far less than the usual minute, for a lively demo."""

SCENES = {
    Activity.TYPING: 40,
    Activity.WALKING: 20,
    Activity.RECLINING: 20,
    Activity.EXERCISING: 60,
    Activity.READING: 240,
    Activity.CLEANING: 40,
}
"""In seconds. A body takes minutes to warm up and to cool down, and the fan follows that."""
FILM_SECONDS = sum(SCENES.values())
FIGURE_SEED = 7
HOLD_SECONDS = 1.5 * PERIOD_SECONDS
"""For how long footage rests on its first and last frames, so that short clips register."""


class FigureFilm:
    """The drawn figure, going through SCENES again and again."""

    def frame(self, time: float) -> bytes:
        """Return the picture at a time since the start."""
        scene = list(SCENES)[bisect(list(accumulate(SCENES.values())), time % FILM_SECONDS)]
        return _encoded(room_frame(scene, time, seed=FIGURE_SEED))


class FootageFilm:
    """A video or a folder of frames, played in a loop without being loaded whole."""

    def __init__(self, path: Path) -> None:
        self._shots = _looped(path)
        self._showing = self._next = next(self._shots)

    def frame(self, time: float) -> bytes:
        """Return the picture at a time since the start. Time must not go back."""
        while self._next.time <= time:
            self._showing, self._next = self._next, next(self._shots)
        return _encoded(self._showing.picture)


def assert_playable(path: Path) -> None:
    """Raise an error that names the cause, unless a path holds a readable picture."""
    for shot in open_footage(path, FRAME_SECONDS).shots:
        try:
            if isinstance(shot.picture, bytes):
                open_picture(shot.picture)
        except PictureError:
            continue
        return
    raise DemoError(f"{path} holds no picture that can be read")


def _looped(path: Path) -> Iterator[Shot]:
    start = 0.0
    while True:
        for index, shot in enumerate(open_footage(path, FRAME_SECONDS).shots):
            yield replace(shot, time=start + shot.time + (HOLD_SECONDS if index else 0))
        start += shot.time + 2 * HOLD_SECONDS


def _encoded(picture: bytes | Image.Image) -> bytes:
    if isinstance(picture, bytes):
        return picture
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()
