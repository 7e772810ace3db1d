"""Messages arrive as they were sent, or are refused with WireError."""

import json
import random
from dataclasses import asdict

import pytest

from activity_comfort.observation import (
    MAX_EXAMPLES,
    MAX_FEATURE_BYTES,
    Activity,
    Example,
    Features,
    Observation,
    Person,
    Posture,
    Status,
    View,
)
from activity_comfort.worker import wire

NAMES = ["office", "Küche/1", "../ ?", "two\r\nlines"]
JUNK = [None, "", "x", [], [[]], {}, {"a": 1}, -1, 1e400, float("nan"), 10**400, True]


def random_frame(rng):
    view = View(
        rotation=rng.choice([0, 90, 180, 270]),
        activities=frozenset(rng.sample(list(Activity), rng.randint(1, 13))),
        ignore_zones=tuple(tuple(rng.random() for _ in range(4)) for _ in range(rng.randint(0, 3))),
        seasonal_clo=rng.random(),
        wants_features=rng.random() < 0.5,
    )
    lesson, alone = rng.choice([None, "tag"]), rng.random() < 0.5
    return wire.Frame(rng.choice(NAMES), rng.uniform(0, 2e9), view, lesson, alone)


def random_features(rng):
    return Features(rng.choice(NAMES), rng.randbytes(rng.randint(0, 40)))


def random_lesson(rng):
    labels = rng.choices([*Activity, None], k=rng.randint(0, 4))
    examples = tuple(Example(label, random_features(rng)) for label in labels)
    return wire.Lesson(rng.choice(NAMES), "tag", examples)


def random_description(rng):
    return wire.Description(*rng.choices(NAMES, k=3), rng.random() < 0.5)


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
            features=rng.choice([None, random_features(rng)]),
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
    [
        (random_frame, wire.decode_frame),
        (random_observation, wire.decode_observation),
        (random_lesson, wire.decode_lesson),
        (random_description, wire.decode_description),
    ],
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


@messages
def test_a_message_fits_in_a_header_and_endless_nesting_is_refused(make, decode):
    text = wire.encode(make(random.Random(0)))
    assert text.isascii()
    assert text.isprintable()
    with pytest.raises(wire.WireError):
        decode("[" * 1_000_000)


def test_the_longest_messages_are_within_their_limits_and_longer_lessons_are_refused():
    def lesson(count, size):
        example = Example(Activity.STANDING_RELAXED, Features("s" * 128, bytes(size)))
        return wire.encode(wire.Lesson("r" * 128, "t" * 128, (example,) * count))

    zones = tuple(tuple(random.Random(n).random() for _ in range(4)) for n in range(300))
    assert len(wire.encode(wire.Frame("r", 0, View(ignore_zones=zones)))) < wire.MAX_FRAME_BYTES
    assert len(full := lesson(MAX_EXAMPLES, MAX_FEATURE_BYTES)) < wire.MAX_MESSAGE_BYTES
    assert len(wire.decode_lesson(full).examples) == MAX_EXAMPLES
    for count, size in ((MAX_EXAMPLES + 1, 1), (1, MAX_FEATURE_BYTES + 1)):
        with pytest.raises(wire.WireError, match="at most"):
            wire.decode_lesson(lesson(count, size))
