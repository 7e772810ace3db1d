"""The temperatures that would make a room comfortable, within its users' limits."""

import math
from dataclasses import dataclass
from enum import StrEnum

from ..comfort.room import Assessment, Conditions, Habits
from ..comfort.solver import temperature_for

EDGE = 0.6
"""How far towards the band's edge a target may lie. The rest is for drift and for rounding."""

KELVIN_PER_PMV = 3.0
"""For someone who sits. For anyone more active it is more."""


class Strategy(StrEnum):
    """Where in the band control aims."""

    COMFORT = "comfort"
    ECONOMY = "economy"


@dataclass(frozen=True, slots=True)
class Span:
    """A range of temperatures in °C."""

    low: float
    high: float

    def clamp(self, value: float) -> float:
        """Give the nearest temperature in the range."""
        return max(self.low, min(value, self.high))


@dataclass(frozen=True, slots=True)
class Limits:
    """The setpoints that a room's users allow."""

    heating: Span = Span(17.0, 23.0)
    cooling: Span = Span(23.0, 28.0)


@dataclass(frozen=True, slots=True)
class Recommendation:
    """Room temperatures in °C for a heater and for a cooler to aim at."""

    ideal_heating: float
    ideal_cooling: float
    limits: Limits
    winter: bool
    """Whether heating is the one that matters at this time of year."""
    room_temperature: float
    tolerance: float = 0.0
    """K by which a setpoint may miss this and still keep people well within the band."""

    @property
    def heating(self) -> float:
        """The ideal for heating, within the limits."""
        return self.limits.heating.clamp(self.ideal_heating)

    @property
    def cooling(self) -> float:
        """The ideal for cooling, within the limits."""
        return self.limits.cooling.clamp(self.ideal_cooling)


def usual_ceiling(habits: Habits, conditions: Conditions) -> float:
    """Give the most °C to heat to in a home that is kept cool by choice.

    It is not heated further unless somebody asks, even where the offset's bound falls short of
    that choice.
    """
    usual = habits.usual_winter
    return math.inf if usual is None else usual + max(conditions.taught, 0.0)


def recommend(
    assessment: Assessment,
    conditions: Conditions,
    habits: Habits,
    limits: Limits,
    strategy: Strategy = Strategy.COMFORT,
) -> Recommendation | None:
    """Aim at the band for sustained activity. None without a temperature or anyone awake."""
    if conditions.environment is None or not assessment.sustained:
        return None
    environment, bodies, edge = conditions.environment, assessment.sustained, EDGE * habits.band
    saving = edge if strategy is Strategy.ECONOMY else 0.0
    # Active people can shed a layer, so the least active one is kept within the band.
    floor = max(temperature_for(environment, [body], -edge) for body in bodies)
    heating = max(temperature_for(environment, bodies, -saving), floor) + assessment.offset
    return Recommendation(
        ideal_heating=min(heating, usual_ceiling(habits, conditions)),
        ideal_cooling=max(temperature_for(environment, bodies, saving), floor) + assessment.offset,
        limits=limits,
        winter=conditions.winter,
        room_temperature=environment.temperature,
        tolerance=(edge - saving) * KELVIN_PER_PMV,
    )
