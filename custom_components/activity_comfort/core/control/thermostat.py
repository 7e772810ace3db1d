"""A thermostat as control sees it, and the setpoint that suits it."""

import math
from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from .recommendation import Recommendation, Span

Setpoint = tuple[float, ...]
"""One temperature in °C, or the low and high ends of a range."""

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


def headline(wanted: Recommendation, modes: Set[Mode]) -> float:
    """Give the one temperature to show: for what the thermostats do, or else for the season."""
    heats, cools = Mode.HEAT in modes, Mode.COOL in modes
    return wanted.heating if (wanted.winter if heats == cools else heats) else wanted.cooling


def ideal_setpoint(
    wanted: Recommendation, mode: Mode, own: Setpoint
) -> tuple[tuple[float, Span], ...]:
    """Give each end of the ideal setpoint with its limits, or nothing if any would do.

    `own` is the setpoint that the user chose.
    """
    heating, cooling = wanted.limits.heating, wanted.limits.cooling
    if len(own) == 2:
        gap = own[1] - own[0]
        essential = min(gap, ESSENTIAL_GAP)
        if mode is Mode.HEAT or (mode is Mode.HEAT_COOL and wanted.winter):
            high = cooling.clamp(max(wanted.heating + gap, wanted.cooling))
            low = heating.clamp(min(wanted.heating, high - essential))
        else:
            low = heating.clamp(min(wanted.cooling - gap, wanted.heating))
            high = cooling.clamp(max(wanted.cooling, low + essential))
        return (low, heating), (high, cooling)

    # One setpoint that both heats and cools must not cool to a heating target, nor the reverse.
    either = mode is Mode.HEAT_COOL
    if mode is Mode.HEAT or (either and wanted.room_temperature < wanted.heating):
        return ((wanted.heating, heating),)
    if mode is Mode.COOL or (either and wanted.room_temperature > wanted.cooling):
        return ((wanted.cooling, cooling),)
    return ()
