"""From version 1 of a room's config entry, in which a missing temperature meant the user's own."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .. import const as c
from ..core.control.memory import Memory
from ..core.control.targets import Side
from ..core.control.thermostat import Mode, Setpoint
from ..inputs.readings import PRESENT_WHILE_ON
from ..inputs.thermostats import read_thermostat
from .settings import DEFAULTS
from .usual import by_side, usual_from

KEYS = {
    Side.HEATING: (c.CONF_USUAL_WINTER, c.CONF_HEATING_MIN, c.CONF_HEATING_MAX),
    Side.COOLING: (c.CONF_USUAL_SUMMER, c.CONF_COOLING_MIN, c.CONF_COOLING_MAX),
}
RESTING_KEYS = {
    Side.HEATING: (c.CONF_VACANT_HEATING, c.CONF_NIGHT_HEATING),
    Side.COOLING: (c.CONF_VACANT_COOLING, c.CONF_NIGHT_COOLING),
}


def upgrade_room(
    hass: HomeAssistant, entry: ConfigEntry, memories: Mapping[str, Memory], driven: list[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give the entry's data and options for version 2. `driven` are the thermostats it moved."""
    data, options = dict(entry.data), dict(entry.options)
    if (away := options.get(c.CONF_AWAY_ENTITY)) and _device_class(hass, away) in PRESENT_WHILE_ON:
        data[c.CONF_PRESENCE] = [*data.get(c.CONF_PRESENCE, ()), options.pop(c.CONF_AWAY_ENTITY)]
    thermostats = list(dict.fromkeys([*data.get(c.CONF_THERMOSTATS, ()), *driven]))
    if not thermostats:
        return data, options

    own = by_side(_own_setpoint(hass, key, memories.get(key)) for key in thermostats)
    remembered = by_side(_own_setpoint(hass, key, memories.get(key)) for key in driven)
    guessed = usual_from(own)
    for side, (usual_key, low, high) in KEYS.items():
        limits = {**DEFAULTS, **options}
        usual = options.setdefault(usual_key, max(limits[low], min(guessed[side], limits[high])))
        # A room that rested at its remembered setpoint goes on resting there.
        for resting in remembered[side][:1]:
            thriftier = resting if side.sign * (usual - resting) > 0 else usual
            options = dict.fromkeys(RESTING_KEYS[side], thriftier) | options
    return data, options


def _own_setpoint(
    hass: HomeAssistant, entity_id: str, memory: Memory | None
) -> tuple[Mode | None, Setpoint]:
    if memory is None or memory.mode is None:
        thermostat = read_thermostat(hass, entity_id)
        return thermostat.mode, thermostat.setpoint
    return memory.mode, memory.snapshot.setpoint if memory.snapshot else memory.reported


def _device_class(hass: HomeAssistant, entity_id: str) -> str | None:
    # At start-up the sensor's integration may not have loaded yet.
    known = er.async_get(hass).async_get(entity_id)
    if known and (found := known.device_class or known.original_device_class):
        return found
    state = hass.states.get(entity_id)
    return state.attributes.get(ATTR_DEVICE_CLASS) if state else None
