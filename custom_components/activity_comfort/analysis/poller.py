"""Taking a room's pictures to the worker. A picture lives only as long as that takes."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.util import dt as dt_util

from ..config.settings import CameraSettings
from ..const import LOGGER
from ..core.activity import RoomState
from ..core.comfort.clothing import seasonal_clo
from ..core.observation import Observation
from ..core.worker.client import WorkerCameraError, WorkerError
from .camera_kind import CameraKind
from .health import SEEING, CameraHealth, CameraStatus
from .local_worker import async_get_worker
from .pace import CostMeter, quiet_interval
from .remote_worker import WorkerGoneError, WorkerLink
from .snapshots import SlowSnapshotError, SnapshotError
from .source import CameraSource
from .teaching import Teaching
from .trigger_sensors import longest_rest
from .worker import Worker

OWN_CAMERA = "The worker's camera"

STARTING_INTERVAL = 1.0
"""Seconds between checks of whether the worker is ready."""

FIRST_PICTURE_PATIENCE = 120.0
"""Seconds that a camera gets to come up, before control goes on without it."""


class CameraPoller:
    """Polls one room's camera: bursts while someone moves, and fewer pictures while nobody does."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        settings: CameraSettings,
        teaching: Teaching,
        on_observation: Callable[[Observation | None], RoomState],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._settings = settings
        self._teaching = teaching
        self._on_observation = on_observation
        self._health = CameraHealth(hass, entry, remote=settings.worker is not None)
        self._source: CameraSource | None = None
        self._tasks: set[asyncio.Task[Observation | None]] = set()
        self._interval = settings.interval
        self._patient_until = 0.0
        self._latest: Observation | None = None
        self._polled = 0.0
        self._resting = self._wants_burst = False
        self._woken = asyncio.Event()
        self.meter = CostMeter()
        self.worker: Worker | None = None

    @property
    def status(self) -> CameraStatus:
        """What became of the latest pictures."""
        return self._health.status

    @property
    def kind(self) -> CameraKind | None:
        """What the camera has proved to be. None while it is off, and before its first picture."""
        if self._settings.entity_id is None:
            return CameraKind.STREAM if self.worker else None
        return self._source.kind if self._source else None

    @property
    def starting(self) -> bool:
        """Whether the first picture is still to come."""
        preparing = self.status in (CameraStatus.STARTING, CameraStatus.DOWNLOADING)
        return preparing or time.monotonic() < self._patient_until

    @callback
    def async_start(self) -> None:
        """Begin polling."""
        if self.worker is not None:
            return
        settings = self._settings
        self._health.status = CameraStatus.STARTING
        if settings.entity_id:
            self._source = CameraSource(self._hass, settings.entity_id, stream=settings.stream)
        self.worker = (
            async_get_worker(self._hass, settings.backbone_folder)
            if settings.worker is None
            else WorkerLink(self._hass, settings.worker)
        )
        self.worker.async_join(self._entry.entry_id)
        self._async_run(self._async_keep_polling(self.worker, self._source), "poll")

    async def async_stop(self) -> None:
        """Stop polling, close the stream, and drop the pictures that are under way."""
        if (worker := self.worker) is None:
            return
        for task in self._tasks:
            task.cancel()
        source, self._source, self.worker, self._latest = self._source, None, None, None
        self._resting = self._wants_burst = False
        self._patient_until, self.meter = 0.0, CostMeter()
        self._health.async_switch_off()
        await worker.async_leave(self._entry.entry_id)
        if source:
            await source.aclose()

    @callback
    def async_on_state(self, entity_id: str) -> None:
        """Take a picture at once if a sensor has changed that let the camera rest."""
        if self._resting and entity_id in (self._settings.motion, *self._settings.presence):
            self._woken.set()

    async def async_sample(self) -> Observation | None:
        """Give the people now, with their features. None if the room cannot be seen."""
        if self.worker is None or not self.worker.started:
            return None
        self._resting = False
        sample = self._async_run(self._async_observe(self.worker, wants_features=True), "sample")
        await asyncio.wait([sample])
        return None if sample.cancelled() else sample.result()

    async def async_preview(self) -> bytes | None:
        """Give the camera's picture for setting it up. None if it is off or gives the hub none."""
        return await self._source.async_preview() if self._source else None

    @callback
    def _async_run(
        self, job: Coroutine[None, None, Observation | None], name: str
    ) -> asyncio.Task[Observation | None]:
        """Start something that has to end when polling does."""
        task = self._entry.async_create_background_task(self._hass, job, name, eager_start=False)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _async_keep_polling(self, worker: Worker, source: CameraSource | None) -> None:
        try:
            while not self._ready(worker):
                self._on_observation(None)
                await asyncio.sleep(STARTING_INTERVAL if self.starting else self._interval)
            self._patient_until = time.monotonic() + FIRST_PICTURE_PATIENCE
            # Rooms wait for the worker together, and would otherwise stay in step for good.
            await asyncio.sleep(worker.pace.join(self._entry.entry_id) * self._interval)
            while True:
                await self._async_poll_and_wait(worker)
        finally:
            # Home Assistant stops without unloading its entries.
            if source:
                await source.aclose()

    async def _async_poll_and_wait(self, worker: Worker) -> None:
        began, cost = time.monotonic(), 0.0
        self._woken.clear()
        try:
            cost = await self._async_poll(worker)
        except Exception:  # noqa: BLE001 (one bad picture must not end the polling)
            LOGGER.exception("Unexpected error while watching %s", self._entry.title)
        interval = self._settings.interval
        if self._latest and self._latest.quiet:
            interval = quiet_interval(interval)
        self._interval = worker.pace.stretch(self._entry.entry_id, cost, interval)
        alarm = self._hass.loop.call_later(
            began + self._interval - time.monotonic(), self._woken.set
        )
        try:
            await self._woken.wait()
        finally:
            alarm.cancel()

    def _ready(self, worker: Worker) -> bool:
        health = self._health
        if worker.failure is not None:
            health.status = CameraStatus.NO_WORKER
            health.async_report(worker.failure.issue, worker.failure.detail)
            return False
        downloading = worker.downloaded is not None
        health.status = CameraStatus.DOWNLOADING if downloading else CameraStatus.STARTING
        return worker.started and self._hass.state is CoreState.running

    async def _async_poll(self, worker: Worker) -> float:
        """Report on the room, and give the seconds that it cost the worker."""
        now = time.monotonic()
        if self._resting and now - self._polled < longest_rest(self._hass, self._settings):
            # Nothing has moved, so the room is still as empty as it was.
            self._on_observation(self._latest)
            return 0.0
        self._polled, self._resting = now, False
        was_burst = self._wants_burst
        observation = await self._async_observe(worker, burst=was_burst)
        cost = observation.seconds if observation else 0.0
        able = self._source is None or self._source.takes_bursts
        begun_to_move = observation and observation.wants_burst and not was_burst
        if begun_to_move and able and (burst := await self._async_observe(worker, burst=True)):
            observation, cost = burst, cost + burst.seconds
        self._latest = observation
        if observation is not None:
            self._patient_until, self._wants_burst = 0.0, observation.wants_burst
            self.meter.add(now, cost, self._interval, skipped=observation.skipped)
        room = self._on_observation(observation)
        empty = not room.occupants and not (observation and observation.people)
        believed = observation is not None and self.status in SEEING
        self._resting = believed and empty and longest_rest(self._hass, self._settings) > 0
        return cost

    async def _async_observe(
        self, worker: Worker, *, burst: bool = False, wants_features: bool = False
    ) -> Observation | None:
        source, health = self._source, self._health
        view = replace(
            self._settings.view,
            seasonal_clo=seasonal_clo(dt_util.now().date(), self._hass.config.latitude),
            examples=self._teaching.examples,
            wants_features=wants_features,
        )
        try:
            picture = await source.async_take(burst=burst) if source else None
            observation = await worker.async_observe(
                self._entry.entry_id, picture, time.monotonic(), view
            )
        except (SnapshotError, WorkerError) as error:
            final = isinstance(error, WorkerGoneError)
            health.async_set(_status_after(error), str(error), final=final)
            return None
        if source and picture is not None and not source.accept(picture, observation):
            return await self._async_observe(worker, burst=burst, wants_features=wants_features)
        status = CameraStatus(observation.status)
        health.async_set(status, f"{self._settings.entity_id or OWN_CAMERA}: {status}")
        return observation


def _status_after(error: SnapshotError | WorkerError) -> CameraStatus:
    if isinstance(error, SlowSnapshotError):
        return CameraStatus.TOO_SLOW
    blind = isinstance(error, SnapshotError | WorkerCameraError)
    return CameraStatus.NO_PICTURE if blind else CameraStatus.NO_WORKER
