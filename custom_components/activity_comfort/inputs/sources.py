"""A room's conditions, gathered from the entities that it names."""

from datetime import date, datetime, timedelta

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import CoreState, HomeAssistant, State

from ..config.settings import ClothingSource, Settings
from ..core.activity.occupancy import Presence
from ..core.comfort import Environment
from ..core.comfort.clothing import clo_for_season, outdoor_clo
from ..core.comfort.model import TYPICAL_HUMIDITY
from ..core.comfort.room import Conditions
from ..core.comfort.season import Outdoors, winter_share
from ..core.control.room import Signals
from . import readings
from .clock import async_get_clock
from .last_known import LastKnown
from .thermostats import read_mode

DRESSING_TIME = timedelta(hours=6)
"""The time of day whose outdoor temperature predicts the day's clothing."""

SILENT_AFTER = timedelta(hours=6)
"""A thermometer that has reported nothing for this long is not trusted with a thermostat."""


class Sources:
    """Reads one room's entities."""

    def __init__(self, hass: HomeAssistant, settings: Settings, known: LastKnown) -> None:
        self._hass = hass
        self._settings = settings
        self._known = known
        self._morning: tuple[date, float] | None = None

    def conditions(self, now: datetime, outdoors: Outdoors) -> Conditions:
        """Give the conditions at this local time."""
        hass, settings = self._hass, self._settings
        from_entity = settings.clothing_source is ClothingSource.ENTITY
        if (wintriness := outdoors.winter_share) is None:
            wintriness = winter_share(now.date(), hass.config.latitude)
        return Conditions(
            environment=self._environment(),
            winter=wintriness >= 0.5,
            usual_clo=self._usual_clo(now, wintriness),
            clo=readings.number(hass, settings.clothing_entity, readings.CLO)
            if from_entity
            else None,
            met=readings.number(hass, settings.met_entity, readings.MET),
            asleep=bool(self._known.read(settings.sleep_entity, readings.says_asleep)),
        )

    def signals(self, now: datetime, outdoors: Outdoors, *, camera_starting: bool) -> Signals:
        """Give what bears on control at this local time."""
        hass, settings, known = self._hass, self._settings, self._known
        schedule = hass.states.get(settings.schedule or "")
        edge = schedule and schedule.attributes.get("next_event")
        thermometer = hass.states.get(settings.temperature)
        recent = thermometer is not None and abs(now - thermometer.last_reported) < SILENT_AFTER
        return Signals(
            presence=self._presence(),
            scheduled=known.read(settings.schedule, readings.says_on),
            schedule_edge=async_get_clock(hass).of(edge) if isinstance(edge, datetime) else None,
            # A holiday outlasts any patience with an entity that has gone silent.
            away=bool(known.read(settings.away_entity, readings.says_away, for_good=True)),
            window_open=True in {known.read(key, readings.says_on) for key in settings.windows},
            warm_outside=outdoors.warm,
            modes=frozenset(read_mode(hass, key) for key in settings.thermostats),
            measured=recent and readings.temperature(hass, settings.temperature) is not None,
            starting=hass.state is not CoreState.running or camera_starting,
        )

    def outdoor_temperature(self) -> float | None:
        """Give the °C outdoors."""
        entity_id = self._settings.weather or self._settings.outdoor
        return readings.temperature(self._hass, entity_id, readings.OUTDOORS)

    def humidity(self) -> float | None:
        """Give the measured humidity. A thermostat that measures the room may supply it too."""
        settings = self._settings
        if settings.humidity is None and settings.temperature.startswith("climate."):
            return readings.humidity(self._hass, settings.temperature)
        return readings.humidity(self._hass, settings.humidity)

    def _presence(self) -> Presence:
        words: dict[bool, list[bool]] = {True: [], False: []}
        for entity_id in self._settings.presence:
            if (word := self._known.read(entity_id, readings.says_present)) is not None:
                state = self._hass.states.get(entity_id) or State(entity_id, STATE_UNAVAILABLE)
                words[readings.tracks_home(state)].append(word)
        return Presence(
            sensed=max(words[False], default=None),
            home=max(words[True], default=None),
            awake=self._known.read(self._settings.sleep_entity, readings.says_asleep) is False,
        )

    def _environment(self) -> Environment | None:
        hass, settings = self._hass, self._settings
        if (temperature := readings.temperature(hass, settings.temperature)) is None:
            return None
        return Environment(
            temperature=temperature,
            humidity=self.humidity() or TYPICAL_HUMIDITY,
            air_speed=self._air_speed(),
            radiant=readings.temperature(hass, settings.radiant),
            standard=settings.standard,
        )

    def _air_speed(self) -> float:
        hass, settings = self._hass, self._settings
        if (share := readings.fan_share(hass, settings.air_speed_entity)) is not None:
            return max(settings.air_speed, share * settings.fan_speed)
        measured = readings.air_speed(hass, settings.air_speed_entity)
        return settings.air_speed if measured is None else measured

    def _usual_clo(self, now: datetime, wintriness: float) -> float:
        settings = self._settings
        if settings.clothing_source is ClothingSource.FIXED and settings.clothing is not None:
            return settings.clothing
        if settings.clothing_source is ClothingSource.OUTDOOR:
            # People dress once a day, so the day's first reading holds until the next morning.
            day = (now - DRESSING_TIME).date()
            outdoors = readings.temperature(self._hass, settings.outdoor, readings.OUTDOORS)
            if outdoors is not None and (self._morning is None or self._morning[0] != day):
                self._morning = day, outdoors
            if self._morning is not None and self._morning[0] == day:
                return outdoor_clo(self._morning[1])
        return clo_for_season(wintriness)
