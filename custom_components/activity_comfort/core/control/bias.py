"""How much warmer than the room a thermostat's own sensor reads, as one on a radiator does."""

from dataclasses import dataclass, field

MAX_BIAS = 5.0  # K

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

    def after(self, now: float, difference: float) -> "Bias":
        """Take in the difference in K at this time in seconds."""
        step = 0.0 if self.time is None else max(0.0, min(now - self.time, LONGEST_STEP))
        evidence = min(self.evidence + step, AVERAGED_OVER)
        difference = max(-MAX_BIAS, min(difference, MAX_BIAS))
        mean = self.mean + (difference - self.mean) * step / evidence if step else self.mean
        moved = evidence >= ENOUGH and abs(mean - self.applied) >= NOTABLE
        return Bias(mean if moved else self.applied, mean, evidence, now)
