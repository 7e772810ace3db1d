"""The temperatures that would make a room comfortable, within its users' limits."""

from dataclasses import dataclass

from ..comfort.room import Assessment, Conditions, Habits
from ..comfort.solver import temperature_for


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
    """Setpoints in °C for a heater and for a cooler."""

    heating: float
    cooling: float
    limits: Limits
    winter: bool
    """Whether heating is the one that matters at this time of year."""
    room_temperature: float


def recommend(
    assessment: Assessment, conditions: Conditions, habits: Habits, limits: Limits
) -> Recommendation | None:
    """Aim at PMV 0 for sustained activity. None without a temperature or anyone awake."""
    if conditions.environment is None or not assessment.sustained:
        return None
    environment, bodies = conditions.environment, assessment.sustained
    fairest = temperature_for(environment, bodies)
    # Active people can shed a layer, so heating keeps the least active one within the band.
    floor = max(temperature_for(environment, [body], -habits.band) for body in bodies)
    if habits.usual_winter is not None:
        # A home kept cool by choice is not heated further, even where the offset's bound falls
        # short of that choice.
        ceiling = limits.heating.clamp(habits.usual_winter)
        limits = Limits(Span(limits.heating.low, ceiling), limits.cooling)
    return Recommendation(
        heating=limits.heating.clamp(max(fairest, floor) + assessment.offset),
        cooling=limits.cooling.clamp(fairest + assessment.offset),
        limits=limits,
        winter=conditions.winter,
        room_temperature=environment.temperature,
    )
