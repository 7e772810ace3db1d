"""Estimates what the last week gained against holding the usual temperature.

The fitted model lives through the week three times: with the setpoints that were in force, with
those that control asked for, and at the usual temperature. No device's watts are known, so energy
and cost are shares of what the usual temperature would have taken.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..series import SLOT_HOURS, Array, filled
from .fitting import ThermalModel
from .thermal import Dynamics, Record

PMV_PER_KELVIN = 0.27
"""For someone who sits: 0.23 in winter clothes, and 0.31 in summer ones."""


@dataclass(frozen=True, slots=True)
class Week:
    """The week of a heater, or of a cooler."""

    model: ThermalModel
    record: Record
    usual: float


@dataclass(frozen=True, slots=True)
class GainsRequest:
    """All that an estimate is made from, for the same slots. It can go to any thread."""

    weeks: Sequence[Week]
    prices: Array
    pmv: Array
    comfortable: Array
    band: float


@dataclass(frozen=True, slots=True)
class Outcome:
    """A way of running the room. None is what cannot be told yet."""

    comfortable: float | None = None
    """The share of the time in use for which everyone was within the band."""
    energy: float | None = None
    cost: float | None = None
    """As shares of holding the usual temperature. Cost needs prices."""


@dataclass(frozen=True, slots=True)
class Gains:
    """The last week."""

    actual: Outcome
    """What happened. Its comfortable share is measured, and all else here is an estimate."""
    planned: Outcome
    """What control would have done, for while it is off."""
    days: float
    """How much of the week is known."""


def estimate_gains(request: GainsRequest) -> Gains:
    """Run the week through the models."""
    slots = len(request.prices)
    heat, warmer = np.zeros((slots, 3)), np.zeros(slots)
    known = np.zeros(slots, dtype=bool)
    for week in request.weeks:
        if week.model.values:
            p = week.model.parameters
            _, outputs, airs = Dynamics(p, week.record.sign).replay(week.record, week.usual)
            # The days before the week let each of the three rooms settle.
            used, air = outputs[-slots:] * p.power * p.loss_hours, airs[-slots:]
            heat[-len(used) :] += used
            warmer[-len(used) :] += air[:, 1] - air[:, 0]
            known[-len(used) :] |= week.record.trusted[-slots:]

    in_use = ~np.isnan(request.comfortable)
    measured = planned = None
    if in_use.any():
        measured = round(float(request.comfortable[in_use].mean()), 3)
    if in_use.any() and known.any():
        votes = request.pmv[in_use]
        then = np.abs(votes + PMV_PER_KELVIN * warmer[in_use]) <= request.band
        change = then.mean() - (np.abs(votes) <= request.band).mean()
        planned = round(float(np.clip(request.comfortable[in_use].mean() + change, 0, 1)), 3)
    energy = _shares(heat.sum(axis=0))
    cost = _shares(filled(request.prices, 0.0) @ heat)
    days = max(known.sum(), in_use.sum()) * SLOT_HOURS / 24
    return Gains(
        Outcome(measured, energy[0], cost[0]),
        Outcome(planned, energy[1], cost[1]),
        round(float(days), 1),
    )


def _shares(totals: Array) -> tuple[float | None, float | None]:
    if totals[2] <= 0:
        return None, None
    return round(float(totals[0] / totals[2]), 3), round(float(totals[1] / totals[2]), 3)
