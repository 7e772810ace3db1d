"""What a worker keeps of each room, in memory only, and whose turn it is."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol
from weakref import WeakValueDictionary

from ..observation import BURST_FRAMES, MAX_PICTURE_BYTES, Frame, Observation, Status, View
from .bursts import next_picture
from .camera import Camera, CameraError
from .wire import Clip, ExampleSet, Request

if TYPE_CHECKING:
    from PIL.Image import Image

    from .decoder import Decoder

_LOGGER = logging.getLogger(__name__)

MAX_ROOMS = 64
MAX_WAITING_PER_ROOM = 4
"""The room's regular picture, and a few for teaching."""
MAX_WAITING_BYTES = 4 * MAX_PICTURE_BYTES
ABANDONED_SECONDS = 3600.0
"""A room that is silent for this long is forgotten. An empty one may ask only every 15 minutes."""
REORDERED_SECONDS = 30.0
"""A room's clock that goes back further than this has been restarted, with its hub."""


class RoomPipeline(Protocol):
    """Follows the people in one room."""

    def observe_burst(self, frames: Sequence[Frame], view: View, /) -> Observation:
        """Return the people in the newest of the room's next frames, of which there may be one."""

    def observe_photo(self, source: "bytes | Image", view: View, /) -> Observation:
        """Return the people in a picture that stands alone."""


class BusyError(Exception):
    """A limit has been reached."""


class UnknownExamplesError(Exception):
    """A request names examples that the worker does not have."""


class AnalysisError(Exception):
    """Vision raised an error."""


@dataclass(slots=True)
class _Room:
    pipeline: RoomPipeline
    examples: ExampleSet | None = None
    decoder: "Decoder | None" = None
    wants_burst: bool = False
    time: float = -math.inf
    heard: float = 0.0
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    """Analyses one picture at a time. Hubs take turns, and so do the rooms of each."""

    def __init__(
        self, new_pipeline: Callable[[], RoomPipeline], camera: Camera[list[Frame]] | None = None
    ) -> None:
        self._new_pipeline = new_pipeline
        self._camera = camera
        self._rooms: dict[str, _Room] = {}
        self._hubs: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._waiting_bytes = 0
        # One thread: the networks are shared, and the machine has other work to do.
        self._inference = ThreadPoolExecutor(1, "inference")

    async def observe(
        self, hub: object, request: Request, picture: bytes | Clip | None
    ) -> Observation:
        """Return the people in a picture or a clip, or for None before the worker's camera."""
        room, view = self._room(request.room), request.view
        size = len(picture.data if isinstance(picture, Clip) else picture or b"")
        if request.lesson is None:
            room.examples = None
        elif room.examples is not None and room.examples.tag == request.lesson:
            view = replace(view, examples=room.examples.examples)
        else:
            raise UnknownExamplesError("The worker does not have the room's examples")
        if room.waiting >= MAX_WAITING_PER_ROOM or self._waiting_bytes + size > MAX_WAITING_BYTES:
            raise BusyError("Too many pictures are waiting")
        room.waiting += 1
        self._waiting_bytes += size
        try:
            async with room.turn:
                source = await self._take(request, room) if picture is None else picture
                async with self._hubs.setdefault(hub, asyncio.Lock()):
                    return await self._analyse(room, request, source, view)
        finally:
            room.waiting -= 1
            self._waiting_bytes -= size

    def teach(self, examples: ExampleSet) -> None:
        """Keep a room's examples, in place of any earlier ones."""
        self._room(examples.room).examples = examples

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
            self._rooms[name] = _Room(self._new_pipeline())
        self._rooms[name].heard = time.monotonic()
        return self._rooms[name]

    async def _take(self, request: Request, room: _Room) -> list[Frame]:
        if (camera := self._camera) is None:
            raise CameraError("The worker has no camera: start it with --camera")

        async def take(*, burst: bool = False) -> list[Frame]:
            if self._rooms.get(request.room) is not room:
                raise CameraError("The room let go of the camera while this request was waiting")
            return await camera.take(request.room, burst=burst)

        frames = await take(burst=room.wants_burst)
        if room.wants_burst and len(frames) == 1:
            with suppress(CameraError):
                while len(frames) < BURST_FRAMES and (
                    later := await next_picture(take, frames, frames[-1].time)
                ):
                    frames = [*frames, later[0][-1]]
        shift = request.time - frames[-1].time
        return [replace(frame, time=frame.time + shift) for frame in frames]

    async def _analyse(
        self, room: _Room, request: Request, source: bytes | Clip | list[Frame], view: View
    ) -> Observation:
        if request.time < room.time - REORDERED_SECONDS:
            room.pipeline = self._new_pipeline()
        room.time = request.time
        try:
            observation = await asyncio.get_running_loop().run_in_executor(
                self._inference, _infer, room, request, source, view
            )
        except Exception as error:
            _LOGGER.exception("Analysis failed")
            # Tracks left half updated could fail on every later picture too.
            room.pipeline = self._new_pipeline()
            raise AnalysisError(f"Analysis failed: {type(error).__name__}") from error
        room.wants_burst = observation.wants_burst
        return observation


def _infer(
    room: _Room, request: Request, source: bytes | Clip | list[Frame], view: View
) -> Observation:
    """Analyse on the inference thread. Decoding counts towards the observation's seconds."""
    start = time.thread_time()
    frames = _frames(room, source, request.time)
    decoding = time.thread_time() - start
    if not frames:
        observation = Observation(Status.UNREADABLE, skipped=True)
    elif request.alone:
        observation = room.pipeline.observe_photo(frames[-1].picture, view)
    else:
        observation = room.pipeline.observe_burst(frames, view)
    return replace(observation, seconds=observation.seconds + decoding)


def _frames(room: _Room, source: bytes | Clip | list[Frame], now: float) -> list[Frame]:
    if isinstance(source, bytes):
        return [Frame(source, now)]
    if isinstance(source, list):
        return source
    layout, packets = source.layout, source.packets
    if layout.codec is None:
        return [Frame(packets[each.packet], now - each.age) for each in layout.shown]
    # Only now, because the hub installs PyAV only for a camera that has a stream.
    from .decoder import Decoder, open_codec  # noqa: PLC0415

    room.decoder = room.decoder or Decoder()
    return room.decoder.decode(lambda: open_codec(layout), packets, layout.shown, now)
