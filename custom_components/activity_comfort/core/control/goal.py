"""What heating or cooling is for, and the setpoints that a plan may choose from.

All that keeps a plan safe is here. Whatever has been learnt, it only picks among these.
"""

from dataclasses import dataclass

import numpy as np

from ..series import Array
from .targets import Side, Span

OVERSHOOT = 1.0
COAST = 0.5
"""K past the target that a cheap hour may store, and short of it that a dear hour may fall."""

DEARER = 1.2
"""The ratio of two prices from which it can pay to store heat, some of which is lost."""


@dataclass(frozen=True, slots=True)
class Goal:
    """One side's temperatures at one moment, in °C."""

    side: Side
    usual: float
    """The target of a room in use, with feedback but without the adjustment."""
    adjusted: float
    resting: float
    """The setpoint of the room at this moment if it is not in use."""
    by_day: float
    by_night: float
    """The same for the hours to come, outside quiet hours and within them."""
    limits: Span
    slack: float
    """K by which a room in use may be kept short of its target to save energy."""

    def allowed(self, resting: float, *, in_use: bool, coast: bool, store: bool) -> Span:
        """Give the setpoints between which a step's has to lie."""
        sign = self.side.sign
        least, most = sorted((self.usual, self.adjusted))[::sign]
        if store:
            most = self._further(most, self.limits.clamp(self.adjusted + sign * OVERSHOOT))
        if not in_use:
            return Span(*sorted((resting, self._further(resting, most))))
        least = self.limits.clamp(least - sign * max(self.slack, COAST * coast))
        return Span(*sorted((least, most)))

    def _further(self, one: float, other: float) -> float:
        return max(one, other) if self.side is Side.HEATING else min(one, other)

    def choices(
        self, current: float, quiet: np.ndarray, used: np.ndarray, wanted: np.ndarray, prices: Array
    ) -> Array:
        """Give a row of setpoints for each step, the first of each being nearest to `current`.

        A step is `used` if the room is likely to be in use in it or the next, and `wanted` if
        anyone may come then or later.
        """
        sign = self.side.sign
        resting = np.where(quiet, self.by_night, self.by_day)
        resting[0] = self.resting
        # Half degrees from the usual temperature, as most thermostats take them.
        adjusted = round(2 * sign * (self.adjusted - self.usual)) / 2
        efforts = {-np.inf, -1.5, -1.0, -0.5, 0.0, adjusted, adjusted - np.sign(adjusted) / 2}
        coast, store = price_allowances(prices)
        if store.any():
            efforts |= {adjusted - COAST, adjusted + OVERSHOOT / 2, adjusted + OVERSHOOT}
        levels = np.array([current, *(self.usual + sign * effort for effort in sorted(efforts))])
        bounds = []
        for rest, in_use, anyone, dear, cheap in zip(
            resting.tolist(), used, wanted, coast.tolist(), store, strict=True
        ):
            span = self.allowed(rest, in_use=in_use, coast=dear, store=cheap)
            bounds.append((span.low, span.high) if anyone or in_use else (rest, rest))
        low, high = np.transpose(bounds)[:, :, None]
        return np.clip(levels, low, high).round(2)


def price_allowances(prices: Array) -> tuple[np.ndarray, np.ndarray]:
    """Tell for each step whether it is dear enough to coast, and cheap enough to store."""
    dearest_to_come = np.maximum.accumulate(prices[::-1])[::-1]
    return prices > DEARER * prices.min(), dearest_to_come > DEARER * prices
