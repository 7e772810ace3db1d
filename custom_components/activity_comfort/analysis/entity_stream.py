"""A camera entity's stream. The hub reads its packets, and leaves the decoding to the worker.

So the stream's address, with its password, stays in this process.
"""

import asyncio
import time
from functools import partial

from homeassistant.components.camera import Camera as CameraEntity
from homeassistant.components.camera import CameraEntityFeature, get_camera_from_entity_id
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.importlib import async_import_module
from homeassistant.requirements import RequirementsNotFound, async_process_requirements

from ..const import DOMAIN, LOGGER
from ..core import worker
from ..core.worker.camera import Camera, CameraError
from ..core.worker.wire import Clip
from .camera_kind import async_has_battery
from .engine import VIDEO_REQUIREMENT

SOURCE_SECONDS = 10.0
"""For the camera's integration to name its stream, which may take a request to a cloud."""
FIRST_RETRY = 30.0
LONGEST_RETRY = 15 * 60.0


class EntityStream:
    """Gives clips while the stream works. After a failure, it is tried again in the background."""

    def __init__(self, hass: HomeAssistant, entity_id: str) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self._entity: CameraEntity | None = None
        self._reader: Camera[Clip] | None = None
        self._retry: asyncio.Task[None] | None = None
        self._retry_at: float | None = None
        self._pause = FIRST_RETRY
        self._closed = False

    async def async_take(self, *, burst: bool = False) -> Clip | None:
        """Give a frame or a burst. None if there is no stream to use at present."""
        if (entity := self._streamable_entity()) is not self._entity:
            # It was switched off or on, or set up anew, perhaps with another address.
            self._entity, self._retry_at, self._pause = entity, None, FIRST_RETRY
            await self._async_disconnect()
        if entity is None:
            return None
        if self._retry_at is None:
            return await self._async_read(entity, burst=burst)
        if time.monotonic() >= self._retry_at and (self._retry is None or self._retry.done()):
            self._retry = self._hass.async_create_background_task(
                self._async_try_again(entity), f"{DOMAIN} stream retry"
            )
        return None

    def accept(self) -> None:
        """Note that the worker could decode a clip."""
        self._pause = FIRST_RETRY

    def reject(self) -> None:
        """Do without the stream for a while, because the worker could not decode a clip."""
        if self._pause == FIRST_RETRY:
            LOGGER.warning(
                "The worker cannot decode the stream of %s, so snapshots are used", self._entity_id
            )
        self._back_off()

    async def async_close(self) -> None:
        """Disconnect for good."""
        self._closed, self._entity = True, None
        await self._async_disconnect()

    def _streamable_entity(self) -> CameraEntity | None:
        try:
            entity = get_camera_from_entity_id(self._hass, self._entity_id)
        except HomeAssistantError:
            return None
        has_stream = entity.available and CameraEntityFeature.STREAM in entity.supported_features
        if self._closed or not has_stream or async_has_battery(self._hass, self._entity_id):
            return None
        return entity

    async def _async_try_again(self, entity: CameraEntity) -> None:
        if await self._async_read(entity, burst=False):
            self._retry_at = None

    async def _async_read(self, entity: CameraEntity, *, burst: bool) -> Clip | None:
        try:
            if self._reader is None:
                await self._async_connect(entity)
            if self._reader is not None:
                return await self._reader.take(self._entity_id, burst=burst)
        except (CameraError, RequirementsNotFound):
            # Each has logged its reason.
            self._back_off()
        return None

    async def _async_connect(self, entity: CameraEntity) -> None:
        hass = self._hass
        await async_process_requirements(hass, DOMAIN, [VIDEO_REQUIREMENT], is_built_in=False)
        module = await async_import_module(hass, f"{worker.__name__}.stream")

        def find_source() -> str | None:
            # At each connection, because some addresses expire.
            asking = asyncio.wait_for(entity.stream_source(), SOURCE_SECONDS)
            return asyncio.run_coroutine_threadsafe(asking, hass.loop).result()

        if self._reader is None and entity is self._entity:
            feed = partial(module.clip_feed, find_source)
            self._reader = Camera(feed, f"The stream of {self._entity_id}")

    def _back_off(self) -> None:
        if self._reader is not None:
            self._reader.release(self._entity_id)
        self._retry_at = time.monotonic() + self._pause
        self._pause = min(2 * self._pause, LONGEST_RETRY)

    async def _async_disconnect(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
        if (reader := self._reader) is not None:
            self._reader = None
            reader.release(self._entity_id)
            await self._hass.async_add_executor_job(reader.close)
