"""What the chart card shows of a room's plan, and the gains card of its last week."""

from typing import Any

from ..coordinator import RoomCoordinator
from ..core.control.demand import Reason
from ..core.control.plan import STEP
from ..inputs.units import from_celsius
from .control import is_held


def plan(room: RoomCoordinator) -> dict[str, Any] | None:
    """Give the next hours, for the side that matters at present. None before the first plan."""
    if (ahead := room.planning.plan) is None:
        return None
    hass, settings, demand = room.hass, room.settings, room.data.demand
    course = ahead.courses.get(demand.side)
    unfollowed = None
    if not room.data.signals.around.controlling:
        unfollowed = "off"
    elif demand.reason is Reason.WINDOW_OPEN:
        unfollowed = "window_open"
    elif is_held(room):
        unfollowed = "held"
    return {
        "start": ahead.time,
        "end": ahead.times[-1] + STEP,
        "chances": ahead.chances,
        "can_learn": bool(settings.camera or settings.presence),
        "next_use": ahead.next_use,
        "course": course
        and {
            "setpoints": [from_celsius(hass, value) for value in course.setpoints],
            "temperatures": [from_celsius(hass, value) for value in course.temperatures],
        },
        "unfollowed": unfollowed,
    }


def gains(room: RoomCoordinator) -> dict[str, Any] | None:
    """Give the week as it was, or while control is off as that would have made it."""
    if (week := room.planning.gains) is None:
        return None
    has_thermostat = bool(room.settings.thermostats)
    hypothetical = has_thermostat and not room.data.signals.around.controlling
    shown = week.planned if hypothetical else week.actual
    return {
        "days": week.days,
        "hypothetical": hypothetical,
        "measured": week.actual.comfortable,
        "planned": week.planned.comfortable,
        "energy": shown.energy,
        "cost": shown.cost,
        "has_thermostat": has_thermostat,
        "has_price": room.settings.price is not None,
    }
