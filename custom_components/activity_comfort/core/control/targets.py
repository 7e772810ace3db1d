"""The temperatures that a household has chosen for a room, in °C."""

from dataclasses import dataclass, field
from enum import StrEnum

GAP = 2.0
"""K that a room's cooling target stays above its heating target, so that the two never fight."""


class Side(StrEnum):
    """Heating or cooling."""

    HEATING = "heating"
    COOLING = "cooling"

    @property
    def sign(self) -> int:
        """The direction in which a target costs more energy."""
        return 1 if self is Side.HEATING else -1


@dataclass(frozen=True, slots=True)
class Span:
    """A range of temperatures."""

    low: float
    high: float

    def clamp(self, value: float) -> float:
        """Give the nearest temperature in the range."""
        return max(self.low, min(value, self.high))

    def including(self, value: float) -> "Span":
        """Widen the range to hold a temperature."""
        return Span(min(self.low, value), max(self.high, value))


@dataclass(frozen=True, slots=True)
class Targets:
    """The temperatures to heat to and to cool to."""

    heating: float
    cooling: float

    def __getitem__(self, side: Side) -> float:
        return self.heating if side is Side.HEATING else self.cooling

    def moved(self, heating: float, cooling: float) -> "Targets":
        """Add so many K to each."""
        return Targets(self.heating + heating, self.cooling + cooling)

    def thriftier(self, other: "Targets") -> "Targets":
        """Give the one of each pair that costs less."""
        return Targets(min(self.heating, other.heating), max(self.cooling, other.cooling))

    def with_side(self, side: Side, value: float) -> "Targets":
        """Set one target, and move the other out of its way if need be."""
        if side is Side.HEATING:
            return Targets(value, max(self.cooling, value + GAP))
        return Targets(min(self.heating, value - GAP), value)


@dataclass(frozen=True, slots=True)
class Limits:
    """The setpoints that a household allows for comfort."""

    heating: Span = Span(17.0, 23.0)
    cooling: Span = Span(23.0, 28.0)

    def __getitem__(self, side: Side) -> Span:
        return self.heating if side is Side.HEATING else self.cooling

    def clamp(self, targets: Targets) -> Targets:
        """Give the nearest targets within the limits."""
        return Targets(self.heating.clamp(targets.heating), self.cooling.clamp(targets.cooling))


USUAL = Targets(20.5, 25.0)
AWAY = Targets(12.0, 30.0)


def default_vacant(usual: Targets) -> Targets:
    """Give how far an unused room may drift, unless the household says otherwise."""
    return usual.moved(-3.0, 3.0)


def default_night(usual: Targets) -> Targets:
    """Give the targets for sleepers, who mind heat more than cold."""
    return usual.moved(-3.0, 1.0)


@dataclass(frozen=True, slots=True)
class Temperatures:
    """A room's targets for each way in which it is used."""

    usual: Targets = USUAL
    """What suits the household when sitting."""
    vacant: Targets = field(default_factory=lambda: default_vacant(USUAL))
    """The furthest that an unused room may drift."""
    night: Targets = field(default_factory=lambda: default_night(USUAL))
    away: Targets = AWAY
    """For a holiday, a whole day with nobody, and an open window."""
