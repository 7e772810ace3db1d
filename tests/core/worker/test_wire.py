"""Messages arrive as they were sent, or are refused with WireError."""

import json
import random
from dataclasses import asdict
from functools import partial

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


def random_request(rng):
    view = View(
        rotation=rng.choice([0, 90, 180, 270]),
        activities=frozenset(rng.sample(list(Activity), rng.randint(1, 13))),
        ignore_zones=tuple(tuple(rng.random() for _ in range(4)) for _ in range(rng.randint(0, 3))),
        seasonal_clo=rng.random(),
        wants_features=rng.random() < 0.5,
    )
    lesson, alone = rng.choice([None, "tag"]), rng.random() < 0.5
    return wire.Request(rng.choice(NAMES), rng.uniform(0, 2e9), view, lesson, alone)


def random_features(rng):
    return Features(rng.choice(NAMES), rng.randbytes(rng.randint(0, 40)))


def random_examples(rng):
    labels = rng.choices([*Activity, None], k=rng.randint(0, 4))
    examples = tuple(Example(label, random_features(rng)) for label in labels)
    return wire.ExampleSet(rng.choice(NAMES), "tag", examples)


def random_layout(rng):
    sizes = tuple(rng.randrange(10**6) for _ in range(rng.randint(1, 9)))
    shown = tuple(wire.Shown(rng.randrange(len(sizes)), rng.random()) for _ in range(3))
    return wire.Layout(sizes, shown, rng.choice(["h264", "hevc", None]), rng.randbytes(30))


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
        (random_request, partial(wire.decode, wire.Request)),
        (random_observation, partial(wire.decode, Observation)),
        (random_examples, partial(wire.decode, wire.ExampleSet)),
        (random_description, partial(wire.decode, wire.Description)),
        (random_layout, partial(wire.decode, wire.Layout)),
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
        return wire.encode(wire.ExampleSet("r" * 128, "t" * 128, (example,) * count))

    zones = tuple(tuple(random.Random(n).random() for _ in range(4)) for n in range(300))
    assert len(wire.encode(wire.Request("r", 0, View(ignore_zones=zones)))) < wire.MAX_HEADER_BYTES
    assert len(full := lesson(MAX_EXAMPLES, MAX_FEATURE_BYTES)) < wire.MAX_MESSAGE_BYTES
    assert len(wire.decode(wire.ExampleSet, full).examples) == MAX_EXAMPLES
    for count, size in ((MAX_EXAMPLES + 1, 1), (1, MAX_FEATURE_BYTES + 1)):
        with pytest.raises(wire.WireError, match="at most"):
            wire.decode(wire.ExampleSet, lesson(count, size))


SOUND = {
    wire.Request: json.loads(wire.encode(wire.Request("a", 0, View()))),
    wire.Layout: {"sizes": [1], "shown": [{"packet": 0, "age": 0}]},
}


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        (wire.Request, {"room": "r" * 129}, "room: an id or a name is a text of 1 to 128"),
        (wire.Request, {"time": float("inf")}, "time: inf is not a finite number"),
        (wire.Request, {"view": {"rotation": 45}}, "not 0, 90, 180 or 270"),
        (wire.Request, {"view": {}}, "rotation is missing"),
        (wire.Request, {"view": {"rotation": 90.5}}, "view: rotation: it is not a whole number"),
        (wire.Request, {"view": {"ignore_zones": [[0, 0, 1, 1, 1]]}}, "view: ignore_zones"),
        (wire.Request, {"view": {"activities": ["secret"]}}, "activities: it has the wrong type"),
        (wire.Layout, {"codec": "gif"}, "codec: it has the wrong type or value"),
        (wire.Layout, {"sizes": [1] * (wire.MAX_PACKETS + 1)}, "at most"),
        (wire.Layout, {"sizes": [5, -4]}, "negative"),
        (wire.Layout, {"sizes": []}, "no packet"),
        (wire.Layout, {"shown": [{"packet": 0}]}, "shown: age is missing"),
    ],
)
def test_a_refusal_names_the_field_and_the_limit(kind, change, reason):
    wire.decode(kind, json.dumps(SOUND[kind]))
    with pytest.raises(wire.WireError, match=reason):
        wire.decode(kind, json.dumps(SOUND[kind] | change))
