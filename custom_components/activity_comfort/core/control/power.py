"""Switching a unit on and off, where its user allows that."""

from dataclasses import dataclass, replace

from .demand import Demand, Reason
from .targets import Side
from .thermostat import SIDES, Mode, Thermostat

MIN_ON = 15 * 60.0
MIN_OFF = 10 * 60.0
"""Seconds for which a unit runs and rests at least, which spares its compressor."""

MARGIN = 0.5
"""K on either side of the target between starting a unit and stopping it."""

UNUSED = (Reason.VACANT, Reason.AWAY)


@dataclass(frozen=True, slots=True)
class Power:
    """What is remembered about a unit's being on or off."""

    running: bool | None = None
    since: float = 0.0
    """When that last changed, or was asked to, in seconds."""
    commanded: bool | None = None
    """What control last asked for, unless somebody has switched it since."""
    original: bool | None = None
    """Whether it ran before control first switched it."""
    by_hand: bool = False

    @property
    def parked(self) -> bool:
        """Whether it is off because control switched it off."""
        return self.commanded is False

    @property
    def owed(self) -> bool:
        """Whether it is still to be switched back."""
        return self.original is not None and self.original not in (self.running, self.commanded)

    def seeing(self, now: float, mode: Mode) -> "Power":
        """Tell our own switching from somebody else's."""
        running = mode is not Mode.OFF
        if mode is Mode.UNAVAILABLE or running == self.running:
            return self if self.since <= now else replace(self, since=now)
        if self.running is None or running == self.commanded:
            return replace(self, running=running)
        return Power(running, now, by_hand=True)

    def switched(self, now: float, *, on: bool) -> "Power":
        """Remember a command."""
        original = self.running if self.original is None else self.original
        return Power(self.running, now, on, original)

    def may_switch(self, now: float) -> bool:
        """Tell whether the unit has run, or rested, for long enough."""
        return now - self.since >= (MIN_ON if self.running else MIN_OFF)


def wanted_mode(
    now: float, demand: Demand, thermostat: Thermostat, power: Power, last: Mode | None
) -> Mode | None:
    """Give the mode to switch a unit to, if it is to be switched. `last` is the one it ran in."""
    seasonal = Mode.HEAT if demand.side is Side.HEATING else Mode.COOL
    mode = last or seasonal
    usable = thermostat.mode in (Mode.OFF, last) and mode in thermostat.modes
    if demand.targets is None or demand.temperature is None or not usable or thermostat.preset:
        return None
    if power.by_hand:
        end = demand.situation.end_of_hold(power.since, costly=bool(power.running))
        if end is None or now < end:
            return None
    if not power.may_switch(now):
        return None
    sides = [SIDES[mode]] if mode in SIDES else list(Side)
    need = max(side.sign * (demand.targets[side] - demand.temperature) for side in sides)
    window = demand.reason is Reason.WINDOW_OPEN
    if power.running:
        return Mode.OFF if window or (demand.reason in UNUSED and need < -MARGIN) else None
    # A unit that was found off is started only for people who are known to need it.
    allowed = power.parked or (demand.situation.can_tell and not demand.resting)
    margin = -MARGIN if power.parked and demand.reason not in UNUSED else MARGIN
    return mode if allowed and need > margin and not window else None
