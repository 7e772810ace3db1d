"""A thermostat as control sees it, and the setpoint that suits it."""

import math
from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from .demand import Reason, Setback
from .recommendation import Recommendation, Span

Setpoint = tuple[float, ...]
"""One temperature in °C, or the low and high ends of a range."""

SAME = 0.05
"""K within which two setpoints are the same."""

SHORTFALL = 0.25
"""K by which a limit has to bind before that is worth saying."""

ESSENTIAL_GAP = 3.0
"""K of a range's width that are kept even at the cost of comfort: devices refuse narrow ones."""

SLACK = 1e-3
"""Steps by which a limit may miss the grid through unit conversion."""


class Mode(StrEnum):
    """What a thermostat is set to do."""

    HEAT = "heat"
    COOL = "cool"
    HEAT_COOL = "heat_cool"
    OFF = "off"
    OTHER = "other"
    """Its own schedule, drying, or only its fan."""
    UNAVAILABLE = "unavailable"


UNWRITABLE = {
    Mode.UNAVAILABLE: Reason.UNAVAILABLE,
    Mode.OFF: Reason.OFF,
    Mode.OTHER: Reason.UNSUPPORTED,
}


@dataclass(frozen=True, slots=True)
class Grid:
    """The setpoints that a device takes: origin + n·step, in °C, between two bounds."""

    bounds: Span
    step: float
    origin: float = 0.0

    def snap(self, value: float, limits: Span) -> float | None:
        """Give the nearest setpoint within the limits, if there is one."""
        low, high = max(limits.low, self.bounds.low), min(limits.high, self.bounds.high)
        first = math.ceil((low - self.origin) / self.step - SLACK)
        last = math.floor((high - self.origin) / self.step + SLACK)
        if first > last:
            return None
        nearest = round((value - self.origin) / self.step)
        return self.origin + self.step * max(first, min(nearest, last))


@dataclass(frozen=True, slots=True)
class Thermostat:
    """What a thermostat reports."""

    mode: Mode
    setpoint: Setpoint
    """Empty if it reports none."""
    grid: Grid
    one_way: bool = False
    """It is only ever told things, like an infrared unit, so what it reports is a guess."""
    temperature: float | None = None
    """What its own sensor reads."""


def near(one: Setpoint, other: Setpoint, tolerance: float) -> bool:
    """Tell whether two setpoints are of one kind, and differ by less than so many K."""
    return len(one) == len(other) and all(
        abs(a - b) < tolerance for a, b in zip(one, other, strict=True)
    )


def headline(wanted: Recommendation, modes: Set[Mode]) -> float:
    """Give the one temperature to show: for what the thermostats do, or else for the season."""
    heats, cools = Mode.HEAT in modes, Mode.COOL in modes
    return wanted.heating if (wanted.winter if heats == cools else heats) else wanted.cooling


def limited(wanted: Recommendation, mode: Mode, bias: float) -> bool:
    """Tell whether comfort needs a setpoint beyond the user's limits."""
    heats = mode is Mode.HEAT or (mode is Mode.HEAT_COOL and wanted.winter)
    span = wanted.limits.heating if heats else wanted.limits.cooling
    ideal = (wanted.ideal_heating if heats else wanted.ideal_cooling) + bias
    return abs(span.clamp(ideal) - ideal) > SHORTFALL


def ideal_setpoint(
    wanted: Recommendation, mode: Mode, own: Setpoint, bias: float
) -> tuple[tuple[float, Span], ...]:
    """Give each end of the ideal setpoint with its limits, or nothing if any would do.

    `own` is the setpoint that the user chose, and `bias` how much too warm the device reads.
    """
    heating, cooling = wanted.limits.heating, wanted.limits.cooling
    heat_to, cool_to = heating.clamp(wanted.heating + bias), cooling.clamp(wanted.cooling + bias)
    if len(own) == 2:
        gap = own[1] - own[0]
        essential = min(gap, ESSENTIAL_GAP)
        if mode is Mode.HEAT or (mode is Mode.HEAT_COOL and wanted.winter):
            high = cooling.clamp(max(heat_to + gap, cool_to))
            low = heating.clamp(min(heat_to, high - essential))
        else:
            low = heating.clamp(min(cool_to - gap, heat_to))
            high = cooling.clamp(max(cool_to, low + essential))
        return (low, heating), (high, cooling)

    # One setpoint that both heats and cools must not cool to a heating target, nor the reverse.
    either = mode is Mode.HEAT_COOL
    if mode is Mode.HEAT or (either and wanted.room_temperature < wanted.heating):
        return ((heat_to, heating),)
    if mode is Mode.COOL or (either and wanted.room_temperature > wanted.cooling):
        return ((cool_to, cooling),)
    return ()


def resting_setpoint(setback: Setback, thermostat: Thermostat, own: Setpoint) -> Setpoint:
    """Give the user's own setpoint, with whichever ends the setback replaces."""

    def end(value: float | None, otherwise: float) -> float:
        grid = thermostat.grid
        snapped = None if value is None else grid.snap(value, grid.bounds)
        return otherwise if snapped is None else snapped

    if len(own) == 2:
        low, high = end(setback.heating, own[0]), end(setback.cooling, own[1])
        return (low, high) if high - low + SAME >= min(own[1] - own[0], ESSENTIAL_GAP) else own
    # With one setpoint for both, a low one for the night would start the cooling.
    value = {Mode.HEAT: setback.heating, Mode.COOL: setback.cooling}.get(thermostat.mode)
    return (end(value, own[0]),)
