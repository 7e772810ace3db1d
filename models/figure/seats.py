"""What a figure can rest on, and which activities are done there."""

from enum import Enum, auto

from activity_comfort.observation import Activity, Posture

SEAT_HEIGHT = 0.42
"""Of chairs, sofas and beds alike."""
DESK_HEIGHT = 0.72
COUNTER_HEIGHT = 0.88


class Seat(Enum):
    """Where the figure sits or lies."""

    NONE = auto()
    CHAIR = auto()
    SOFA = auto()
    ALONG_SOFA = auto()
    BED = auto()
    BED_EDGE = auto()
    FLOOR = auto()

    @property
    def height(self) -> float:
        """The height of the surface."""
        return 0.0 if self in (Seat.NONE, Seat.FLOOR) else SEAT_HEIGHT

    @property
    def feet_up(self) -> bool:
        """Whether the legs rest on the same surface as the pelvis."""
        return self in (Seat.ALONG_SOFA, Seat.BED, Seat.FLOOR)


_ANY = (Seat.CHAIR, Seat.CHAIR, Seat.SOFA, Seat.SOFA, Seat.BED_EDGE, Seat.BED, Seat.FLOOR)
_SEATS = {
    Activity.SLEEPING: (Seat.BED, Seat.BED, Seat.FLOOR, Seat.FLOOR, Seat.ALONG_SOFA),
    Activity.RECLINING: (Seat.ALONG_SOFA, Seat.ALONG_SOFA, Seat.BED, Seat.BED, Seat.SOFA),
    Activity.SEATED_QUIET: (*_ANY, Seat.BED_EDGE),
    Activity.READING: _ANY,
    Activity.WRITING: (Seat.CHAIR,),
    Activity.TYPING: (Seat.CHAIR,) * 8 + (Seat.SOFA, Seat.BED),
    Activity.FILING_SEATED: (Seat.CHAIR,),
}


def seats_for(activity: Activity) -> tuple[Seat, ...]:
    """Return where an activity is done, the likelier seats repeated."""
    return _SEATS.get(activity, (Seat.NONE,))


def posture_of(activity: Activity) -> Posture:
    """Return the posture in which the figure does an activity."""
    if activity is Activity.SLEEPING:
        return Posture.LYING
    if activity is Activity.RECLINING:
        return Posture.RECLINING
    return Posture.SEATED if activity in _SEATS else Posture.STANDING
