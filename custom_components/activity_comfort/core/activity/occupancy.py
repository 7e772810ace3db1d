"""Whether a room is in use, from its camera and its presence entities under the same delays."""

from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta

from .room import RoomState

HOUR = 3600.0
DAY = 24 * HOUR

ARRIVAL = 200.0
"""Seconds after which a visit is a stay: two minutes, and the time that a sensor takes to clear."""

VISIT_PAUSE = 5 * 60.0
"""Seconds without a sign of anyone that end a visit. A motion sensor rests for less."""

VACANCY_DELAY = 30 * 60.0
QUIET_VACANCY_DELAY = 10 * 60.0
"""The same for a stay, by day and in quiet hours."""

UP_AFTER = 20 * 60.0
"""Seconds in the room after which someone is up, and not on a trip to the bathroom."""

LONG_LOSS = 6 * HOUR
"""Seconds for which the last word of a camera or a sensor that has fallen silent stands."""

DEAD_OF_NIGHT = 2 / 3
"""The share of the quiet hours after which whoever is still in a room sleeps there."""

NIGHT_WEIGHT = 0.3
"""How much the last night counts in telling whether people sleep in a room."""


@dataclass(frozen=True, slots=True)
class QuietHours:
    """The part of the day when people are presumed asleep. Equal times mean never."""

    start: time = time(22)
    end: time = time(7)

    def __contains__(self, moment: time) -> bool:
        if self.start <= self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end

    def elapsed(self, now: datetime) -> float:
        """Give the seconds since they last began."""
        return DAY - _seconds_until(now, self.start)

    def next_edge(self, now: datetime) -> float | None:
        """Give the seconds until they next begin or end."""
        if self.start == self.end:
            return None
        return _seconds_until(now, self.end if now.time() in self else self.start)

    def progress(self, now: datetime) -> float:
        """Give the share of them that has passed, or 0 outside them."""
        if now.time() not in self:
            return 0.0
        return self.elapsed(now) / (self.elapsed(now) + _seconds_until(now, self.end))


def _seconds_until(now: datetime, clock: time) -> float:
    day = now.date() + timedelta(days=clock <= now.time())
    return datetime.combine(day, clock, now.tzinfo).timestamp() - now.timestamp()


@dataclass(frozen=True, slots=True)
class Presence:
    """What a room's other entities say about its people. None means that there is no word."""

    sensed: bool | None = None
    """Whether a sensor in the room detects anyone."""
    home: bool | None = None
    """Whether a person, tracker or zone is at home, which says nothing about being awake."""
    awake: bool = False
    """Whether a sleep entity says that they are not asleep."""


@dataclass(frozen=True, slots=True)
class Visit:
    """A run of signs that somebody is there. Times are in seconds."""

    start: float
    absent_since: float | None = None
    staying: bool = False


def _follow(visit: Visit | None, now: float, patience: float, *, seen: bool) -> Visit | None:
    if visit is None:
        return Visit(now) if seen else None
    absent = 0.0 if visit.absent_since is None else now - visit.absent_since
    if absent >= (patience if visit.staying else VISIT_PAUSE):
        return Visit(now) if seen else None
    if seen:
        return Visit(visit.start, None, visit.staying or now - visit.start >= ARRIVAL)
    return visit if visit.absent_since is not None else replace(visit, absent_since=now)


@dataclass(frozen=True, slots=True)
class Occupancy:
    """What is known about a room's use. The default knows nothing. Times are in seconds."""

    in_use: bool | None = None
    """None if nothing can tell."""
    since: float = 0.0
    """When the stay began, or when its last person left."""
    sighting: bool | None = None
    """Whether the camera showed anyone when it last could see."""
    slept_in: float = 0.5
    """The share of recent nights that a sensor spent detecting someone. From a half, it cannot
    tell somebody who is up from a sleeper."""
    night_counted: bool = False
    blind_since: float | None = None
    # These change with every movement, and are not worth a save of their own.
    visit: Visit | None = field(default=None, compare=False)
    sensor_visit: Visit | None = field(default=None, compare=False)
    up_until: float = field(default=0.0, compare=False)
    """Until when somebody counts as up in quiet hours."""

    @property
    def present(self) -> bool:
        """Whether somebody is there at this moment."""
        return self.visit is not None and self.visit.absent_since is None

    def empty_for(self, now: float) -> float:
        """Give the seconds for which the room is known to have been unused."""
        return now - self.since if self.in_use is False else 0.0

    def after(
        self, now: float, room: RoomState, presence: Presence, quiet_progress: float | None
    ) -> "Occupancy":
        """Take in what is seen. `quiet_progress` is None outside quiet hours."""
        patience = VACANCY_DELAY if quiet_progress is None else QUIET_VACANCY_DELAY
        state = self._seeing(now, room.occupied)
        # Losing sight is no arrival: a camera's last word only keeps up a stay.
        camera = state.sighting and bool(
            (room.occupied and room.in_view) or self.in_use is not False
        )
        words = [word for word in (camera, presence.sensed, presence.home) if word is not None]
        if not words:
            # A room that had been left for a day is no likelier to be in use for being unseen.
            if self.empty_for(now) >= DAY:
                return state
            return replace(state, in_use=None, visit=None, sensor_visit=None)

        visit = _follow(self.visit, now, patience, seen=any(words))
        if visit and self.in_use is None:
            # Whoever is there at the first word was there before it.
            visit = replace(visit, staying=True)
        in_use, since = bool(visit and visit.staying), self.since
        if in_use != self.in_use:
            left = self.visit and self.visit.absent_since
            since = visit.start if visit and in_use else left or now
        sensor_visit = _follow(self.sensor_visit, now, patience, seen=bool(presence.sensed))
        state = replace(state, in_use=in_use, since=since, visit=visit, sensor_visit=sensor_visit)
        if state.shows_someone_up(now, room, presence):
            state = replace(state, up_until=max(self.up_until, now + QUIET_VACANCY_DELAY))
        return state.counting_night(now, (quiet_progress or 0.0) >= DEAD_OF_NIGHT)

    def _seeing(self, now: float, occupied: bool | None) -> "Occupancy":
        if occupied is not None:
            return replace(self, sighting=occupied, blind_since=None)
        if self.sighting is None:
            return self
        if self.blind_since is None:
            return replace(self, blind_since=now)
        lost = now - self.blind_since >= LONG_LOSS
        return replace(self, sighting=None, blind_since=None) if lost else self

    def shows_someone_up(self, now: float, room: RoomState, presence: Presence) -> bool:
        """Tell whether anyone has been up for long enough to be kept comfortable at night."""
        if room.occupants:
            return any(occupant.up for occupant in room.occupants)
        if presence.awake and (presence.sensed or presence.home):
            return self.visit is not None and now - self.visit.start >= UP_AFTER
        sensed = self.sensor_visit if presence.sensed and self.slept_in < 0.5 else None
        return sensed is not None and now - sensed.start >= UP_AFTER

    def counting_night(self, now: float, dead_of_night: bool) -> "Occupancy":
        """Note once a night whether a sensor is detecting a sleeper."""
        slept_in = self.slept_in
        if dead_of_night and not self.night_counted and self.empty_for(now) < DAY:
            sleeper = self.sensor_visit is not None and self.sensor_visit.staying
            slept_in += NIGHT_WEIGHT * (sleeper - slept_in)
        return replace(self, slept_in=slept_in, night_counted=dead_of_night)
