"""The decision for one fan. Control stops only what it started, and a change by hand is a hold."""

from dataclasses import dataclass, replace

from .holds import Situation

MIN_INTERVAL = 60.0
"""Seconds between two changes of speed."""

RETRY = 5 * 60.0
"""Seconds before a fan that has not started or stopped is told again."""

SPIN_UP = 15.0
"""Seconds after a command in which a fan may report several speeds, such as its last one first."""


@dataclass(frozen=True, slots=True)
class FanMemory:
    """What is remembered about a fan. Speeds are shares of its full one, and times in seconds."""

    reported: float | None = None
    started: bool = False
    """Whether it runs because control started it."""
    command: float | None = None
    """The last one, unless somebody has changed the fan since."""
    awaited: bool = False
    """Whether the fan has yet to answer that."""
    sent: float = 0.0
    held_since: float | None = None

    @property
    def controlled(self) -> bool:
        """Whether control may set it."""
        return self.held_since is None and (self.started or not self.reported)

    def seeing(self, now: float, share: float, situation: Situation) -> "FanMemory":
        """Take in the speed that the fan reports, and end a hold whose time has come."""
        memory = self
        if self.held_since is not None and situation.transition > self.held_since:
            memory = replace(self, held_since=None)
        if share == self.reported:
            return memory
        started, recent = self.started and share > 0, abs(now - self.sent) < SPIN_UP
        # A fan rounds to the speeds that it really has, so only on and off can be compared.
        ours = self.command is not None and bool(share) == bool(self.command)
        if self.reported is None or (ours and (self.awaited or recent)):
            return replace(memory, reported=share, awaited=False, started=started)
        return FanMemory(share, started, sent=self.sent, held_since=now)


def govern_fan(now: float, wanted: float, memory: FanMemory) -> tuple[FanMemory, float | None]:
    """Give what to remember, and the speed to send if any."""
    if not memory.controlled or memory.reported is None or not (wanted or memory.started):
        return memory, None
    waited = abs(now - memory.sent)
    if wanted != memory.command:
        due = not wanted or waited >= MIN_INTERVAL
    elif waited >= RETRY and bool(wanted) == bool(memory.reported):
        # It had nothing new to report.
        return replace(memory, awaited=False, started=bool(wanted)), None
    else:
        due = waited >= RETRY
    if not due:
        return memory, None
    return replace(memory, started=True, command=wanted, awaited=True, sent=now), wanted
