"""A few weeks of one quantity, a value for each quarter of an hour."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

HOUR = 3600.0
SLOT = 900.0
"""Seconds. Slot number n starts n times this long after the epoch."""

SLOT_HOURS = SLOT / HOUR
SLOTS_A_DAY = 96


def wall_clock(now: datetime) -> float:
    """Give the seconds since the epoch that the local clock shows. Habits and tariffs follow it."""
    return now.timestamp() + (now.utcoffset() or timedelta()).total_seconds()


def weekday(day: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give 0 for Monday to 6 for Sunday, from days since the epoch."""
    return (day + 3) % 7


def filled(values: Array, default: float) -> Array:
    """Bridge the gaps in a series with straight lines."""
    known = np.flatnonzero(~np.isnan(values))
    if not len(known):
        return np.full(len(values), default)
    result: Array = np.interp(np.arange(len(values)), known, values[known])
    return result


@dataclass(slots=True)
class Series:
    """Consecutive slots, of which the oldest drop out. None is a slot that is not known."""

    days: int
    """How much is kept."""
    first: int = 0
    """The number of the first slot."""
    values: list[float | None] = field(default_factory=list)
    seconds: float = 0.0
    """How much of the last slot its mean covers."""

    def put(self, slot: int, value: float) -> None:
        """Set a slot."""
        kept = self.days * SLOTS_A_DAY
        if not self.values or not self.first <= slot < self.first + len(self.values) + kept:
            self.first, self.values = slot, []
        self.values += [None] * (slot + 1 - self.first - len(self.values))
        self.values[slot - self.first] = round(float(value), 4)
        if (excess := len(self.values) - kept) > 0:
            del self.values[:excess]
            self.first += excess

    def add(self, start: float, end: float, value: float | None) -> None:
        """Count a value that held between two times towards the means of their slots."""
        while value is not None and start < end:
            slot = math.floor(start / SLOT)
            seconds = min(end, (slot + 1) * SLOT) - start
            mean = self.values[-1] if self.values and slot == self.last else None
            if mean is None:
                mean, self.seconds = value, 0.0
            self.seconds += seconds
            self.put(slot, mean + (value - mean) * seconds / self.seconds)
            start = (slot + 1) * SLOT

    @property
    def last(self) -> int:
        """The number of the last slot."""
        return self.first + len(self.values) - 1

    def between(self, start: int, stop: int) -> Array:
        """Give a copy of the slots from `start` up to `stop`, with NaN for the unknown."""
        result = np.full(stop - start, np.nan)
        low, high = max(start, self.first), min(stop, self.last + 1)
        if low < high:
            result[low - start : high - start] = self.values[low - self.first : high - self.first]
        return result
