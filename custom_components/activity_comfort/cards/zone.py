"""The comfort zone over temperature and humidity."""

from dataclasses import dataclass, replace
from typing import Any

from homeassistant.core import HomeAssistant

from ..coordinator import RoomCoordinator
from ..core.activity import RoomState
from ..core.comfort import Body, Environment
from ..core.comfort.model import breeze_effect
from ..core.comfort.room import RoomComfort
from ..core.comfort.solver import temperature_for
from ..inputs.units import from_celsius

HUMIDITIES = (0, 25, 50, 75, 100)
"""The edges are so nearly straight that more points would not show."""


@dataclass(frozen=True, slots=True)
class Premises:
    """All that the zone depends on, which is neither the room's temperature nor its humidity."""

    air: Environment
    body: Body
    assumed: bool
    """Whether the body is the default occupant's, because nobody is there and awake."""
    offset: float
    breeze: float
    band: float
    unit: str


def premises(room: RoomCoordinator) -> Premises:
    """Give the premises for the person whose PMV the room reports."""
    conditions, assessment = room.data.conditions, room.data.assessment
    settings = room.settings
    habits = settings.preferences.habits
    now = conditions.environment or Environment(0, standard=settings.standard)
    radiant = None if now.radiant is None else round(now.radiant - now.temperature, 1)
    assumed = not assessment.sustained
    body = assessment.worst_off or assessment.lead
    if assumed or body is None:
        # A room about which nothing is known is led by the default occupant.
        unknown = replace(conditions, environment=None, met=None, asleep=False)
        body = RoomComfort(habits).update(0, RoomState(), unknown).lead
        assert body is not None
    return Premises(
        air=replace(now, temperature=0, humidity=0, radiant=radiant),
        body=body,
        assumed=assumed,
        offset=assessment.offset,
        breeze=fan.breeze if (fan := room.data.signals.fan) and not assumed else 0.0,
        band=habits.band,
        unit=room.hass.config.units.temperature_unit,
    )


def outline(hass: HomeAssistant, given: Premises) -> dict[str, Any]:
    """Give the temperatures of the band's edges and middle. For a thread: ASHRAE 55 is slow."""

    def line(pmv: float) -> list[float]:
        airs = [replace(given.air, humidity=humidity) for humidity in HUMIDITIES]
        solved = [temperature_for(air, [given.body], pmv) for air in airs]
        # A fan's effect changes little across the zone, so one figure serves for a whole line.
        middle = len(HUMIDITIES) // 2
        breeze = breeze_effect(airs[middle].warmer_by(solved[middle]), given.body, given.breeze)
        return [from_celsius(hass, value + given.offset + breeze) for value in solved]

    return {
        "humidities": HUMIDITIES,
        "cold": line(-given.band),
        "neutral": line(0),
        "warm": line(given.band),
        "met": round(given.body.met, 1),
        "clo": given.body.clo,
        "assumed": given.assumed,
    }
