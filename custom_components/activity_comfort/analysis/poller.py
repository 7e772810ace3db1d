"""Taking a room's pictures to the worker. A picture lives only as long as that takes."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from enum import StrEnum

from homeassistant.components import camera, image
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_OFF
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.util import dt as dt_util

from ..config.settings import CameraSettings
from ..const import LOGGER
from ..core.activity import RoomState
from ..core.comfort.clothing import seasonal_clo
from ..core.observation import Observation
from ..core.worker.client import WorkerCameraError, WorkerError
from ..repairs import Issue, async_report
from .local_worker import async_get_worker
from .pace import EffortMeter
from .remote_worker import WorkerGoneError, async_get_paired_worker
from .teaching import Teaching
from .worker import Worker

SNAPSHOT_TIMEOUT = 10
OWN_CAMERA = "The worker's camera"

STARTING_INTERVAL = 1.0
"""Seconds between checks of whether the worker is ready."""

FIRST_PICTURE_PATIENCE = 120.0
"""Seconds that a camera gets to come up, before control goes on without it."""

AWAKE_FOR = 60.0
"""Seconds after motion has ended in which an empty room is still watched."""

DOZING_INTERVAL = 15 * 60.0
"""Seconds between pictures of an empty room, in case its motion sensor misses somebody."""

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
WATCHER_ISSUES = (
    Issue.NO_ENGINE,
    Issue.NO_BACKBONE,
    Issue.NO_WORKER,
    Issue.WORKER_AWAY,
    Issue.NO_PICTURE,
)


class Watcher:
    """Looks through one room's camera at intervals, one picture at a time."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        settings: CameraSettings,
        teaching: Teaching,
        on_look: Callable[[Observation | None], RoomState],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._settings = settings
        self._teaching = teaching
        self._on_look = on_look
        self._tasks: set[asyncio.Task[Observation | None]] = set()
        self._faulty_since: float | None = None
        self._reported: Issue | None = None
        self._interval = settings.interval
        self._patient_until = 0.0
        self._latest: Observation | None = None
        self._looked = 0.0
        self._dozing = False
        self._woken = asyncio.Event()
        self.meter = EffortMeter()
        self.worker: Worker | None = None
        self.status = CameraStatus.OFF

    @property
    def starting(self) -> bool:
        """Whether the first picture is still to come."""
        preparing = self.status in (CameraStatus.STARTING, CameraStatus.DOWNLOADING)
        return preparing or time.monotonic() < self._patient_until

    @callback
    def async_start(self) -> None:
        """Begin watching."""
        if self.worker is not None:
            return
        self.status = CameraStatus.STARTING
        self.worker = (
            async_get_worker(self._hass, self._settings.backbone_folder)
            if self._settings.worker is None
            else async_get_paired_worker(self._hass, self._settings.worker)
        )
        lag = self.worker.async_join(self._entry.entry_id)
        self._async_run(self._async_watch(self.worker, lag), "watch")

    async def async_stop(self) -> None:
        """Stop watching, and drop the pictures that are under way."""
        if (worker := self.worker) is None:
            return
        for task in self._tasks:
            task.cancel()
        self._latest = None
        self.worker, self.status, self._faulty_since = None, CameraStatus.OFF, None
        self._dozing, self._patient_until, self.meter = False, 0.0, EffortMeter()
        self._async_report(None)
        await worker.async_leave(self._entry.entry_id)

    @callback
    def async_on_state(self, entity_id: str) -> None:
        """Look at once if this is the motion that a dozing room waits for."""
        if entity_id == self._settings.motion and self._dozing:
            self._woken.set()

    async def async_sample(self) -> Observation | None:
        """Look now, and give the people with their features. None if the room cannot be seen."""
        if self.worker is None or not self.worker.started:
            return None
        self._dozing = False
        sample = self._async_run(self._async_observe(self.worker, wants_features=True), "sample")
        await asyncio.wait([sample])
        return None if sample.cancelled() else sample.result()

    async def async_preview(self) -> bytes | None:
        """Give the camera's picture for setting it up. None if it is off or gives the hub none."""
        if self.worker is None or self._settings.entity_id is None:
            return None
        return await self._async_snapshot(self._settings.entity_id)

    @callback
    def _async_run(
        self, job: Coroutine[None, None, Observation | None], name: str
    ) -> asyncio.Task[Observation | None]:
        """Start something that has to end when the watch does."""
        task = self._entry.async_create_background_task(self._hass, job, name, eager_start=False)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _async_watch(self, worker: Worker, lag: float) -> None:
        while not self._ready(worker):
            self._on_look(None)
            await asyncio.sleep(STARTING_INTERVAL if self.starting else self._interval)
        self._patient_until = time.monotonic() + FIRST_PICTURE_PATIENCE
        # Rooms wait for the worker together, and would otherwise stay in step for good.
        await asyncio.sleep(lag * self._interval)
        while True:
            began, cost = time.monotonic(), 0.0
            self._woken.clear()
            try:
                cost = await self._async_look(worker)
            except Exception:  # noqa: BLE001 (one bad look must not end the watch)
                LOGGER.exception("Unexpected error while watching %s", self._entry.title)
            self._interval = worker.pace.stretch(
                self._entry.entry_id, cost, self._settings.interval
            )
            alarm = self._hass.loop.call_later(
                began + self._interval - time.monotonic(), self._woken.set
            )
            try:
                await self._woken.wait()
            finally:
                alarm.cancel()

    def _ready(self, worker: Worker) -> bool:
        if worker.failure is not None:
            self.status = CameraStatus.NO_WORKER
            self._async_report(worker.failure.issue, worker.failure.detail)
            return False
        downloading = worker.downloaded is not None
        self.status = CameraStatus.DOWNLOADING if downloading else CameraStatus.STARTING
        return worker.started and self._hass.state is CoreState.running

    async def _async_look(self, worker: Worker) -> float:
        """Report on the room, and give the seconds that it cost the worker."""
        now = time.monotonic()
        if self._dozing and self._motionless() and now - self._looked < DOZING_INTERVAL:
            # Nothing has moved, so the room is still as empty as it was.
            self._on_look(self._latest)
            return 0.0
        self._looked, self._dozing = now, False
        self._latest = observation = await self._async_observe(worker)
        if observation is not None:
            self._patient_until = 0.0
            self.meter.add(now, observation.seconds, self._interval, skipped=observation.skipped)
        room = self._on_look(observation)
        believed = self.status in (CameraStatus.OK, CameraStatus.TOO_DARK)
        self._dozing = believed and not room.occupants and self._motionless()
        return observation.seconds if observation else 0.0

    def _motionless(self) -> bool:
        state = self._hass.states.get(self._settings.motion or "")
        if state is None or state.state != STATE_OFF:
            return False
        return (dt_util.utcnow() - state.last_changed).total_seconds() >= AWAKE_FOR

    async def _async_observe(
        self, worker: Worker, *, wants_features: bool = False
    ) -> Observation | None:
        entity_id, picture = self._settings.entity_id, None
        if entity_id and (picture := await self._async_snapshot(entity_id)) is None:
            return None
        clo = seasonal_clo(dt_util.now().date(), self._hass.config.latitude)
        view = replace(
            self._settings.view,
            seasonal_clo=clo,
            examples=self._teaching.examples,
            wants_features=wants_features,
        )
        try:
            observation = await worker.async_observe(
                self._entry.entry_id, picture, time.monotonic(), view
            )
        except WorkerError as error:
            blind = isinstance(error, WorkerCameraError)
            status = CameraStatus.NO_PICTURE if blind else CameraStatus.NO_WORKER
            self._async_set_status(status, str(error), final=isinstance(error, WorkerGoneError))
            return None
        status = CameraStatus(observation.status)
        self._async_set_status(status, f"{entity_id or OWN_CAMERA}: {status}")
        return observation

    async def _async_snapshot(self, entity_id: str) -> bytes | None:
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
    def _async_set_status(self, status: CameraStatus, detail: str, *, final: bool = False) -> None:
        if self.worker is None:
            # A preview can outlast the watch.
            return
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
        issue = FAULTS[status] if lasting or final else None
        away = issue is Issue.NO_WORKER and self._settings.worker is not None
        self._async_report(Issue.WORKER_AWAY if away else issue, detail)

    @callback
    def _async_report(self, current: Issue | None, detail: str = "") -> None:
        if current is None and self._reported is None:
            return
        self._reported = current
        for issue in WATCHER_ISSUES:
            async_report(self._hass, self._entry, issue, detail if issue is current else None)
