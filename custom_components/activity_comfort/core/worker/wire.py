"""What the hub and the worker say to each other.

POST /observe   A Frame as one line of JSON, then the picture. Answers an Observation as JSON.
POST /forget    JSON: {"room": id}. Drops the room's tracks.

A refusal has a status of 400 or more, and its reason as plain text.
"""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

from ..observation import (
    MAX_PICTURE_BYTES,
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

OBSERVE = "/observe"
FORGET = "/forget"
UPLOAD_TYPE = "application/octet-stream"

MAX_BODY_BYTES = MAX_PICTURE_BYTES + 2**16
MAX_ROOMS = 64
MAX_ROOM_ID_LENGTH = 128


class WireError(ValueError):
    """A message does not follow the format."""


@dataclass(frozen=True, slots=True)
class Frame:
    """What goes with a picture."""

    room: str
    time: float
    """In seconds, on any clock that the room keeps to."""
    view: View


def encode(message: Frame | Observation) -> str:
    """Return a message as JSON."""
    return json.dumps(message, default=_plain)


def encode_upload(frame: Frame, picture: bytes) -> bytes:
    """Return the body of a request to observe. Multipart would cost each side more CPU time."""
    return b"\n".join((encode(frame).encode(), picture))


def decode_upload(body: bytes) -> tuple[Frame, bytes]:
    """Return the Frame and the picture in a request to observe, or raise WireError."""
    line, newline, picture = body.partition(b"\n")
    if not newline:
        raise WireError("The body needs a frame on one line, then a picture")
    return decode_frame(line), picture


def decode_frame(text: str | bytes) -> Frame:
    """Return the Frame in a JSON text, or raise WireError."""
    with _reading("frame"):
        frame = json.loads(text)
        view = frame["view"]
        if view["rotation"] not in (0, 90, 180, 270):
            raise ValueError("the rotation is not 0, 90, 180 or 270")
        return Frame(
            _room(frame["room"]),
            _number(frame["time"]),
            View(
                rotation=int(view["rotation"]),
                activities=frozenset(map(Activity, view["activities"])),
                ignore_zones=tuple(map(_box, view["ignore_zones"])),
                seasonal_clo=_number(view["seasonal_clo"]),
                examples=tuple(map(_example, view["examples"])),
                wants_features=bool(view["wants_features"]),
            ),
        )


def decode_room(text: str | bytes) -> str:
    """Return the room that a request to forget names, or raise WireError."""
    with _reading("request"):
        return _room(json.loads(text)["room"])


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
    except (IndexError, OverflowError, TypeError, ValueError) as error:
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
    )


def _example(example: dict[str, Any]) -> Example:
    activity = None if example["activity"] is None else Activity(example["activity"])
    return Example(activity, _features(example["features"]))


def _features(features: dict[str, Any]) -> Features:
    return Features(str(features["setup"]), b64decode(features["values"], validate=True))


def _box(sides: list[Any]) -> Box:
    left, top, right, bottom = map(_number, sides)
    return left, top, right, bottom


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    return float(value)


def _room(room: Any) -> str:
    if not isinstance(room, str) or not 0 < len(room) <= MAX_ROOM_ID_LENGTH:
        raise ValueError(f"a room's id is a text of 1 to {MAX_ROOM_ID_LENGTH} characters")
    return room
