"""What cards can follow of a room, rounded as it is shown and in the system's units."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant

from ..coordinator import RoomCoordinator
from ..core.observation import NEEDS_MOVEMENT, SEEN, Activity, Person, Status
from ..inputs.units import difference_from_celsius, from_celsius
from ..sensor import SENSORS
from . import control, planning, zone
from .framing import Framing

FAR = 0.2
"""People smaller than this share of the picture's shorter side are worth moving the camera for."""

SENSOR_VALUES = {description.key: description.value_fn for description in SENSORS}


@dataclass(frozen=True, slots=True)
class Topic:
    """One part of what a card shows."""

    read: Callable[[RoomCoordinator], Any]
    """Quick enough to be called for every picture."""
    work_out: Callable[[HomeAssistant, Any], Any] | None = None
    """The slow remainder, run in a thread when what was read has changed."""
    for_admins: bool = False


def _comfort(room: RoomCoordinator) -> dict[str, Any]:
    hass, report = room.hass, room.data
    air, lead, recommended = (
        report.conditions.environment,
        report.assessment.lead,
        report.recommended,
    )
    keys = ("activity", "clothing", "occupants", "pmv", "pmv_if_occupied", "thermal_sensation")
    return {key: SENSOR_VALUES[key](room) for key in keys} | {
        "met": None if lead is None else round(lead.met, 1),
        "assumed_activity": report.assessment.assumed,
        "occupied": report.outcome.occupied,
        "has_presence": bool(room.settings.presence),
        "verdict": report.assessment.verdict,
        "band": room.settings.preferences.habits.band,
        "unit": hass.config.units.temperature_unit,
        "temperature": None if air is None else from_celsius(hass, air.temperature),
        "humidity": None if air is None else round(air.humidity),
        "humidity_assumed": report.humidity_assumed,
        "recommended": None if recommended is None else from_celsius(hass, recommended),
        "feedback": difference_from_celsius(hass, report.conditions.taught),
    }


def _camera(room: RoomCoordinator) -> dict[str, Any] | None:
    if (poller := room.poller) is None:
        return None
    kind = poller.kind
    return {
        "status": poller.status,
        "downloaded": poller.worker and poller.worker.downloaded,
        "limited_kind": None if kind is None or kind.shows_movement else kind,
    }


def _view(room: RoomCoordinator) -> dict[str, Any] | None:
    if (seen := room.observation) is None or seen.size is None:
        return None
    people = seen.people if seen.status is Status.OK else ()
    lengths = [max(right - left, low - top) for left, top, right, low in (p.box for p in people)]
    return {
        "size": seen.size,
        "people": [_person(person) for person in people],
        "far": bool(lengths) and max(lengths) < FAR * min(seen.size),
    }


def _person(person: Person) -> dict[str, Any]:
    return {
        "id": person.id,
        "activity": person.activity,
        "box": [round(edge) for edge in person.box],
        "joints": [(round(x), round(y)) if sure >= SEEN else None for x, y, sure in person.joints],
    }


def _setup(room: RoomCoordinator) -> dict[str, Any] | None:
    if (camera := room.settings.camera) is None:
        return None
    framing = Framing.from_entry(room.config_entry)
    return {
        "rotation": framing.rotation,
        "zones": framing.zones,
        "has_snapshot": bool(camera.entity_id),
        "activities": [activity for activity in Activity if activity in camera.view.activities],
        "needs_movement": sorted(NEEDS_MOVEMENT),
        "examples": room.teaching.counts,
    }


TOPICS = {
    "comfort": Topic(_comfort),
    "control": Topic(control.describe),
    "plan": Topic(planning.plan),
    "gains": Topic(planning.gains),
    "camera": Topic(_camera),
    "view": Topic(_view),
    "zone": Topic(zone.premises, zone.outline),
    "setup": Topic(_setup, for_admins=True),
}
