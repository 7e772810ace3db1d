"""Temperatures between the core's °C and the unit that Home Assistant shows."""

from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.util.unit_conversion import TemperatureConverter, TemperatureDeltaConverter


def to_celsius(hass: HomeAssistant, value: float) -> float:
    """Convert from the system's unit."""
    unit = hass.config.units.temperature_unit
    return TemperatureConverter.convert(value, unit, UnitOfTemperature.CELSIUS)


def from_celsius(hass: HomeAssistant, value: float, digits: int = 1) -> float:
    """Convert to the system's unit."""
    return round(hass.config.units.temperature(value, UnitOfTemperature.CELSIUS), digits)


def difference_from_celsius(hass: HomeAssistant, kelvin: float) -> float:
    """Convert a difference to the system's unit."""
    unit = hass.config.units.temperature_unit
    return round(TemperatureDeltaConverter.convert(kelvin, UnitOfTemperature.CELSIUS, unit), 1)
