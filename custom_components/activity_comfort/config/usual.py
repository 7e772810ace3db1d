"""Reading a household's usual temperatures off its thermostats."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant

from .. import const as c
from ..core.control.targets import GAP, USUAL, Limits, Side, Span, Targets
from ..core.control.thermostat import SIDES, Mode, Setpoint
from ..inputs.thermostats import read_thermostat

PLAUSIBLE = {Side.HEATING: Span(17.5, 24.0), Side.COOLING: Span(22.0, 28.0)}
"""°C that somebody may sit in. Any other setpoint is a setback, a boost or a parked valve."""


def by_side(setpoints: Iterable[tuple[Mode | None, Setpoint]]) -> dict[Side, list[float]]:
    """Sort thermostats' setpoints into those for heating and those for cooling."""
    found: dict[Side, list[float]] = {side: [] for side in Side}
    for mode, setpoint in setpoints:
        if len(setpoint) == 2:
            for side, value in zip(Side, setpoint, strict=True):
                found[side].append(value)
        elif setpoint and mode in SIDES:
            found[SIDES[mode]].append(setpoint[0])
    return found


def usual_from(found: dict[Side, list[float]]) -> Targets:
    """Give the first plausible setpoint for each side, and otherwise the default."""
    heating, cooling = (
        next((v for v in found[side] if PLAUSIBLE[side].clamp(round(v, 1)) == round(v, 1)), None)
        for side in Side
    )
    if heating is None:
        return USUAL if cooling is None else USUAL.with_side(Side.COOLING, cooling)
    return Targets(heating, max(USUAL.cooling if cooling is None else cooling, heating + GAP))


def usual_options(hass: HomeAssistant, entity_ids: Iterable[str]) -> dict[str, float]:
    """Give the usual temperatures to suggest, with limits that leave them room."""
    thermostats = [read_thermostat(hass, entity_id) for entity_id in entity_ids]
    if not thermostats:
        return {}
    usual, limits = usual_from(by_side((t.mode, t.setpoint) for t in thermostats)), Limits()
    options = {c.CONF_USUAL_WINTER: usual.heating, c.CONF_USUAL_SUMMER: usual.cooling}
    if usual.heating > limits.heating.high - 1:
        options[c.CONF_HEATING_MAX] = usual.heating + 1
    if usual.cooling < limits.cooling.low + 1:
        options[c.CONF_COOLING_MIN] = usual.cooling - 1
    return options
