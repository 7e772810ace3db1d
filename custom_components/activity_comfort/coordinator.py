"""One room: observations and other entities' states in, one report for its entities out."""

import time
from dataclasses import dataclass
from datetime import timedelta

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import (
    async_track_entity_registry_updated_event,
    async_track_state_change_event,
    async_track_time_interval,
)
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .const import LOGGER
from .core.activity import RoomActivity, RoomState
from .core.comfort.room import Assessment, Conditions, RoomComfort
from .core.control.demand import Demand, Situation, demand
from .core.control.recommendation import Recommendation, recommend
from .core.control.thermostat import headline
from .core.observation import Observation
from .issues import Issue, async_report
from .references import async_rename, async_report_missing, referenced_entities
from .settings import Settings
from .sources import Sources
from .store import RoomStore
from .thermostats import Thermostats, read_thermostat
from .watcher import CameraStatus, Watcher

RoomConfigEntry = ConfigEntry["RoomCoordinator"]

REFRESH_INTERVAL = timedelta(seconds=30)
"""For what changes with the clock alone, such as quiet hours."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Report:
    """All that is known about a room at one moment."""

    room: RoomState
    conditions: Conditions
    assessment: Assessment
    recommendation: Recommendation | None
    recommended: float | None
    """The recommendation for what the room's thermostats are set to do."""
    demand: Demand
    humidity_assumed: bool
    camera: CameraStatus | None
    """None in a room without a camera."""


class RoomCoordinator(DataUpdateCoordinator[Report]):
    """Reassesses a room whenever anything about it changes."""

    config_entry: RoomConfigEntry

    def __init__(self, hass: HomeAssistant, entry: RoomConfigEntry, store: RoomStore) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=entry.title)
        self.settings = settings = Settings.from_entry(entry)
        self.store = store
        self.thermostats = Thermostats(hass, store)
        self.watcher: Watcher | None = None
        if settings.camera is not None:
            self.watcher = Watcher(hass, entry, settings.camera, self._async_on_look)
        self._sources = Sources(hass, settings)
        self._comfort = RoomComfort(settings.habits)
        self._activity = RoomActivity(settings.period, settings.method)
        self._room = RoomState()

    @callback
    def async_start(self) -> None:
        """Make the first report, and keep it current until the room unloads."""
        hass, entry = self.hass, self.config_entry
        entities = referenced_entities(entry)
        for unsubscribe in (
            async_track_state_change_event(hass, entities, self._async_on_state),
            async_track_entity_registry_updated_event(hass, entities, self._async_on_registry),
            async_track_time_interval(
                hass, self._async_on_time, REFRESH_INTERVAL, cancel_on_shutdown=True
            ),
            hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, self.async_stop),
        ):
            entry.async_on_unload(unsubscribe)
        if self.watcher and self.store.camera_analysis:
            self.watcher.async_start()
        self.async_reassess()

    async def async_stop(self, _event: Event | None = None) -> None:
        """Let go of the camera and the worker, and withdraw the room's issues."""
        async_report(self.hass, self.config_entry, Issue.MISSING_ENTITY, None)
        if self.watcher:
            await self.watcher.async_stop()

    async def async_set_camera_analysis(self, *, enabled: bool) -> None:
        """Switch the camera's use on or off. Off also forgets what it has seen."""
        assert self.watcher
        self.store.camera_analysis = enabled
        if enabled:
            self.watcher.async_start()
        else:
            self._activity = RoomActivity(self.settings.period, self.settings.method)
            self._room = RoomState()
            await self.watcher.async_stop()
        await self.store.async_save()
        self.async_reassess()

    @callback
    def async_reassess(self) -> None:
        """Bring the report up to date."""
        self.async_set_updated_data(self._report())

    async def _async_update_data(self) -> Report:
        return self._report()

    def _report(self) -> Report:
        settings, now = self.settings, dt_util.now()
        conditions = self._sources.conditions(now)
        assessment = self._comfort.update(time.monotonic(), self._room, conditions)
        recommendation = recommend(assessment, conditions, settings.habits, settings.limits)
        modes = {read_thermostat(self.hass, entity_id).mode for entity_id in settings.thermostats}
        situation = Situation(
            room=self._room,
            recommendation=None if self._sources.thermometer_silent(now) else recommendation,
            asleep=assessment.asleep,
            quiet=now.time() in settings.quiet_hours,
            window_open=self._sources.window_open(),
            starting=self.watcher is not None and self.watcher.starting,
        )
        return Report(
            room=self._room,
            conditions=conditions,
            assessment=assessment,
            recommendation=recommendation,
            recommended=None if recommendation is None else headline(recommendation, modes),
            demand=demand(situation),
            humidity_assumed=self._sources.humidity() is None,
            camera=self.watcher.status if self.watcher else None,
        )

    @callback
    def _async_on_look(self, observation: Observation | None) -> None:
        self._room = self._activity.update(time.monotonic(), observation)
        self.async_reassess()

    @callback
    def _async_on_state(self, _event: Event[EventStateChangedData]) -> None:
        self.async_reassess()

    @callback
    def _async_on_time(self, _now: object) -> None:
        async_report_missing(self.hass, self.config_entry)
        self.async_reassess()

    async def _async_on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] != "update" or "old_entity_id" not in event.data:
            return
        old, new = event.data["old_entity_id"], event.data["entity_id"]
        async_rename(self.hass, self.config_entry, old, new)
        await self.thermostats.async_rename(old, new)
        self.hass.config_entries.async_schedule_reload(self.config_entry.entry_id)
