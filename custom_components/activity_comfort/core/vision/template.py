"""A person's colours along their skeleton, by which they are found again without a network."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..observation import SEEN
from .detection import Detection
from .geometry import Array
from .motion import FLOOR, Cells

# Pairs of joints between which colours are taken: the trunk, the thighs, and the rest.
TRUNK, THIGHS = ((8, 3), (9, 2), (8, 2), (9, 3)), ((1, 2), (3, 4))
LINES = np.array([*TRUNK, *THIGHS, (12, 13), (0, 1), (4, 5)])
ALONG = np.linspace(0.25, 0.75, 3)[:, None]
SAME_COLOUR = 0.22
"""In the logarithm of each channel's level."""
DROP_COST = 1.5
"""The share of the match that a body length up or down costs. Sitting down is no step aside."""
BITS = np.array([byte.bit_count() for byte in range(256)], np.float32)


@dataclass(frozen=True, eq=False)
class Template:
    """Arrays with a row for each point on a body."""

    cells: Array
    """Columns and rows of the thumbnail."""
    colours: Array
    seen: Cells
    length: float
    """Of the body, in cells."""

    @classmethod
    def of(cls, person: Detection, thumbnail: Array, scale: Array) -> Self:
        """Take the colours from a thumbnail with this many cells a pixel."""
        starts, ends = np.moveaxis(person.joints[LINES, None], 1, 0)
        points = (starts + ALONG * (ends - starts)).reshape(-1, 3)[:, :2] * scale
        cells = points.astype(int).clip(0, np.array(thumbnail.shape[:0:-1]) - 1)
        seen = np.repeat(np.minimum(starts, ends)[:, 0, 2] >= SEEN, len(ALONG))
        colours = thumbnail[:, cells[:, 1], cells[:, 0]].T
        return cls(cells, colours, seen, person.length * float(scale[1]))

    @property
    def outfit(self) -> Array:
        """The mean colours of the trunk and of the thighs, from 0 to 1."""
        trunk, thighs, _ = np.split(self.colours, np.cumsum([len(TRUNK), len(THIGHS)]) * len(ALONG))
        return np.array([trunk.mean(0) / 255, thighs.mean(0) / 255])

    def find(self, thumbnail: Array, possible: Cells) -> tuple[Array, float]:
        """Return the shift in cells that fits best, and the share of the points that match there.

        Only the possible cells can match, so that a wall is not taken for a shirt of its colour.
        """
        if np.count_nonzero(self.seen) < len(TRUNK) * len(ALONG) / 2:
            return np.zeros(2), 0.0
        rows, columns = possible.nonzero()
        levels = np.log(thumbnail[:, rows, columns] + FLOOR)
        wanted = np.log(self.colours[self.seen] + FLOOR)
        point, cell = (abs(levels - wanted[..., None]) < SAME_COLOUR).all(1).nonzero()
        if not len(point):
            return np.zeros(2), 0.0
        # Each cell that matches a point votes for the shift between the two. A point is one bit.
        shifts = np.stack([columns, rows], axis=1)[cell] - self.cells[self.seen][point]
        origin = shifts.min(0) - 1
        x, y = (shifts - origin).T
        exact = np.zeros((y.max() + 2, x.max() + 2), np.uint32)
        np.bitwise_or.at(exact, (y, x), (1 << point).astype(np.uint32))
        # Limbs swing and bodies turn, so a point may be a cell off.
        near = exact | np.roll(exact, 1, 0) | np.roll(exact, -1, 0)
        near = near | np.roll(near, 1, 1) | np.roll(near, -1, 1)
        drops = abs(np.arange(len(near)) + origin[1])[:, None] / self.length
        shares = _bits(near) / len(wanted) - DROP_COST * drops
        best = np.unravel_index((shares + _bits(exact) / len(wanted) / 2).argmax(), shares.shape)
        shift = origin + best[::-1]
        # A single cell is within that slack, so it is no move.
        return shift * (abs(shift).max() > 1), float(shares[best])


def _bits(words: NDArray[np.uint32]) -> Array:
    """Count the bits that are set. numpy has a function for it only from version 2."""
    return np.asarray(BITS[words.view(np.uint8).reshape(*words.shape, 4)] @ np.ones(4, np.float32))
