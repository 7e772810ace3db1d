"""Messages arrive as they were sent, or are refused with WireError."""

import json
import random
from dataclasses import asdict

import pytest

from activity_comfort.observation import Activity, Observation, Person, Posture, Status, View
from activity_comfort.worker import wire

JUNK = [None, "", "x", [], [[]], {}, {"a": 1}, -1, 1e400, float("nan"), 10**400, True]


def random_frame(rng):
    view = View(
        rotation=rng.choice([0, 90, 180, 270]),
        activities=frozenset(rng.sample(list(Activity), rng.randint(1, 13))),
        ignore_zones=tuple(tuple(rng.random() for _ in range(4)) for _ in range(rng.randint(0, 3))),
        seasonal_clo=rng.random(),
    )
    return wire.Frame(rng.choice(["office", "Küche/1", "../ ?"]), rng.uniform(0, 2e9), view)


def random_observation(rng):
    people = tuple(
        Person(
            id=number,
            box=tuple(rng.uniform(0, 4000) for _ in range(4)),
            joints=tuple((rng.uniform(-9, 99), rng.random(), rng.random()) for _ in range(14)),
            posture=rng.choice(list(Posture)),
            activity=rng.choice([*Activity, None]),
            clo=rng.choice([rng.random(), None]),
            movement=rng.random(),
        )
        for number in range(rng.randint(0, 3))
    )
    return Observation(
        rng.choice(list(Status)),
        people,
        rng.choice([(640, 360), None]),
        rng.random() < 0.5,
        rng.random(),
    )


def damage(value, rng):
    """Return the JSON value with one part of it removed or replaced by junk."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(JUNK)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.2:
        del value[key]
    else:
        value[key] = damage(value[key], rng)
    return value


messages = pytest.mark.parametrize(
    ("make", "decode"),
    [(random_frame, wire.decode_frame), (random_observation, wire.decode_observation)],
)


@messages
def test_a_message_survives_the_trip(make, decode):
    rng = random.Random(0)
    for _ in range(200):
        message = make(rng)
        assert asdict(decode(wire.encode(message))) == asdict(message)


@messages
def test_a_damaged_message_is_refused_or_still_well_formed(make, decode):
    rng, refused = random.Random(0), 0
    for _ in range(1000):
        try:
            message = decode(json.dumps(damage(json.loads(wire.encode(make(rng))), rng)))
        except wire.WireError:
            refused += 1
        else:
            assert decode(wire.encode(message)) == message
    assert refused > 700
