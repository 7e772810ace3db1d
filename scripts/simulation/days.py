"""What people do and wear in a room, minute by minute, drawn from a seed."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from activity_comfort.observation import Activity as A  # noqa: N817

from .rooms import DAY, Season

LONG_SPELL = 90
"""Minutes of activity that make a day an active one."""

DESK = (A.TYPING, A.TYPING, A.TYPING, A.READING, A.WRITING, A.SEATED_QUIET)
SOFA = (A.SEATED_QUIET, A.SEATED_QUIET, A.READING, A.RECLINING, A.TYPING)


class Day:
    """One person's day. None is a minute outside the room."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self.minutes: list[A | None] = [None] * DAY

    def at(self, hour: float, spread: float = 20) -> int:
        """Give a minute of the day near an hour."""
        return max(0, min(round(self._rng.gauss(60 * hour, spread)), DAY))

    def do(self, activity: A | None, start: int, length: int) -> int:
        """Fill a spell, and give its end."""
        end = min(start + length, DAY)
        self.minutes[start:end] = [activity] * (end - start)
        return end

    def stay(self, start: int, end: int, pastimes: Sequence[A]) -> None:
        """Sit about, with breaks on foot and out of the room."""
        rng = self._rng
        while start < end:
            start = self.do(A.WALKING, start, 1)
            start = self.do(rng.choice(pastimes), start, min(rng.randint(15, 70), end - start))
            pause = rng.choice((None, None, A.STANDING_RELAXED, A.FILING_STANDING, A.WALKING))
            start = self.do(pause, start, min(rng.randint(1, 8), end - start))


Draw = Callable[[random.Random, bool, bool], list[Day]]
"""From whether it is a weekend, and whether it is an active day, to everyone's day."""


def _home_office(rng: random.Random, weekend: bool, active: bool) -> list[Day]:
    day = Day(rng)
    if weekend:
        start = day.at(10.5, 60)
        day.stay(start, start + rng.randint(45, 150), DESK)
    else:
        day.stay(day.at(8.5), day.at(12.5), DESK)
        day.stay(day.at(13.4), day.at(17.5, 40), DESK)
    if active:
        activity = rng.choice((A.WALKING, A.FILING_STANDING, A.CLEANING))
        day.do(activity, day.at(rng.choice((10, 15)), 45), LONG_SPELL)
    elif rng.random() < 0.2:
        day.do(A.EXERCISING, day.at(17.5), rng.randint(20, 40))
    return [day]


def _family(rng: random.Random, weekend: bool, active: bool) -> list[Day]:
    cook, partner, child = days = [Day(rng) for _ in range(3)]
    breakfast, dinner = cook.at(8.5 if weekend else 7.2), cook.at(18.7)
    for day, bedtime in zip(days, (22.5, 22.5, 20.5), strict=True):
        day.do(A.SEATED_QUIET, breakfast + 15, rng.randint(15, 30))
        if weekend or (day is cook and rng.random() < 0.4):
            day.stay(day.at(10, 40), day.at(13, 40), SOFA)
        day.stay(day.at(15.5 if weekend else 17.2, 40), dinner, SOFA)
        day.stay(day.do(A.SEATED_QUIET, dinner, 35), day.at(bedtime, 30), SOFA)
    cook.do(A.COOKING, breakfast, 15)
    cooking = rng.randint(25, 55)
    cook.do(A.COOKING, dinner - cooking, cooking)
    partner.do(A.FILING_STANDING, dinner + 35, rng.randint(10, 20))
    if rng.random() < 0.3:
        child.do(A.EXERCISING, child.at(17.3), rng.randint(15, 35))
    if active:
        cook.do(rng.choice((A.COOKING, A.CLEANING)), cook.at(rng.choice((11, 15)), 45), LONG_SPELL)
    return days


def _bedroom(rng: random.Random, weekend: bool, active: bool) -> list[Day]:
    day = Day(rng)
    day.do(A.STANDING_RELAXED, day.do(A.SLEEPING, 0, day.at(8.5 if weekend else 7)), 15)
    if rng.random() < 0.3:
        day.do(A.WALKING, day.do(None, day.do(A.WALKING, day.at(3, 60), 1), 4), 1)
    if rng.random() < 0.5:
        day.stay(day.at(15, 40), day.at(18, 40), DESK)
    bedtime = day.at(23)
    if rng.random() < 0.6:
        day.stay(day.at(20.5, 40), bedtime, SOFA)
    day.do(A.SLEEPING, day.do(A.RECLINING, bedtime, 15), DAY)
    if active:
        day.do(
            rng.choice((A.CLEANING, A.FILING_STANDING)),
            day.at(rng.choice((11, 16)), 45),
            LONG_SPELL,
        )
    return [day]


KINDS: dict[str, Draw] = {"home office": _home_office, "family": _family, "bedroom": _bedroom}

ACTIVE_DAYS = 0.3
EVENING_CHANGES = 0.5
"""The shares of days with a long spell of activity, and with a second outfit."""


@dataclass(frozen=True)
class Life:
    """One person's minutes."""

    activities: list[A | None]
    clo: list[float]


def draw_lives(
    rng: random.Random, kind: str, season: Season, days: int
) -> tuple[list[Life], list[bool]]:
    """Give everyone's life from a Monday on, and which days are active."""

    def outfit() -> float:
        return round(max(rng.gauss(season.clo, season.clo_spread), 0.25), 2)

    active = [rng.random() < ACTIVE_DAYS for _ in range(days)]
    drawn = [KINDS[kind](rng, number % 7 >= 5, busy) for number, busy in enumerate(active)]
    lives = []
    for own_days in zip(*drawn, strict=True):
        life = Life([], [])
        for day in own_days:
            change = day.at(18, 60) if rng.random() < EVENING_CHANGES else DAY
            life.activities.extend(day.minutes)
            life.clo.extend([outfit()] * change + [outfit()] * (DAY - change))
        lives.append(life)
    return lives, active
