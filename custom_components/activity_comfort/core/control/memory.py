"""What is remembered about a thermostat, and how its reports change that."""

from dataclasses import dataclass, field, replace

from .bias import Bias
from .thermostat import SAME, UNWRITABLE, Mode, Setpoint, Thermostat, near

HOUR = 3600.0
DAY = 24 * HOUR

HOLD = 2 * HOUR
"""For how long a setpoint from a person or a schedule is left alone."""

ECHO = 0.6
"""K by which a device may round a command: to a whole °C, and from there to a whole °F."""

REROUNDED = 0.3
"""K by which the same setpoint may read differently after a change between °C and °F."""


@dataclass(frozen=True, slots=True)
class Memory:
    """What has to be remembered about a thermostat between decisions. Times are in seconds."""

    mode: Mode | None = None
    reported: Setpoint = ()
    """What it reported last time."""
    command: Setpoint = ()
    """What it was last sent, unless somebody has changed it since."""
    raised: bool = False
    """Whether that command was a step up."""
    for_comfort: bool = False
    """Whether it was for comfort, not for rest."""
    echoed: bool = False
    """Whether it has reported that command back."""
    refusals: int = 0
    """How many commands in a row have failed."""
    baseline: Setpoint = ()
    """The user's own setpoint, while ours has replaced it."""
    hold_until: float = 0.0
    writes: tuple[float, ...] = ()
    """When each command of the last day was sent, whether it worked or not."""
    bias: Bias = field(default_factory=Bias)

    def seeing(self, now: float, thermostat: Thermostat) -> "Memory":
        """Tell our own command coming back, however late, from a change by somebody else."""
        reported, writes = thermostat.setpoint, self.writes
        if writes and (now - writes[0] >= DAY or writes[-1] > now):
            writes = tuple(min(time, now) for time in writes if now - time < DAY)
        if self.mode is not thermostat.mode:
            return Memory(thermostat.mode, reported, writes=writes)
        if near(reported, self.reported, SAME):
            if writes is self.writes and self.hold_until <= now + HOLD:
                return self
            return replace(self, writes=writes, hold_until=min(self.hold_until, now + HOLD))
        if not self.echoed and near(reported, self.command, ECHO):
            return replace(self, reported=reported, echoed=True, refusals=0, writes=writes)
        if near(reported, self.reported, min(REROUNDED, thermostat.grid.step - 2 * SAME)):
            return replace(self, writes=writes)
        return Memory(self.mode, reported, hold_until=now + HOLD, writes=writes, bias=self.bias)

    def without_hold(self, now: float, thermostat: Thermostat) -> "Memory":
        """Take the present setpoint as it is, whoever chose it."""
        readable = thermostat.mode not in UNWRITABLE and thermostat.setpoint
        return replace(self.seeing(now, thermostat) if readable else self, hold_until=0.0)

    def answered(self, *, accepted: bool) -> "Memory":
        """Take in whether the last command was accepted."""
        return replace(self, refusals=0 if accepted else self.refusals + 1)

    def shifted(self, seconds: float) -> "Memory":
        """Follow a clock that has been set, so that holds and pauses keep their length."""
        return replace(
            self,
            hold_until=self.hold_until and self.hold_until + seconds,
            writes=tuple(time + seconds for time in self.writes),
            bias=replace(self.bias, time=None),
        )

    @property
    def owed(self) -> Setpoint:
        """The user's own setpoint, unless the device is known to have been given it back."""
        returned = not self.refusals and near(self.command, self.baseline, SAME)
        return () if returned else self.baseline

    def in_force(self, thermostat: Thermostat) -> Setpoint:
        """Give the setpoint to go by. A device that stays silent gets no repeats or retries."""
        in_doubt = self.refusals and not thermostat.one_way
        return thermostat.setpoint if in_doubt else self.command or thermostat.setpoint
