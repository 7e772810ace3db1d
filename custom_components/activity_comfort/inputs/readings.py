"""Numbers from other entities' states, in the core's units. None means no believable value."""

import math
from typing import Any

from homeassistant.components.climate import (
    ATTR_TARGET_TEMP_HIGH,
    ATTR_TARGET_TEMP_LOW,
    ClimateEntityFeature,
    HVACMode,
)
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_DEVICE_CLASS,
    ATTR_SUPPORTED_FEATURES,
    ATTR_TEMPERATURE,
    ATTR_UNIT_OF_MEASUREMENT,
    STATE_HOME,
    STATE_NOT_HOME,
    STATE_OFF,
    STATE_ON,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfSpeed,
    UnitOfTemperature,
)
from homeassistant.core import HomeAssistant, State
from homeassistant.util.unit_conversion import SpeedConverter, TemperatureConverter

INDOORS = (-10.0, 55.0)
OUTDOORS = (-70.0, 60.0)
"""°C. A failing one-wire probe reports −127 or 85."""

HUMIDITY = (1.0, 105.0)
"""Per cent. A wet sensor overshoots a little, and a dead one reports 0."""

AIR_SPEED = (0.0, 5.0)
MET = (0.5, 10.0)
CLO = (0.0, 3.0)

ASLEEP = {STATE_ON, "asleep", "sleep", "sleeping", "night", "armed_night"}
AWAY = {STATE_ON, "away", "not_home", "vacation", "holiday", "armed_away", "armed_vacation", "0"}
"""States of switches, modes, groups and alarms. A zone's is the number of people in it."""

SILENT = (STATE_UNAVAILABLE, STATE_UNKNOWN)

PEOPLE = ("person", "device_tracker")

PRESENT_WHILE_ON = ("presence", "occupancy", "motion", "connectivity")
"""Device classes that read the other way round. The last is a phone on the network."""

SETPOINT_ATTRIBUTES = {
    ClimateEntityFeature.TARGET_TEMPERATURE: (ATTR_TEMPERATURE,),
    ClimateEntityFeature.TARGET_TEMPERATURE_RANGE: (ATTR_TARGET_TEMP_LOW, ATTR_TARGET_TEMP_HIGH),
}

TEMPERATURE_ATTRIBUTES = {"climate": "current_temperature", "weather": "temperature"}
HUMIDITY_ATTRIBUTES = {"climate": "current_humidity"}


def as_number(value: Any) -> float | None:
    """Give a state or attribute as a finite number."""
    try:
        result = float(value)
    except (TypeError, ValueError):
        return None
    return result if math.isfinite(result) else None


def number(hass: HomeAssistant, entity_id: str | None, valid: tuple[float, float]) -> float | None:
    """Read a plain number."""
    state = _state(hass, entity_id)
    return _within(as_number(state.state), valid) if state else None


def temperature(
    hass: HomeAssistant, entity_id: str | None, valid: tuple[float, float] = INDOORS
) -> float | None:
    """Read °C from a sensor, a thermostat or the weather."""
    return temperature_of(hass, _state(hass, entity_id), valid)


def temperature_of(
    hass: HomeAssistant, state: State | None, valid: tuple[float, float] = INDOORS
) -> float | None:
    """Read °C from a state."""
    if state is None:
        return None
    return _within(celsius(hass, state, _value(state, TEMPERATURE_ATTRIBUTES)), valid)


def celsius(hass: HomeAssistant, state: State, value: Any) -> float | None:
    """Convert a temperature from the unit of its state, which outlasts a change of unit system."""
    degrees, unit = as_number(value), temperature_unit(hass, state)
    if degrees is None or unit is None:
        return None
    return TemperatureConverter.convert(degrees, unit, UnitOfTemperature.CELSIUS)


def setpoint(hass: HomeAssistant, state: State) -> tuple[float, ...]:
    """Read the °C that a thermostat is set to: one value, a low and a high, or none."""
    kinds = list(SETPOINT_ATTRIBUTES.items())
    for feature, names in reversed(kinds) if state.state == HVACMode.HEAT_COOL else kinds:
        # The recorder leaves the features out of the states that it keeps.
        supported = state.attributes.get(ATTR_SUPPORTED_FEATURES, feature) & feature
        found = (celsius(hass, state, state.attributes.get(name)) for name in names)
        values = tuple(value for value in found if value is not None)
        if supported and len(values) == len(names):
            return values
    return ()


def temperature_unit(hass: HomeAssistant, state: State) -> str | None:
    """Give an entity's unit if it is one of temperature. A bare number is in the system's."""
    unit: str = (
        state.attributes.get(ATTR_UNIT_OF_MEASUREMENT)
        or state.attributes.get("temperature_unit")
        or hass.config.units.temperature_unit
    )
    return unit if unit in TemperatureConverter.VALID_UNITS else None


def lacks_thermometer(state: State) -> bool:
    """Tell whether this is a thermostat that does not measure, as infrared units don't."""
    if state.domain != "climate" or _value(state, TEMPERATURE_ATTRIBUTES) is not None:
        return False
    # Some units measure only while they run, but one that reports nothing back never will.
    running = state.state not in (*SILENT, STATE_OFF)
    return running or bool(state.attributes.get(ATTR_ASSUMED_STATE))


def humidity(hass: HomeAssistant, entity_id: str | None) -> float | None:
    """Read relative humidity in per cent from a sensor or a thermostat."""
    state = _state(hass, entity_id)
    value = _within(_value(state, HUMIDITY_ATTRIBUTES), HUMIDITY) if state else None
    return None if value is None else min(value, 100.0)


def air_speed(hass: HomeAssistant, entity_id: str | None) -> float | None:
    """Read m/s."""
    if not (state := _state(hass, entity_id)):
        return None
    value, unit = as_number(state.state), speed_unit(state)
    if value is None or unit is None or value < 0:
        return None
    return _within(SpeedConverter.convert(value, unit, UnitOfSpeed.METERS_PER_SECOND), AIR_SPEED)


def fan_share(hass: HomeAssistant, entity_id: str | None) -> float | None:
    """Read how fast a fan runs, from 0 to 1. One without speeds runs at full."""
    if not (state := _state(hass, entity_id)) or state.domain != "fan":
        return None
    percentage = as_number(state.attributes.get("percentage"))
    return min((percentage or 100) / 100, 1.0) if state.state == STATE_ON else 0.0


def says_on(state: State) -> bool:
    """Tell whether a window is open, or a schedule is on."""
    return state.state == STATE_ON


def says_asleep(state: State) -> bool:
    """Tell whether a switch is on, or a mode is one of sleep."""
    return state.state.strip().casefold() in ASLEEP


def says_away(state: State) -> bool:
    """Tell whether an entity says that nobody is at home."""
    if state.domain in PEOPLE:
        return state.state != STATE_HOME
    if state.attributes.get(ATTR_DEVICE_CLASS) in PRESENT_WHILE_ON:
        return state.state == STATE_OFF
    return state.state.strip().casefold() in AWAY


def says_present(state: State) -> bool:
    """Tell whether a sensor detects anyone, a person is at home, or a count is above zero."""
    return state.state in (STATE_ON, STATE_HOME) or (as_number(state.state) or 0) > 0


def tracks_home(state: State) -> bool:
    """Tell an entity that knows who is at home from a sensor that detects people in a room."""
    on_network = state.attributes.get(ATTR_DEVICE_CLASS) == "connectivity"
    whereabouts = state.state in (STATE_HOME, STATE_NOT_HOME)
    return state.domain in (*PEOPLE, "zone") or on_network or whereabouts


def speed_unit(state: State) -> str | None:
    """Give an entity's unit if it is one of speed. A bare number is in m/s."""
    unit: str = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or UnitOfSpeed.METERS_PER_SECOND
    return unit if unit in SpeedConverter.VALID_UNITS else None


def _state(hass: HomeAssistant, entity_id: str | None) -> State | None:
    state = hass.states.get(entity_id) if entity_id else None
    return state if state and state.state != STATE_UNAVAILABLE else None


def _value(state: State, attributes: dict[str, str]) -> float | None:
    attribute = attributes.get(state.domain)
    return as_number(state.attributes.get(attribute) if attribute else state.state)


def _within(value: float | None, valid: tuple[float, float]) -> float | None:
    return value if value is not None and valid[0] <= value <= valid[1] else None
