"""The decision for one thermostat: whether to write, and what."""

import math
from dataclasses import dataclass, replace

from ..activity.occupancy import DAY, HOUR
from .demand import Demand, Reason
from .holds import is_nudge
from .memory import ECHO_TIME, MODE_TIME, ROUNDING, SOON, Memory, Snapshot
from .power import Power, wanted_mode
from .targets import Side
from .thermostat import (
    SAME,
    SIDES,
    UNWRITABLE,
    Mode,
    Setpoint,
    Thermostat,
    Wanted,
    extra_effort,
    near,
    wanted_setpoint,
)

MIN_INTERVAL = 30 * 60.0
DAILY_CAP = 10
"""Each write drains a valve or beeps. Neither rule keeps people at a resting temperature."""

MIN_CHANGE = 0.5
"""K that the ideal must lie from the setpoint to be worth a write."""

MIN_CHANGE_STEPS = 0.75
"""The same in the device's steps. Above a half, so that wobbling between two writes once."""

DISCOMFORT = 1.0
"""K short of the target from which the daily cap gives way to the people in the room."""

FIRST_RETRY = 5 * 60.0
LAST_RETRY = 2 * HOUR
"""Seconds before a lost or refused command is sent again. The wait doubles in between."""

WINDOW_DELAY = 60.0
"""Seconds for which a window or a door may be open without a write."""

WINDOW_DIP = 3.0
"""K from the away temperature within which a drop at an open window is the valve's own."""

JUDGED_AFTER = 10 * 60.0
"""Seconds for which a change by hand has to stand before it counts as feedback."""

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


def observe(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    """Take in what a thermostat reports, and send nothing. It is usable if that is UP_TO_DATE."""
    memory = memory.at(now)
    opened = min(memory.window_since or now, now) if demand.reason is Reason.WINDOW_OPEN else None
    if opened != memory.window_since:
        memory = replace(memory, window_since=opened)
    if thermostat.switchable:
        memory = replace(memory, power=memory.power.seeing(now, thermostat.mode))
    if thermostat.mode in UNWRITABLE:
        return Decision(UNWRITABLE[thermostat.mode], memory)
    memory = memory.showing_preset(thermostat)
    if thermostat.preset != memory.own_preset:
        return Decision(Reason.PRESET, memory)
    if not thermostat.setpoint:
        return Decision(Reason.UNSUPPORTED, memory)
    memory = memory.in_mode(now, thermostat)
    if memory.switching_since is not None:
        return Decision(Reason.SETTLING, memory, until=memory.switching_since + MODE_TIME)
    # At an open window a valve may show its own dip, which must not become its snapshot.
    if memory.snapshot or demand.reason is not Reason.WINDOW_OPEN:
        memory = memory.seeing(now, thermostat, renew=demand.situation.can_tell)
    return Decision(Reason.UP_TO_DATE, memory)


def govern(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    """Decide what one thermostat is sent. Only a switchable one is switched on or off."""
    seen = observe(now, demand, thermostat, memory)
    if thermostat.switchable and (switching := _switch(now, demand, thermostat, seen)):
        return switching
    if seen.reason is not Reason.UP_TO_DATE:
        return seen
    memory = seen.memory
    if demand.targets is None:
        return Decision(demand.reason, memory)
    snapshot = memory.snapshot or Snapshot(
        memory.reported or thermostat.setpoint, thermostat.on_programme
    )
    if memory.snapshot is None:
        memory = replace(memory.with_snapshot(snapshot), expected=thermostat.setpoint)
    # What an infrared unit reports is not the sensor that it goes by.
    own, room = None if thermostat.infrared else thermostat.temperature, demand.temperature
    if own is not None and room is not None and not demand.resting:
        memory = replace(memory, bias=memory.bias.after(now, own, room))

    wanted = wanted_setpoint(demand, thermostat, snapshot.setpoint, memory.bias.applied)
    if wanted is not None and not wanted.setpoint:
        return Decision(Reason.OUT_OF_RANGE, memory)
    wanted = wanted or Wanted(memory.expected, memory.expected, at_limit=False)
    if memory.hold is not None:
        if held := _hold(now, demand, thermostat, memory, wanted.setpoint):
            return held
        if demand.reason is not Reason.WINDOW_OPEN or _is_dip(now, demand, thermostat, memory):
            memory = memory.without_hold()
    return _follow(now, demand, thermostat, memory, wanted)


def restore(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> Decision:
    """Give a thermostat back what it had, after control has stopped. A hold in force stays."""
    seen = observe(now, demand, thermostat, memory)
    memory = seen.memory
    if switching := _switch_back(now, demand, thermostat, memory):
        return switching
    if seen.reason is not Reason.UP_TO_DATE:
        return seen
    if (snapshot := memory.snapshot) is None:
        return Decision(Reason.RELEASED, memory)
    hold, ours = memory.hold, snapshot.replaced_by
    goal = hold.setpoint if hold else tuple(map(thermostat.grid.bounds.clamp, snapshot.setpoint))
    if not hold and near(memory.expected, snapshot.setpoint):
        goal = snapshot.setpoint
    resume = snapshot.on_programme and not hold
    unsent = not near(memory.expected, goal) or (resume and memory.reason is not Reason.RELEASED)
    touched = memory.reason is not None or near(memory.expected, ours, ROUNDING)
    if touched and ours and unsent:
        if _unattended(demand, thermostat, memory):
            return Decision(Reason.UNATTENDED, memory)
        returning = memory.with_snapshot(replace(snapshot, replaced_by=goal))
        sent = _write(now, Reason.RELEASED, goal, thermostat, returning).memory
        # With control off, whoever sets our old value again means it.
        sent = replace(sent, superseded=sent.superseded if memory.attempts else ())
        return Decision(Reason.RELEASED, replace(sent, reason=Reason.RELEASED), goal, resume=resume)
    if again := _retry(now, thermostat, memory):
        return replace(again, resume=resume and bool(again.command))
    # A dip may yet end at our setpoint, and an earlier command may yet arrive.
    waiting = now - hold.since < SOON if hold else memory.since_write(now) < ECHO_TIME
    if not waiting:
        memory = replace(memory.with_snapshot(None), hold=None, reason=None, attempts=0)
    return Decision(Reason.RELEASED, memory)


def _switch(now: float, demand: Demand, thermostat: Thermostat, seen: Decision) -> Decision | None:
    """Switch a unit on or off, or keep it off. None leaves the decision to its setpoint."""
    memory = seen.memory
    mode = wanted_mode(now, demand, thermostat, memory.power, memory.mode)
    airing = memory.window_since is not None and now < memory.window_since + WINDOW_DELAY
    if mode is not None and not memory.hold and not airing:
        power = memory.power.switched(now, on=mode is not Mode.OFF)
        return Decision(demand.reason, replace(memory, power=power, asked=True), switch_to=mode)
    if memory.power.parked and seen.reason is Reason.OFF:
        return Decision(demand.reason, memory, until=demand.until)
    return None


def _switch_back(
    now: float, demand: Demand, thermostat: Thermostat, memory: Memory
) -> Decision | None:
    """Leave a unit on or off as it was found. None leaves the decision to its setpoint."""
    power = memory.power
    # A unit takes its setpoint while it runs: so it is started first, or else stopped last.
    returned = not power.running or not (memory.owed or memory.attempts)
    if not power.owed or not returned or thermostat.mode is Mode.UNAVAILABLE:
        return None
    if power.original and _unattended(demand, replace(thermostat, switchable=False), memory):
        return Decision(Reason.UNATTENDED, memory)
    if power.original and not power.may_switch(now):
        return Decision(Reason.SETTLING, memory)
    memory = replace(memory, power=Power(power.running, now, power.original))
    return Decision(Reason.RELEASED, memory, switch_to=memory.mode if power.original else Mode.OFF)


def _is_dip(now: float, demand: Demand, thermostat: Thermostat, memory: Memory) -> bool:
    assert memory.hold is not None
    assert demand.targets is not None
    side = SIDES.get(thermostat.mode, demand.side)
    deep = extra_effort(memory.hold.setpoint, (demand.targets[side],), side) <= WINDOW_DIP
    return deep and now - memory.hold.since < JUDGED_AFTER


def _hold(
    now: float, demand: Demand, thermostat: Thermostat, memory: Memory, wanted: Setpoint
) -> Decision | None:
    """Keep a hold, or give None if it has ended or a window suspends it."""
    hold, snapshot = memory.hold, memory.snapshot
    assert hold is not None
    assert snapshot is not None
    if demand.reason is Reason.WINDOW_OPEN:
        return None
    fresh = hold.since == now or memory.reason is Reason.WINDOW_OPEN
    side = SIDES.get(thermostat.mode, demand.side)
    costly = extra_effort(hold.setpoint, wanted, side) > SAME
    until = demand.situation.end_of_hold(hold.since, costly=costly)
    if (fresh and near(hold.setpoint, wanted)) or (until is not None and until <= now):
        return None
    if not near(memory.expected, hold.setpoint) and not _unattended(demand, thermostat, memory):
        memory = replace(memory, reason=Reason.MANUAL_HOLD)
        sent = _write(now, Reason.MANUAL_HOLD, hold.setpoint, thermostat, memory)
        return replace(sent, until=until)
    if again := _retry(now, thermostat, memory):
        return again
    change = 0.0
    if not hold.judged and now - hold.since >= JUDGED_AFTER:
        memory = replace(memory, hold=replace(hold, judged=True))
        if demand.reason is Reason.COMFORT and demand.situation.attended:
            end = 0 if side is Side.HEATING else -1
            change = hold.setpoint[end] - wanted[end]
    return Decision(Reason.MANUAL_HOLD, memory, until=until, feedback=change * is_nudge(change))


def _follow(
    now: float, demand: Demand, thermostat: Thermostat, memory: Memory, wanted: Wanted
) -> Decision:
    reason, side = demand.reason, SIDES.get(thermostat.mode, demand.side)
    if reason is Reason.COMFORT and side is Side.HEATING and demand.heating_rests:
        reason = Reason.WARM_WEATHER
    elif reason is Reason.COMFORT and wanted.at_limit:
        reason = Reason.AT_LIMIT
    shortfall = extra_effort(wanted.setpoint, memory.expected, side)
    least = max(MIN_CHANGE, MIN_CHANGE_STEPS * thermostat.grid.step)
    if memory.asked or _unused(demand) != memory.resting:
        least = 0.0
    chosen = replace(memory, reason=demand.reason, resting=_unused(demand))
    if (
        near(wanted.setpoint, memory.expected)
        or near(wanted.ideal, memory.expected, least - SAME)
        # A valve that has shut itself further is left to it.
        or (reason is Reason.WINDOW_OPEN and shortfall > 0 and not memory.attempts)
    ):
        chosen = replace(_accepting(chosen, memory.expected), asked=False)
        settled = Reason.UP_TO_DATE if reason is Reason.COMFORT else reason
        return _retry(now, thermostat, chosen) or Decision(settled, chosen, until=demand.until)
    if _unattended(demand, thermostat, memory):
        waits = reason if demand.resting else Reason.UNATTENDED
        return Decision(waits, replace(memory, asked=False), until=demand.until)
    obstacle, until = _obstacle(demand, memory, shortfall)
    if now < until:
        return Decision(obstacle, memory, until=until)
    sent = _write(now, reason, wanted.setpoint, thermostat, _accepting(chosen, wanted.setpoint))
    return replace(sent, until=demand.until)


def _accepting(memory: Memory, setpoint: Setpoint) -> Memory:
    snapshot = memory.snapshot
    assert snapshot is not None
    untouched = not snapshot.replaced_by and near(setpoint, snapshot.setpoint)
    if untouched or setpoint == snapshot.replaced_by:
        return memory
    return memory.with_snapshot(replace(snapshot, replaced_by=setpoint))


def _unattended(demand: Demand, thermostat: Thermostat, memory: Memory) -> bool:
    """Tell whether a command could start an infrared unit where nobody would notice."""
    if not thermostat.infrared or thermostat.switchable:
        return False
    if demand.reason in (Reason.WINDOW_OPEN, Reason.STARTING):
        return True
    situation = demand.situation
    wished = demand.reason is Reason.MANUAL_HOLD or not situation.can_tell
    return not (situation.attended or (memory.asked and wished))


def _obstacle(demand: Demand, memory: Memory, shortfall: float) -> tuple[Reason, float]:
    """Give what holds a new command back, and until when."""
    writes = memory.writes
    if memory.asked or not writes:
        return Reason.SETTLING, -math.inf
    if memory.refused:
        return Reason.REFUSED, _retry_time(memory)
    if memory.window_since is not None and memory.reason is not Reason.WINDOW_OPEN:
        return Reason.WINDOW_OPEN, memory.window_since + WINDOW_DELAY
    waiting = 0.0 if _unused(demand) else shortfall
    sudden = {Reason.WINDOW_OPEN, Reason.AWAY} & {demand.reason, memory.reason}
    if (memory.resting and waiting > 0) or (sudden and demand.reason is not memory.reason):
        return Reason.SETTLING, -math.inf
    # The night comes once a day, and is too long to spend at the wrong temperature.
    essential = waiting > DISCOMFORT or demand.reason in (*NIGHT, Reason.AWAY)
    if len(writes) >= DAILY_CAP and not essential:
        return Reason.WRITE_LIMIT, writes[-DAILY_CAP] + DAY
    return Reason.SETTLING, writes[-1] + MIN_INTERVAL


def _unused(demand: Demand) -> bool:
    return demand.resting or demand.reason is Reason.PREHEATING


def _retry_time(memory: Memory) -> float:
    doubled = FIRST_RETRY * 2.0 ** min(memory.attempts - 1, 10)
    return max(memory.writes, default=-math.inf) + min(doubled, LAST_RETRY)


def _retry(now: float, thermostat: Thermostat, memory: Memory) -> Decision | None:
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
    return _write(now, memory.reason, memory.expected, thermostat, memory)


def _write(
    now: float, reason: Reason, command: Setpoint, thermostat: Thermostat, memory: Memory
) -> Decision:
    return Decision(reason, memory.sent(now, command, awaited=not thermostat.infrared), command)
