"""Temperatures between the core's °C and the unit that Home Assistant shows."""

from collections.abc import Iterable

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


def rounded_as_shown(hass: HomeAssistant, celsius: float) -> float:
    """Give the °C that read as a tenth of the system's unit, so that 70 °F is not 69.98."""
    return to_celsius(hass, from_celsius(hass, celsius))


def difference_as_shown(hass: HomeAssistant, kelvin: float) -> float:
    """Give the K that read as a tenth of the system's unit."""
    shown, unit = difference_from_celsius(hass, kelvin), hass.config.units.temperature_unit
    return TemperatureDeltaConverter.convert(shown, unit, UnitOfTemperature.CELSIUS) + 0.0


def format_temperatures(hass: HomeAssistant, celsius: Iterable[float]) -> str:
    """Give a temperature or a range as text, in the system's unit."""
    values = "–".join(f"{from_celsius(hass, value):g}" for value in celsius)
    return f"{values} {hass.config.units.temperature_unit}"
