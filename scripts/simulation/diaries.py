"""What a household does, minute by minute: real residents' diaries, or days drawn from a seed."""

import csv
import random
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from activity_comfort.observation import Activity

DAY = 24 * 60
SCORED_FROM = 5
"""Days that are left to learning. Scores start on the sixth."""

TUNING = ("aras_a", "kasteren_a")
REPORTED = ("aras_b", "kasteren_c", "ordonez_b")

BUSY = (Activity.FILING_STANDING, Activity.WALKING, Activity.COOKING, Activity.CLEANING)

OUT = "out"
ELSEWHERE = "elsewhere"
"""At home and up, but not in the room."""


@dataclass(frozen=True)
class Diary:
    """A household's days, from a midnight on."""

    name: str
    weekday: int
    """Of the first day. Monday is 0."""
    people: tuple[tuple[str, ...], ...]
    """For each person and minute: an activity, `OUT` or `ELSEWHERE`."""

    @property
    def days(self) -> int:
        """How long it is."""
        return len(self.people[0]) // DAY

    @cached_property
    def up(self) -> list[bool]:
        """Whether someone is awake at home."""
        return self._anyone_not(OUT, Activity.SLEEPING)

    @cached_property
    def in_room(self) -> list[bool]:
        """Whether someone is in the living room, which has the sensors. Nobody sleeps there."""
        return self._anyone_not(OUT, Activity.SLEEPING, ELSEWHERE)

    def _anyone_not(self, *labels: str) -> list[bool]:
        return [any(each not in labels for each in now) for now in zip(*self.people, strict=True)]

    def cut(self, days: int) -> "Diary":
        """Give the first days."""
        return replace(self, people=tuple(person[: days * DAY] for person in self.people))


def read(folder: Path, name: str) -> Diary:
    """Read a real diary."""
    with (folder / "routines" / f"{name}.csv").open(encoding="utf-8") as file:
        rows = [(datetime.fromisoformat(row[0]), row[1:]) for row in list(csv.reader(file))[1:]]
    minutes: list[list[str]] = []
    for (start, doing), (end, _) in pairwise(rows):
        minutes += [doing] * round((end - start).total_seconds() / 60)
    return Diary(name, rows[0][0].weekday(), tuple(zip(*minutes, strict=True)))


def draw(seed: int, days: int = 21) -> Diary:
    """Draw someone who goes out to work, now and then stays at home, and is sometimes out late."""
    rng = random.Random(seed)
    rises, returns, retires = rng.uniform(6, 7.5), rng.uniform(16.5, 18.5), rng.uniform(22, 23.3)
    minutes: list[str] = []

    def until(hour: float, spread: float, *labels: str) -> None:
        end = round(min(rng.gauss(60 * hour, spread), DAY)) + day * DAY
        while len(minutes) < end:
            minutes.extend([rng.choice(labels)] * min(rng.randint(5, 45), end - len(minutes)))

    pastimes = (*[Activity.SEATED_QUIET] * 4, Activity.READING, Activity.TYPING, ELSEWHERE)
    for day in range(days):
        weekend = day % 7 >= 5
        until(rises + 1.5 * weekend, 15 + 25 * weekend, Activity.SLEEPING)
        until(rises + 1.2 + 2.5 * weekend, 15, *pastimes)
        if rng.random() < (0.5 if weekend else 0.1):
            until(returns, 30, *pastimes)
        else:
            until(returns - 2 * weekend + 3 * (rng.random() < 0.15), 35, OUT)
        until(returns + 0.5, 10, Activity.COOKING, Activity.STANDING_RELAXED)
        until(retires, 30, *pastimes)
        until(24, 0, Activity.SLEEPING)
    return Diary(f"drawn {seed}", 0, (tuple(minutes),))


def made_active(diary: Diary) -> Diary:
    """Make every day an active one: the first person is busy for 90 minutes, if they are in."""
    rng, minutes = random.Random(diary.name), list(diary.people[0])
    absent = (OUT, Activity.SLEEPING)
    for day in range(diary.days):
        activity, length = rng.choice(BUSY), 90
        starts = [
            start
            for start in range(day * DAY + 8 * 60, day * DAY + 22 * 60, 10)
            if not any(label in absent for label in minutes[start : start + length])
        ]
        if starts:
            start = rng.choice(starts)
            minutes[start : start + length] = [activity] * length
    return replace(diary, name=f"{diary.name}, active", people=(tuple(minutes), *diary.people[1:]))
