"""Climate entities in the core's terms, and setpoints in theirs."""

import re

from homeassistant.components import climate
from homeassistant.components.climate import HVACMode
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfTemperature,
)
from homeassistant.core import HomeAssistant, State
from homeassistant.util.unit_conversion import TemperatureConverter

from ..core.control.targets import Span
from ..core.control.thermostat import Grid, Mode, Setpoint, Thermostat
from . import readings
from .quirks import quirks_of
from .units import from_celsius

MODES: dict[str, Mode] = {
    HVACMode.HEAT: Mode.HEAT,
    HVACMode.COOL: Mode.COOL,
    HVACMode.HEAT_COOL: Mode.HEAT_COOL,
    HVACMode.OFF: Mode.OFF,
    STATE_UNAVAILABLE: Mode.UNAVAILABLE,
    STATE_UNKNOWN: Mode.UNAVAILABLE,
}

FIELDS = {len(names): names for names in ((), *readings.SETPOINT_ATTRIBUTES.values())}
"""A setpoint's attributes, by its length."""

RESPECTED_PRESETS = {"away", "holiday", "vacation", "eco", "boost", "frost"}
"""A device is left alone in a preset whose name has one of these words."""

USUAL_STEP = 0.5
"""°C, for a device that states none."""


def read_thermostat(
    hass: HomeAssistant, entity_id: str, *, infrared: bool = False, switchable: bool = False
) -> Thermostat:
    """Give what a climate entity reports, in °C, with what its user has said about it."""
    state = hass.states.get(entity_id) or State(entity_id, STATE_UNAVAILABLE)
    quirks = quirks_of(hass, entity_id)
    preset = str(state.attributes.get(climate.ATTR_PRESET_MODE)).casefold()
    if state.state == quirks.boost_mode:
        preset = climate.PRESET_BOOST
    offered = state.attributes.get(climate.ATTR_HVAC_MODES, ())
    return Thermostat(
        mode=mode_of(hass, state),
        setpoint=readings.setpoint(hass, state),
        grid=_grid(hass, state),
        infrared=infrared or bool(state.attributes.get(ATTR_ASSUMED_STATE)),
        temperature=readings.temperature(hass, entity_id),
        preset=preset if RESPECTED_PRESETS.intersection(re.split(r"[\W_]", preset)) else None,
        on_programme=quirks.on_programme(state),
        expires=quirks.expires,
        switchable=switchable,
        modes=frozenset(MODES[each] for each in offered if each in MODES),
    )


def mode_of(hass: HomeAssistant, state: State) -> Mode:
    """Give what a climate entity is set to do."""
    cools = HVACMode.COOL in state.attributes.get(climate.ATTR_HVAC_MODES, ())
    if (
        state.state == HVACMode.AUTO
        and quirks_of(hass, state.entity_id).heats_in_auto
        and not cools
    ):
        return Mode.HEAT
    return MODES.get(state.state, Mode.OTHER)


def moves_air(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell a unit that blows, and so warms a room in minutes, from a radiator or a floor."""
    attributes = state.attributes if (state := hass.states.get(entity_id)) else {}
    cools = HVACMode.COOL in attributes.get(climate.ATTR_HVAC_MODES, ())
    return cools or bool(attributes.get(climate.ATTR_FAN_MODES))


def setpoint_fields(hass: HomeAssistant, setpoint: Setpoint) -> dict[str, float]:
    """Give a setpoint as `climate.set_temperature` takes it, in the system's unit."""
    values = (from_celsius(hass, value, digits=2) for value in setpoint)
    return dict(zip(FIELDS[len(setpoint)], values, strict=True))


def _grid(hass: HomeAssistant, state: State) -> Grid:
    # A state keeps its unit through a change of unit system, until it is next written.
    unit = readings.temperature_unit(hass, state) or hass.config.units.temperature_unit
    to_celsius = TemperatureConverter.converter_factory(unit, UnitOfTemperature.CELSIUS)
    step = readings.as_number(state.attributes.get(climate.ATTR_TARGET_TEMP_STEP)) or USUAL_STEP
    margin = 0.0
    if unit == UnitOfTemperature.FAHRENHEIT:
        # The step is in the device's own unit, which the state does not name, so whole degrees
        # it is. The bounds are rounded, and may lie up to half a degree outside the true ones.
        step, margin = max(round(step), 1), 0.5
    low = readings.as_number(state.attributes.get(climate.ATTR_MIN_TEMP))
    high = readings.as_number(state.attributes.get(climate.ATTR_MAX_TEMP))
    bounds = Span(
        climate.DEFAULT_MIN_TEMP if low is None else to_celsius(low + margin),
        climate.DEFAULT_MAX_TEMP if high is None else to_celsius(high - margin),
    )
    origin = to_celsius(0)
    return Grid(bounds, to_celsius(abs(step)) - origin, origin)
