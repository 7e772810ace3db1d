"""What control is doing, as the status sensor and the apply action put it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_cached_translations
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..core.control.demand import Reason
from ..core.control.governor import Decision
from ..core.control.thermostat import Mode
from ..inputs.clock import async_get_clock
from ..inputs.thermostats import setpoint_fields
from ..inputs.units import format_temperatures, from_celsius
from .control import Outcome

if TYPE_CHECKING:
    from ..coordinator import RoomCoordinator

WOULD_ADJUST = "would_adjust"
NO_THERMOSTAT = "no_thermostat"

URGENCY = {reason: position for position, reason in enumerate(Reason)}
STATES = [NO_THERMOSTAT, WOULD_ADJUST, *(r for r in Reason if r is not Reason.UP_TO_DATE)]

WAITS = (Reason.SETTLING, Reason.WRITE_LIMIT, Reason.UNCONFIRMED, Reason.REFUSED)
"""Reasons whose time is that of the next write, and not the end of the target."""


def describe(hass: HomeAssistant, decision: Decision) -> dict[str, Any]:
    """Give a decision's reason, its command in the system's unit, and when it ends."""
    described: dict[str, Any] = {"reason": decision.reason.value}
    if decision.until is not None:
        described["until"] = async_get_clock(hass).moment(decision.until).isoformat()
    return described | setpoint_fields(hass, decision.command)


def state(outcomes: Mapping[str, Outcome]) -> str:
    """Give the one word for all of a room's thermostats."""
    if not outcomes:
        return NO_THERMOSTAT
    first = outcomes[foremost(outcomes)]
    if first.decision.command and not first.active:
        return WOULD_ADJUST
    reason = first.decision.reason
    return Reason.COMFORT if reason is Reason.UP_TO_DATE else reason


def attributes(room: "RoomCoordinator") -> dict[str, Any]:
    """Give the details behind that word, and those of each thermostat."""
    hass, outcomes, demand = room.hass, room.control.outcomes, room.data.demand
    if not outcomes:
        return {}
    first = outcomes[foremost(outcomes)]
    return {
        "active": first.active,
        **describe(hass, first.decision),
        "target": from_celsius(hass, room.data.outcome.targets[demand.side]),
        "use_assumed": not demand.situation.can_tell,
        "summary": summary(room),
        "thermostats": {key: describe(hass, each.decision) for key, each in outcomes.items()},
    }


def foremost(outcomes: Mapping[str, Outcome]) -> str:
    """Give the thermostat that most needs attention."""
    return min(
        outcomes,
        key=lambda key: (
            not outcomes[key].active,
            URGENCY[outcomes[key].decision.reason],
            not outcomes[key].decision.command,
        ),
    )


def summary(room: "RoomCoordinator") -> str:
    """Say in plain words what the target is, why, and until when."""
    hass, outcomes, report = room.hass, room.control.outcomes, room.data
    texts = async_get_cached_translations(hass, hass.config.language, "common", DOMAIN)

    def say(key: str, **values: str) -> str:
        return texts.get(f"component.{DOMAIN}.common.{key}", "").format(**values)

    entity_id = foremost(outcomes)
    decision, demand = outcomes[entity_id].decision, report.demand
    reason, until, memory = decision.reason, decision.until, decision.memory
    target: tuple[float, ...] = (report.outcome.targets[demand.side],)
    if reason is Reason.MANUAL_HOLD and memory.hold:
        target = memory.hold.setpoint
    aim = "aim_range" if len(target) > 1 else f"aim_{demand.side}"
    if reason is Reason.MANUAL_HOLD and memory.hold and memory.mode in (Mode.HEAT, Mode.COOL):
        aim = "aim_heating" if memory.mode is Mode.HEAT else "aim_cooling"
    key = "comfort" if reason is Reason.UP_TO_DATE else reason.value
    if key == "comfort" and not demand.situation.can_tell:
        key = "assumed"
    device = hass.states.get(entity_id)
    sentence = say(
        f"status_{key}",
        aim=say(aim, temperature=format_temperatures(hass, target)),
        thermostat=device.name if device else entity_id,
    )
    if until is not None:
        time = f"{dt_util.as_local(async_get_clock(hass).moment(until)):%H:%M}"
        ending = "next_write" if reason in WAITS else "until"
        ending = "expected" if reason is Reason.PREHEATING else ending
        sentence = f"{sentence} {say(f'status_{ending}', time=time)}"
    return sentence if outcomes[entity_id].active else say("status_inactive", plan=sentence)
