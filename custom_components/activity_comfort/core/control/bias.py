"""How much warmer than the room a thermostat's own sensor reads, as one on a radiator does."""

from dataclasses import dataclass, field, replace

MAX_BIAS = 5.0
"""K beyond which one of the two thermometers is wrong."""

ENOUGH = 20 * 60.0
AVERAGED_OVER = 3 * 3600.0
"""Seconds of comparison that are needed, and that count. They span a radiator's cycle."""

LONGEST_STEP = 15 * 60.0
"""The most seconds that one comparison counts for."""

NOTABLE = 0.75
"""K of difference that are more than two cheap sensors, or whole degrees, would explain."""


@dataclass(frozen=True, slots=True)
class Bias:
    """An average of measured differences. The room's error is no part of it, so it cannot wind up.

    Only `applied` makes two of them unequal: the rest changes too often to be saved each time.
    """

    applied: float = 0.0
    mean: float = field(default=0.0, compare=False)
    evidence: float = field(default=0.0, compare=False)
    time: float | None = field(default=None, compare=False)
    readings: tuple[float, float] | None = field(default=None, compare=False)
    """The device's and the room's, from when the room's last changed."""

    def __post_init__(self) -> None:
        if max(abs(self.applied), abs(self.mean)) > MAX_BIAS + 0.01 or self.evidence < 0:
            raise ValueError("Not a bias")

    def after(self, now: float, device: float, room: float) -> "Bias":
        """Take in both thermometers' °C at this time in seconds."""
        # Only a change shows that the room's thermometer is alive. Against one that has frozen,
        # a valve that warms the room would seem to read ever higher.
        readings = self.readings if self.readings and self.readings[1] == room else (device, room)
        difference = readings[0] - readings[1]
        if self.time is None or abs(difference) > MAX_BIAS:
            return replace(self, time=now, readings=readings)
        step = max(0.0, min(now - self.time, LONGEST_STEP))
        evidence = min(self.evidence + step, AVERAGED_OVER)
        mean = self.mean + (difference - self.mean) * step / evidence if step else self.mean
        moved = evidence >= ENOUGH and abs(mean - self.applied) >= NOTABLE
        return Bias(mean if moved else self.applied, mean, evidence, now, readings)
