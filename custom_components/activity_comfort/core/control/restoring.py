"""Giving a thermostat back what it had, after control has stopped."""

from dataclasses import replace

from .demand import Demand, Reason
from .governor import observe
from .memory import ECHO_TIME, ROUNDING, SOON, Memory
from .power import Power
from .thermostat import (
    Mode,
    Thermostat,
    near,
)
from .writes import Decision, is_unattended, retry, write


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
        if is_unattended(demand, thermostat, memory):
            return Decision(Reason.UNATTENDED, memory)
        returning = memory.with_snapshot(replace(snapshot, replaced_by=goal))
        sent = write(now, Reason.RELEASED, goal, thermostat, returning).memory
        # With control off, whoever sets our old value again means it.
        sent = replace(sent, superseded=sent.superseded if memory.attempts else ())
        return Decision(Reason.RELEASED, replace(sent, reason=Reason.RELEASED), goal, resume=resume)
    if again := retry(now, thermostat, memory):
        return replace(again, resume=resume and bool(again.command))
    # A dip may yet end at our setpoint, and an earlier command may yet arrive.
    waiting = now - hold.since < SOON if hold else memory.since_write(now) < ECHO_TIME
    if not waiting:
        memory = replace(memory.with_snapshot(None), hold=None, reason=None, attempts=0)
    return Decision(Reason.RELEASED, memory)


def _switch_back(
    now: float, demand: Demand, thermostat: Thermostat, memory: Memory
) -> Decision | None:
    """Leave a unit on or off as it was found. None leaves the decision to its setpoint."""
    power = memory.power
    # A unit takes its setpoint while it runs: so it is started first, or else stopped last.
    returned = not power.running or not (memory.owed or memory.attempts)
    if not power.owed or not returned or thermostat.mode is Mode.UNAVAILABLE:
        return None
    if power.original and is_unattended(demand, replace(thermostat, switchable=False), memory):
        return Decision(Reason.UNATTENDED, memory)
    if power.original and not power.may_switch(now):
        return Decision(Reason.SETTLING, memory)
    memory = replace(memory, power=Power(power.running, now, power.original))
    return Decision(Reason.RELEASED, memory, switch_to=memory.mode if power.original else Mode.OFF)
