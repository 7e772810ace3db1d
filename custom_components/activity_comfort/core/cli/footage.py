"""Pictures, videos and folders of frames, as timed shots."""

import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from pathlib import Path

import av
from av.container import InputContainer
from PIL import Image

from ..observation import BURST_FRAMES, BURST_GAP, LONGEST_BURST_GAP, MAX_PICTURE_BYTES, Frame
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
RESTARTED = 0.5
"""Seconds by which timestamps go back, at least, where one recording is joined to another."""

_Available = tuple[Path, float, Callable[[], bytes | Image.Image]]
"""A picture's source and time, and the function that reads or converts it."""


@dataclass(frozen=True, slots=True)
class Shot:
    """One picture. What cannot be read is given as no bytes, which vision calls unreadable."""

    source: Path
    time: float
    picture: bytes | Image.Image
    following: tuple[Frame, ...] = ()
    """The frames a moment later, where the footage has any."""

    @property
    def burst(self) -> list[Frame]:
        """A burst that ends on this picture. Speeds are the same backwards, so it runs that way."""
        mirrored = [Frame(each.picture, 2 * self.time - each.time) for each in self.following]
        return [*reversed(mirrored), Frame(self.picture, self.time)]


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
        return Footage(path, _sample(_files(files, every), every), len(files))
    if _may_be_video(path):
        try:
            with open_video(path) as video:
                if video.streams.video and not NOT_VIDEO.fullmatch(video.format.name):
                    seconds = (video.duration or 0) / av.time_base
                    shots = _sample(_frames(path, every), every)
                    return Footage(path, shots, math.ceil(seconds / every) or None)
        except (av.FFmpegError, OSError):
            pass
    return Footage(path, _sample(_files([path], every), every), 1, is_sequence=False)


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


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for vision to call it too large.
            return file.read(MAX_PICTURE_BYTES + 1)
    except OSError:
        return b""


def _files(files: list[Path], every: float) -> Iterator[_Available]:
    return ((path, index * every, partial(_read, path)) for index, path in enumerate(files))


def _frames(path: Path, every: float) -> Iterator[_Available]:
    """Yield a video's frames. One that is empty or breaks off ends on an unreadable picture."""
    time = None
    with suppress(av.FFmpegError, OSError), open_video(path) as video:
        for time, frame in _decode(video):
            yield path, time, bytes if frame is None else partial(upright, frame)
        if time is not None:
            return
    yield path, 0.0 if time is None else _next_multiple(time, every), bytes


def _next_multiple(time: float, every: float) -> float:
    return ((time + TIME_TOLERANCE) // every + 1) * every


def _sample(pictures: Iterator[_Available], every: float) -> Iterator[Shot]:
    """Yield the first picture at or after each multiple of `every`, with those that follow it."""
    due = 0.0
    waiting: deque[tuple[Shot, list[Frame]]] = deque()
    for source, time, load in pictures:
        picture = cache(load)
        for shot, following in waiting:
            gap = time - (following[-1] if following else shot).time
            if 0.8 * BURST_GAP <= gap <= LONGEST_BURST_GAP:
                following.append(Frame(picture(), time))
        # Of slow footage, two frames are enough. A third would be too far from the first.
        while waiting and (
            len(waiting[0][1]) == BURST_FRAMES - 1
            or time - waiting[0][0].time >= BURST_FRAMES * 0.8 * BURST_GAP
        ):
            shot, following = waiting.popleft()
            yield replace(shot, following=tuple(following))
        if time + TIME_TOLERANCE >= due:
            due = _next_multiple(time, every)
            waiting.append((Shot(source, time, picture()), []))
    yield from (replace(shot, following=tuple(following)) for shot, following in waiting)


def _decode(video: InputContainer) -> Iterator[tuple[float, av.VideoFrame | None]]:
    """Yield each frame with its time since the first, and None for one that is damaged."""
    stream = video.streams.video[0]
    # A bare H.264 stream has no timestamps.
    step = 1 / float(stream.guessed_rate or 25)
    ticks = count(step=step)
    start, latest = None, -step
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
            if start is None or time - start < latest - RESTARTED:
                start = time - latest - step
            latest = max(latest, time - start)
            yield round(time - start, 6), frame
