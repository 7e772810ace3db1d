"""The decision for one fan. Control stops only what it started, and a change by hand is a hold."""

from dataclasses import dataclass, replace

from .holds import Situation
from .memory import ECHO_TIME

MIN_INTERVAL = 60.0
"""Seconds between two changes of speed."""

RETRY = 5 * 60.0
"""Seconds before a command that has not been reported back is sent again."""

SAME_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class FanMemory:
    """What is remembered about a fan. Speeds are shares of its full one, and times in seconds."""

    reported: float | None = None
    started: bool = False
    """Whether it runs because control started it."""
    command: float | None = None
    """The last one, until the fan has reported it."""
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
        if self.reported is not None and abs(share - self.reported) < SAME_SHARE:
            return memory
        # A fan may come on at its last speed before it takes the new one, or round that.
        awaited = self.command is not None and bool(share) == bool(self.command)
        ours = awaited or (self.started and bool(share) and abs(now - self.sent) < ECHO_TIME / 10)
        if ours or self.reported is None:
            return replace(memory, reported=share, command=None, started=self.started and share > 0)
        return FanMemory(share, self.started and share > 0, None, self.sent, held_since=now)


def govern_fan(now: float, wanted: float, memory: FanMemory) -> tuple[FanMemory, float | None]:
    """Give what to remember, and the speed to send if any. `wanted` is one that the fan has."""
    if not memory.controlled or memory.reported is None:
        return memory, None
    if memory.command is None and abs(wanted - memory.reported) < SAME_SHARE:
        return memory, None
    if not wanted and not memory.started:
        return memory, None
    waited = abs(now - memory.sent)
    if wanted == memory.command and (waited < RETRY or not (wanted or memory.reported)):
        # A fan that never came on has nothing to report when it is stopped.
        done = waited >= RETRY
        return replace(memory, command=None, started=False) if done else memory, None
    if wanted and waited < MIN_INTERVAL:
        return memory, None
    return replace(memory, started=True, command=wanted, sent=now), wanted
