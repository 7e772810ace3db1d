"""What the hub and the worker say to each other.

GET  /health    Answers "ok". It alone needs no token.
GET  /describe  Answers a Description.
POST /observe   A picture, with a Request in a header. Answers an Observation.
                With a Layout in a second header, the body is the packets of a Clip.
POST /look      The same without a body. The worker uses its own camera.
POST /examples  An ExampleSet, which later requests name by its tag.
POST /forget    A RoomId. Drops all that is known of the room.

Messages are JSON, with a key for each field. Unknown keys are passed over, and a field that was
added later takes its default, so a new field needs no new protocol. A refusal has a status of 400
or more, and its reason as plain text.
"""

import json
import math
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from http import HTTPStatus
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeVar

from mashumaro.codecs import BasicDecoder, BasicEncoder
from mashumaro.dialect import Dialect
from mashumaro.exceptions import InvalidFieldValue, MissingField

from ..observation import (
    BURST_FRAMES,
    MAX_EXAMPLES,
    MAX_FEATURE_BYTES,
    Box,
    Example,
    Joint,
    View,
)

PROTOCOL = 1
"""Goes up whenever one side could misread the other. Both send it with every message."""

HEALTH = "/health"
DESCRIBE = "/describe"
OBSERVE = "/observe"
OWN_CAMERA = "/look"
EXAMPLES = "/examples"
FORGET = "/forget"

PROTOCOL_HEADER = "Activity-Comfort-Protocol"
REQUEST_HEADER = "Activity-Comfort-Frame"
"""In a header, so that neither side has to copy the picture to join or split the two."""
LAYOUT_HEADER = "Activity-Comfort-Layout"
PROOF_HEADER = "Activity-Comfort-Proof"
"""Comes with the refusal of a token. See `pairing`."""

UNKNOWN_EXAMPLES = HTTPStatus.CONFLICT
NO_PICTURE = HTTPStatus.FAILED_DEPENDENCY

MAX_HEADER_BYTES = 2**15
"""Room for 300 ignore zones."""
MAX_MESSAGE_BYTES = 2 * MAX_EXAMPLES * MAX_FEATURE_BYTES
"""For any JSON body. A full ExampleSet is the longest."""
MAX_TEXT_LENGTH = 128
MAX_PACKETS = 1800
"""In a Clip: a minute of video from one key frame."""

Codec = Literal["h264", "hevc"]
"""The video that Home Assistant itself can play. A worker opens no other decoder for a Clip."""

ALWAYS_SENT = {
    *("lesson", "alone", "rotation", "activities", "ignore_zones", "seasonal_clo"),
    *("wants_features", "people", "size", "skipped", "seconds", "movement", "features"),
}
"""Fields whose default is for Python's callers alone. An answer without people is no empty room."""

_Message = TypeVar("_Message")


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
class RoomId:
    """Names a room."""

    room: str


@dataclass(frozen=True, slots=True)
class Request:
    """What goes with a picture."""

    room: str
    time: float
    """In seconds, on any clock that the room keeps to. For a Clip, that of its newest frame."""
    view: View
    """Without its examples."""
    lesson: str | None = None
    """The tag of the room's examples, if it has any."""
    alone: bool = False
    """Whether the picture is a photo, and no part of a sequence."""

    def __post_init__(self) -> None:
        if self.view.rotation not in (0, 90, 180, 270):
            raise WireError("the rotation is not 0, 90, 180 or 270")


@dataclass(frozen=True, slots=True)
class ExampleSet:
    """A room's examples. Other examples have another tag."""

    room: str
    tag: str
    examples: tuple[Example, ...]

    def __post_init__(self) -> None:
        if len(self.examples) > MAX_EXAMPLES:
            raise WireError(f"a room has {MAX_EXAMPLES} examples at most")


@dataclass(frozen=True, slots=True)
class Shown:
    """A frame of a Clip that is to be analysed."""

    packet: int
    """The index of its packet."""
    age: float
    """Seconds by which it is older than the newest."""


@dataclass(frozen=True, slots=True)
class Layout:
    """How to read a Clip."""

    sizes: tuple[int, ...]
    """The bytes of each packet, in the order of decoding."""
    shown: tuple[Shown, ...]
    """Oldest first. The other packets are there because these depend on them."""
    codec: Codec | None = None
    """None if each packet is a picture file, such as a JPEG."""
    extradata: bytes = b""
    """The codec's parameter sets."""

    def __post_init__(self) -> None:
        if len(self.sizes) > MAX_PACKETS or not 0 < len(self.shown) <= BURST_FRAMES:
            raise WireError(f"a clip shows 1 to {BURST_FRAMES} of {MAX_PACKETS} packets at most")
        if not all(0 <= each.packet < len(self.sizes) for each in self.shown):
            raise WireError("a frame has no packet")
        if min(self.sizes) < 0:
            raise WireError("a packet's size is negative")


@dataclass(frozen=True, slots=True)
class Clip:
    """A burst of snapshots, or a piece of a stream, as the camera encoded it."""

    layout: Layout
    data: bytes = field(repr=False)
    """The packets, one after the other."""

    def __post_init__(self) -> None:
        if sum(self.layout.sizes) != len(self.data):
            raise WireError("The packets' sizes do not add up to that of the body")

    @classmethod
    def of_pictures(cls, pictures: list[bytes], times: list[float]) -> "Clip":
        """Return the burst of some picture files, given oldest first."""
        shown = (Shown(index, times[-1] - time) for index, time in enumerate(times))
        return cls(Layout(tuple(map(len, pictures)), tuple(shown)), b"".join(pictures))

    @property
    def packets(self) -> list[bytes]:
        """The data, split up again."""
        ends = accumulate(self.layout.sizes, initial=0)
        return [self.data[start:end] for start, end in pairwise(ends)]


def _text(text: Any) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise WireError(f"an id or a name is a text of 1 to {MAX_TEXT_LENGTH} characters")
    return text


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise WireError(f"{value} is not a finite number")
    return float(value)


def _whole_number(value: Any) -> int:
    if int(value) != value:
        raise WireError("it is not a whole number")
    return int(value)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise WireError("it is neither true nor false")
    return value


def _binary(text: Any) -> bytes:
    if len(values := b64decode(text, validate=True)) > MAX_FEATURE_BYTES:
        raise WireError(f"binary values take {MAX_FEATURE_BYTES} bytes at most")
    return values


def _box(sides: Any) -> Box:
    left, top, right, bottom = map(_number, sides)
    return left, top, right, bottom


def _joint(values: Any) -> Joint:
    x, y, confidence = map(_number, values)
    return x, y, confidence


class Limits(Dialect):
    """What a value of each type has to be, wherever in a message it stands."""

    serialization_strategy = {  # noqa: RUF012 (mashumaro's own attribute)
        str: {"deserialize": _text},
        float: {"deserialize": _number},
        bool: {"deserialize": _flag},
        int: {"deserialize": _whole_number},
        bytes: {"deserialize": _binary, "serialize": lambda values: b64encode(values).decode()},
        Box: {"deserialize": _box},
        Joint: {"deserialize": _joint},
    }


def encode(message: object) -> str:
    """Return a message as JSON, all in ASCII and on one line."""
    kind: type = type(message)
    return json.dumps(_encoder(kind).encode(message))


def decode(kind: type[_Message], text: str | bytes) -> _Message:
    """Return the message of this kind in a JSON text, or raise WireError."""
    key: type = kind
    try:
        message: _Message = _decoder(key).decode(sent := json.loads(text))
        _check_complete(message, sent)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        # Without the cause, which quotes the message, and so perhaps someone's features.
        raise WireError(f"Malformed {kind.__name__.lower()}: {_explain(error)}") from None
    return message


@cache
def _encoder(kind: type) -> BasicEncoder[Any]:
    return BasicEncoder(kind, default_dialect=Limits)


@cache
def _decoder(kind: type) -> BasicDecoder[Any]:
    return BasicDecoder(kind, default_dialect=Limits)


def _check_complete(message: object, sent: Any) -> None:
    if isinstance(message, tuple) and message and is_dataclass(message[0]):
        for item, sent_item in zip(message, sent, strict=True):
            _check_complete(item, sent_item)
    elif is_dataclass(message):
        for name in (each.name for each in fields(message)):
            if name in sent:
                _check_complete(getattr(message, name), sent[name])
            elif name in ALWAYS_SENT:
                raise WireError(f"{name} is missing")


def _explain(error: BaseException | None) -> str:
    match error:
        case InvalidFieldValue():
            return f"{error.field_name}: {_explain(error.__context__)}"
        case MissingField():
            return f"{error.field_name} is missing"
        case WireError() | json.JSONDecodeError():
            return str(error)
    return "it has the wrong type or value"
