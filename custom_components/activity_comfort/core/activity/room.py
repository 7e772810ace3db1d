"""A room over time: who is there, and what the room as a whole is doing."""

from collections import Counter
from dataclasses import dataclass

from ..observation import MAX_PEOPLE, Activity, Observation, Person, Posture, Status
from .decision import Method
from .occupant import Occupant, OccupantState

VACANT = "vacant"

ON_FOOT = (Activity.WALKING, Activity.STANDING_RELAXED)

PERIOD = 60.0
"""Seconds of labels that decide an activity, as in the papers."""

BLIND_AFTER = 30.0
"""Seconds without a usable picture that are still a glitch, not a loss of sight."""

REMEMBERED_FOR = 10 * 60.0
"""Someone who is back within this many seconds carries on with their history."""

LONGEST_SLEEP = 12 * 3600.0
"""Seconds for which an unseen sleeper stays asleep."""


@dataclass(frozen=True, slots=True)
class RoomState:
    """Who is in a room. The default is a room about which nothing is known."""

    occupied: bool | None = None
    """None when the camera cannot tell: unknown is not vacant."""
    occupants: tuple[OccupantState, ...] = ()
    """In order of arrival."""
    in_view: bool = True
    """False while they only count because they were seen a moment ago."""

    @property
    def lead(self) -> OccupantState | None:
        """Who stands for the room: the first to arrive of those doing the commonest thing.

        Each counts by how much they were seen of late, so that passers-by outvote nobody.
        """
        known = [occupant for occupant in self.occupants if occupant.activity is not None]
        awake = [occupant for occupant in known if not occupant.asleep] or known
        doing: Counter[Activity | None] = Counter()
        for occupant in awake:
            doing[occupant.activity] += occupant.sightings
        return max(awake, key=lambda occupant: doing[occupant.activity], default=None)

    @property
    def activity(self) -> Activity | None:
        """The room's activity. None when it is vacant or unknown."""
        return lead.activity if (lead := self.lead) else None

    @property
    def met(self) -> float | None:
        """The felt met of the person who stands for the room, never a mean over people."""
        return lead.met if (lead := self.lead) else None

    @property
    def label(self) -> str | None:
        """The activity, or "vacant". None when unknown."""
        return VACANT if self.occupied is False else self.activity


class RoomActivity:
    """Turns a room's observations, in order of time, into its state."""

    def __init__(self, period: float = PERIOD, method: Method = Method.FREQUENCY) -> None:
        self._period = period
        self._method = method
        self._occupants: dict[int, Occupant] = {}
        """By the number that vision's tracker gives them."""
        self._last_sight: float | None = None
        self._left_empty = self._in_view = False

    def resume_sleep(self, time: float) -> None:
        """Start with somebody asleep, as after a restart in a room too dark to show them."""
        person = Person(1, (0, 0, 0, 0), (), Posture.LYING, Activity.SLEEPING, None)
        sleeper = Occupant(person, self._period, self._method)
        sleeper.asleep = True
        sleeper.see(time, person)
        self._occupants[person.id] = sleeper

    def resume_empty(self) -> None:
        """Start with nobody there, as after a restart in a room too dark to show that."""
        self._left_empty = True

    def update(self, time: float, observation: Observation | None) -> RoomState:
        """Take in the picture at this time in seconds, or None if there is none."""
        if observation is not None and observation.status is Status.OK:
            self._see(time, observation.people[:MAX_PEOPLE])
        sighted = self._last_sight is not None and time - self._last_sight <= BLIND_AFTER
        if not sighted:
            for occupant in self._occupants.values():
                if not occupant.asleep or time - occupant.last_seen > LONGEST_SLEEP:
                    occupant.leave()

        occupants = tuple(each.state for each in self._occupants.values() if each.present)
        if occupants or sighted:
            return RoomState(bool(occupants), occupants, self._in_view)
        # An empty room that goes dark stays empty: whoever came would switch the light on.
        dark = observation is not None and observation.status is Status.TOO_DARK
        return RoomState(False if dark and self._left_empty else None)

    def _see(self, time: float, people: tuple[Person, ...]) -> None:
        seen = {person.id: person for person in people}
        for number, occupant in list(self._occupants.items()):
            if not occupant.present and time - occupant.last_seen > REMEMBERED_FOR:
                del self._occupants[number]
            elif number not in seen:
                occupant.miss(time)
        for number, person in seen.items():
            if number not in self._occupants:
                self._occupants[number] = Occupant(person, self._period, self._method)
            self._occupants[number].see(time, person)
        while len(self._occupants) > MAX_PEOPLE:
            del self._occupants[min(self._occupants, key=lambda n: self._occupants[n].last_seen)]
        self._last_sight = time
        self._in_view = bool(people)
        # If the light goes out now, it is switched off by somebody on their way out.
        self._left_empty = all(person.activity in ON_FOOT for person in people)
