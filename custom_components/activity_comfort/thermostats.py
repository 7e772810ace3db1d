"""Climate entities in the core's terms, and setpoints in theirs."""

from collections.abc import Iterable

from homeassistant.components import climate
from homeassistant.components.climate import ClimateEntityFeature, HVACMode
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_SUPPORTED_FEATURES,
    ATTR_TEMPERATURE,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfTemperature,
)
from homeassistant.core import HomeAssistant, State

from .core.control.recommendation import Span
from .core.control.thermostat import Grid, Mode, Setpoint, Thermostat
from .readings import as_number, temperature
from .units import from_celsius, to_celsius

MODES: dict[str, Mode] = {
    HVACMode.HEAT: Mode.HEAT,
    HVACMode.COOL: Mode.COOL,
    HVACMode.HEAT_COOL: Mode.HEAT_COOL,
    HVACMode.OFF: Mode.OFF,
    STATE_UNAVAILABLE: Mode.UNAVAILABLE,
    STATE_UNKNOWN: Mode.UNAVAILABLE,
}

FIELDS = {
    0: (),
    1: (ATTR_TEMPERATURE,),
    2: (climate.ATTR_TARGET_TEMP_LOW, climate.ATTR_TARGET_TEMP_HIGH),
}
"""A setpoint's attributes, by its length."""

USUAL_STEP = 0.5
"""°C, for a device that states none."""


def read_mode(hass: HomeAssistant, entity_id: str) -> Mode:
    """Give what a climate entity is set to do."""
    state = hass.states.get(entity_id)
    return MODES.get(state.state, Mode.OTHER) if state else Mode.UNAVAILABLE


def read_thermostat(hass: HomeAssistant, entity_id: str) -> Thermostat:
    """Give what a climate entity reports, in °C."""
    state = hass.states.get(entity_id) or State(entity_id, STATE_UNAVAILABLE)
    return Thermostat(
        mode=read_mode(hass, entity_id),
        setpoint=_setpoint(hass, state),
        grid=_grid(hass, state),
        one_way=bool(state.attributes.get(ATTR_ASSUMED_STATE)),
        temperature=temperature(hass, entity_id),
    )


def driving_setpoint(
    hass: HomeAssistant, entity_ids: Iterable[str], *, winter: bool
) -> float | None:
    """Give the highest °C that any of these heats to in winter, or the lowest in summer."""
    modes = (Mode.HEAT if winter else Mode.COOL, Mode.HEAT_COOL)
    states = (hass.states.get(key) for key in entity_ids if read_mode(hass, key) in modes)
    setpoints = [setpoint for state in states if state and (setpoint := _setpoint(hass, state))]
    if not setpoints:
        return None
    return max(each[0] for each in setpoints) if winter else min(each[-1] for each in setpoints)


def setpoint_fields(hass: HomeAssistant, setpoint: Setpoint) -> dict[str, float]:
    """Give a setpoint as `climate.set_temperature` takes it, in the system's unit."""
    values = (from_celsius(hass, value, digits=2) for value in setpoint)
    return dict(zip(FIELDS[len(setpoint)], values, strict=True))


def _setpoint(hass: HomeAssistant, state: State) -> Setpoint:
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0)
    kinds = [
        (ClimateEntityFeature.TARGET_TEMPERATURE, FIELDS[1]),
        (ClimateEntityFeature.TARGET_TEMPERATURE_RANGE, FIELDS[2]),
    ]
    for feature, fields in reversed(kinds) if state.state == HVACMode.HEAT_COOL else kinds:
        numbers = (as_number(state.attributes.get(field)) for field in fields)
        values = tuple(to_celsius(hass, number) for number in numbers if number is not None)
        if features & feature and len(values) == len(fields):
            return values
    return ()


def _grid(hass: HomeAssistant, state: State) -> Grid:
    step = as_number(state.attributes.get(climate.ATTR_TARGET_TEMP_STEP)) or USUAL_STEP
    margin = 0.0
    if hass.config.units.temperature_unit == UnitOfTemperature.FAHRENHEIT:
        # The step is in the device's own unit, which the state does not name, so whole degrees
        # it is. The bounds are rounded, and may lie up to half a degree outside the true ones.
        step, margin = max(round(step), 1), 0.5
    low = as_number(state.attributes.get(climate.ATTR_MIN_TEMP))
    high = as_number(state.attributes.get(climate.ATTR_MAX_TEMP))
    bounds = Span(
        climate.DEFAULT_MIN_TEMP if low is None else to_celsius(hass, low + margin),
        climate.DEFAULT_MAX_TEMP if high is None else to_celsius(hass, high - margin),
    )
    origin = to_celsius(hass, 0)
    return Grid(bounds, to_celsius(hass, abs(step)) - origin, origin)
