"""Where the patches of a crop put each joint, and the skeleton that they agree on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from . import outputs
from .geometry import Array, sigmoid, softmax
from .skeleton import ANKLES, ELBOWS, KNEES, MIRRORED, WRISTS
from .window import Window

STRONGEST = 20
"""Patches that vote on each joint; the others hold next to nothing of its heat map."""
# In patches: how far a vote counts for its neighbours, and within which it backs the winner.
SPREAD, SAME_PLACE = 0.7, 1.0
# Unsure of left and right, the networks put both hands or feet on one spot. A second-best
# place wins if it has this share of the support.
ONE_SPOT, ONE_SPOT_SUPPORT = 0.5, 0.3


@dataclass(frozen=True, eq=False)
class Votes:
    """Arrays of joints by votes. Each joint's weights add up to about one."""

    places: Array
    weights: Array
    in_sight: Array
    patch: float
    """The side of a patch, in pixels."""

    @classmethod
    def of(cls, output: Array, window: Window) -> Self:
        """Read the joint head's output."""
        heat = softmax(output[1:, outputs.HEAT]).T
        offsets = output[1:, outputs.OFFSETS].reshape(-1, outputs.JOINTS, 2).swapaxes(0, 1)
        strongest = np.arange(outputs.JOINTS)[:, None], np.argsort(-heat)[:, :STRONGEST]
        places = (window.centres + offsets * window.step)[strongest]
        in_sight = sigmoid(output[0, outputs.IN_SIGHT])
        return cls(places, heat[strongest], in_sight, float(window.step.mean()))

    def with_mirrored(self, other: "Votes", width: int) -> Self:
        """Add the votes of an inference on the mirrored picture."""
        places = other.places[MIRRORED] * (-1, 1) + (width, 0)
        return replace(
            self,
            places=np.concatenate([self.places, places], axis=1),
            weights=np.concatenate([self.weights, other.weights[MIRRORED]], axis=1) / 2,
            in_sight=(self.in_sight + other.in_sight[MIRRORED]) / 2,
        )

    def _apart(self, a: Array, b: Array) -> Array:
        x, y = (a[..., None, axis] - b[..., None, :, axis] for axis in (0, 1))
        return np.asarray(np.sqrt(x * x + y * y) / self.patch)

    def joints(self) -> Array:
        """Return x, y and a confidence for each joint: in sight, and its votes in agreement."""
        nearness = np.exp(-0.5 * (self._apart(self.places, self.places) / SPREAD) ** 2)
        backing = nearness * self.weights[:, None] + 1e-12
        support = backing.sum(2)
        places = backing @ self.places / support[..., None]
        best = support.argmax(1)
        for right, left in (ANKLES, KNEES, WRISTS, ELBOWS):
            together = self._apart(places[right], places[left]) < ONE_SPOT
            both = np.outer(support[right], support[left]) * np.where(together, ONE_SPOT_SUPPORT, 1)
            best[[right, left]] = np.unravel_index(both.argmax(), both.shape)
        chosen = places[np.arange(len(best)), best]
        agreed = (
            self.weights * (self._apart(chosen[:, None], self.places)[:, 0] < SAME_PLACE)
        ).sum(1)
        return np.column_stack([chosen, np.sqrt(agreed) * self.in_sight])
