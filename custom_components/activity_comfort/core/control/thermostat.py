"""A thermostat as control sees it, and the setpoint that suits it."""

import math
from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from .demand import Demand, Reason
from .targets import GAP, Side, Span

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
SIDES = {Mode.HEAT: Side.HEATING, Mode.COOL: Side.COOLING}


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
    infrared: bool = False
    """It is only ever told things, so what it reports is a guess, and any command can start it."""
    temperature: float | None = None
    """What its own sensor reads."""
    preset: str | None = None
    """Its away, holiday, eco or boost preset, while it is in one."""
    on_programme: bool = False
    """It follows its vendor's programme, which a write would suspend."""
    expires: bool = False
    """Its vendor ends a write after some time, and goes back to the programme."""
    switchable: bool = False
    """Its user allows control to switch it on and off."""
    modes: frozenset[Mode] = frozenset()
    """Those that it offers."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """The setpoint that suits a demand."""

    ideal: Setpoint
    setpoint: Setpoint
    """The nearest that the device takes within the limits. Empty if there is none."""
    at_limit: bool


def near(one: Setpoint, other: Setpoint, tolerance: float = SAME) -> bool:
    """Tell whether two setpoints are of one kind, and differ by less than so many K."""
    return len(one) == len(other) and all(
        abs(a - b) < tolerance for a, b in zip(one, other, strict=True)
    )


def leading_side(modes: Set[Mode], *, winter: bool) -> Side:
    """Give the side that matters: the one that the thermostats are set to, or else the season's."""
    sides = {SIDES[mode] for mode in modes & SIDES.keys()}
    if len(sides) == 1 and Mode.HEAT_COOL not in modes:
        return sides.pop()
    return Side.HEATING if winter else Side.COOLING


def extra_effort(setpoint: Setpoint, other: Setpoint, side: Side) -> float:
    """Give the K by which a setpoint heats or cools more than another, at its costliest end."""
    if len(setpoint) == len(other) == 2:
        return max(setpoint[0] - other[0], other[1] - setpoint[1])
    end = 0 if side is Side.HEATING else -1
    return side.sign * (setpoint[end] - other[end])


def wanted_setpoint(
    demand: Demand, thermostat: Thermostat, own: Setpoint, bias: float
) -> Wanted | None:
    """Give the setpoint for a demand, or None if any would do.

    `own` is what the device had before control, and `bias` how much too warm it reads.
    """
    if (targets := demand.targets) is None:
        return None
    grid, lead = thermostat.grid, SIDES.get(thermostat.mode, demand.side)
    ideal, allowed = {}, {}
    for side in Side:
        rests = demand.resting or (side is Side.HEATING and demand.heating_rests)
        target = grid.bounds.clamp(targets[side]) if rests else targets[side]
        ideal[side] = target if rests else target + bias
        allowed[side] = demand.limits[side].including(target)
        if rests:
            allowed[side] = Span(allowed[side].low - grid.step, allowed[side].high + grid.step)

    sides = [lead]
    if len(thermostat.setpoint) == 2:
        sides = list(Side)
        other = Side.COOLING if lead is Side.HEATING else Side.HEATING
        gap = min(own[-1] - own[0], ESSENTIAL_GAP)
        leading = grid.snap(ideal[lead], allowed[lead]) or ideal[lead]
        edge = leading + lead.sign * max(gap, GAP)
        # The other end gives way, also beyond its limits: that only ever saves energy.
        allowed[other] = _short_of(edge, allowed[other], other, grid.step)
    elif thermostat.mode is Mode.HEAT_COOL:
        # One setpoint that both heats and cools must not cool to a heating target, nor the reverse.
        room = demand.temperature
        sides = [s for s in Side if room is not None and s.sign * (targets[s] - room) > 0]
        if not sides:
            return None
    else:
        # Rounding must not bring a heater and a cooler in one room closer together.
        edge = targets[Side.COOLING] - GAP if lead is Side.HEATING else targets[Side.HEATING] + GAP
        edge += ideal[lead] - targets[lead]
        if grid.snap(edge, narrowed := _short_of(edge, allowed[lead], lead, 0.0)) is not None:
            allowed[lead] = narrowed

    snapped = [grid.snap(ideal[side], allowed[side]) for side in sides]
    setpoint = tuple(value for value in snapped if value is not None)
    held_back = abs(demand.limits[lead].including(targets[lead]).clamp(ideal[lead]) - ideal[lead])
    return Wanted(
        ideal=tuple(allowed[side].clamp(ideal[side]) for side in sides),
        setpoint=setpoint if len(setpoint) == len(sides) else (),
        at_limit=lead in demand.limited or held_back > SHORTFALL,
    )


def _short_of(edge: float, span: Span, side: Side, room: float) -> Span:
    """Cut a span off where it would cost more than an edge, and leave it some room to round in."""
    if side is Side.HEATING:
        return Span(min(span.low, edge - room), min(span.high, edge))
    return Span(max(span.low, edge), max(span.high, edge + room))
