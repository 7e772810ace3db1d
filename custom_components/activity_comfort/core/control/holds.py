"""How long a change from outside stands: on a thermostat, or on the room's own dial."""

from collections.abc import Sequence
from dataclasses import dataclass

EMPTY_HOLD = 2 * 3600.0
"""Seconds for which a hold may spend extra energy on an empty room."""

NUDGE = 2.0
"""K up to which a change by hand is a word about comfort, and not a boost or a setback."""


@dataclass(frozen=True, slots=True)
class Situation:
    """What a room knows about its people. Times are in seconds."""

    can_tell: bool = False
    """Whether anything tells it when it is in use."""
    attended: bool = False
    """Whether somebody is known or scheduled to be there at this moment."""
    empty_since: float | None = None
    transition: float = 0.0
    """The last arrival, leaving, night, morning or edge of its schedule."""
    next_transition: float | None = None
    """The next of these that the clock brings."""

    @classmethod
    def shared(cls, rooms: Sequence["Situation"]) -> "Situation":
        """Give the situation of several rooms taken as one."""
        empty = [room.empty_since for room in rooms if room.empty_since is not None]
        coming = [room.next_transition for room in rooms if room.next_transition is not None]
        return cls(
            can_tell=all(room.can_tell for room in rooms),
            attended=any(room.attended for room in rooms),
            empty_since=max(empty) if len(empty) == len(rooms) else None,
            transition=max(room.transition for room in rooms),
            next_transition=min(coming, default=None),
        )

    def end_of_hold(self, since: float, *, costly: bool) -> float | None:
        """Give when a hold ends at the latest, which may be past. None if no end is in sight.

        A hold is costly if it takes more energy than the room's own targets.
        """
        if not self.can_tell and not costly:
            # Whoever set the room back knows more about its people than the room does.
            return None
        if self.transition > since:
            return self.transition
        ends = [] if self.next_transition is None else [self.next_transition]
        if costly and self.empty_since is not None:
            ends.append(max(since, self.empty_since) + EMPTY_HOLD)
        return min(ends, default=None)


def is_nudge(change: float) -> bool:
    """Tell whether a change by hand of so many K counts as a press of a feedback button."""
    return 0.05 < abs(change) <= NUDGE + 0.05
