"""One person over time: their activity, their metabolic rate, and whether they sleep."""

import math
from collections import deque
from dataclasses import dataclass

from ..observation import Activity, Person
from .decision import Method, decide
from .history import MetHistory
from .tables import MET
from .workout import Workout

SLEEP_AFTER = 20 * 60.0
"""Seconds of lying still after which someone counts as asleep."""

STILL = 0.15
"""Body lengths between frames that are breathing or jitter of the joints, not movement."""

FILM = 2 * 3600.0
"""Seconds for which someone who was up may lie awake, as on a sofa, and still count as up."""

MISSED_FRAMES = 8
MISSED_SECONDS = 60.0
"""Someone has left once missed for both of these. At a 30% miss rate that is almost never wrong."""

MISSED_SECONDS_ASLEEP = 30 * 60.0
"""Bedding hides a sleeper for long stretches, and one who gets up is seen doing so."""


@dataclass(frozen=True, slots=True)
class OccupantState:
    """What is known about one person."""

    id: int
    """The number that vision's tracker gives them."""
    activity: Activity | None
    """The decided activity. None, like met, if their posture was unclear for the whole period."""
    met: float | None
    """What the body feels: the decided rates, weighted over 20 minutes."""
    sustained_met: float | None
    """What control follows. None for the first 20 minutes."""
    clo: float | None
    """The outfit in the latest frame, if it showed."""
    lying: bool
    up: bool = False
    """Whether they have sat or been on their feet for 20 minutes, and not gone to rest since."""
    sightings: int = 1
    """The frames of the last period that gave them a label, and at least one."""

    @property
    def asleep(self) -> bool:
        """Whether they have lain still for long enough."""
        return self.activity is Activity.SLEEPING


class Occupant:
    """Follows one person. Their clock runs only while they are in the room."""

    def __init__(self, person: Person, period: float, method: Method) -> None:
        self._period = period
        self._method = method
        self._labels: deque[tuple[float, Activity]] = deque()
        self._history = MetHistory()
        self._decided: Activity | None = None
        self._still = 0.0
        self._missed = 0
        self._workout = Workout()
        self._up_until = -math.inf
        self.person = person
        self.last_seen = 0.0
        self.present = False
        self.asleep = False

    def see(self, time: float, person: Person) -> None:
        """Take in a frame that shows them."""
        elapsed = max(time - self.last_seen, 0.0) if self.present else 0.0
        self.person, self.last_seen, self.present, self._missed = person, time, True, 0
        if person.activity is not None:
            self._labels.append((time, self._workout.bridge(elapsed, person.activity)))
        while self._labels and self._labels[0][0] <= time - self._period:
            self._labels.popleft()
        if not self._labels:
            # A sleeper's posture is often hidden by bedding. Anyone else may be doing anything.
            if not self.asleep:
                self._decided, self._history = None, MetHistory()
            return
        self._decided, met = decide([label for _, label in self._labels], self._method)
        self._follow_sleep(elapsed, moved=person.movement > STILL)
        awake_met = max(met, MET[Activity.RECLINING])
        self._history.add(elapsed, MET[Activity.SLEEPING] if self.asleep else awake_met)
        if self.asleep:
            self._up_until = -math.inf
        elif (self._history.sustained or 0) >= MET[Activity.SEATED_QUIET]:
            self._up_until = time + FILM

    def miss(self, time: float) -> None:
        """Take in a good frame that does not show them."""
        self._missed += 1
        patience = MISSED_SECONDS_ASLEEP if self.asleep else MISSED_SECONDS
        if self._missed >= MISSED_FRAMES and time - self.last_seen >= patience:
            self.leave()

    def leave(self) -> None:
        """Stop counting them."""
        self.present = self.asleep = False
        self._still = 0.0

    def _follow_sleep(self, elapsed: float, *, moved: bool) -> None:
        flat = self._decided is Activity.SLEEPING
        self._still = self._still + elapsed if flat and not moved else 0.0
        # Turning over does not wake a sleeper, and neither does being taken for reclining.
        resting = flat or (self._decided is Activity.RECLINING and not moved)
        self.asleep = self._still >= SLEEP_AFTER or (self.asleep and resting)

    @property
    def state(self) -> OccupantState:
        """What is known now."""
        lying = self._decided in (Activity.SLEEPING, Activity.RECLINING)
        resting = Activity.SLEEPING if self.asleep else Activity.RECLINING
        return OccupantState(
            id=self.person.id,
            activity=resting if lying else self._decided,
            met=self._history.felt,
            sustained_met=self._history.sustained,
            clo=None if lying or self._missed else self.person.clo,
            lying=lying,
            up=self.last_seen < self._up_until,
            sightings=max(len(self._labels), 1),
        )
