"""The decision for one thermostat: whether to write, and what."""

from dataclasses import dataclass, replace

from .demand import Demand, Intent, Reason
from .recommendation import Recommendation
from .thermostat import Mode, Setpoint, Thermostat, ideal_setpoint

HOUR = 3600.0
DAY = 24 * HOUR

WRITES_PER_HOUR = 2
WRITES_PER_DAY = 11
"""Each write drains a valve or beeps. A return to the user's setpoint may make one more."""

HOLD = 2 * HOUR
"""For how long a setpoint from a person or a schedule is left alone."""

SAME = 0.05
"""K within which two reported setpoints are the same."""

ECHO = 0.6
"""K by which a device may round a command: to a whole °C, and from there to a whole °F."""

MIN_CHANGE = 0.5
"""K that the ideal must lie from the setpoint to be worth a write."""

MIN_CHANGE_STEPS = 0.75
"""The same in the device's steps. Above a half, so that wobbling between two writes once."""

UNWRITABLE = {
    Mode.UNAVAILABLE: Reason.UNAVAILABLE,
    Mode.OFF: Reason.OFF,
    Mode.OTHER: Reason.UNSUPPORTED,
}


@dataclass(frozen=True, slots=True)
class Memory:
    """What has to be remembered about a thermostat between decisions. Times are in seconds."""

    mode: Mode | None = None
    reported: Setpoint = ()
    """What it reported last time."""
    command: Setpoint = ()
    """What it was last sent, unless somebody has changed it since."""
    echoed: bool = False
    """Whether it has reported that command back."""
    baseline: Setpoint = ()
    """The user's own setpoint, while ours has replaced it."""
    hold_until: float = 0.0
    writes: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Decision:
    """A setpoint to send or none, why, and what to remember."""

    reason: Reason
    memory: Memory
    command: Setpoint = ()
    memory_if_refused: Memory | None = None
    """What to remember instead if sending fails: the attempt still counts as a write."""


def govern(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    """Decide what one thermostat is sent. Its mode is never part of that."""
    if thermostat.mode in UNWRITABLE:
        return Decision(UNWRITABLE[thermostat.mode], memory)
    if not thermostat.setpoint:
        return Decision(Reason.UNSUPPORTED, memory)
    memory = _take_in(now, thermostat, memory)
    if demand.recommendation is not None:
        return _follow(now, demand.recommendation, thermostat, memory)
    # An infrared command carries the power state too, and could start a unit that was switched
    # off by its remote in a room where nobody would notice.
    unattended = thermostat.one_way and demand.reason is Reason.VACANT
    if demand.intent is Intent.RETURN and memory.baseline and not unattended:
        return _return(now, demand.reason, memory)
    return Decision(demand.reason, memory)


def _take_in(now: float, thermostat: Thermostat, memory: Memory) -> Memory:
    """Tell our own command coming back, however late, from a change by somebody else."""
    reported = thermostat.setpoint
    writes = tuple(min(time, now) for time in memory.writes if now - time < DAY)
    fresh = Memory(thermostat.mode, reported, writes=writes)
    if memory.mode is not thermostat.mode:
        return fresh
    if _near(reported, memory.reported, SAME):
        return replace(memory, writes=writes, hold_until=min(memory.hold_until, now + HOLD))
    if not memory.echoed and _near(reported, memory.command, ECHO):
        return replace(memory, reported=reported, echoed=True, writes=writes)
    return replace(fresh, hold_until=now + HOLD)


def _follow(now: float, wanted: Recommendation, thermostat: Thermostat, memory: Memory) -> Decision:
    if now < memory.hold_until:
        return Decision(Reason.MANUAL_HOLD, memory)
    # Going by the last command means that a device which stays silent gets no repeats.
    current = memory.command or thermostat.setpoint
    baseline = memory.baseline or current
    ideal = ideal_setpoint(wanted, thermostat.mode, baseline)
    snapped = [thermostat.grid.snap(value, limits) for value, limits in ideal]
    command = tuple(value for value in snapped if value is not None)
    if len(command) < len(ideal) or (len(command) == 2 and command[0] > command[1]):
        return Decision(Reason.OUT_OF_RANGE, memory)
    worthwhile = max(MIN_CHANGE, MIN_CHANGE_STEPS * thermostat.grid.step)
    if (
        not ideal
        or _near(command, current, SAME)
        or _near(tuple(value for value, _ in ideal), current, worthwhile)
    ):
        return Decision(Reason.UP_TO_DATE, memory)
    if _spent(now, memory, WRITES_PER_HOUR, WRITES_PER_DAY):
        return Decision(Reason.WRITE_LIMIT, memory)
    return _write(now, Reason.COMFORT, command, baseline, memory)


def _return(now: float, reason: Reason, memory: Memory) -> Decision:
    if _near(memory.baseline, memory.command, SAME):
        return Decision(reason, replace(memory, baseline=()))
    if _spent(now, memory, WRITES_PER_HOUR + 1, WRITES_PER_DAY + 1):
        return Decision(Reason.WRITE_LIMIT, memory)
    return _write(now, reason, memory.baseline, (), memory)


def _write(
    now: float, reason: Reason, command: Setpoint, baseline: Setpoint, memory: Memory
) -> Decision:
    tried = replace(memory, writes=(*memory.writes, now))
    sent = replace(tried, command=command, echoed=False, baseline=baseline)
    return Decision(reason, sent, command, memory_if_refused=tried)


def _spent(now: float, memory: Memory, per_hour: int, per_day: int) -> bool:
    last_hour = sum(now - time < HOUR for time in memory.writes)
    return last_hour >= per_hour or len(memory.writes) >= per_day


def _near(one: Setpoint, other: Setpoint, tolerance: float) -> bool:
    return len(one) == len(other) and all(
        abs(a - b) < tolerance for a, b in zip(one, other, strict=True)
    )
