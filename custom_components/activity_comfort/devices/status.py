"""What control is doing, as the status sensor and the apply action put it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_cached_translations
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..core.control.demand import Reason
from ..core.control.thermostat import SIDES, UNWRITABLE, Setpoint
from ..core.control.writes import Decision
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

OBSTACLES = (*UNWRITABLE.values(), Reason.OUT_OF_RANGE, Reason.NO_TEMPERATURE, Reason.STARTING)
"""Reasons that hold whether control is on or off."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Explanation:
    """A status in sentences, which the sensor and the comfort card each put in their language."""

    sentences: tuple[str, ...]
    aim: str
    """Keys under `common` in the translations. The rest fills their placeholders."""
    target: Setpoint
    thermostat: str
    until: datetime | None
    hypothetical: bool
    """Control is off, and this is what it would do."""


def describe(hass: HomeAssistant, decision: Decision) -> dict[str, Any]:
    """Give a decision's reason, its command in the system's unit, and when it ends."""
    described: dict[str, Any] = {"reason": decision.reason.value}
    if decision.until is not None:
        described["until"] = async_get_clock(hass).moment(decision.until).isoformat()
    if decision.switch_to:
        described["hvac_mode"] = decision.switch_to.value
    return described | setpoint_fields(hass, decision.command)


def state(outcomes: Mapping[str, Outcome]) -> str:
    """Give the one word for all of a room's thermostats."""
    if not outcomes:
        return NO_THERMOSTAT
    first = outcomes[foremost(outcomes)]
    if first.decision.sends and not first.active:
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
            not outcomes[key].decision.sends,
        ),
    )


def explain(room: "RoomCoordinator") -> Explanation:
    """Choose the sentences that say what the target is, why, and until when."""
    hass, outcomes, demand = room.hass, room.control.outcomes, room.data.demand
    entity_id = foremost(outcomes)
    decision, active = outcomes[entity_id].decision, outcomes[entity_id].active
    reason, until, memory = decision.reason, decision.until, decision.memory
    waits = reason in WAITS
    if waits:
        reason = Reason.MANUAL_HOLD if memory.hold else demand.reason
    side = SIDES.get(memory.mode, demand.side) if memory.mode else demand.side
    target: Setpoint = ((demand.targets or room.data.outcome.targets)[side],)
    if reason is Reason.MANUAL_HOLD and memory.hold:
        target = memory.hold.setpoint

    sentences = [reason.value]
    if reason in (Reason.COMFORT, Reason.UP_TO_DATE):
        sentences = ["comfort" if demand.situation.can_tell else "assumed"]
    if waits and active:
        sentences += [decision.reason.value, *(["next_write"] if until else [])]
    elif (until := demand.until if waits else until) is not None:
        sentences.append("expected" if reason is Reason.PREHEATING else "until")
    elif reason is Reason.MANUAL_HOLD:
        sentences.append("until_transition" if demand.situation.can_tell else "until_changed")
    device = hass.states.get(entity_id)
    return Explanation(
        sentences=tuple(f"status_{key}" for key in sentences),
        aim="aim_range" if len(target) > 1 else f"aim_{side}",
        target=target,
        thermostat=device.name if device else entity_id,
        until=None if until is None else async_get_clock(hass).moment(until),
        hypothetical=not active and reason not in OBSTACLES,
    )


def summary(room: "RoomCoordinator") -> str:
    """Give the explanation as text, in Home Assistant's language."""
    hass, told = room.hass, explain(room)
    texts = async_get_cached_translations(hass, hass.config.language, "common", DOMAIN)

    def say(key: str, **values: str) -> str:
        return texts.get(f"component.{DOMAIN}.common.{key}", "").format(**values)

    values = {
        "aim": say(told.aim, temperature=format_temperatures(hass, told.target)),
        "thermostat": told.thermostat,
        "time": f"{dt_util.as_local(told.until):%H:%M}" if told.until else "",
    }
    text = " ".join(say(key, **values) for key in told.sentences)
    return say("status_inactive", plan=text) if told.hypothetical else text
