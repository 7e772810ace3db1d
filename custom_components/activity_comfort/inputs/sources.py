"""A room's conditions, gathered from the entities that it names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import CoreState, HomeAssistant, State, callback

from ..config.settings import ClothingSource, Settings
from ..core.activity.occupancy import Presence
from ..core.comfort import Environment
from ..core.comfort.clothing import clo_for_season, outdoor_clo
from ..core.comfort.model import TYPICAL_HUMIDITY
from ..core.comfort.room import Conditions
from ..core.comfort.season import Outdoors, winter_share
from ..core.control.fan import Fan
from ..core.control.history import Surroundings
from ..core.control.prices import Price
from ..core.control.room import Signals
from ..core.control.thermostat import Mode
from ..core.control.weather import Weather
from . import readings
from .clock import async_get_clock
from .fetching import Fetched
from .last_known import LastKnown
from .prices import async_fetch_prices
from .schedule import async_fetch_periods
from .surroundings import read_surroundings
from .weather import async_fetch_forecast

DRESSING_TIME = timedelta(hours=6)
"""The time of day whose outdoor temperature predicts the day's clothing."""

SILENT_AFTER = timedelta(hours=6)
"""A thermometer that has reported nothing for this long is not trusted with a thermostat."""

FORECAST_INTERVAL = 3600.0
SCHEDULE_INTERVAL = 300.0
"""Seconds between fetches of the weather and of prices, and of a schedule, which costs nothing."""


@dataclass(frozen=True, slots=True)
class Equipment:
    """What the managers of a room's devices know about them."""

    modes: frozenset[Mode]
    biases: dict[str, float]
    """Of the thermostats that carry the room's base load."""
    two_sources: bool
    fan: Fan | None
    controlling: bool


def presence_of(words: Iterable[tuple[State, bool]], *, awake: bool) -> Presence:
    """Sum up what presence entities say, each given with a state that tells its kind."""
    said: dict[bool, list[bool]] = {True: [], False: []}
    for state, word in words:
        said[readings.tracks_home(state)].append(word)
    return Presence(max(said[False], default=None), max(said[True], default=None), awake)


class Sources:
    """Reads one room's entities."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, settings: Settings, known: LastKnown
    ) -> None:
        self._hass = hass
        self._settings = settings
        self._known = known
        self._morning: tuple[date, float] | None = None
        self._forecast = Fetched[tuple[Weather, ...]](
            entry, settings.weather, async_fetch_forecast, FORECAST_INTERVAL, ()
        )
        self._prices = Fetched[tuple[Price, ...]](
            entry, settings.price, async_fetch_prices, FORECAST_INTERVAL, ()
        )
        self._periods = Fetched(
            entry, settings.schedule, async_fetch_periods, SCHEDULE_INTERVAL, None
        )

    @callback
    def async_refresh(self) -> None:
        """Fetch the forecast, the prices and the schedule, where that is due."""
        for fetched in (self._forecast, self._prices, self._periods):
            fetched.async_refresh(self._hass)

    def surroundings(self, equipment: Equipment) -> Surroundings:
        """Give what the planner needs to know beyond the room itself."""
        return replace(
            read_surroundings(self._hass, self._settings, self._hass.states.get, equipment.biases),
            forecast=self._forecast.value,
            published=self._prices.value,
            schedule=self._periods.value,
            controlling=equipment.controlling,
        )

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

    def signals(
        self,
        now: datetime,
        outdoors: Outdoors,
        around: Surroundings,
        equipment: Equipment,
        *,
        camera_starting: bool,
    ) -> Signals:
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
            modes=equipment.modes,
            measured=recent and readings.temperature(hass, settings.temperature) is not None,
            starting=hass.state is not CoreState.running or camera_starting,
            around=around,
            fan=equipment.fan,
            two_sources=equipment.two_sources,
        )

    def humidity(self) -> float | None:
        """Give the measured humidity. A thermostat that measures the room may supply it too."""
        settings = self._settings
        if settings.humidity is None and settings.temperature.startswith("climate."):
            return readings.humidity(self._hass, settings.temperature)
        return readings.humidity(self._hass, settings.humidity)

    def _presence(self) -> Presence:
        words = [
            (self._hass.states.get(key) or State(key, STATE_UNAVAILABLE), word)
            for key in self._settings.presence
            if (word := self._known.read(key, readings.says_present)) is not None
        ]
        asleep = self._known.read(self._settings.sleep_entity, readings.says_asleep)
        return presence_of(words, awake=asleep is False)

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
