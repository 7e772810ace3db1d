"""What the hub and the worker say to each other.

GET  /health    Answers "ok". It alone needs no token.
GET  /describe  Answers a Description.
POST /observe   A picture, with a Frame in a header. Answers an Observation.
POST /look      The same without the picture, which the worker takes with its own camera.
POST /examples  A Lesson, which later frames name by its tag.
POST /forget    {"room": id}. Drops all that is known of the room.

Messages are JSON. A refusal has a status of 400 or more, and its reason as plain text.
"""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from http import HTTPStatus
from typing import Any

from ..observation import (
    MAX_EXAMPLES,
    MAX_FEATURE_BYTES,
    Activity,
    Box,
    Example,
    Features,
    Observation,
    Person,
    Posture,
    Status,
    View,
)

PROTOCOL = 1
"""Goes up whenever one side could misread the other. Both send it with every message."""

HEALTH = "/health"
DESCRIBE = "/describe"
OBSERVE = "/observe"
LOOK = "/look"
EXAMPLES = "/examples"
FORGET = "/forget"

PROTOCOL_HEADER = "Activity-Comfort-Protocol"
FRAME_HEADER = "Activity-Comfort-Frame"
"""In a header, so that neither side has to copy the picture to join or split the two."""
PROOF_HEADER = "Activity-Comfort-Proof"
"""Comes with the refusal of a token. See `pairing`."""

UNKNOWN_EXAMPLES = HTTPStatus.CONFLICT
NO_PICTURE = HTTPStatus.FAILED_DEPENDENCY

MAX_FRAME_BYTES = 2**15
"""Room for 300 ignore zones."""
MAX_MESSAGE_BYTES = 2 * MAX_EXAMPLES * MAX_FEATURE_BYTES
"""For any JSON body. A full Lesson is the longest."""
MAX_TEXT_LENGTH = 128


class WireError(ValueError):
    """A message does not follow the format."""


@dataclass(frozen=True, slots=True)
class Description:
    """What a worker says of itself."""

    id: str
    name: str
    version: str
    has_camera: bool


@dataclass(frozen=True, slots=True)
class Frame:
    """What goes with a picture."""

    room: str
    time: float
    """In seconds, on any clock that the room keeps to."""
    view: View
    """Without its examples."""
    lesson: str | None = None
    """The tag of the room's examples, if it has any."""
    alone: bool = False
    """Whether the picture is a photo, and no part of a sequence."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A room's examples. Other examples have another tag."""

    room: str
    tag: str
    examples: tuple[Example, ...]


def encode(message: Description | Frame | Lesson | Observation) -> str:
    """Return a message as JSON, all in ASCII and on one line."""
    return json.dumps(message, default=_plain)


def decode_description(text: str | bytes) -> Description:
    """Return the Description in a JSON text, or raise WireError."""
    with _reading("description"):
        said = json.loads(text)
        texts = {key: _text(said[key]) for key in ("id", "name", "version")}
        return Description(**texts, has_camera=bool(said["has_camera"]))


def decode_lesson(text: str | bytes) -> Lesson:
    """Return the Lesson in a JSON text, or raise WireError."""
    with _reading("examples"):
        lesson = json.loads(text)
        if len(lesson["examples"]) > MAX_EXAMPLES:
            raise ValueError(f"a room has {MAX_EXAMPLES} at most")
        examples = tuple(map(_example, lesson["examples"]))
        return Lesson(_text(lesson["room"]), _text(lesson["tag"]), examples)


def decode_frame(text: str | bytes) -> Frame:
    """Return the Frame in a JSON text, or raise WireError."""
    with _reading("frame"):
        frame = json.loads(text)
        view = frame["view"]
        if view["rotation"] not in (0, 90, 180, 270):
            raise ValueError("the rotation is not 0, 90, 180 or 270")
        return Frame(
            _text(frame["room"]),
            _number(frame["time"]),
            View(
                rotation=int(view["rotation"]),
                activities=frozenset(map(Activity, view["activities"])),
                ignore_zones=tuple(map(_box, view["ignore_zones"])),
                seasonal_clo=_number(view["seasonal_clo"]),
                wants_features=bool(view["wants_features"]),
            ),
            None if frame["lesson"] is None else _text(frame["lesson"]),
            bool(frame["alone"]),
        )


def decode_room(text: str | bytes) -> str:
    """Return the room that a request to forget names, or raise WireError."""
    with _reading("request"):
        return _text(json.loads(text)["room"])


def decode_observation(text: str | bytes) -> Observation:
    """Return the Observation in a JSON text, or raise WireError."""
    with _reading("observation"):
        observation = json.loads(text)
        size = observation["size"]
        return Observation(
            Status(observation["status"]),
            tuple(map(_person, observation["people"])),
            None if size is None else (int(size[0]), int(size[1])),
            bool(observation["skipped"]),
            _number(observation["seconds"]),
            *(_flag(observation.get(key, False)) for key in ("wants_burst", "quiet", "blank")),
        )


def _plain(value: Any) -> Any:
    # `asdict` would deep-copy every number first.
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return {field.name: getattr(value, field.name) for field in fields(value)}


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise WireError(f"Malformed {what}: {error} is missing") from error
    except (IndexError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise WireError(f"Malformed {what}: {error}") from error


def _person(person: dict[str, Any]) -> Person:
    return Person(
        id=int(person["id"]),
        box=_box(person["box"]),
        joints=tuple((_number(x), _number(y), _number(sure)) for x, y, sure in person["joints"]),
        posture=Posture(person["posture"]),
        activity=None if person["activity"] is None else Activity(person["activity"]),
        clo=None if person["clo"] is None else _number(person["clo"]),
        movement=_number(person["movement"]),
        features=None if person["features"] is None else _features(person["features"]),
        effort=None if person.get("effort") is None else _number(person["effort"]),
    )


def _example(example: dict[str, Any]) -> Example:
    activity = None if example["activity"] is None else Activity(example["activity"])
    return Example(activity, _features(example["features"]))


def _features(features: dict[str, Any]) -> Features:
    values = b64decode(features["values"], validate=True)
    if len(values) > MAX_FEATURE_BYTES:
        raise ValueError(f"features take {MAX_FEATURE_BYTES} bytes at most")
    return Features(_text(features["setup"]), values)


def _box(sides: list[Any]) -> Box:
    left, top, right, bottom = map(_number, sides)
    return left, top, right, bottom


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise TypeError("a flag is true or false")
    return value


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    return float(value)


def _text(text: Any) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise ValueError(f"an id or a name is a text of 1 to {MAX_TEXT_LENGTH} characters")
    return text
