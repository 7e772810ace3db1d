"""What a worker keeps of each room, in memory only, and whose turn it is."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol
from weakref import WeakValueDictionary

from ..observation import MAX_PICTURE_BYTES, Observation, View
from .camera import Camera, CameraError
from .wire import Frame, Lesson

if TYPE_CHECKING:
    from PIL.Image import Image

_LOGGER = logging.getLogger(__name__)

MAX_ROOMS = 64
MAX_WAITING_PER_ROOM = 4
"""The room's regular look, and a few for teaching."""
MAX_WAITING_BYTES = 4 * MAX_PICTURE_BYTES
ABANDONED_SECONDS = 3600.0
"""A room that is silent for this long is forgotten. A dozing one looks every 15 minutes."""
REORDERED_SECONDS = 30.0
"""A room's clock that goes back further than this has been restarted, with its hub."""


class RoomWatcher(Protocol):
    """Follows the people in one room."""

    def observe(self, source: "bytes | Image", time: float, view: View, /) -> Observation:
        """Return the people in the room's next picture."""

    def observe_photo(self, source: "bytes | Image", view: View, /) -> Observation:
        """Return the people in a picture that stands alone."""


class BusyError(Exception):
    """A limit has been reached."""


class UnknownLessonError(Exception):
    """A frame names examples that the worker does not have."""


class AnalysisError(Exception):
    """Vision raised an error."""


@dataclass(slots=True)
class _Room:
    watcher: RoomWatcher
    lesson: Lesson | None = None
    time: float = -math.inf
    heard: float = 0.0
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    """Analyses one picture at a time. Hubs take turns, and so do the rooms of each."""

    def __init__(
        self, new_watcher: Callable[[], RoomWatcher], camera: Camera | None = None
    ) -> None:
        self._new_watcher = new_watcher
        self._camera = camera
        self._rooms: dict[str, _Room] = {}
        self._hubs: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._waiting_bytes = 0
        # One thread: the networks are shared, and the machine has other work to do.
        self._inference = ThreadPoolExecutor(1, "inference")

    async def observe(self, hub: object, frame: Frame, picture: bytes | None) -> Observation:
        """Return the people in a picture, or for None in the newest of the worker's camera."""
        room, view, size = self._room(frame.room), frame.view, len(picture or b"")
        if frame.lesson is None:
            room.lesson = None
        elif room.lesson is not None and room.lesson.tag == frame.lesson:
            view = replace(view, examples=room.lesson.examples)
        else:
            raise UnknownLessonError("The worker does not have the room's examples")
        if room.waiting >= MAX_WAITING_PER_ROOM or self._waiting_bytes + size > MAX_WAITING_BYTES:
            raise BusyError("Too many pictures are waiting")
        room.waiting += 1
        self._waiting_bytes += size
        try:
            async with room.turn:
                source = await self._take(frame.room, room) if picture is None else picture
                async with self._hubs.setdefault(hub, asyncio.Lock()):
                    return await self._analyse(room, frame, source, view)
        finally:
            room.waiting -= 1
            self._waiting_bytes -= size

    def teach(self, lesson: Lesson) -> None:
        """Keep a room's examples, in place of any earlier ones."""
        self._room(lesson.room).lesson = lesson

    def forget(self, name: str) -> None:
        """Drop a room, and its claim on the camera."""
        self._rooms.pop(name, None)
        if self._camera:
            self._camera.release(name)

    def forget_abandoned(self) -> None:
        """Drop the rooms whose hub went away without a word."""
        before = time.monotonic() - ABANDONED_SECONDS
        for name in [name for name, room in self._rooms.items() if room.heard < before]:
            self.forget(name)

    async def pulse(self) -> bool:
        """Wait for a turn of the inference thread, and return whether the camera's is alive."""
        await asyncio.get_running_loop().run_in_executor(self._inference, time.monotonic)
        return not (self._camera and self._camera.stuck)

    async def close(self) -> None:
        """End the threads."""
        await asyncio.to_thread(self._inference.shutdown, cancel_futures=True)
        if self._camera:
            await asyncio.to_thread(self._camera.close)

    def _room(self, name: str) -> _Room:
        if name not in self._rooms:
            self.forget_abandoned()
            if len(self._rooms) >= MAX_ROOMS:
                raise BusyError(f"A worker serves {MAX_ROOMS} rooms at most")
            self._rooms[name] = _Room(self._new_watcher())
        self._rooms[name].heard = time.monotonic()
        return self._rooms[name]

    async def _take(self, name: str, room: _Room) -> "Image":
        if self._camera is None:
            raise CameraError("The worker has no camera: start it with --camera")
        if self._rooms.get(name) is not room:
            raise CameraError("The room let go of the camera while this look was waiting")
        return await self._camera.take(name)

    async def _analyse(
        self, room: _Room, frame: Frame, source: "bytes | Image", view: View
    ) -> Observation:
        if frame.time < room.time - REORDERED_SECONDS:
            room.watcher = self._new_watcher()
        room.time = frame.time
        work = (
            partial(room.watcher.observe_photo, source, view)
            if frame.alone
            else partial(room.watcher.observe, source, frame.time, view)
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(self._inference, work)
        except Exception as error:
            _LOGGER.exception("Analysis failed")
            # Tracks left half updated could fail on every later picture too.
            room.watcher = self._new_watcher()
            raise AnalysisError(f"Analysis failed: {type(error).__name__}") from error
