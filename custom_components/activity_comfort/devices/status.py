"""What control is doing, as the status sensor and the apply action put it."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..core.control.demand import Reason
from ..core.control.governor import Decision
from .controller import Outcome
from .thermostats import setpoint_fields

WOULD_ADJUST = "would_adjust"
NO_THERMOSTAT = "no_thermostat"

URGENCY = {reason: position for position, reason in enumerate(Reason)}
STATES = [NO_THERMOSTAT, WOULD_ADJUST, *(r for r in Reason if r is not Reason.UP_TO_DATE)]


def describe(hass: HomeAssistant, decision: Decision) -> dict[str, Any]:
    """Give a decision's reason, its command in the system's unit, and the end of its wait."""
    described: dict[str, Any] = {"reason": decision.reason.value}
    if decision.until is not None:
        described["until"] = dt_util.utc_from_timestamp(round(decision.until)).isoformat()
    return described | setpoint_fields(hass, decision.command)


def state(outcomes: Mapping[str, Outcome]) -> str:
    """Give the one word for all of a room's thermostats."""
    if not outcomes:
        return NO_THERMOSTAT
    foremost = _foremost(outcomes)
    if foremost.decision.command and not foremost.active:
        return WOULD_ADJUST
    reason = foremost.decision.reason
    return Reason.COMFORT if reason is Reason.UP_TO_DATE else reason


def attributes(hass: HomeAssistant, outcomes: Mapping[str, Outcome]) -> dict[str, Any]:
    """Give the details behind that word, and those of each thermostat."""
    if not outcomes:
        return {}
    foremost = _foremost(outcomes)
    each = {key: describe(hass, outcome.decision) for key, outcome in outcomes.items()}
    return {"active": foremost.active, **describe(hass, foremost.decision), "thermostats": each}


def _foremost(outcomes: Mapping[str, Outcome]) -> Outcome:
    return min(
        outcomes.values(),
        key=lambda each: (
            not each.active,
            URGENCY[each.decision.reason],
            not each.decision.command,
        ),
    )
