"""The frames that every platform is shown."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import Activity
from models.figure import room_frame
from models.folders import DATA

STEP = 0.5
"""Seconds of video between the frames that can be chosen."""
FILMED = {
    "one_by_one": (4, 9),  # Empty, then standing.
    "home_s3_adl18": (0, 4),  # Standing, then seated.
    "home_s1_fall15": (0, 4.5),  # Seated, then lying.
    "home_s3_fall16": (1, 5.5),  # Standing, then lying.
}
DRAWN = (None, Activity.WALKING, Activity.SEATED_QUIET, Activity.SLEEPING)


def _frames() -> Iterator[tuple[str, float, bytes | Image.Image]]:
    if not (DATA / "video").is_dir():
        print(f"There are no videos in {DATA}, so the frames are drawn")
        for second, activity in enumerate(DRAWN):
            yield "drawn", second, room_frame(activity, second)
        return
    for clip, times in FILMED.items():
        shots = enumerate(open_footage(DATA / "video" / f"{clip}.mp4", STEP).shots)
        for time in times:
            yield clip, time, next(shot.picture for index, shot in shots if index * STEP == time)


def save_frames(folder: Path) -> None:
    """Write JPEGs into a folder for each camera, with names that sort by time."""
    for camera, time, picture in _frames():
        assert isinstance(picture, Image.Image), f"Cannot read {camera}"
        (folder / camera).mkdir(parents=True, exist_ok=True)
        picture.save(folder / camera / f"{time:04.1f}s.jpg", quality=90)
