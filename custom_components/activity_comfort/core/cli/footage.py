"""Pictures, videos and folders of frames, as timed shots."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import av
from av.container import InputContainer
from PIL import Image

from ..observation import MAX_PICTURE_BYTES
from ..vision.picture import picture_format
from ..worker.video import open_video, upright
from .errors import UsageError

PICTURE_SUFFIXES = frozenset(
    (
        ".avif",
        ".bmp",
        ".gif",
        ".heic",
        ".heif",
        ".jfif",
        ".jpeg",
        ".jpg",
        ".png",
        ".tif",
        ".tiff",
        ".webp",
    )
)
NOT_VIDEO = re.compile(r"image2|.*_pipe|tty")
"""FFmpeg's formats that would present a still picture, or a text file, as a video."""
TIME_TOLERANCE = 1e-3
"""Containers round timestamps, so a frame this early still counts as on time."""


@dataclass(frozen=True, slots=True)
class Shot:
    """One picture. What cannot be read is given as no bytes, which vision calls unreadable."""

    source: Path
    time: float
    picture: bytes | Image.Image


@dataclass(frozen=True, slots=True)
class Footage:
    """What one path holds. Nothing is decoded until `shots` is iterated."""

    path: Path
    shots: Iterator[Shot]
    length: int | None
    """The number of shots to expect, if that is known."""
    is_sequence: bool = True


def open_footage(path: Path, every: float) -> Footage:
    """Return a path's shots, `every` seconds apart. Raise UsageError if it offers none."""
    try:
        path.stat()
        files = _frame_files(path) if path.is_dir() else None
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from error
    if files is not None:
        return Footage(path, _read_files(files, every), len(files))
    if _may_be_video(path):
        try:
            with open_video(path) as video:
                if video.streams.video and not NOT_VIDEO.fullmatch(video.format.name):
                    seconds = (video.duration or 0) / av.time_base
                    return Footage(path, _sample(path, every), math.ceil(seconds / every) or None)
        except (av.FFmpegError, OSError):
            pass
    return Footage(path, _read_files([path], every), 1, is_sequence=False)


def _may_be_video(path: Path) -> bool:
    if path.suffix.lower() in PICTURE_SUFFIXES or not path.is_file():
        return False
    # Motion JPEG starts like a JPEG, and FFmpeg can tell the two apart.
    return picture_format(path) in (None, "JPEG")


def _frame_files(folder: Path) -> list[Path]:
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".")
    ]
    if not files:
        raise UsageError(
            f"{folder} holds no pictures. Name videos one by one, as in {folder}/*.mp4"
        )
    return sorted(files, key=lambda path: (_natural(path.stem), path.name))


def _natural(name: str) -> list[int | str]:
    """Return a key that sorts frame2 before frame10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _read_files(files: list[Path], every: float) -> Iterator[Shot]:
    for index, path in enumerate(files):
        try:
            with path.open("rb") as file:
                # One byte past the limit is enough for vision to call it too large.
                picture = file.read(MAX_PICTURE_BYTES + 1)
        except OSError:
            picture = b""
        yield Shot(path, index * every, picture)


def _sample(path: Path, every: float) -> Iterator[Shot]:
    """Yield the first frame at or after each multiple of `every`."""
    due = 0.0
    try:
        with open_video(path) as video:
            for time, frame in _decode(video):
                if time + TIME_TOLERANCE >= due:
                    due = ((time + TIME_TOLERANCE) // every + 1) * every
                    yield Shot(path, time, b"" if frame is None else upright(frame))
    except (av.FFmpegError, OSError):
        yield Shot(path, due, b"")
    else:
        if not due:
            yield Shot(path, due, b"")


def _decode(video: InputContainer) -> Iterator[tuple[float, av.VideoFrame | None]]:
    """Yield each frame with its time since the first, and None for one that is damaged."""
    stream = video.streams.video[0]
    # A bare H.264 stream has no timestamps.
    ticks = count(step=1 / float(stream.guessed_rate or 25))
    start = None
    for packet in video.demux(stream):
        frames: list[tuple[int | None, av.VideoFrame | None]]
        try:
            frames = [(frame.pts, frame) for frame in packet.decode()]
        except av.InvalidDataError:
            frames = [(packet.dts, None)]
        for (stamp, frame), tick in zip(frames, ticks, strict=False):
            time = (
                tick if stamp is None or not stream.time_base else float(stamp * stream.time_base)
            )
            start = time if start is None else start
            yield time - start, frame
