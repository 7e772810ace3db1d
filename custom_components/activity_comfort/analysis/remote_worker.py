"""A worker that runs by itself, and is a config entry of its own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntry, ConfigEntryState
from homeassistant.const import CONF_TOKEN, CONF_URL
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_track_time_interval

from ..const import CONF_FINGERPRINT, DOMAIN, SIGNAL_WORKER
from ..core.observation import Observation, View
from ..core.worker.client import (
    Contact,
    WorkerClient,
    WorkerError,
    WorkerTrustError,
    WorkerUnreachableError,
    WorkerVersionError,
)
from ..core.worker.wire import Clip, Description
from ..repairs import Issue, async_report
from .pace import Pace
from .worker import Worker

WorkerConfigEntry = ConfigEntry["RemoteWorker"]

CHECK_INTERVAL = timedelta(minutes=1)


class WorkerGoneError(WorkerError):
    """A room's worker was removed or disabled, so waiting will not bring it back."""


def read_contact(data: Mapping[str, Any]) -> Contact:
    """Give the contact in a worker's entry."""
    return Contact(data[CONF_URL], data[CONF_TOKEN], data[CONF_FINGERPRINT])


def write_contact(contact: Contact) -> dict[str, Any]:
    """Give a worker entry's data."""
    return {CONF_URL: contact.url, CONF_TOKEN: contact.token, CONF_FINGERPRINT: contact.fingerprint}


def worker_device(entry: ConfigEntry) -> dr.DeviceInfo:
    """Describe the device that stands for a worker."""
    return dr.DeviceInfo(identifiers={(DOMAIN, entry.entry_id)}, name=entry.title, model="Worker")


class RemoteWorker:
    """A loaded worker entry's runtime data. It keeps track of whether the worker answers."""

    def __init__(self, hass: HomeAssistant, entry: WorkerConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._client: WorkerClient | None = None
        self.pace = Pace()
        self.description: Description | None = None
        self.connected: bool | None = None
        self.problem: str | None = None

    @callback
    def async_start(self) -> None:
        """Keep an eye on the worker, also while no room uses it, until its entry unloads."""
        hass, entry = self._hass, self._entry
        dr.async_get(hass).async_get_or_create(
            config_entry_id=entry.entry_id, **worker_device(entry)
        )

        @callback
        def check(_now: object = None) -> None:
            entry.async_create_background_task(hass, self.async_check(), "worker check")

        entry.async_on_unload(
            async_track_time_interval(hass, check, CHECK_INTERVAL, cancel_on_shutdown=True)
        )
        entry.async_on_unload(self._async_stop)
        check()

    async def async_check(self) -> Description | None:
        """Ask the worker what it is. None if it does not say."""
        try:
            with self._contact() as client:
                description = await client.describe()
        except WorkerError:
            return None
        self.description, devices = description, dr.async_get(self._hass)
        for device in dr.async_entries_for_config_entry(devices, self._entry.entry_id):
            devices.async_update_device(device.id, sw_version=description.version)
        return description

    async def async_leave(self, room: str) -> None:
        """Drop a room, so that the worker forgets it and can close its camera."""
        self.pace.leave(room)
        if self._client is not None:
            await self._client.forget(room)

    async def async_observe(
        self, room: str, picture: bytes | Clip | None, time: float, view: View
    ) -> Observation:
        """Ask the worker, which learns of a room with its first picture."""
        with self._contact() as client:
            return await client.observe(room, picture, time, view)

    @callback
    def _async_stop(self) -> None:
        self._client = None
        self._async_report_version(None)

    @contextmanager
    def _contact(self) -> Iterator[WorkerClient]:
        contact = read_contact(self._entry.data)
        if self._client is None or self._client.contact != contact:
            self._client = WorkerClient(async_get_clientsession(self._hass), contact)
        client = self._client
        try:
            yield client
        except (WorkerUnreachableError, WorkerTrustError, WorkerVersionError) as error:
            self._async_note(client, error)
            raise
        self._async_note(client, None)

    @callback
    def _async_note(self, client: WorkerClient, error: WorkerError | None) -> None:
        if client is not self._client:
            # What became of a request to an earlier address says nothing of the present one.
            return
        entry = self._entry
        if isinstance(error, WorkerTrustError):
            entry.async_start_reauth(self._hass)
        state = (error is None, None if error is None else str(error))
        if state == (self.connected, self.problem):
            return
        self.connected, self.problem = state
        if error is None:
            # Another machine may have had the worker's address for a while.
            for flow in list(entry.async_get_active_flows(self._hass, {SOURCE_REAUTH})):
                self._hass.config_entries.flow.async_abort(flow["flow_id"])
        self._async_report_version(error)
        async_dispatcher_send(self._hass, SIGNAL_WORKER.format(entry.entry_id))

    @callback
    def _async_report_version(self, error: WorkerError | None) -> None:
        for issue, worker_is_older in ((Issue.OLD_WORKER, True), (Issue.OLD_HUB, False)):
            due = isinstance(error, WorkerVersionError) and error.worker_is_older == worker_is_older
            async_report(self._hass, self._entry, issue, str(error) if due else None)


class WorkerLink(Worker):
    """A room's way to a worker's entry, which may be reloaded, disabled or deleted at any time."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        super().__init__()
        self._hass = hass
        self._entry_id = entry_id

    @property
    def started(self) -> bool:
        """False only while the entry is yet to load. One that never will is named at first use."""
        entry = self._entry
        loading = (ConfigEntryState.NOT_LOADED, ConfigEntryState.SETUP_IN_PROGRESS)
        return entry is None or entry.disabled_by is not None or entry.state not in loading

    @property
    def pace(self) -> Pace:
        """That of all the rooms of the worker."""
        return worker.pace if (worker := self._loaded) else super().pace

    async def async_check(self) -> Description | None:
        """Ask the worker what it is. None if it does not say."""
        return await worker.async_check() if (worker := self._loaded) else None

    async def async_leave(self, room: str) -> None:
        """Have the worker forget a room."""
        if worker := self._loaded:
            await worker.async_leave(room)

    async def async_observe(
        self, room: str, picture: bytes | Clip | None, time: float, view: View
    ) -> Observation:
        """Ask the worker, or say why there is none."""
        if (entry := self._entry) is None:
            raise WorkerGoneError("The room's worker has been deleted")
        if entry.disabled_by:
            raise WorkerGoneError(f"The worker {entry.title} is disabled")
        if (worker := self._loaded) is None:
            raise WorkerError(f"The worker {entry.title} is not loaded")
        return await worker.async_observe(room, picture, time, view)

    @property
    def _entry(self) -> WorkerConfigEntry | None:
        return self._hass.config_entries.async_get_entry(self._entry_id)

    @property
    def _loaded(self) -> RemoteWorker | None:
        entry = self._entry
        return entry.runtime_data if entry and entry.state is ConfigEntryState.LOADED else None
