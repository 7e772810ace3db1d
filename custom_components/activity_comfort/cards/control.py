"""What the comfort card says about control, and about what feedback can still do."""

from dataclasses import asdict
from typing import Any

from ..coordinator import RoomCoordinator
from ..core.comfort.offset import feedback_step
from ..core.control.demand import Reason
from ..core.control.thermostat import SAME
from ..devices import status
from ..devices.fans import FanManager
from ..inputs.thermostats import read_thermostat
from ..inputs.units import difference_from_celsius, from_celsius

NOTEWORTHY = (Reason.MANUAL_HOLD, Reason.PRESET, Reason.UNSUPPORTED, Reason.OUT_OF_RANGE)
"""Why a room's other thermostats may not follow its target, which would otherwise go unseen."""


def describe(room: RoomCoordinator) -> dict[str, Any]:
    """Give the status, in the terms of the thermostat that most needs attention."""
    hass, outcomes = room.hass, room.control.outcomes
    described = {
        "status": status.state(outcomes),
        "side": room.data.demand.side,
        "entry_id": room.config_entry.entry_id,
        "stops": {
            "too_cold": _stop(room, too_cold=True),
            "too_warm": _stop(room, too_cold=False),
        },
        "fans": [_fan(room, key, fan) for key, fan in room.control.fans.items()],
    }
    if not outcomes:
        return described | {
            "active": room.store.data.comfort_control,
            "held": False,
            "thermostat": None,
        }
    entity_id, told = status.foremost(outcomes), status.explain(room)
    first = outcomes[entity_id]
    return described | {
        "active": first.active,
        "held": is_held(room),
        "thermostat": {
            "entity_id": entity_id,
            "setpoint": [from_celsius(hass, v) for v in read_thermostat(hass, entity_id).setpoint],
            "bias": difference_from_celsius(hass, first.decision.memory.bias.applied),
        },
        "explanation": asdict(told) | {"target": [from_celsius(hass, v) for v in told.target]},
        "others": [
            {"name": state.name, "status": reason}
            for key, each in outcomes.items()
            if (reason := each.decision.reason) in NOTEWORTHY
            and reason is not first.decision.reason
            and (state := hass.states.get(key))
        ],
    }


def is_held(room: RoomCoordinator) -> bool:
    """Tell whether there is a hold that can be ended, on a thermostat or on the room's dial."""
    dial, outcomes = room.controller.memory.dial, room.control.outcomes.values()
    return bool(dial and not dial.off) or any(
        each.active and each.decision.memory.hold for each in outcomes
    )


def _fan(room: RoomCoordinator, entity_id: str, fan: FanManager) -> dict[str, Any]:
    state, share, wanted = room.hass.states.get(entity_id), fan.share, room.data.outcome.fan
    if share is None:
        reason = "unavailable"
    elif not room.store.data.comfort_control:
        reason = "would_run" if wanted and not share else "uncontrolled"
    elif fan.memory.held_since is not None:
        reason = "held"
    elif not fan.controlled:
        reason = "started_by_hand"
    else:
        reason = "cooling" if share else "starting" if wanted else "ready"
    return {
        "entity_id": entity_id,
        "name": state.name if state else entity_id,
        "percentage": None if share is None else round(100 * share),
        "reason": reason,
    }


def _stop(room: RoomCoordinator, *, too_cold: bool) -> dict[str, Any] | None:
    """Give what keeps one more press of a feedback button from changing anything."""
    side, dial = room.data.demand.side, room.controller.memory.dial
    span = room.settings.preferences.limits[side]
    limit = span.high if too_cold else span.low
    if dial and dial.targets:
        limited = (1 if too_cold else -1) * (dial.targets[side] - limit) > -SAME
    else:
        limited = room.control.limit_in_the_way(too_cold=too_cold) and not is_held(room)
    if limited:
        return {"limit": from_celsius(room.hass, limit)}
    if is_held(room) or feedback_step(room.data.conditions.taught, too_cold=too_cold):
        return None
    return {"limit": None}
