"""The price of energy in the hours ahead, from its past pattern and from published prices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..series import SLOT, SLOTS_A_DAY, Array, filled, weekday

RELATIVE_RANGE = (0.1, 10.0)
"""Of the typical price. Energy never counts as free, so that none is used for its own sake."""


@dataclass(frozen=True, slots=True)
class Price:
    """A published price between two times in seconds since the epoch, in the sensor's unit."""

    start: float
    end: float
    value: float


def expected_prices(
    past: Array, slot: int, time: float, ahead: int, published: Sequence[Price] = ()
) -> Array:
    """Give the price in this slot and those after it, relative to the typical one.

    `past` holds whole days, with NaN for the unknown. It ends with `slot` of the local clock, in
    which `time` lies. Without prices, every slot costs 1.
    """
    if np.isnan(past).all():
        return np.ones(ahead)
    # Row n is the same hours n + 1 days ago.
    earlier = past[:-1][-(len(past) // SLOTS_A_DAY - 1) * SLOTS_A_DAY :]
    earlier = earlier.reshape(-1, SLOTS_A_DAY)[::-1, :ahead]
    days = np.arange(1, len(earlier) + 1)[:, None]
    dates = (slot + np.arange(ahead)) // SLOTS_A_DAY
    alike = (weekday(dates) >= 5) == (weekday(dates - days) >= 5)
    votes = 0.8**days * (0.01 + alike + 2 * (days % 7 == 0)) * ~np.isnan(earlier)
    with np.errstate(invalid="ignore"):
        prices = (votes * np.nan_to_num(earlier)).sum(axis=0) / votes.sum(axis=0)
    if not np.isnan(past[-1]):
        # What today differs by now is taken to last an hour or two.
        surprise = np.nan_to_num(past[-1] - prices[0])
        prices += surprise * 0.85 ** np.arange(ahead)
        prices[0] = past[-1]

    middles = (time // SLOT + 0.5 + np.arange(ahead)) * SLOT
    for price in published:
        if np.isfinite(price.value):
            prices[(price.start <= middles) & (middles < price.end)] = price.value
    known = np.abs(past[~np.isnan(past)])
    typical = max(float(np.median(known)), float(known.mean()) / 2)
    if not typical:
        return np.ones(ahead)
    result: Array = np.clip(filled(prices, typical) / typical, *RELATIVE_RANGE).round(2)
    return result
