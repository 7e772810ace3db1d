"""One room: observations and other entities' states in, one report for its entities out."""

import time
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import (
    async_track_entity_registry_updated_event,
    async_track_state_change_event,
    async_track_time_interval,
)
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .analysis.camera_kind import CameraKind
from .analysis.health import CameraStatus
from .analysis.pace import AnalysisCost
from .analysis.poller import CameraPoller
from .analysis.teaching import Teaching
from .config.references import async_rename, async_report_missing, referenced_entities
from .config.settings import Settings
from .const import LOGGER, SIGNAL_LOOK
from .core.activity import RoomActivity, RoomState
from .core.activity.room import LONGEST_SLEEP
from .core.comfort.offset import feedback_step
from .core.comfort.room import Assessment, Conditions
from .core.comfort.season import HIGH_SUMMER, winter_share
from .core.control.demand import Demand, Reason
from .core.control.room import Outcome, RoomController, Signals
from .core.observation import Activity, Observation
from .devices.control import RoomControl
from .inputs.clock import async_get_clock
from .inputs.last_known import LastKnown
from .inputs.sources import Sources
from .planning.runner import Planning
from .repairs import Issue, async_report
from .storage.store import RoomStore

RoomConfigEntry = ConfigEntry["RoomCoordinator"]

REFRESH_INTERVAL = timedelta(seconds=30)
"""For what changes with the clock alone, such as quiet hours."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Report:
    """All that is known about a room at one moment."""

    conditions: Conditions
    signals: Signals
    outcome: Outcome
    humidity_assumed: bool
    camera: CameraStatus | None
    """None in a room without a camera."""
    camera_kind: CameraKind | None
    cost: AnalysisCost | None

    @property
    def room(self) -> RoomState:
        """Who is there."""
        return self.outcome.room

    @property
    def assessment(self) -> Assessment:
        """How they feel."""
        return self.outcome.assessment

    @property
    def demand(self) -> Demand:
        """What the room asks of its devices."""
        return self.outcome.demand

    @property
    def recommended(self) -> float | None:
        """The recommendation for what the room's thermostats are set to do."""
        wanted = self.outcome.recommendation
        return None if wanted is None else wanted[self.demand.side]


class RoomCoordinator(DataUpdateCoordinator[Report]):
    """Makes a new report whenever anything about a room changes. Its listeners act on that."""

    config_entry: RoomConfigEntry

    def __init__(self, hass: HomeAssistant, entry: RoomConfigEntry, store: RoomStore) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=entry.title)
        self.settings = settings = Settings.from_entry(entry)
        self.store = store
        self.controller = RoomController(settings.preferences, store.data.controller)
        self.control = RoomControl(hass, self)
        self.planning = Planning(hass, self)
        self.teaching = Teaching(hass, entry.entry_id)
        self.observation: Observation | None = None
        """What the camera last showed."""
        self.poller: CameraPoller | None = None
        if settings.camera is not None:
            self.poller = CameraPoller(
                hass, entry, settings.camera, self.teaching, self._async_on_observation
            )
        self._sources = Sources(hass, entry, settings, LastKnown(hass, store.data.last_known))
        self._clock = async_get_clock(hass)
        self._activity = RoomActivity(settings.period, settings.method)
        self._room = RoomState()
        self._saved: object = None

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
        if not self.settings.controls_devices:
            # A thermostat that is added later must not find control already on.
            self.store.data.comfort_control = False
        if self.poller and self.store.data.camera_analysis:
            since = self.store.data.asleep_since
            if since is not None and dt_util.utcnow().timestamp() - since < LONGEST_SLEEP:
                self._activity.resume_sleep(time.monotonic())
                self._room = self._activity.update(time.monotonic(), None)
            elif self.controller.memory.occupancy.sighting is False:
                self._activity.resume_empty()
            self.poller.async_start()
        elif self.controller.memory.occupancy.sighting is not None or not self.settings.presence:
            self.controller.forget_camera()
        self._sources.async_refresh()
        self.async_reassess()

    async def async_stop(self, _event: Event | None = None) -> None:
        """Let go of the thermostats, the camera and the worker, and withdraw the room's issues."""
        self.control.async_stop()
        async_report(self.hass, self.config_entry, Issue.MISSING_ENTITY, None)
        if self.poller:
            await self.poller.async_stop()
        await self.store.async_save()
        await self.planning.async_stop()

    async def async_set_camera_analysis(self, *, enabled: bool) -> None:
        """Switch the camera's use on or off. Off also forgets what it has seen."""
        assert self.poller
        self.store.data.camera_analysis = enabled
        if enabled:
            self.poller.async_start()
        else:
            self._activity = RoomActivity(self.settings.period, self.settings.method)
            self._room, self.store.data.asleep_since = RoomState(), None
            self.observation = None
            self.controller.forget_camera()
            # Stopping can wait for a worker, and a crash meanwhile must not undo the switch.
            self.store.async_save_soon()
            await self.poller.async_stop()
        await self.store.async_save()
        self.async_reassess()

    @callback
    def async_learn_feedback(self, *, too_cold: bool) -> None:
        """Move this season's personal offset, from the next report on."""
        conditions = self.data.conditions
        step = feedback_step(conditions.taught, too_cold=too_cold)
        self.store.data.taught[_season(conditions)] = conditions.taught + step
        self.store.async_save_soon()

    async def async_teach(self, label: str, person: int | None) -> None:
        """Take what the camera shows now as an example of an activity, or of nobody."""
        seen = await self.poller.async_sample() if self.poller else None
        await self.teaching.async_learn(seen, label, person)
        self._async_signal_look()

    async def async_forget_examples(self, label: str | None) -> None:
        """Take back what was taught about one label, or all."""
        await self.teaching.async_forget(label)
        self._async_signal_look()

    @callback
    def async_reassess(self) -> None:
        """Bring the report up to date."""
        self.async_set_updated_data(self._report())

    async def _async_update_data(self) -> Report:
        return self._report()

    def _report(self) -> Report:
        sources, poller, remembered = self._sources, self.poller, self.store.data
        seconds, now = self._clock.now(), dt_util.now()
        equipment = self.control.equipment()
        around = sources.surroundings(equipment)
        forecast = {int(each.time // 3600): each.temperature for each in around.forecast}
        outdoors = remembered.outdoors.after(now.timestamp(), around.outdoors, forecast)
        conditions = sources.conditions(now, outdoors)
        if taught := remembered.taught.get(_season(conditions)):
            conditions = replace(conditions, taught=taught)
        signals = sources.signals(
            now, outdoors, around, equipment, camera_starting=bool(poller and poller.starting)
        )
        if outdoors.day_mean is None and self._warm_by_itself(now, conditions):
            signals = replace(signals, warm_outside=True)
        outcome = self.controller.update(seconds, now, self._room, conditions, signals)
        # A crash must not lose a transition, or a window that is open. The rest can wait.
        notable = (self.controller.memory, outdoors, signals.window_open)
        if notable != self._saved:
            self._saved = notable
            self.store.async_save_soon()
        remembered.controller, remembered.outdoors = self.controller.memory, outdoors
        return Report(
            conditions=conditions,
            signals=signals,
            outcome=outcome,
            humidity_assumed=sources.humidity() is None,
            camera=poller.status if poller else None,
            camera_kind=poller.kind if poller else None,
            cost=poller.meter.summary if poller else None,
        )

    def _warm_by_itself(self, now: datetime, conditions: Conditions) -> bool:
        """Tell whether it is high summer, and the room stays at its usual temperature or above."""
        air = conditions.environment
        if air is None or winter_share(now.date(), self.hass.config.latitude) > HIGH_SUMMER:
            return False
        mean = self.planning.day_mean(now.timestamp()) or air.temperature
        usual = self.settings.preferences.temperatures.usual.heating + conditions.taught
        return round(mean - usual, 1) >= 0

    @callback
    def _async_on_observation(self, observation: Observation | None) -> RoomState:
        self.observation = observation
        before, self._room = self._room, self._activity.update(time.monotonic(), observation)
        remembered, asleep = self.store.data, self._room.activity is Activity.SLEEPING
        if asleep != (remembered.asleep_since is not None):
            remembered.asleep_since = dt_util.utcnow().timestamp() if asleep else None
            self.store.async_save_soon()
        assert self.poller
        shown = self.data
        now = (self.poller.status, self.poller.kind, _gist(self._room))
        changed = now != (shown.camera, shown.camera_kind, _gist(before))
        if changed or shown.demand.reason is Reason.STARTING:
            self.async_reassess()
        self._async_signal_look()
        return self._room

    @callback
    def _async_signal_look(self) -> None:
        async_dispatcher_send(self.hass, SIGNAL_LOOK.format(self.config_entry.entry_id))

    @callback
    def _async_on_state(self, event: Event[EventStateChangedData]) -> None:
        if self.poller:
            self.poller.async_on_state(event.data["entity_id"])
        self.async_reassess()

    @callback
    def _async_on_time(self, _now: object) -> None:
        async_report_missing(self.hass, self.config_entry)
        self._sources.async_refresh()
        self.async_reassess()

    @callback
    def _async_on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] != "update" or "old_entity_id" not in event.data:
            return
        old, new = event.data["old_entity_id"], event.data["entity_id"]
        async_rename(self.hass, self.config_entry, old, new)
        self.control.async_rename(old, new)
        self.hass.config_entries.async_schedule_reload(self.config_entry.entry_id)


def _gist(room: RoomState) -> object:
    """Return what cannot wait for the next refresh. Most pictures change none of it."""
    return room.occupied, [
        (o.id, o.activity, o.up, o.met and round(o.met, 1)) for o in room.occupants
    ]


def _season(conditions: Conditions) -> str:
    return "winter" if conditions.winter else "summer"
