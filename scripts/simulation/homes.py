"""Simulated homes: all that happens in them whatever the thermostat does."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from activity_comfort.activity import MET, SEATED, RoomState
from activity_comfort.activity.history import MetHistory
from activity_comfort.comfort import Body, Environment
from activity_comfort.comfort.clothing import SEAT_CLO, Seat
from activity_comfort.comfort.solver import temperature_for
from activity_comfort.observation import Activity

from .camera import watch
from .days import KINDS, Life, draw_lives
from .rooms import SYSTEMS, Series, System, weather

BAND = 0.5

ELSEWHERE = MET[Activity.STANDING_RELAXED]
"""The met of somebody outside the room."""


@dataclass(frozen=True)
class Home:
    """One room with one device in one season, minute by minute."""

    kind: str
    system: System
    weather: list[tuple[float, float]]
    mets: list[float]
    """The sum over those who are there."""
    seen: list[RoomState]
    bands: Series
    """By minute and person, the coldest and warmest comfortable °C. NaN if out or asleep."""
    active_days: list[bool]


def body(met: float, clo: float, activity: Activity | None) -> Body:
    """Give a person on the default seat, if they sit."""
    return Body(met, clo, SEAT_CLO[Seat.PADDED] if activity in SEATED else 0.0)


def _bands(life: Life, humidity: float) -> Iterator[tuple[float, float]]:
    history, room = MetHistory(), Environment(20, humidity)
    for activity, clo in zip(life.activities, life.clo, strict=True):
        history.add(60, ELSEWHERE if activity is None else MET[activity])
        if activity in (None, Activity.SLEEPING) or (met := history.felt) is None:
            yield np.nan, np.nan
            continue
        person = [body(round(met, 2), clo, activity)]
        yield temperature_for(room, person, -BAND), temperature_for(room, person, BAND)


def draw_homes(seed: int, weeks: int) -> Iterator[Home]:
    """Deal the weeks out to each kind of room with each system. A home's weeks are consecutive."""
    pairs = list(product(SYSTEMS, KINDS))
    # Dealt diagonally, so that spare weeks do not all go to one system.
    order = sorted(range(len(pairs)), key=lambda n: (n % 3 - n // 3) % 3)
    for turn, (system, kind) in enumerate(pairs[n] for n in order):
        if not (days := 7 * len(range(turn, weeks, len(pairs)))):
            return
        rng, season = random.Random(f"{seed} {kind} {system.name}"), system.season
        lives, active = draw_lives(rng, kind, season, days)
        doing = zip(*(life.activities for life in lives), strict=True)
        yield Home(
            kind=kind,
            system=system,
            weather=weather(rng, season, days),
            mets=[sum(MET[each] for each in everyone if each) for everyone in doing],
            seen=watch(rng, lives),
            bands=np.stack([list(_bands(life, season.humidity)) for life in lives], axis=1),
            active_days=active,
        )
