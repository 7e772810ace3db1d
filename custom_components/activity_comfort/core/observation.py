"""What vision is told about a room and what it reports: all that leaves the worker."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_BYTES = 32 * 2**20
MAX_PEOPLE = 8
MAX_EXAMPLES = 200
MAX_FEATURE_BYTES = 4096

BURST_FRAMES = 3
"""The frames of a burst. Two are enough to measure effort, though less surely."""
BURST_GAP = 0.2
"""The ideal seconds between them."""
LONGEST_BURST_GAP = 1.0
"""Frames further apart than this cannot tell fast movement from a change of position."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

Joint = tuple[float, float, float]
"""x and y in pixels of the upright picture, and a confidence from 0 to 1."""

SEEN = 0.3
"""The confidence from which a joint counts as seen."""

JOINT_NAMES = (
    "right_ankle",
    "right_knee",
    "right_hip",
    "left_hip",
    "left_knee",
    "left_ankle",
    "right_wrist",
    "right_elbow",
    "right_shoulder",
    "left_shoulder",
    "left_elbow",
    "left_wrist",
    "neck",
    "head",
)


class Status(StrEnum):
    """Whether a picture could be analysed. Anything but OK says nothing about the room."""

    OK = "ok"
    TOO_DARK = "too_dark"
    FROZEN = "frozen"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too_large"


class Posture(StrEnum):
    """How a body is held."""

    LYING = "lying"
    RECLINING = "reclining"
    SEATED = "seated"
    STANDING = "standing"
    UNKNOWN = "unknown"


class Activity(StrEnum):
    """The papers' ten activities, then cooking, cleaning and exercising."""

    SLEEPING = "sleeping"
    RECLINING = "reclining"
    SEATED_QUIET = "seated_quiet"
    READING = "reading"
    WRITING = "writing"
    TYPING = "typing"
    STANDING_RELAXED = "standing_relaxed"
    FILING_SEATED = "filing_seated"
    FILING_STANDING = "filing_standing"
    WALKING = "walking"
    COOKING = "cooking"
    CLEANING = "cleaning"
    EXERCISING = "exercising"


NEEDS_MOVEMENT = frozenset({Activity.WALKING, Activity.EXERCISING})
"""The activities that a camera gives only to someone who moves, even when they are taught."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One picture of a camera."""

    picture: "bytes | Image" = field(repr=False)
    """An encoded picture, or a decoded video frame."""
    time: float
    """When it was taken, in seconds on any clock that the room keeps to."""


@dataclass(frozen=True, slots=True)
class Features:
    """How a person looks to the backbone: its output, pooled over the whole crop."""

    setup: str
    """Names the backbone, adapters and pooling that made them. Others' do not compare."""
    values: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Example:
    """A sight that a room's users have named."""

    activity: Activity | None
    """None for something that is no person."""
    features: Features


@dataclass(frozen=True, slots=True)
class View:
    """A room's settings for vision. The hub sends them with every picture."""

    rotation: int = 0
    """Degrees clockwise that set the picture upright: 0, 90, 180 or 270."""
    activities: frozenset[Activity] = frozenset(Activity)
    """The labels that vision may give."""
    ignore_zones: tuple[Box, ...] = ()
    """Where nobody is counted, as fractions of the upright picture's width and height."""
    seasonal_clo: float = 0.7
    """The outfit assumed for the parts of a body that the camera cannot see."""
    examples: tuple[Example, ...] = ()
    """What the room has been taught."""
    wants_features: bool = False
    """Whether each person is to come with their features, to be taught."""


@dataclass(frozen=True, slots=True)
class Person:
    """One person in one picture."""

    id: int
    """From 1 to MAX_PEOPLE. The same for as long as the person is followed, and used again."""
    box: Box
    joints: tuple[Joint, ...]
    """In the order of JOINT_NAMES."""
    posture: Posture
    activity: Activity | None
    """None when neither the posture nor the effort tells."""
    clo: float | None
    """None when the outfit cannot be judged, as when lying down."""
    movement: float = 0.0
    """Body lengths moved since the previous picture."""
    features: Features | None = None
    """Only if the view wants them."""
    effort: float | None = None
    """How fast the body moves, in body lengths a second. None unless a burst measured it."""


@dataclass(frozen=True, slots=True)
class Observation:
    """The people in one picture."""

    status: Status
    people: tuple[Person, ...] = ()
    size: tuple[int, int] | None = None
    """Width and height of the upright picture, if it could be read."""
    skipped: bool = False
    """Nobody was looked for, because nothing had changed or the picture was unusable."""
    seconds: float = field(default=0.0, compare=False)
    """The processor time that the picture took."""
    wants_burst: bool = False
    """Someone moves, so their effort should be measured: at once if this was a single picture,
    and otherwise in the place of the next picture."""
    quiet: bool = False
    """Nobody has moved for a while, so fewer pictures will do."""
    blank: bool = False
    """Why the status is FROZEN: the picture shows no room, but a placeholder or a covered lens."""
