"""The thermal model's two-hour error on measured buildings, against assuming no change."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from activity_comfort.control.fitting import ThermalModel, fit
from activity_comfort.control.history import DAYS
from activity_comfort.control.thermal import Dynamics, Record
from activity_comfort.series import SLOTS_A_DAY, Array

from .diaries import SCORED_FROM

AHEAD = 8
"""Slots."""


def _record(air: Array, outdoors: Array, sun: Array, action: Array) -> Record:
    trusted, off = np.ones(len(air), dtype=bool), np.full(len(air), np.nan)
    return Record(1, air, trusted, outdoors, sun, off, off, action)


def _records(folder: Path) -> Iterator[tuple[str, Record]]:
    power, indoors, outdoors = np.genfromtxt(
        folder / "heated_building_hourly.csv", delimiter=",", skip_header=1, usecols=(1, 2, 3)
    ).T
    # Every fourth slot ends on a measurement. Predictions start and end on those alone.
    hours, ends = np.arange(len(power)), np.arange(1, 4 * len(power) - 3) / 4
    air, outside = np.interp(ends, hours, indoors), np.interp(ends, hours, outdoors)
    action = np.repeat(power / power.max(), 4)[: len(ends)]
    yield "heated building", _record(air, outside, 0 * air, action)
    for part in (1, 2):
        air, sun, outside = np.genfromtxt(
            folder / f"sml2010_house_{part}.txt", skip_header=1, usecols=(2, 17, 21)
        ).T
        yield f"SML2010, part {part}", _record(air, outside, np.maximum(sun, 0) / 1000, 0 * air)


def prediction_errors(folder: Path) -> dict[str, dict[str, float]]:
    """Refit each midnight on the days before it, and predict from every hour of the next day."""
    result = {}
    for name, record in _records(folder / "comfort"):
        model, ours, unchanged = ThermalModel(), [], []
        for midnight in range(SLOTS_A_DAY, len(record.air) - AHEAD, SLOTS_A_DAY):
            model = fit(record.part(max(midnight - DAYS * SLOTS_A_DAY, 0), midnight), model)
            if midnight >= SCORED_FROM * SLOTS_A_DAY:
                starts = np.arange(midnight - 1, midnight + SLOTS_A_DAY - 1, 4)
                starts = starts[starts + AHEAD < len(record.air)]
                predicted = Dynamics(model.parameters, 1).predict(record, starts, AHEAD)[:, -1]
                ours += list(predicted - record.air[starts + AHEAD])
                unchanged += list(record.air[starts] - record.air[starts + AHEAD])
        result[name] = {
            label: float(np.sqrt(np.mean(np.square(errors))))
            for label, errors in (("model", ours), ("no change", unchanged))
        }
    return result
