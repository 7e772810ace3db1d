"""Which setpoint is expected to keep people within the band for longest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .recommendation import Span
from .response import Response

HORIZONS = ((25 * 60.0, 0.6), (50 * 60.0, 0.3), (math.inf, 0.1))
"""Seconds ahead at which a setpoint is judged, and their weights. The last is the settled room."""

THRIFT = 0.04
"""The share of time in the band that a K less of heating or cooling is worth."""

WORTH_A_WRITE = 0.08
"""The share of time in the band that a new setpoint has to gain."""

STEP = 0.5
"""K between the setpoints that are tried, as on most thermostats."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """The air temperatures in °C that suit one person now, and once their spell is over."""

    now: Span
    afterwards: Span
    chances: tuple[float, ...]
    """That the spell is still going on, at each of the horizons."""
    doubt: float
    """The most K by which those temperatures may be wrong."""

    def suited(self, air: float, horizon: int) -> float:
        """Give the probability that they are within the band at this temperature."""
        now, afterwards = self._within(self.now, air), self._within(self.afterwards, air)
        return afterwards + self.chances[horizon] * (now - afterwards)

    def _within(self, band: Span, air: float) -> float:
        return _above((air - band.low) / self.doubt) - _above((air - band.high) / self.doubt)


def _above(x: float) -> float:
    """Give the probability that x exceeds an error that is bell-shaped between −1 and 1."""
    if abs(x) >= 1:
        return float(x > 0)
    return 0.5 + x * (15 - 10 * x**2 + 3 * x**4) / 16


def best_setpoint(
    people: Sequence[Outlook],
    air: float,
    response: Response,
    allowed: Span,
    held: float | None,
    *,
    heating: bool,
) -> float:
    """Give the best setpoint allowed, or the one that is held if that is nearly as good."""
    reaches = [response.reach(air, ahead) for ahead, _ in HORIZONS]

    def worth(setpoint: float) -> float:
        total = 0.0
        for horizon, (_, weight) in enumerate(HORIZONS):
            then = reaches[horizon].clamp(setpoint)
            suited = sum(person.suited(then, horizon) for person in people) / len(people)
            total += weight * (suited - THRIFT * (then if heating else -then))
        return total

    steps = range(math.floor(allowed.low / STEP), math.ceil(allowed.high / STEP) + 1)
    best = max((allowed.clamp(STEP * n) for n in steps), key=worth)
    if held is None or allowed.clamp(held) != held or worth(best) - worth(held) > WORTH_A_WRITE:
        return best
    return held
