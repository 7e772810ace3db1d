"""The events that tell when a room is worth acting on, and what was sent to a thermostat."""

from typing import TYPE_CHECKING, Any

from homeassistant.const import (
    ATTR_DEVICE_ID,
    ATTR_DOMAIN,
    ATTR_ENTITY_ID,
    ATTR_NAME,
    CONF_TYPE,
    EVENT_LOGBOOK_ENTRY,
)
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.translation import async_get_cached_translations

from ..const import DOMAIN, EVENT_ADJUSTED, EVENT_CHANGED
from ..core.comfort.room import Verdict
from ..core.control.writes import Decision
from ..inputs.thermostats import setpoint_fields

if TYPE_CHECKING:
    from ..coordinator import Report

NOTABLE_CHANGE = 0.25
"""K by which a target has to move before it is announced again."""


@callback
def async_announce_write(
    hass: HomeAssistant, room: str | None, entity_id: str, decision: Decision, context: Context
) -> None:
    """Tell automations and the logbook what was sent, and why."""
    state = hass.states.get(entity_id)
    entry = hass.config_entries.async_get_entry(room or "")
    devices = dr.async_entries_for_config_entry(dr.async_get(hass), room or "")
    data = {
        ATTR_DEVICE_ID: devices[0].id if devices else None,
        ATTR_ENTITY_ID: entity_id,
        "name": state.name if state else entity_id,
        "room": entry.title if entry else None,
        "reason": decision.reason.value,
        "setpoint": list(setpoint_fields(hass, decision.command).values()),
        "hvac_mode": decision.switch_to and decision.switch_to.value,
        "unit": hass.config.units.temperature_unit,
    }
    hass.bus.async_fire(EVENT_ADJUSTED, data, context=context)
    # A thermostat's logbook shows only its own integration's events, and entries such as this.
    line = {key: data[key] for key in (ATTR_DEVICE_ID, ATTR_ENTITY_ID, ATTR_NAME)}
    line |= {ATTR_DOMAIN: DOMAIN, "message": _logbook_message(hass, data)}
    hass.bus.async_fire(EVENT_LOGBOOK_ENTRY, line, context=context)


def _logbook_message(hass: HomeAssistant, write: dict[str, Any]) -> str:
    texts = async_get_cached_translations(hass, hass.config.language, "common", DOMAIN)

    def text(key: str) -> str:
        return texts.get(f"component.{DOMAIN}.common.logbook_{key}", "")

    why = text(f"why_{write['reason']}") or text("why_comfort")
    setpoint = "–".join(f"{value:g}" for value in write["setpoint"])
    return text(write["hvac_mode"] or "set").format(
        setpoint=f"{setpoint} {write['unit']}",
        why=why.format(room=write["room"] or text("deleted_room")),
    )


class Announcer:
    """Compares each report of a room with what was last announced."""

    def __init__(self, hass: HomeAssistant, device_id: str, report: "Report") -> None:
        self._hass = hass
        self._device_id = device_id
        self._verdict = report.assessment.verdict
        self._announced = report

    @callback
    def async_compare(self, report: "Report") -> None:
        """Fire an event for each kind of change."""
        verdict = report.assessment.verdict
        if report.conditions.environment is not None:
            before, self._verdict = self._verdict, verdict
            if verdict not in (before, None, Verdict.COMFORTABLE):
                self._async_fire("left_band")
        if _differs(report, self._announced):
            self._announced = report
            self._async_fire("recommendation_changed")

    @callback
    def _async_fire(self, kind: str) -> None:
        self._hass.bus.async_fire(EVENT_CHANGED, {ATTR_DEVICE_ID: self._device_id, CONF_TYPE: kind})


def _differs(one: "Report", other: "Report") -> bool:
    new, old = one.outcome.targets, other.outcome.targets
    moved = max(abs(new.heating - old.heating), abs(new.cooling - old.cooling))
    return moved >= NOTABLE_CHANGE or one.demand.reason is not other.demand.reason
