"""A camera that makes the measured mistakes, feeding the shipped activity decision."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby

from activity_comfort.activity import RoomActivity, RoomState
from activity_comfort.observation import Activity, Observation, Person, Posture, Status

from .errors import CLO_BIAS, CLO_ERROR, CONFUSION

FRAMES_PER_MINUTE = 3
"""A quarter of the real number, for speed. More would not outvote mistakes that last minutes."""

POSE_MINUTES = 3
"""The mean time for which a pose is held, and with it a mistake."""


def _label(rng: random.Random, activity: Activity) -> Activity | None:
    counts = CONFUSION[activity]
    (name,) = rng.choices(list(counts), list(counts.values()))
    return None if name == "none" else Activity(name)


def _sightings(
    rng: random.Random, number: int, doing: Sequence[Activity | None], worn: Sequence[float]
) -> Iterator[Person | None]:
    # A clothing error lasts as long as the outfit.
    seen_clo: list[float] = []
    for clo, minutes in groupby(worn):
        seen_clo += [clo + rng.gauss(CLO_BIAS, CLO_ERROR)] * len(list(minutes))
    box = (300.0 * number, 0.0, 300.0 * number + 100, 200.0)
    previous = label = None
    for activity, clo in zip(doing, seen_clo, strict=True):
        if activity is not previous or rng.random() < 1 / POSE_MINUTES:
            previous, label = activity, activity and _label(rng, activity)
        yield None if label is None else Person(number, box, (), Posture.UNKNOWN, label, clo)


def watch(
    rng: random.Random, doing: Sequence[Sequence[Activity | None]], worn: Sequence[Sequence[float]]
) -> list[RoomState]:
    """Give the room's state at the end of each minute, from each person's activity and clo."""
    room, states = RoomActivity(), []
    sightings = (_sightings(rng, n, *each) for n, each in enumerate(zip(doing, worn, strict=True)))
    for minute, people in enumerate(zip(*sightings, strict=True)):
        observation = Observation(Status.OK, tuple(filter(None, people)))
        for frame in range(1, FRAMES_PER_MINUTE + 1):
            state = room.update(60 * (minute + frame / FRAMES_PER_MINUTE), observation)
        states.append(state)
    return states
