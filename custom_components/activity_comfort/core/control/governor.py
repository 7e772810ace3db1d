"""The decision for one thermostat: whether to write, and what."""

from dataclasses import replace

from .demand import Demand, Reason
from .holds import is_nudge
from .memory import MODE_TIME, Memory, Snapshot
from .power import wanted_mode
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
from .writes import WINDOW_DELAY, Decision, is_unattended, is_unused, next_write, retry, write

MIN_CHANGE = 0.5
"""K that the ideal must lie from the setpoint to be worth a write."""

MIN_CHANGE_STEPS = 0.75
"""The same in the device's steps. Above a half, so that wobbling between two writes once."""

WINDOW_DIP = 3.0
"""K from the away temperature within which a drop at an open window is the valve's own."""

JUDGED_AFTER = 10 * 60.0
"""Seconds for which a change by hand has to stand before it counts as feedback."""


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
    if not near(memory.expected, hold.setpoint) and not is_unattended(demand, thermostat, memory):
        memory = replace(memory, reason=Reason.MANUAL_HOLD)
        sent = write(now, Reason.MANUAL_HOLD, hold.setpoint, thermostat, memory)
        return replace(sent, until=until)
    if again := retry(now, thermostat, memory):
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
    if memory.asked or is_unused(demand) != memory.resting:
        least = 0.0
    chosen = replace(memory, reason=demand.reason, resting=is_unused(demand))
    if (
        near(wanted.setpoint, memory.expected)
        or near(wanted.ideal, memory.expected, least - SAME)
        # A valve that has shut itself further is left to it.
        or (reason is Reason.WINDOW_OPEN and shortfall > 0 and not memory.attempts)
    ):
        chosen = replace(_accepting(chosen, memory.expected), asked=False)
        settled = Reason.UP_TO_DATE if reason is Reason.COMFORT else reason
        return retry(now, thermostat, chosen) or Decision(settled, chosen, until=demand.until)
    if is_unattended(demand, thermostat, memory):
        waits = reason if demand.resting else Reason.UNATTENDED
        return Decision(waits, replace(memory, asked=False), until=demand.until)
    obstacle, until = next_write(demand, memory, shortfall)
    if now < until:
        return Decision(obstacle, memory, until=until)
    sent = write(now, reason, wanted.setpoint, thermostat, _accepting(chosen, wanted.setpoint))
    return replace(sent, until=demand.until)


def _accepting(memory: Memory, setpoint: Setpoint) -> Memory:
    snapshot = memory.snapshot
    assert snapshot is not None
    untouched = not snapshot.replaced_by and near(setpoint, snapshot.setpoint)
    if untouched or setpoint == snapshot.replaced_by:
        return memory
    return memory.with_snapshot(replace(snapshot, replaced_by=setpoint))
