"""The decision for one thermostat: whether to write, and what."""

import math
from dataclasses import dataclass, replace

from .demand import NOBODY_THERE, Demand, Intent, Reason
from .memory import DAY, HOUR, Memory
from .recommendation import Recommendation
from .thermostat import (
    SAME,
    UNWRITABLE,
    Setpoint,
    Thermostat,
    ideal_setpoint,
    limited,
    near,
    resting_setpoint,
)

WRITES_PER_HOUR = 2
"""Each write drains a valve or beeps. Only the user's stopping control may make one more."""

WRITES_PER_DAY = 12
COMFORT_WRITES_PER_DAY = WRITES_PER_DAY - 2
SETBACK_WRITES_PER_DAY = WRITES_PER_DAY - 1
"""Comfort leaves a write for the night, and both leave one for the user's own setpoint."""

OPTIONAL_WRITES_PER_DAY = 6
"""Beyond this, writes are kept for people who arrive, complain, or would be left too cold."""

PAUSE = 5 * 60.0
"""Seconds between writes, so that an echo is never overtaken and quick complaints add up."""

REVERSAL_PAUSE = 15 * 60.0
"""Seconds before a step is followed by one the other way."""

LONGEST_BACK_OFF = 4 * HOUR
"""After a refusal the pause doubles, up to this."""

MIN_CHANGE = 0.5
"""K that the ideal must lie from the setpoint to be worth a write."""

MIN_CHANGE_STEPS = 0.75
"""The same in the device's steps. Above a half, so that wobbling between two writes once."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A setpoint to send or none, why, and what to remember."""

    reason: Reason
    memory: Memory
    command: Setpoint = ()
    until: float | None = None
    """When a hold or a wait ends."""


def govern(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    """Decide what one thermostat is sent. Its mode is never part of that."""
    if thermostat.mode in UNWRITABLE:
        return Decision(UNWRITABLE[thermostat.mode], memory)
    if not thermostat.setpoint:
        return Decision(Reason.UNSUPPORTED, memory)
    memory = memory.seeing(now, thermostat)
    if (wanted := demand.recommendation) is not None:
        # What a one-way unit reports is not the sensor that it goes by.
        if thermostat.temperature is not None and not thermostat.one_way:
            difference = thermostat.temperature - wanted.room_temperature
            memory = replace(memory, bias=memory.bias.after(now, difference))
        if now < memory.hold_until:
            return Decision(Reason.MANUAL_HOLD, memory, until=memory.hold_until)
        return _follow(now, wanted, thermostat, memory, asked=demand.asked)
    # An infrared command carries the power state too, and could start a unit that was switched
    # off by its remote in a room where nobody would notice.
    unattended = thermostat.one_way and demand.reason in NOBODY_THERE
    if demand.intent is Intent.KEEP or unattended:
        return Decision(demand.reason, memory)
    return _rest(now, demand, thermostat, memory)


def _follow(
    now: float, wanted: Recommendation, thermostat: Thermostat, memory: Memory, *, asked: bool
) -> Decision:
    current = memory.in_force(thermostat)
    ideal = ideal_setpoint(wanted, thermostat.mode, memory.baseline or current, memory.bias.applied)
    snapped = [thermostat.grid.snap(value, limits) for value, limits in ideal]
    command = tuple(value for value in snapped if value is not None)
    if len(command) < len(ideal) or (len(command) == 2 and command[0] > command[1]):
        return Decision(Reason.OUT_OF_RANGE, memory)
    at_limit = limited(wanted, thermostat.mode, memory.bias.applied)
    # Our own setpoint stays while it is good enough. Limits and biases use up that margin.
    lenient = memory.for_comfort and not at_limit and not memory.bias.applied
    tolerance = wanted.tolerance if lenient else 0.0
    least = max(MIN_CHANGE, MIN_CHANGE_STEPS * thermostat.grid.step, tolerance)
    worthwhile = 0.0 if asked else least
    if (
        not ideal
        or near(command, current, SAME)
        or near(tuple(value for value, _ in ideal), current, worthwhile)
    ):
        return Decision(Reason.AT_LIMIT if at_limit else Reason.UP_TO_DATE, memory)
    reason = Reason.AT_LIMIT if at_limit else Reason.COMFORT
    # A step down for activity takes a second write to undo, and sitting in the cold is worse.
    optional = memory.for_comfort and not asked and sum(command) < sum(current)
    per_day = OPTIONAL_WRITES_PER_DAY if optional else COMFORT_WRITES_PER_DAY
    return _write(now, reason, command, thermostat, memory, per_day)


def _rest(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    current = memory.in_force(thermostat)
    own = memory.baseline or current
    command = resting_setpoint(demand.setback, thermostat, own)
    if near(command, current, SAME):
        done = memory.baseline and command == own
        return Decision(demand.reason, replace(memory, baseline=()) if done else memory)
    if now < memory.hold_until:
        return Decision(Reason.MANUAL_HOLD, memory, until=memory.hold_until)
    per_day = WRITES_PER_DAY if command == own else SETBACK_WRITES_PER_DAY
    reason = Reason.RELEASED if demand.intent is Intent.RELEASE else demand.reason
    return _write(now, reason, command, thermostat, memory, per_day)


def _write(
    now: float,
    reason: Reason,
    command: Setpoint,
    thermostat: Thermostat,
    memory: Memory,
    per_day: int,
) -> Decision:
    """Send a command if the pauses and the budget allow it, or say when they will."""
    current, writes = memory.in_force(thermostat), memory.writes
    raised, released = sum(command) > sum(current), reason is Reason.RELEASED

    def after(count: int, seconds: float) -> float:
        return writes[-count] + seconds if len(writes) >= count else -math.inf

    waits = {Reason.WRITE_LIMIT: max(after(WRITES_PER_HOUR + released, HOUR), after(per_day, DAY))}
    if memory.refusals:
        doubled = PAUSE * 2 ** min(memory.refusals, 10)
        waits = {Reason.REFUSED: max(after(1, min(doubled, LONGEST_BACK_OFF)), *waits.values())}
    elif not released:
        waits[Reason.SETTLING] = after(1, PAUSE if raised == memory.raised else REVERSAL_PAUSE)
    obstacle, until = max(waits.items(), key=lambda wait: wait[1])
    if now < until:
        return Decision(obstacle, memory, until=until)
    sent = replace(
        memory,
        command=command,
        raised=raised,
        for_comfort=reason in (Reason.COMFORT, Reason.AT_LIMIT),
        echoed=False,
        baseline=memory.baseline or current,
        writes=(*writes, now),
    )
    return Decision(reason, sent, command)
