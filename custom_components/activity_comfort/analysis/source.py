"""Where a room's pictures come from: its camera's stream if that works, and else snapshots."""

import asyncio
import io
from contextlib import suppress
from functools import partial

from homeassistant.core import HomeAssistant
from PIL import Image

from ..core.observation import Observation, Status
from ..core.worker.wire import Clip
from .camera_kind import CameraKind, async_has_battery
from .entity_stream import EntityStream
from .placeholder import is_featureless
from .snapshots import SnapshotError, Snapshots

PROBE_SECONDS = 10.0
"""For a stream's first frame, and again for the snapshots. Someone is waiting at a form."""
REFRESH_SECONDS = 3.0
"""At set-up, a camera that repeats its picture for this long is taken to cache it."""


class CameraSource:
    """Takes pictures and bursts from one camera or image entity."""

    def __init__(self, hass: HomeAssistant, entity_id: str, *, stream: bool) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self._stream = EntityStream(hass, entity_id)
        self._snapshots = Snapshots(hass, entity_id)
        self._may_stream = stream
        self._streaming = self._blank = False

    @property
    def kind(self) -> CameraKind | None:
        """What the camera has proved to be. None before its first picture."""
        if self._streaming:
            return CameraKind.STREAM
        if self._blank and self._snapshots.repeating:
            # A covered lens is blank too, but its noise never repeats.
            return CameraKind.PLACEHOLDER
        kind = self._snapshots.kind
        if kind and kind.shows_presence and async_has_battery(self._hass, self._entity_id):
            return CameraKind.BATTERY
        return kind

    @property
    def takes_bursts(self) -> bool:
        """Whether asking for a burst is likely to bring one."""
        return (kind := self.kind) is not None and kind.shows_movement

    async def async_take(self, *, burst: bool = False) -> bytes | Clip:
        """Give a picture, or a burst if the camera can, or raise SnapshotError."""
        if self._may_stream and (clip := await self._stream.async_take(burst=burst)):
            self._streaming = True
            return clip
        if burst and not async_has_battery(self._hass, self._entity_id):
            picture = await self._snapshots.async_take_burst()
        else:
            picture = await self._snapshots.async_take()
        self._streaming = False
        return picture

    def accept(self, picture: bytes | Clip, observation: Observation) -> bool:
        """Learn from what became of a picture. False if a snapshot should take its place."""
        self._blank = observation.blank
        if isinstance(picture, Clip) and picture.layout.codec:
            if observation.status in (Status.UNREADABLE, Status.TOO_LARGE):
                self._stream.reject()
                return False
            self._stream.accept()
        return True

    async def async_preview(self) -> bytes | None:
        """Give a picture file of what the analysis sees."""
        with suppress(SnapshotError):
            if isinstance(picture := await self.async_take(), bytes):
                return picture
            return await self._hass.async_add_executor_job(_as_jpeg, picture)
        return None

    async def aclose(self) -> None:
        """Disconnect for good."""
        await self._stream.async_close()


async def async_probe_camera(hass: HomeAssistant, entity_id: str) -> CameraKind | None:
    """Try a camera for a few seconds, and give its kind. None if it gives no picture."""
    if async_has_battery(hass, entity_id):
        return CameraKind.BATTERY
    stream = EntityStream(hass, entity_id)
    try:
        with suppress(TimeoutError):
            if await asyncio.wait_for(stream.async_take(), PROBE_SECONDS):
                return CameraKind.STREAM
    finally:
        await stream.async_close()
    snapshots = Snapshots(hass, entity_id)
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            if isinstance(first := await snapshots.async_take_burst(), Clip):
                return CameraKind.SNAPSHOTS
            await asyncio.sleep(REFRESH_SECONDS)
            if await snapshots.async_take() != first:
                return CameraKind.STILLS
    except SnapshotError:
        return None
    except TimeoutError:
        return CameraKind.STILLS
    featureless = await hass.async_add_executor_job(is_featureless, first)
    return CameraKind.PLACEHOLDER if featureless else CameraKind.CACHED


def _as_jpeg(clip: Clip) -> bytes | None:
    # Only now, because PyAV is installed only for a camera that has a stream.
    from ..core.worker.decoder import Decoder, open_codec  # noqa: PLC0415

    layout, file = clip.layout, io.BytesIO()
    for frame in Decoder().decode(partial(open_codec, layout), clip.packets, layout.shown, 0)[-1:]:
        assert isinstance(frame.picture, Image.Image)
        frame.picture.save(file, "JPEG", quality=85)
    return file.getvalue() or None
