"""When a command may be sent to a thermostat, and when it is sent again."""

import math
from dataclasses import dataclass

from ..activity.occupancy import DAY, HOUR
from .demand import Demand, Reason
from .memory import Memory
from .thermostat import (
    Mode,
    Setpoint,
    Thermostat,
)

MIN_INTERVAL = 30 * 60.0
DAILY_CAP = 10
"""Each write drains a valve or beeps. Neither rule keeps people at a resting temperature."""

DISCOMFORT = 1.0
"""K short of the target from which the daily cap gives way to the people in the room."""

FIRST_RETRY = 5 * 60.0
LAST_RETRY = 2 * HOUR
"""Seconds before a lost or refused command is sent again. The wait doubles in between."""

WINDOW_DELAY = 60.0
"""Seconds for which a window or a door may be open without a write."""

NIGHT = (Reason.QUIET_HOURS, Reason.SLEEPING)


@dataclass(frozen=True, slots=True)
class Decision:
    """A setpoint to send or none, why, and what to remember."""

    reason: Reason
    memory: Memory
    command: Setpoint = ()
    until: float | None = None
    """When a hold or a wait ends."""
    resume: bool = False
    """The vendor's programme is to be resumed after the command."""
    feedback: float = 0.0
    """The K of a change by hand that counts as feedback."""
    switch_to: Mode | None = None
    """The mode to switch the unit to, in place of a command."""

    @property
    def sends(self) -> bool:
        """Whether anything is to be sent."""
        return bool(self.command or self.switch_to)


def is_unattended(demand: Demand, thermostat: Thermostat, memory: Memory) -> bool:
    """Tell whether a command could start an infrared unit where nobody would notice."""
    if not thermostat.infrared or thermostat.switchable:
        return False
    if demand.reason in (Reason.WINDOW_OPEN, Reason.STARTING):
        return True
    situation = demand.situation
    wished = demand.reason is Reason.MANUAL_HOLD or not situation.can_tell
    return not (situation.attended or (memory.asked and wished))


def next_write(demand: Demand, memory: Memory, shortfall: float) -> tuple[Reason, float]:
    """Give what holds a new command back, and until when."""
    writes = memory.writes
    if memory.asked or not writes:
        return Reason.SETTLING, -math.inf
    if memory.refused:
        return Reason.REFUSED, _retry_time(memory)
    if memory.window_since is not None and memory.reason is not Reason.WINDOW_OPEN:
        return Reason.WINDOW_OPEN, memory.window_since + WINDOW_DELAY
    waiting = 0.0 if is_unused(demand) else shortfall
    sudden = {Reason.WINDOW_OPEN, Reason.AWAY} & {demand.reason, memory.reason}
    if (memory.resting and waiting > 0) or (sudden and demand.reason is not memory.reason):
        return Reason.SETTLING, -math.inf
    # The night comes once a day, and is too long to spend at the wrong temperature.
    essential = waiting > DISCOMFORT or demand.reason in (*NIGHT, Reason.AWAY)
    if len(writes) >= DAILY_CAP and not essential:
        return Reason.WRITE_LIMIT, writes[-DAILY_CAP] + DAY
    return Reason.SETTLING, writes[-1] + MIN_INTERVAL


def is_unused(demand: Demand) -> bool:
    """Tell whether a demand is for a room that nobody is using."""
    return demand.resting or demand.reason is Reason.PREHEATING


def _retry_time(memory: Memory) -> float:
    doubled = FIRST_RETRY * 2.0 ** min(memory.attempts - 1, 10)
    return max(memory.writes, default=-math.inf) + min(doubled, LAST_RETRY)


def retry(now: float, thermostat: Thermostat, memory: Memory) -> Decision | None:
    """Send a command again that has not been reported back, or say when that will happen."""
    if thermostat.infrared and memory.refused and not memory.releasing:
        return Decision(Reason.REFUSED, memory)
    if memory.attempts <= 0 or thermostat.infrared or memory.reason is None:
        return None
    trouble = Reason.REFUSED if memory.refused else Reason.UNCONFIRMED
    if memory.attempts > 1 and not (memory.echoes or memory.refused):
        # Some devices never report anything back.
        return None if memory.releasing else Decision(trouble, memory)
    if now < (until := _retry_time(memory)):
        return Decision(trouble, memory, until=until)
    return write(now, memory.reason, memory.expected, thermostat, memory)


def write(
    now: float, reason: Reason, command: Setpoint, thermostat: Thermostat, memory: Memory
) -> Decision:
    """Decide to send a command now."""
    return Decision(reason, memory.sent(now, command, awaited=not thermostat.infrared), command)
