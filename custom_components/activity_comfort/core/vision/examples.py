"""What a room has been taught, and which of it bears on a detection."""

from dataclasses import dataclass

import numpy as np

from ..observation import Activity, Example, Features
from .geometry import Array

SETUP = "dinov2-small.adapters-1.pooled-1"
"""Names what makes features. The model card says what a change of it has to bring along."""
WIDTH = 768
STORED_AS = np.dtype("<f2")

# Cosines. Someone who goes on with the same thing in the same place stays near, and the same
# person at something else in the same room is mostly under far.
FAR, NEAR = 0.82, 0.94
SAME_SIGHT = 0.985
"""Only noise lies between two such examples, so the later one corrects the earlier."""
FULL_WEIGHT = 14.0
"""In logits: enough to overturn any classification. A lesser likeness only decides a close call."""


@dataclass(frozen=True)
class Match:
    """The name of the example most like a detection, and its weight against the networks'."""

    activity: Activity | None = None
    """None for no person."""
    weight: float = 0.0

    @property
    def firm(self) -> bool:
        """Whether the detection is much like the example."""
        return self.weight >= FULL_WEIGHT / 2


def _directions(features: Array) -> Array:
    """Scale rows so that their products are cosines, with both halves counting alike."""
    halves = features.reshape(-1, 2, WIDTH // 2).astype(np.float32)
    lengths = np.linalg.norm(halves, axis=2, keepdims=True) * np.sqrt(np.float32(2))
    return np.asarray((halves / np.maximum(lengths, 1e-6)).reshape(-1, WIDTH))


def to_store(inferences: list[Array]) -> Features:
    """Return the features of some inferences on one person, as the hub keeps them."""
    return Features(SETUP, np.array(inferences, STORED_AS).tobytes())


def _rows(features: Features) -> Array | None:
    values = features.values
    if features.setup != SETUP or not values or len(values) % (WIDTH * STORED_AS.itemsize):
        return None
    rows = np.frombuffer(values, STORED_AS)
    return _directions(rows) if np.isfinite(rows).all() else None


class ExampleSet:
    """A room's examples, ready to compare with. Those of an unknown set-up are passed over."""

    def __init__(self, examples: tuple[Example, ...] = ()) -> None:
        self.examples = examples
        self._names: list[Activity | None] = []
        self._rows: Array = np.zeros((0, WIDTH), np.float32)
        for example in examples:
            if (rows := _rows(example.features)) is not None:
                kept = np.flatnonzero((self._rows @ rows.T).max(1) < SAME_SIGHT)
                self._names = [self._names[i] for i in kept] + [example.activity] * len(rows)
                self._rows = np.concatenate([self._rows[kept], rows])

    def nearest(self, features: Array) -> Match:
        """Return the nearest example alone, so that a counter-example works."""
        if not self._names:
            return Match()
        likeness = self._rows @ _directions(features)[0]
        nearness = np.clip((likeness.max() - FAR) / (NEAR - FAR), 0, 1)
        return Match(self._names[likeness.argmax()], FULL_WEIGHT * float(nearness) ** 2)
