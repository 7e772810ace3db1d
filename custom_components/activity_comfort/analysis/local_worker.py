"""The worker process that rooms share, and getting what it needs to start."""

import asyncio
from pathlib import Path

from homeassistant.components import persistent_notification
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.requirements import RequirementsNotFound
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..core.observation import Observation, View
from ..core.worker.backbone import BackboneError, ensure_backbone, find_backbone
from ..core.worker.client import WorkerError
from ..core.worker.process import LocalWorker
from ..core.worker.wire import Clip
from ..repairs import Issue
from .engine import async_install_engine
from .worker import Failure, Worker

WORKERS: HassKey[dict[str | None, "SharedWorker"]] = HassKey(DOMAIN)
"""By the folder that the user chose for the backbone, None being the downloaded one."""

FIRST_RETRY = 60.0
LONGEST_RETRY = 3600.0

NOTIFICATION_ID = f"{DOMAIN}_download"


class SharedWorker(Worker):
    """Runs for as long as any room uses it. Starting never holds up a room, and is retried."""

    def __init__(self, hass: HomeAssistant, folder: str | None) -> None:
        super().__init__()
        self._hass = hass
        self._folder = folder
        self._rooms: set[str] = set()
        self._starting: asyncio.Task[None] | None = None
        self.process: LocalWorker | None = None

    @property
    def started(self) -> bool:
        """Whether the process has come up."""
        return self.process is not None

    @callback
    def async_join(self, room: str) -> None:
        """Start for a room. After a failure, a room that joins brings the next attempt forward."""
        super().async_join(room)
        self._rooms.add(room)
        if self._starting is None or self.failure is not None:
            self._starting = self._hass.async_create_background_task(
                self._async_keep_starting(self._starting), f"{DOMAIN} worker start"
            )

    async def async_leave(self, room: str) -> None:
        """Drop a room, and stop if it was the last."""
        self._rooms.discard(room)
        self.pace.leave(room)
        if self._rooms:
            if self.process is not None:
                await self.process.forget(room)
            return
        del self._hass.data[WORKERS][self._folder]
        await _async_cancel(self._starting)
        if self.process is not None:
            await self.process.stop()

    async def async_observe(
        self, room: str, picture: bytes | Clip | None, time: float, view: View
    ) -> Observation:
        """Ask the process."""
        assert self.process is not None
        return await self.process.observe(room, picture, time, view)

    async def _async_keep_starting(self, earlier: asyncio.Task[None] | None) -> None:
        self.failure = None
        await _async_cancel(earlier)
        pause = FIRST_RETRY
        while failure := await self._async_start():
            if failure != self.failure:
                LOGGER.error("Camera analysis cannot start: %s", failure.detail)
            self.failure = failure
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_RETRY)
        self.failure = None

    async def _async_start(self) -> Failure | None:
        try:
            self.engine = await async_install_engine(self._hass)
            process = LocalWorker(self.engine, await self._async_backbone(), self._async_backbone)
            await process.start()
        except RequirementsNotFound as error:
            return Failure(Issue.NO_ENGINE, f"Cannot install {', '.join(error.requirements)}")
        except BackboneError as error:
            return Failure(Issue.NO_BACKBONE, str(error))
        except WorkerError as error:
            return Failure(Issue.NO_WORKER, str(error))
        self.process = process
        return None

    async def _async_backbone(self) -> Path:
        hass = self._hass
        if self._folder is not None:
            return await hass.async_add_executor_job(find_backbone, Path(self._folder))
        try:
            session = async_get_clientsession(hass)
            return await ensure_backbone(session, download_folder(hass), self._show_progress)
        finally:
            self.downloaded = None
            persistent_notification.async_dismiss(hass, NOTIFICATION_ID)

    @callback
    def _show_progress(self, received: int, size: int) -> None:
        percent = 5 * (20 * received // size)
        if percent == self.downloaded:
            return
        self.downloaded = percent
        persistent_notification.async_create(
            self._hass,
            f"Downloading the vision model: {percent}% of {size / 1e6:.0f} MB. This happens once.",
            title="Activity Comfort",
            notification_id=NOTIFICATION_ID,
        )


def download_folder(hass: HomeAssistant) -> Path:
    """Give the place of the downloaded backbone, which backups leave out."""
    return Path(hass.config.cache_path(DOMAIN))


@callback
def async_get_worker(hass: HomeAssistant, folder: str | None) -> SharedWorker:
    """Give the worker for the rooms that take their backbone from this folder."""
    workers = hass.data.setdefault(WORKERS, {})
    if folder not in workers:
        workers[folder] = SharedWorker(hass, folder)
    return workers[folder]


async def _async_cancel(task: asyncio.Task[None] | None) -> None:
    if task is not None:
        task.cancel()
        await asyncio.wait([task])
