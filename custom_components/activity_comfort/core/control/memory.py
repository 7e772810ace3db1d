"""What is remembered about a thermostat, and how its reports change that."""

import math
from dataclasses import dataclass, field, replace

from ..activity.occupancy import DAY, HOUR
from .bias import Bias
from .demand import Reason
from .power import Power
from .thermostat import SAME, Mode, Setpoint, Thermostat, near

ECHO_TIME = 150.0
"""Seconds after a write in which a device may still report what it had before."""

ROUNDING = 0.6
"""K by which a device may round a command: to a whole °C, and from there to a whole °F."""

REROUNDED = 0.3
"""K by which the same setpoint may read differently after a change between °C and °F."""

MODE_TIME = 20.0
"""Seconds that a device gets to report a new mode's own setpoint."""

SOON = HOUR
"""A device that is back at our setpoint within this long only had a dip or a boost."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a device had in one mode when control took it over."""

    setpoint: Setpoint
    on_programme: bool = False
    replaced_by: Setpoint = ()
    """The setpoint that control last gave or accepted in that mode."""

    def __post_init__(self) -> None:
        if len(self.setpoint) not in (1, 2):
            raise ValueError("Not a setpoint")


@dataclass(frozen=True, slots=True)
class Hold:
    """A setpoint that came from outside."""

    setpoint: Setpoint
    since: float
    judged: bool = False
    """Whether it has been considered as feedback."""
    replaced: Setpoint = ()
    """How the device had reported our own setpoint."""

    def __post_init__(self) -> None:
        if len(self.setpoint) not in (1, 2):
            raise ValueError("Not a setpoint")


@dataclass(frozen=True, slots=True)
class Memory:
    """What has to be remembered about a thermostat between decisions. Times are in seconds."""

    mode: Mode | None = None
    reported: Setpoint = ()
    """What it last reported in that mode, outside a preset."""
    switching_since: float | None = None
    """When it was first seen in another mode."""
    snapshots: dict[Mode, Snapshot] = field(default_factory=dict)
    releasing: bool = False
    """Control has stopped, and the snapshots are still to be restored."""
    expected: Setpoint = ()
    """What it should have: the last command, or a hold's setpoint."""
    reason: Reason | None = None
    """Why control last chose a setpoint."""
    resting: bool = False
    """Whether that was for a room that nobody was using."""
    attempts: int = 0
    """How often the expected setpoint has been sent without being reported back."""
    refused: bool = False
    """Whether the last attempt failed with an error."""
    echoes: bool = False
    """Whether it has ever reported a command back."""
    superseded: tuple[Setpoint, ...] = ()
    """What the latest writes replaced."""
    own_preset: str | None = None
    """A preset that it shows only because our setpoint equals that preset's."""
    window_since: float | None = None
    """When a window of its room was opened, while it is open."""
    hold: Hold | None = None
    asked: bool = False
    """Somebody has asked for a change that is still to be sent."""
    writes: tuple[float, ...] = ()
    """When each command of the last day was sent, whether it worked or not."""
    bias: Bias = field(default_factory=Bias)
    power: Power = field(default_factory=Power)

    def __post_init__(self) -> None:
        if max(len(self.reported), len(self.expected)) > 2:
            raise ValueError("Not a setpoint")

    @property
    def snapshot(self) -> Snapshot | None:
        """The present mode's, if control has taken it over."""
        return self.snapshots.get(self.mode) if self.mode else None

    @property
    def owed(self) -> Setpoint:
        """The snapshot, unless the device has been given it back or somebody has set another."""
        if self.snapshot is None or self.hold:
            return ()
        returned = not self.refused and near(self.expected, self.snapshot.setpoint)
        return () if returned else self.snapshot.setpoint

    def since_write(self, now: float) -> float:
        """Give the seconds since the last command."""
        return now - self.writes[-1] if self.writes else math.inf

    def at(self, now: float) -> "Memory":
        """Forget the writes of earlier days, and any time that a clock has put in the future."""
        writes, hold = self.writes, self.hold
        if writes and (now - writes[0] >= DAY or writes[-1] > now):
            writes = tuple(min(time, now) for time in writes if now - time < DAY)
        if hold and hold.since > now:
            hold = replace(hold, since=now)
        if writes is self.writes and hold is self.hold:
            return self
        return replace(self, writes=writes, hold=hold)

    def in_mode(self, now: float, thermostat: Thermostat) -> "Memory":
        """Follow a change of mode, once the device has had time to report its new setpoint."""
        mode, reported = thermostat.mode, thermostat.setpoint
        if mode is self.mode:
            return self if self.switching_since is None else replace(self, switching_since=None)
        since = now if self.switching_since is None else min(self.switching_since, now)
        if self.snapshots and now - since < MODE_TIME:
            return replace(self, switching_since=since)
        snapshots = dict(self.snapshots)
        if self.mode and (old := self.snapshot) and near(reported, self.reported):
            # The device has one setpoint for all its modes, so it has one snapshot too.
            del snapshots[self.mode]
            snapshots[mode] = replace(snapshots.get(mode, old), replaced_by=old.replaced_by)
        return Memory(
            mode=mode,
            reported=reported,
            expected=reported,
            snapshots=snapshots,
            releasing=self.releasing,
            echoes=self.echoes,
            asked=True,
            writes=self.writes,
            power=self.power,
        )

    def showing_preset(self, thermostat: Thermostat) -> "Memory":
        """Tell a preset that somebody chose from one that our own setpoint brought up."""
        preset = thermostat.preset
        if preset == self.own_preset:
            return self
        echo = self.attempts and near(thermostat.setpoint, self.expected)
        return replace(self, own_preset=preset if echo else None)

    def seeing(self, now: float, thermostat: Thermostat, *, renew: bool) -> "Memory":
        """Tell our own commands coming back, in whatever shape, from a change from outside.

        With `renew`, a write that the vendor has let expire counts as lost.
        """
        reported = thermostat.setpoint
        changed = not near(reported, self.reported)
        seen = replace(self, reported=reported) if changed else self
        if self.snapshot is None:
            return replace(seen, expected=reported) if changed else self
        if near(reported, self.expected):
            return seen.confirmed(echoed=changed) if self.attempts else seen
        if not changed:
            # A device that rounds a command back to what it had has nothing new to report.
            rounds = self.attempts > 1 and not self.refused and self._rounded(reported)
            return self.confirmed(echoed=False) if rounds else self
        recent = self.since_write(now) < ECHO_TIME and self.hold is None
        lapsed = renew and thermostat.expires and thermostat.on_programme and self.hold is None
        if lapsed or ((recent or self.attempts) and self._on_its_way(reported, recent=recent)):
            return replace(seen, attempts=max(self.attempts, 1), echoes=True)
        if (self.attempts and self._rounded(reported)) or (recent and self._whole(reported, SAME)):
            return seen.confirmed(echoed=True)
        if self.attempts and self._between(reported):
            return seen
        if near(reported, self.reported, min(REROUNDED, thermostat.grid.step - 2 * SAME)):
            return self
        seen = replace(seen.confirmed(echoed=False), expected=reported, asked=False)
        ours = self.reported if self.hold is None else self.hold.replaced
        if self.hold and now - self.hold.since >= SOON:
            ours = ()
        if near(reported, ours):
            return replace(seen, expected=self.snapshot.replaced_by or reported, hold=None)
        return replace(seen, hold=Hold(reported, now, replaced=ours), superseded=())

    def sent(self, now: float, command: Setpoint, *, awaited: bool) -> "Memory":
        """Remember a command. `awaited` is whether the device can report it back."""
        repeated = near(command, self.expected)
        earlier = self.superseded if self.since_write(now) < ECHO_TIME else ()
        return replace(
            self,
            expected=command,
            superseded=earlier if repeated else (*earlier[-4:], self.expected, self.reported),
            attempts=(self.attempts + 1 if repeated or self.refused else 1) if awaited else 0,
            asked=False,
            writes=(*self.writes, now),
        )

    def answered(self, *, accepted: bool) -> "Memory":
        """Take in whether the last command was accepted."""
        return replace(self, refused=not accepted)

    def with_snapshot(self, snapshot: Snapshot | None) -> "Memory":
        """Set or drop the present mode's snapshot."""
        snapshots = {mode: each for mode, each in self.snapshots.items() if mode is not self.mode}
        if snapshot and self.mode:
            snapshots[self.mode] = snapshot
        return replace(
            self,
            snapshots=snapshots,
            releasing=self.releasing and bool(snapshots or self.power.owed),
        )

    def without_hold(self) -> "Memory":
        """End a hold, so that the room's own setpoint is sent without delay."""
        memory = self
        if self.hold and self.snapshot:
            memory = self.with_snapshot(replace(self.snapshot, replaced_by=self.expected))
        return replace(memory, hold=None, asked=True, power=replace(self.power, by_hand=False))

    def taken_over(self) -> "Memory":
        """Start control anew. What somebody has set since it stopped is the new snapshot."""
        kept = self.with_snapshot(None) if self.releasing and self.hold else self
        power = replace(self.power, by_hand=False)
        return replace(kept, releasing=False, hold=None, asked=True, power=power)

    def released(self) -> "Memory":
        """Stop control, and have the snapshots restored."""
        return replace(self, releasing=bool(self.snapshots) or self.power.owed, asked=True)

    def confirmed(self, *, echoed: bool) -> "Memory":
        """Stop waiting for the expected setpoint. `echoed` is whether it was reported anew."""
        return replace(self, attempts=0, refused=False, echoes=self.echoes or echoed)

    def _on_its_way(self, reported: Setpoint, *, recent: bool) -> bool:
        """Tell whether a report is stale, or half of a range."""
        older = (*self.superseded, self.reported) if recent else (self.reported,)
        if any(near(reported, each) for each in older):
            return True
        ranges = [each for each in (*older, self.expected) if len(each) == len(reported) == 2]
        ends = enumerate(reported)
        known = all(any(abs(end - each[i]) < REROUNDED for each in ranges) for i, end in ends)
        return known and not near(reported, self.expected, REROUNDED)

    def _between(self, reported: Setpoint) -> bool:
        """Tell whether a report is part of the way there, as a group's mean is."""
        ends = zip(self.reported, reported, self.expected, strict=False)
        return all(min(old, new) - SAME < end < max(old, new) + SAME for old, end, new in ends)

    def _rounded(self, reported: Setpoint) -> bool:
        return near(reported, self.expected, ROUNDING) or self._whole(reported, REROUNDED)

    def _whole(self, reported: Setpoint, tolerance: float) -> bool:
        """Tell whether a report is the command, rounded up or down to whole °C."""
        return len(reported) == len(self.expected) and all(
            min(abs(end - math.floor(sent + SAME)), abs(end - math.ceil(sent - SAME))) < tolerance
            for end, sent in zip(reported, self.expected, strict=True)
        )
