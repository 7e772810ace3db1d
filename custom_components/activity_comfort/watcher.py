"""Taking a room's pictures to the worker. A picture lives only as long as that takes."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from homeassistant.components import camera, image
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.util import dt as dt_util

from .const import LOGGER
from .core.comfort.clothing import seasonal_clo
from .core.observation import Observation
from .core.worker.client import WorkerError
from .issues import Issue, async_report
from .settings import CameraSettings
from .shared_worker import SharedWorker, async_get_worker

SNAPSHOT_TIMEOUT = 10

STARTING_INTERVAL = 1.0
"""Seconds between checks of whether the worker is ready."""

ISSUE_AFTER = 10 * 60.0
"""Seconds of trouble after which it is no longer a camera rebooting or the worker restarting."""


class CameraStatus(StrEnum):
    """What became of the latest picture: vision's own statuses, then the hub's."""

    OK = "ok"
    TOO_DARK = "too_dark"
    FROZEN = "frozen"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too_large"
    NO_PICTURE = "no_picture"
    NO_WORKER = "no_worker"
    STARTING = "starting"
    DOWNLOADING = "downloading"
    OFF = "off"


FAULTS = {
    CameraStatus.FROZEN: Issue.NO_PICTURE,
    CameraStatus.UNREADABLE: Issue.NO_PICTURE,
    CameraStatus.TOO_LARGE: Issue.NO_PICTURE,
    CameraStatus.NO_PICTURE: Issue.NO_PICTURE,
    CameraStatus.NO_WORKER: Issue.NO_WORKER,
}
WATCHER_ISSUES = (Issue.NO_ENGINE, Issue.NO_BACKBONE, Issue.NO_WORKER, Issue.NO_PICTURE)


class Watcher:
    """Looks through one room's camera at intervals, one picture at a time."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        settings: CameraSettings,
        on_look: Callable[[Observation | None], None],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._settings = settings
        self._on_look = on_look
        self._watching: asyncio.Task[None] | None = None
        self._faulty_since: float | None = None
        self.worker: SharedWorker | None = None
        self.status = CameraStatus.OFF

    @property
    def starting(self) -> bool:
        """Whether the first picture is still to come."""
        return self.status in (CameraStatus.STARTING, CameraStatus.DOWNLOADING)

    @callback
    def async_start(self) -> None:
        """Begin watching."""
        if self.worker is not None:
            return
        self.status = CameraStatus.STARTING
        self.worker = async_get_worker(self._hass, self._settings.backbone_folder)
        self.worker.async_join(self._entry.entry_id)
        self._watching = self._entry.async_create_background_task(
            self._hass, self._async_watch(self.worker), "watch", eager_start=False
        )

    async def async_stop(self) -> None:
        """Stop watching, and drop a picture that is under way."""
        if (worker := self.worker) is None:
            return
        assert self._watching is not None
        self._watching.cancel()
        self.worker, self.status, self._faulty_since = None, CameraStatus.OFF, None
        self._async_report(None)
        await worker.async_leave(self._entry.entry_id)

    async def _async_watch(self, worker: SharedWorker) -> None:
        while True:
            began = time.monotonic()
            try:
                await self._async_look(worker)
            except Exception:  # noqa: BLE001 (one bad look must not end the watch)
                LOGGER.exception("Unexpected error while watching %s", self._entry.title)
            interval = STARTING_INTERVAL if self.starting else self._settings.interval
            await asyncio.sleep(began + interval - time.monotonic())

    async def _async_look(self, worker: SharedWorker) -> None:
        observation = None
        if worker.failure is not None:
            self.status = CameraStatus.NO_WORKER
            self._async_report(worker.failure.issue, worker.failure.detail)
        elif worker.process is None or self._hass.state is not CoreState.running:
            downloading = worker.downloaded is not None
            self.status = CameraStatus.DOWNLOADING if downloading else CameraStatus.STARTING
        elif (picture := await self._async_snapshot()) is not None:
            clo = seasonal_clo(dt_util.now().date(), self._hass.config.latitude)
            view = replace(self._settings.view, seasonal_clo=clo)
            try:
                observation = await worker.process.observe(
                    self._entry.entry_id, picture, time.monotonic(), view
                )
            except WorkerError as error:
                self._async_set_status(CameraStatus.NO_WORKER, str(error))
            else:
                status = CameraStatus(observation.status)
                self._async_set_status(status, f"{self._settings.entity_id}: {status}")
        self._on_look(observation)

    async def _async_snapshot(self) -> bytes | None:
        entity_id = self._settings.entity_id
        source = camera if entity_id.startswith(f"{camera.DOMAIN}.") else image
        try:
            snapshot = await source.async_get_image(self._hass, entity_id, SNAPSHOT_TIMEOUT)
        except Exception as error:  # noqa: BLE001 (each camera integration raises its own kinds)
            # Only the kind: the message may hold the camera's address and password.
            detail = f"{entity_id}: no picture ({type(error).__name__})"
            self._async_set_status(CameraStatus.NO_PICTURE, detail)
            return None
        picture: bytes = snapshot.content
        return picture

    @callback
    def _async_set_status(self, status: CameraStatus, detail: str) -> None:
        self.status = status
        if status not in FAULTS:
            if self._faulty_since is not None:
                LOGGER.info("%s is being analysed again", self._entry.title)
            self._faulty_since = None
        elif self._faulty_since is None:
            LOGGER.warning("%s cannot be analysed for now. %s", self._entry.title, detail)
            self._faulty_since = time.monotonic()
        since = self._faulty_since
        lasting = since is not None and time.monotonic() - since >= ISSUE_AFTER
        self._async_report(FAULTS[status] if lasting else None, detail)

    @callback
    def _async_report(self, current: Issue | None, detail: str = "") -> None:
        for issue in WATCHER_ISSUES:
            async_report(self._hass, self._entry, issue, detail if issue is current else None)
