"""What a room asks of its thermostats, whatever kind they are."""

from dataclasses import dataclass
from datetime import time
from enum import Enum, StrEnum, auto

from ..activity import RoomState
from .recommendation import Recommendation

VACANCY_DELAY = 30 * 60.0
"""Seconds for which an empty room keeps its setpoint."""

QUIET_VACANCY_DELAY = 10 * 60.0
"""The same in quiet hours: long enough for someone who works late to fetch a drink."""


class Reason(StrEnum):
    """Why a thermostat was or was not written to."""

    COMFORT = "comfort"
    VACANT = "vacant"
    QUIET_HOURS = "quiet_hours"
    SLEEPING = "sleeping"
    WINDOW_OPEN = "window_open"
    STARTING = "starting"
    NO_TEMPERATURE = "no_temperature"
    UNAVAILABLE = "unavailable"
    OFF = "off"
    UNSUPPORTED = "unsupported"
    MANUAL_HOLD = "manual_hold"
    UP_TO_DATE = "up_to_date"
    WRITE_LIMIT = "write_limit"
    OUT_OF_RANGE = "out_of_range"


class Intent(Enum):
    """What should become of the setpoint."""

    FOLLOW = auto()
    """Follow the recommendation."""
    KEEP = auto()
    RETURN = auto()
    """Go back to the user's own setpoint."""


@dataclass(frozen=True, slots=True)
class Demand:
    """An intent and its reason. There is a recommendation exactly when it is to be followed."""

    intent: Intent
    reason: Reason
    recommendation: Recommendation | None = None


@dataclass(frozen=True, slots=True)
class QuietHours:
    """The part of the day when people are presumed asleep. Equal times mean never."""

    start: time = time(22)
    end: time = time(7)

    def __contains__(self, moment: time) -> bool:
        if self.start <= self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end


@dataclass(frozen=True, slots=True)
class Situation:
    """All that decides a room's demand."""

    room: RoomState
    recommendation: Recommendation | None
    asleep: bool = False
    quiet: bool = False
    window_open: bool = False
    starting: bool = False
    """The camera is about to give its first picture."""


def demand(situation: Situation) -> Demand:
    """Decide whether a room wants comfort, no change, or its users' own setpoint."""
    room = situation.room
    if situation.window_open:
        return Demand(Intent.KEEP, Reason.WINDOW_OPEN)
    if situation.starting:
        return Demand(Intent.KEEP, Reason.STARTING)
    if situation.asleep:
        return Demand(Intent.RETURN if situation.quiet else Intent.KEEP, Reason.SLEEPING)
    if room.unused_for is not None:
        delay = QUIET_VACANCY_DELAY if situation.quiet else VACANCY_DELAY
        return Demand(Intent.RETURN if room.unused_for >= delay else Intent.KEEP, Reason.VACANT)
    if situation.quiet and not any(occupant.up for occupant in room.occupants):
        return Demand(Intent.RETURN, Reason.QUIET_HOURS)
    if situation.recommendation is None:
        return Demand(Intent.KEEP, Reason.NO_TEMPERATURE)
    return Demand(Intent.FOLLOW, Reason.COMFORT, situation.recommendation)
