"""Fits the thermal model to a room's record.

The fit minimises the error of predictions over several hours, which is what a plan relies on.
Priors and bounds keep a short or misleading record from giving an absurd room, and a robust loss
keeps a few odd hours from counting for much.
"""

from dataclasses import dataclass, field

import numpy as np

from ..series import Array
from .thermal import Dynamics, Parameters, Record

PRIORS = {
    # The value before anything is known, its standard deviation, and its bounds. Those that
    # have to be positive are fitted as logarithms, so that their deviations are factors of e.
    "loss_hours": (15.0, 0.8, 2.0, 300.0),
    "coupling_hours": (2.5, 1.0, 0.2, 100.0),
    "mass_hours": (10.0, 0.7, 1.0, 100.0),
    "power": (2.5, 1.0, 0.2, 40.0),
    "lag_hours": (0.7, 1.0, 0.05, 8.0),
    "band": (0.7, 0.6, 0.2, 4.0),
    "sun": (0.8, 1.0, 0.01, 10.0),
    "fading_hours": (4.0, 0.7, 0.5, 24.0),
    "base": (3.0, 3.0, -15.0, 20.0),
    "offset": (0.0, 0.7, -4.0, 4.0),
    "action_trust": (0.5, 0.4, 0.0, 1.0),
    "persistence": (0.3, 0.3, 0.0, 1.0),
}

WINDOW = 24
STRIDE = 7
"""Slots that each prediction covers, and between their starts."""

TYPICAL_ERROR = 0.3
"""K. An error much larger is taken for an outlier."""

ITERATIONS = 5


@dataclass(frozen=True, slots=True)
class ThermalModel:
    """What has been learnt about a room with its heater, or with its cooler."""

    values: dict[str, float] = field(default_factory=dict)
    """The parameters by name. Empty before the first fit."""
    error: float | None = None
    """The root mean square error in K of its two-hour predictions, where it was fitted."""

    def __post_init__(self) -> None:
        for name, value in self.values.items():
            if name not in PRIORS or not PRIORS[name][2] <= value <= PRIORS[name][3]:
                raise ValueError("Not a thermal model")

    @property
    def parameters(self) -> Parameters:
        """The fitted values, or else the priors."""
        return Parameters(*(self.values.get(name, prior[0]) for name, prior in PRIORS.items()))


def fit(record: Record, model: ThermalModel) -> ThermalModel:
    """Improve a model by a few Levenberg–Marquardt steps. Without enough data it stays as it is."""
    starts = np.arange(len(record.air) - WINDOW - 1, WINDOW, -STRIDE)
    slots = starts[:, None] + np.arange(WINDOW + 1)
    usable = np.logical_and.accumulate(record.trusted[slots], axis=1)[:, 1:]
    # A thermometer that does not move while the device is far from its setpoint is stuck.
    far = record.sign * (record.setpoint[slots] - record.air[slots]) > 1
    usable[(np.ptp(record.air[slots], axis=1) == 0) & far.any(axis=1)] = False
    if usable.sum() < 4 * WINDOW:
        return model
    measured = record.air[slots[:, 1:]][usable]

    def errors(points: Array) -> Array:
        dynamics = Dynamics(Parameters(*_natural(points).T[:, :, None]), record.sign)
        result: Array = dynamics.predict(record, starts, WINDOW)[:, usable] - measured
        return result

    prior, spread, low, high = np.array(list(PRIORS.values())).T
    prior, low, high = _fitted(prior), _fitted(low), _fitted(high)
    # The errors within a window move together, so that a window counts as one observation.
    precision = 1 / (WINDOW * TYPICAL_ERROR**2)
    nudges = 0.02 * np.vstack([np.zeros(len(prior)), np.diag(spread)])
    point = np.clip(_fitted(np.array(model.parameters)), low, high)
    for _ in range(ITERATIONS):
        nudged = errors(point + nudges)
        misses, slopes = nudged[0], (nudged[1:] - nudged[0]) / 0.02
        weighted = slopes * (precision / (1 + (misses / TYPICAL_ERROR) ** 2 / 4))
        curvature = weighted @ slopes.T + np.eye(len(prior))
        gradient = weighted @ misses + (point - prior) / spread
        steps = [
            np.linalg.solve(curvature + damping * np.eye(len(prior)), gradient)
            for damping in (0, 10, 100, 1000)
        ]
        trials = np.clip(point - spread * np.vstack([0 * gradient, *steps]), low, high)
        tried = errors(trials)
        cauchy = 4 / WINDOW * np.log1p((tried / TYPICAL_ERROR) ** 2 / 4).sum(axis=1)
        losses = cauchy + (((trials - prior) / spread) ** 2).sum(axis=1)
        best = np.argmin(losses)
        point, misses = trials[best], tried[best]
        if losses[0] - losses[best] < 0.5:
            break

    early = misses[np.nonzero(usable)[1] == 7]
    values = {name: float(f"{x:.4g}") for name, x in zip(PRIORS, _natural(point), strict=True)}
    return ThermalModel(values, round(float(np.sqrt(np.mean(early**2))), 2) if len(early) else None)


def _positive() -> list[bool]:
    return [low > 0 for _, _, low, _ in PRIORS.values()]


def _fitted(values: Array) -> Array:
    return np.log(values, out=values.copy(), where=_positive())


def _natural(points: Array) -> Array:
    return np.where(_positive(), np.exp(points), points)
