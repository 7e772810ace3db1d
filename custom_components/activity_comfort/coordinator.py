"""One room: observations and other entities' states in, one report for its entities out."""

import time
from dataclasses import dataclass, replace
from datetime import timedelta

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import (
    async_track_entity_registry_updated_event,
    async_track_state_change_event,
    async_track_time_interval,
)
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .analysis.pace import Effort
from .analysis.poller import CameraStatus, Watcher
from .analysis.teaching import Teaching
from .config.references import async_rename, async_report_missing, referenced_entities
from .config.settings import Settings
from .const import LOGGER, SIGNAL_LOOK
from .core.activity import RoomActivity, RoomState
from .core.activity.room import LONGEST_SLEEP
from .core.comfort.offset import feedback_step
from .core.comfort.room import Assessment, Conditions
from .core.control.demand import Demand, Reason, Signals
from .core.control.planner import Planner
from .core.control.recommendation import Recommendation
from .core.control.thermostat import headline
from .core.observation import Activity, Observation
from .devices.controller import Controller, Outcome
from .devices.thermostats import driving_setpoint, read_mode
from .inputs.sources import Sources
from .repairs import Issue, async_report
from .storage.store import RoomStore

RoomConfigEntry = ConfigEntry["RoomCoordinator"]

REFRESH_INTERVAL = timedelta(seconds=30)
"""For what changes with the clock alone, such as quiet hours."""

ASKED_FOR = 20 * 60.0
"""Seconds after feedback in which even a small change is sent: longer than any pause."""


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
    control: dict[str, Outcome]
    humidity_assumed: bool
    camera: CameraStatus | None
    """None in a room without a camera."""
    effort: Effort | None


class RoomCoordinator(DataUpdateCoordinator[Report]):
    """Reassesses a room whenever anything about it changes."""

    config_entry: RoomConfigEntry

    def __init__(self, hass: HomeAssistant, entry: RoomConfigEntry, store: RoomStore) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=entry.title)
        self.settings = settings = Settings.from_entry(entry)
        self.store = store
        self.controller = Controller(hass, entry, store, settings.thermostats, self.async_reassess)
        self.teaching = Teaching(hass, entry.entry_id)
        self.observation: Observation | None = None
        """What the camera last showed."""
        self.watcher: Watcher | None = None
        if settings.camera is not None:
            self.watcher = Watcher(hass, entry, settings.camera, self.teaching, self._async_on_look)
        self._sources = Sources(hass, settings)
        self._planner = Planner(settings.preferences, store.data.experience)
        self._activity = RoomActivity(settings.period, settings.method)
        self._room = RoomState()
        self._asked_until = 0.0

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
        if self.watcher and self.store.data.camera_analysis:
            since = self.store.data.asleep_since
            if since is not None and dt_util.utcnow().timestamp() - since < LONGEST_SLEEP:
                self._activity.resume_sleep(time.monotonic())
                self._room = self._activity.update(time.monotonic(), None)
            self.watcher.async_start()
        self.async_reassess()

    async def async_stop(self, _event: Event | None = None) -> None:
        """Let go of the thermostats, the camera and the worker, and withdraw the room's issues."""
        self.controller.async_stop()
        async_report(self.hass, self.config_entry, Issue.MISSING_ENTITY, None)
        if self.watcher:
            await self.watcher.async_stop()
        await self.store.async_save()

    async def async_set_camera_analysis(self, *, enabled: bool) -> None:
        """Switch the camera's use on or off. Off also forgets what it has seen."""
        assert self.watcher
        self.store.data.camera_analysis = enabled
        if enabled:
            self.watcher.async_start()
        else:
            self._activity = RoomActivity(self.settings.period, self.settings.method)
            self._room, self.store.data.asleep_since = RoomState(), None
            self.observation = None
            # Stopping can wait for a worker, and a crash meanwhile must not undo the switch.
            self.store.async_save_soon()
            await self.watcher.async_stop()
        await self.store.async_save()
        self.async_reassess()

    async def async_set_comfort_control(self, *, enabled: bool) -> None:
        """Switch built-in control on or off."""
        await self.controller.async_switch(enabled=enabled)
        self.async_reassess()

    async def async_take_feedback(self, *, too_cold: bool) -> None:
        """Move this season's personal offset."""
        self.async_reassess()
        conditions = self.data.conditions
        step = feedback_step(self.data.assessment.offset, too_cold=too_cold)
        self.store.data.taught[_season(conditions)] = conditions.taught + step
        await self._async_on_taught()

    async def async_forget_feedback(self) -> None:
        """Take back all that feedback has taught, in both seasons."""
        self.store.data.taught.clear()
        await self._async_on_taught()

    async def async_end_holds(self) -> None:
        """Let control have the room's thermostats again after a change by hand."""
        self.controller.async_end_holds()
        self.async_reassess()

    async def async_teach(self, label: str, person: int | None) -> None:
        """Take what the camera shows now as an example of an activity, or of nobody."""
        seen = await self.watcher.async_sample() if self.watcher else None
        await self.teaching.async_learn(seen, label, person)
        self._async_signal_look()

    async def async_forget_examples(self, label: str | None) -> None:
        """Take back what was taught about one label, or all."""
        await self.teaching.async_forget(label)
        self._async_signal_look()

    @callback
    def async_reassess(self) -> None:
        """Bring the report up to date, and with it the thermostats if control is on."""
        self.async_set_updated_data(self._report())

    async def _async_update_data(self) -> Report:
        return self._report()

    async def _async_on_taught(self) -> None:
        self._asked_until = time.monotonic() + ASKED_FOR
        self.async_reassess()
        await self.store.async_save()

    def _report(self) -> Report:
        sources, watcher, now = self._sources, self.watcher, dt_util.now()
        conditions = sources.conditions(now)
        if taught := self.store.data.taught.get(_season(conditions)):
            conditions = replace(conditions, taught=taught)
        thermostats = self.settings.thermostats
        signals = Signals(
            measured=conditions.environment is not None and not sources.thermometer_silent(now),
            away=sources.away(),
            window_open=sources.window_open(),
            starting=self.hass.state is not CoreState.running or bool(watcher and watcher.starting),
            asked=time.monotonic() < self._asked_until,
            setpoint=driving_setpoint(self.hass, thermostats, winter=conditions.winter),
        )
        plan = self._planner.update(time.monotonic(), now, self._room, conditions, signals)
        self.store.async_learn(plan.experience)
        modes = {read_mode(self.hass, entity_id) for entity_id in thermostats}
        wanted = plan.recommendation
        return Report(
            room=self._room,
            conditions=conditions,
            assessment=plan.assessment,
            recommendation=wanted,
            recommended=None if wanted is None else headline(wanted, modes),
            demand=plan.demand,
            control=self.controller.async_follow(plan.demand),
            humidity_assumed=sources.humidity() is None,
            camera=watcher.status if watcher else None,
            effort=watcher.meter.effort if watcher else None,
        )

    @callback
    def _async_on_look(self, observation: Observation | None) -> RoomState:
        self.observation = observation
        self._room = self._activity.update(time.monotonic(), observation)
        remembered, asleep = self.store.data, self._room.activity is Activity.SLEEPING
        if asleep != (remembered.asleep_since is not None):
            remembered.asleep_since = dt_util.utcnow().timestamp() if asleep else None
            self.store.async_save_soon()
        assert self.watcher
        shown = self.data
        changed = (self.watcher.status, _gist(self._room)) != (shown.camera, _gist(shown.room))
        if changed or shown.demand.reason is Reason.STARTING:
            self.async_reassess()
        self._async_signal_look()
        return self._room

    @callback
    def _async_signal_look(self) -> None:
        async_dispatcher_send(self.hass, SIGNAL_LOOK.format(self.config_entry.entry_id))

    @callback
    def _async_on_state(self, event: Event[EventStateChangedData]) -> None:
        if self.watcher:
            self.watcher.async_on_state(event.data["entity_id"])
        self.async_reassess()

    @callback
    def _async_on_time(self, _now: object) -> None:
        async_report_missing(self.hass, self.config_entry)
        self.async_reassess()

    @callback
    def _async_on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] != "update" or "old_entity_id" not in event.data:
            return
        old, new = event.data["old_entity_id"], event.data["entity_id"]
        async_rename(self.hass, self.config_entry, old, new)
        self.controller.async_rename(old, new)
        self.hass.config_entries.async_schedule_reload(self.config_entry.entry_id)


def _gist(room: RoomState) -> object:
    """Return what cannot wait for the next refresh. Most pictures change none of it."""
    return room.occupied, [
        (o.id, o.activity, o.settled, o.up, o.met and round(o.met, 1)) for o in room.occupants
    ]


def _season(conditions: Conditions) -> str:
    return "winter" if conditions.winter else "summer"
