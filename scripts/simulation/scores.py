"""Scores a policy in a home from its sixth day on, and pools the homes."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from .diaries import DAY, SCORED_FROM
from .homes import Home, run
from .households import FAN_AIR_SPEEDS
from .ours import Ours, Setup, tariff
from .rivals import RIVALS

WEEK = 7 * DAY


@dataclass(frozen=True)
class Score:
    """Sums over the scored days. Times are in minutes."""

    days: int
    up: int
    wrong_side: int
    """Up at home, and more than 1 K too cold in winter or too warm in summer."""
    in_room: int
    too_cold: int
    too_warm: int
    """These three add up people, and the last two are by their own PMV."""
    kwh: float
    peak_cost: float
    day_ahead_cost: float
    writes: int
    most_writes: int
    """On any one day."""
    fan_changes: int
    last_week_kwh: float
    estimate: float | None
    """The last week's energy against holding the usual temperature, as the card has it."""


def score(home: Home, policy: str | Setup) -> Score:
    """Run a rival by its name, or Activity Comfort with a set-up."""
    estimate = None
    if isinstance(policy, str):
        result = run(home, RIVALS[policy](home))
    else:
        result = run(home, ours := Ours(home, policy))
        gains = ours.gains()
        estimate = (gains.actual if policy.control else gains.planned).energy

    household, start = home.household, SCORED_FROM * DAY
    air, kwh, fan = result.air[start:], result.kw[start:] / 60, result.fan[start:].astype(int)
    up = np.array(household.diary.up[start:])
    speeds = range(len(FAN_AIR_SPEEDS) if fan.any() else 1)
    low, high = np.choose(fan, [household.bands(n)[:, start:].transpose(2, 0, 1) for n in speeds])
    writes = (np.diff(result.setpoint[start - 1 :]) != 0).reshape(-1, DAY).sum(axis=1)
    peak, day_ahead = (
        float(kwh @ tariff(home, name).repeat(60)[start : len(result.kw)])
        for name in ("peak", "day-ahead")
    )
    return Score(
        days=len(writes),
        up=int(up.sum()),
        wrong_side=int((up & (home.sign * (home.usual - air) > 1)).sum()),
        in_room=int((~np.isnan(low)).sum()),
        too_cold=int((air < low).sum()),
        too_warm=int((air > high).sum()),
        kwh=float(kwh.sum()),
        peak_cost=peak,
        day_ahead_cost=day_ahead,
        writes=int(writes.sum()),
        most_writes=int(writes.max()),
        fan_changes=int(np.count_nonzero(np.diff(fan))),
        last_week_kwh=float(result.kw[-WEEK:].sum() / 60),
        estimate=estimate,
    )


def pool(scores: Sequence[Score], against: Sequence[Score]) -> dict[str, float]:
    """Give shares of all the homes' time, and ratios to another policy in the same homes.

    Energy and cost are the mean of each home's ratio, so that a furnace does not outweigh the
    heat pumps.
    """

    def total(name: str, of: Sequence[Score] = scores) -> int:
        return sum(getattr(each, name) for each in of)

    def ratio(name: str) -> float:
        pairs = zip(scores, against, strict=True)
        return fmean(getattr(one, name) / getattr(other, name) for one, other in pairs)

    outside, theirs = (total("too_cold", of) + total("too_warm", of) for of in (scores, against))
    return {
        "wrong side": total("wrong_side") / total("up"),
        "wrong side ratio": total("wrong_side") / max(total("wrong_side", against), 1),
        "outside band": outside / total("in_room"),
        "outside band ratio": outside / max(theirs, 1),
        "too cold": total("too_cold") / total("in_room"),
        "too warm": total("too_warm") / total("in_room"),
        "energy ratio": ratio("kwh"),
        "peak cost ratio": ratio("peak_cost"),
        "day-ahead cost ratio": ratio("day_ahead_cost"),
        "writes a day": total("writes") / total("days"),
        "most writes": max(each.most_writes for each in scores),
        "fan changes a day": total("fan_changes") / total("days"),
    }
