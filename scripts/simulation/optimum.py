"""The best schedule for someone who knows everything: clothes, activities, weather and the room.

It keeps the limits and rests when the other policies do, but has no budget of writes or energy.
Dynamic programming finds it, backwards over a grid of air and mass temperatures.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from activity_comfort.control.demand import Intent

from .homes import Home
from .rooms import Room, Series

DECIDES_EVERY = 10
"""Minutes."""

GRID = (150, 6)
"""Temperatures of the air and of the mass, between the coldest and the warmest that can be."""

THRIFT = 0.01
"""Person-minutes that a kWh is worth: only enough to break ties."""


@dataclass(frozen=True)
class Stretch:
    """Minutes with one setpoint, and the choices for it."""

    minutes: range
    choices: Series


@dataclass(frozen=True)
class Prospect:
    """The comfortable person-minutes still to be had, by air and mass temperature."""

    airs: Series
    masses: Series
    minutes: Series

    def of(self, room: Room[Series]) -> Series:
        """Interpolate for copies of a room."""
        (i, x), (j, y) = _cell(room.heading_for, self.airs), _cell(room.mass, self.masses)
        table = self.minutes
        colder = table[i, j] + (table[i + 1, j] - table[i, j]) * x
        warmer = table[i, j + 1] + (table[i + 1, j + 1] - table[i, j + 1]) * x
        between: Series = colder + (warmer - colder) * y
        return between


def _cell(values: Series, nodes: Series) -> tuple[np.typing.NDArray[np.intp], Series]:
    position = np.interp(values, nodes, np.arange(len(nodes)))
    index = np.minimum(position.astype(np.intp), len(nodes) - 2)
    return index, position - index


def _stretches(intents: Sequence[Intent], setpoints: Series, own: float) -> Iterator[Stretch]:
    # What a minute asks for is in force from the next, and stays while a setpoint is kept.
    starts = [(0, Intent.REST)]
    for intent, group in groupby(range(1, len(intents)), key=lambda minute: intents[minute - 1]):
        if intent is not Intent.KEEP:
            every = DECIDES_EVERY if intent is Intent.FOLLOW else len(intents)
            starts += [(minute, intent) for minute in list(group)[::every]]
    ends = [minute for minute, _ in starts[1:]] + [len(intents)]
    for (start, intent), end in zip(starts, ends, strict=True):
        yield Stretch(range(start, end), setpoints if intent is Intent.FOLLOW else np.array([own]))


def _live(home: Home, room: Room[Series], setpoints: Series, minutes: range) -> Series:
    """Let a stretch pass, and give what it was worth."""
    worth = THRIFT * room.kwh
    for minute in minutes:
        room.step(setpoints, *home.weather[minute], home.mets[minute])
        for low, high in home.bands[minute].tolist():
            if low < high:
                felt = room.felt
                worth = worth + ((low <= felt) & (felt <= high))
    return worth - THRIFT * room.kwh


def optimum(home: Home, intents: Sequence[Intent], setpoints: Series, start: float) -> Series:
    """Give each minute's setpoint, for a room that starts at this °C."""
    stretches = list(_stretches(intents, setpoints, home.system.season.own_setpoint))
    extremes, grids = Room(home.system, np.full(2, start)), []
    for stretch in stretches:
        spans = zip((extremes.heading_for, extremes.mass), GRID, strict=True)
        grids.append([np.linspace(low - 0.05, high + 0.05, count) for (low, high), count in spans])
        _live(home, extremes, stretch.choices[[0, -1]], stretch.minutes)

    airs, masses = grids[-1]
    prospects = [Prospect(airs, masses, np.zeros(GRID))]
    for stretch, (airs, masses) in zip(reversed(stretches), reversed(grids), strict=True):
        air, mass, choices = np.meshgrid(airs, masses, stretch.choices, indexing="ij")
        room = Room(home.system, air, mass)
        worth = _live(home, room, choices, stretch.minutes) + prospects[-1].of(room)
        prospects.append(Prospect(airs, masses, worth.max(axis=-1)))

    room, schedule = Room(home.system, np.full(1, start)), np.empty(len(intents))
    for stretch, prospect in zip(stretches, reversed(prospects[:-1]), strict=True):
        trial = copy(room)
        worth = _live(home, trial, stretch.choices, stretch.minutes) + prospect.of(trial)
        schedule[stretch.minutes] = best = stretch.choices[[np.argmax(worth)]]
        _live(home, room, best, stretch.minutes)
    return schedule
