"""The events that tell when a room is worth acting on, and what was sent to a thermostat."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_DEVICE_ID, ATTR_ENTITY_ID, CONF_TYPE
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr

from ..const import EVENT_ADJUSTED, EVENT_CHANGED
from ..core.comfort.room import Verdict
from ..core.control.demand import Demand
from ..core.control.governor import Decision
from ..devices.thermostats import setpoint_fields

NOTABLE_CHANGE = 0.25
"""K by which a recommendation has to move before it is announced again."""


@callback
def async_announce_write(
    hass: HomeAssistant, entry: ConfigEntry, entity_id: str, decision: Decision, context: Context
) -> None:
    """Fire the event from which the logbook says what was sent, and why."""
    state = hass.states.get(entity_id)
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    data = {
        ATTR_DEVICE_ID: devices[0].id if devices else None,
        ATTR_ENTITY_ID: entity_id,
        "name": state.name if state else entity_id,
        "room": entry.title,
        "reason": decision.reason.value,
        "setpoint": list(setpoint_fields(hass, decision.command).values()),
        "unit": hass.config.units.temperature_unit,
    }
    hass.bus.async_fire(EVENT_ADJUSTED, data, context=context)


class Announcer:
    """Compares each report of a room with what was last announced."""

    def __init__(
        self, hass: HomeAssistant, device_id: str, verdict: Verdict | None, demand: Demand
    ) -> None:
        self._hass = hass
        self._device_id = device_id
        self._verdict = verdict
        self._demand = demand

    @callback
    def async_compare(self, verdict: Verdict | None, demand: Demand) -> None:
        """Fire an event for each kind of change."""
        before, self._verdict = self._verdict, verdict
        if verdict not in (before, None, Verdict.COMFORTABLE):
            self._async_fire("left_band")
        if _differs(demand, self._demand):
            self._demand = demand
            self._async_fire("recommendation_changed")

    @callback
    def _async_fire(self, kind: str) -> None:
        self._hass.bus.async_fire(EVENT_CHANGED, {ATTR_DEVICE_ID: self._device_id, CONF_TYPE: kind})


def _differs(one: Demand, other: Demand) -> bool:
    new, old = one.recommendation, other.recommendation
    if new is None or old is None:
        return one != other
    return max(abs(new.heating - old.heating), abs(new.cooling - old.cooling)) >= NOTABLE_CHANGE
