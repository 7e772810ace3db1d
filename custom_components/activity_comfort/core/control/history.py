"""What a room's planner is told, and what it keeps of that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

import numpy as np

from ..activity.routine import DAYS_KEPT
from ..series import SLOT, SLOTS_A_DAY, Series, filled, wall_clock
from .prices import Price
from .targets import Side
from .thermal import Record
from .weather import Place, Weather

DAYS = 14
"""For which all but the routine is kept."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a plan needs to know beyond the room itself. None is whatever is not known."""

    place: Place = field(default_factory=Place)
    outdoors: float | None = None
    cloud_cover: float | None = None
    """In per cent."""
    forecast: Sequence[Weather] = ()
    heating: float | None = None
    cooling: float | None = None
    """The setpoints in force, whoever set them. None while nothing is set to heat, or to cool."""
    action: int | None = None
    """1 while the thermostat says that it heats, −1 while it cools, and 0 while it is idle."""
    controlling: bool = True
    """Whether control is on, so that the thermostats follow the plan."""
    price: float | None = None
    published: Sequence[Price] = ()
    schedule: Sequence[tuple[float, float]] | None = None
    """When the room's schedule is on, now and in the next day, in seconds since the epoch."""


_fortnight = partial(Series, DAYS)


@dataclass(slots=True)
class History:
    """A room's last weeks. Use and price follow the local clock, and the rest UTC."""

    use: Series = field(default_factory=partial(Series, DAYS_KEPT))
    """1 for each slot in which somebody was up in the room, and 0 for the others."""
    price: Series = field(default_factory=partial(Series, DAYS + 1))
    air: Series = field(default_factory=_fortnight)
    """At the end of each slot. The others are means."""
    outdoors: Series = field(default_factory=_fortnight)
    cloud_cover: Series = field(default_factory=_fortnight)
    heating: Series = field(default_factory=_fortnight)
    cooling: Series = field(default_factory=_fortnight)
    action: Series = field(default_factory=_fortnight)
    planned_heating: Series = field(default_factory=_fortnight)
    planned_cooling: Series = field(default_factory=_fortnight)
    """What control asked for, or would have."""
    pmv: Series = field(default_factory=_fortnight)
    comfortable: Series = field(default_factory=_fortnight)
    """The worst-off person's vote, and the share of the time for which it was within the band."""

    def add(self, start: float, now: datetime, around: Surroundings) -> None:
        """Count what has held from a time until now."""
        end = now.timestamp()
        self.outdoors.add(start, end, around.outdoors)
        self.cloud_cover.add(start, end, around.cloud_cover)
        self.heating.add(start, end, around.heating)
        self.cooling.add(start, end, around.cooling)
        self.action.add(start, end, around.action)
        local = wall_clock(now)
        self.price.add(local - (end - start), local, around.price)

    def mark_use(self, now: datetime, seconds: float | None) -> None:
        """Record that the room has been in use for so long, or with None that it is not now."""
        local = wall_clock(now)
        slot = math.floor(local / SLOT)
        if seconds is not None:
            first = math.floor((local - seconds) / SLOT)
            for each in range(max(first, slot - SLOTS_A_DAY), slot + 1):
                self.use.put(each, 1.0)
        elif slot != self.use.last:
            self.use.put(slot, 0.0)

    def planned(self, side: Side) -> Series:
        """Give what control asked of one side."""
        return self.planned_heating if side is Side.HEATING else self.planned_cooling

    def record(self, time: float, side: Side, place: Place, days: int = DAYS) -> Record:
        """Give the last days' whole slots, as the model of heating or of cooling sees them."""
        sign, stop = side.sign, math.floor(time / SLOT)
        start = min(max(stop - days * SLOTS_A_DAY, self.air.first), stop - 1)
        air, action = self.air.between(start, stop), sign * self.action.between(start, stop)
        own, other = (self.heating, self.cooling)[::sign]
        opposed = np.where(np.isnan(action), sign * (air - other.between(start, stop)), -action) > 0
        measured = ~np.isnan(air)
        measured[1:] &= measured[:-1].copy()
        middles = (np.arange(start, stop) + 0.5) * SLOT
        return Record(
            sign=sign,
            air=filled(air, 20.0),
            trusted=measured & ~opposed,
            # Without weather, the model's base and its unexplained heat make up the difference.
            outdoors=filled(self.outdoors.between(start, stop), 6.0 if sign > 0 else 26.0),
            sun=place.sun(middles, self.cloud_cover.between(start, stop)),
            setpoint=own.between(start, stop),
            planned=self.planned(side).between(start, stop),
            action=np.maximum(action, 0),
        )
