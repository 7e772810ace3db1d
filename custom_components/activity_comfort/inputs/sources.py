"""A room's conditions, gathered from the entities that it names."""

from datetime import date, datetime, timedelta

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant

from ..config.settings import ClothingSource, Settings
from ..core.comfort import Environment
from ..core.comfort.clothing import outdoor_clo, seasonal_clo
from ..core.comfort.model import TYPICAL_HUMIDITY
from ..core.comfort.room import Conditions
from ..core.comfort.season import is_winter
from . import readings

DRESSING_TIME = timedelta(hours=6)
"""The time of day whose outdoor temperature predicts the day's clothing."""

SILENT_AFTER = timedelta(hours=6)
"""A thermometer that has reported nothing for this long is not trusted with a thermostat."""


class Sources:
    """Reads one room's entities."""

    def __init__(self, hass: HomeAssistant, settings: Settings) -> None:
        self._hass = hass
        self._settings = settings
        self._morning: tuple[date, float] | None = None

    def conditions(self, now: datetime) -> Conditions:
        """Give the conditions at this local time."""
        hass, settings = self._hass, self._settings
        from_entity = settings.clothing_source is ClothingSource.ENTITY
        return Conditions(
            environment=self._environment(),
            winter=is_winter(now.date(), hass.config.latitude),
            usual_clo=self._usual_clo(now),
            clo=readings.number(hass, settings.clothing_entity, readings.CLO)
            if from_entity
            else None,
            met=readings.number(hass, settings.met_entity, readings.MET),
            asleep=readings.says_asleep(hass, settings.sleep_entity),
        )

    def humidity(self) -> float | None:
        """Give the measured humidity. A thermostat that measures the room may supply it too."""
        settings = self._settings
        if settings.humidity is None and settings.temperature.startswith("climate."):
            return readings.humidity(self._hass, settings.temperature)
        return readings.humidity(self._hass, settings.humidity)

    def window_open(self) -> bool:
        """Tell whether any window is open."""
        return any(self._hass.states.is_state(key, STATE_ON) for key in self._settings.windows)

    def away(self) -> bool:
        """Tell whether the household is away."""
        return readings.says_away(self._hass, self._settings.away_entity)

    def thermometer_silent(self, now: datetime) -> bool:
        """Tell whether the temperature is too old to act on."""
        state = self._hass.states.get(self._settings.temperature)
        return state is None or abs(now - state.last_reported) >= SILENT_AFTER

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

    def _usual_clo(self, now: datetime) -> float:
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
        return seasonal_clo(now.date(), self._hass.config.latitude)
