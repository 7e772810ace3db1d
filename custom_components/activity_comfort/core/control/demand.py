"""What a room asks of its thermostats, whatever kind they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import time
from enum import IntEnum, StrEnum, auto
from statistics import fmean

from ..activity import RoomState
from .recommendation import Limits, Recommendation, Span

VACANCY_DELAY = 30 * 60.0
"""Seconds for which an empty room keeps its setpoint."""

QUIET_VACANCY_DELAY = 10 * 60.0
"""The same in quiet hours: long enough for someone who works late to fetch a drink."""


class Reason(StrEnum):
    """Why a thermostat was or was not written to. What most needs attention comes first."""

    REFUSED = "refused"
    UNAVAILABLE = "unavailable_thermostat"
    OUT_OF_RANGE = "out_of_range"
    NO_TEMPERATURE = "no_temperature"
    WRITE_LIMIT = "write_limit"
    MANUAL_HOLD = "manual_hold"
    AT_LIMIT = "at_limit"
    SETTLING = "settling"
    COMFORT = "comfort"
    UP_TO_DATE = "up_to_date"
    WINDOW_OPEN = "window_open"
    STARTING = "starting"
    AWAY = "away"
    SLEEPING = "sleeping"
    QUIET_HOURS = "quiet_hours"
    VACANT = "vacant"
    RELEASED = "released"
    UNSUPPORTED = "unsupported"
    OFF = "off"


class Intent(IntEnum):
    """What should become of the setpoint. Between rooms, the later one here prevails."""

    RELEASE = auto()
    """Go back to the user's own setpoint at once, because they have stopped control."""
    REST = auto()
    """Go to the setback, or back to the user's own setpoint."""
    KEEP = auto()
    FOLLOW = auto()
    """Follow the recommendation."""


@dataclass(frozen=True, slots=True)
class Setback:
    """The °C for a room at rest. None leaves it to the user's own setpoint."""

    heating: float | None = None
    cooling: float | None = None

    def over(self, other: "Setback") -> "Setback":
        """Fill the gaps from another."""
        return Setback(
            other.heating if self.heating is None else self.heating,
            other.cooling if self.cooling is None else self.cooling,
        )


@dataclass(frozen=True, slots=True)
class Demand:
    """An intent and its reason. There is a recommendation exactly when it is to be followed."""

    intent: Intent
    reason: Reason
    recommendation: Recommendation | None = None
    setback: Setback = field(default_factory=Setback)
    asked: bool = False
    """Somebody has just complained, so that even a small change is worth a write."""


NOBODY_THERE = (Reason.VACANT, Reason.AWAY)


def release(last: Demand) -> Demand:
    """Give the demand of a room whose control has stopped, which still tells if it is empty."""
    return Demand(Intent.RELEASE, last.reason if last.reason in NOBODY_THERE else Reason.RELEASED)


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
class Rest:
    """When and how a room rests."""

    quiet_hours: QuietHours = field(default_factory=QuietHours)
    night: Setback = field(default_factory=Setback)
    vacancy: Setback = field(default_factory=Setback)


@dataclass(frozen=True, slots=True)
class Signals:
    """What bears on control, but not on comfort."""

    measured: bool = True
    """There is a temperature that is recent enough to act on."""
    away: bool = False
    window_open: bool = False
    starting: bool = False
    """Fresh data is still to come."""
    asked: bool = False
    setpoint: float | None = None
    """The °C that the room is being heated to in winter, or cooled to in summer."""


def demand(
    clock: time,
    room: RoomState,
    recommendation: Recommendation | None,
    rest: Rest,
    signals: Signals,
    *,
    asleep: bool = False,
) -> Demand:
    """Decide whether a room wants comfort, no change, or rest at this time of day."""
    quiet = clock in rest.quiet_hours

    def resting(reason: Reason, setback: Setback) -> Demand:
        return Demand(Intent.REST, reason, setback=setback if signals.measured else Setback())

    if signals.window_open:
        return Demand(Intent.KEEP, Reason.WINDOW_OPEN)
    if signals.starting:
        return Demand(Intent.KEEP, Reason.STARTING)
    if signals.away:
        return Demand(Intent.REST, Reason.AWAY)
    if asleep:
        nap = Demand(Intent.KEEP, Reason.SLEEPING)
        return resting(Reason.SLEEPING, rest.night) if quiet else nap
    if room.unused_for is not None:
        if room.unused_for < (QUIET_VACANCY_DELAY if quiet else VACANCY_DELAY):
            return Demand(Intent.KEEP, Reason.VACANT)
        return resting(Reason.VACANT, rest.night.over(rest.vacancy) if quiet else rest.vacancy)
    if quiet and not any(occupant.up for occupant in room.occupants):
        return resting(Reason.QUIET_HOURS, rest.night)
    if recommendation is None or not signals.measured:
        return Demand(Intent.KEEP, Reason.NO_TEMPERATURE)
    return Demand(Intent.FOLLOW, Reason.COMFORT, recommendation, asked=signals.asked)


def merge(demands: Sequence[Demand]) -> Demand:
    """Give the one demand of all the rooms that share a thermostat, whichever of them asks."""
    if len(demands) == 1:
        return demands[0]
    # Among rooms at rest, one with somebody in it has the say.
    chosen = max(
        demands,
        key=lambda each: (
            each.reason is Reason.WINDOW_OPEN,
            each.intent,
            each.reason is not Reason.VACANT,
        ),
    )
    if chosen.recommendation is None:
        return chosen
    wanted = [each.recommendation for each in demands if each.recommendation is not None]
    heating, cooling = [w.limits.heating for w in wanted], [w.limits.cooling for w in wanted]
    # Where limits do not overlap, the thriftier ones hold.
    hottest, coldest = min(span.high for span in heating), max(span.low for span in cooling)
    shared = replace(
        chosen.recommendation,
        ideal_heating=max(each.ideal_heating for each in wanted),
        ideal_cooling=fmean(each.ideal_cooling for each in wanted),
        limits=Limits(
            Span(min(max(span.low for span in heating), hottest), hottest),
            Span(coldest, max(min(span.high for span in cooling), coldest)),
        ),
        room_temperature=fmean(each.room_temperature for each in wanted),
    )
    return replace(chosen, recommendation=shared, asked=any(each.asked for each in demands))
