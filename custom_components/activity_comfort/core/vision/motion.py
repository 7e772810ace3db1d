"""Motion detection: which cells of a thumbnail differ from an earlier one."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from .geometry import Array, around, centre, extent, intersect, whole

Cells = NDArray[np.bool_]

# Changes are in the logarithm of a level plus this floor, which keeps noise in the dark small.
FLOOR = 30.0
BURNT_OUT = 245
FAINT = 0.09
# A shadow or a lamp shifts whole areas gently. A body has an outline, or stark contrast.
OUTLINE, STARK = 0.11, 0.4
# Changes may be a person where this many lie within 5×5 cells. The digits of a clock are fewer,
# and a person a sixth of the picture high is more.
PATCH_SIDE, SOLID_CELLS, FAINT_CELLS = 5, 9, 18
# In a restless view it takes more, and this many in all: more than a shadow or a mop.
STRICT_CELLS, STRICT_TOTAL = 13, 24


@lru_cache(maxsize=64)
def _band(cells: int, side: int) -> Array:
    """Return the matrix that adds up `side` neighbours along an axis."""
    offsets = np.arange(cells) - np.arange(cells)[:, None] + side // 2
    return np.asarray((offsets >= 0) & (offsets < side), np.float32)


def _patch_sums(values: Array, rows: int = PATCH_SIDE, columns: int = PATCH_SIDE) -> Array:
    """Add up the rectangle around each cell. Rows and columns are the last two axes."""
    height, width = values.shape[-2:]
    return np.asarray(_band(height, rows) @ values @ _band(width, columns).T)


def _dense(cells: Cells, least: int) -> Cells:
    return cells & (_patch_sums(cells.astype(np.float32)) >= least)


@dataclass(frozen=True)
class MotionMask:
    """Which cells of a picture differ from an earlier one. Boxes are in the picture's pixels."""

    faint: Cells
    """Every cell that differs."""
    solid: Cells
    """Those that light alone does not explain."""
    size: tuple[int, int]

    @classmethod
    def between(cls, before: Array, after: Array, size: tuple[int, int]) -> "MotionMask":
        """Compare two thumbnails, allowing for a jump in exposure or white balance."""
        ratios = ((after[:, ::3, ::3] + 1) / (before[:, ::3, ::3] + 1)).reshape(3, -1)
        gain = np.sort(ratios)[:, ratios.shape[1] // 2, None, None]
        # What was burnt out may be anything once the picture darkens.
        expected = np.where(before >= BURNT_OUT, np.maximum(before * gain, after), before * gain)
        shift = np.log((after + FLOOR) / (np.minimum(expected, 255) + FLOOR))
        strength = abs(shift).max(0)
        faint = strength > FAINT
        if np.count_nonzero(faint) < SOLID_CELLS:
            return cls(faint, faint, size)
        around_it = _patch_sums(shift) / _patch_sums(np.ones_like(strength))
        return cls(faint, (abs(shift - around_it).max(0) > OUTLINE) | (strength > STARK), size)

    @property
    def scale(self) -> Array:
        """Cells a pixel, for each side of a box."""
        (rows, columns), (width, height) = self.faint.shape, self.size
        return np.array([columns / width, rows / height] * 2)

    def _part(self, box: Array) -> tuple[slice, slice]:
        left, top, right, bottom = np.maximum(box * self.scale, 0).tolist()
        return slice(int(top), ceil(bottom)), slice(int(left), ceil(right))

    def share(self, box: Array) -> float:
        """Return how much of a box has changed. A lone cell is noise."""
        part = self.faint[self._part(box)]
        changed = np.count_nonzero(part)
        return float(changed / part.size) if changed > 1 else 0.0

    def outside(self, boxes: list[Array]) -> Cells:
        """Return the cells that no box touches."""
        outside = np.ones_like(self.faint)
        for box in boxes:
            outside[self._part(box)] = False
        return outside

    def within(self, cells: Cells) -> "MotionMask":
        """Return the change in some cells."""
        return MotionMask(self.faint & cells, self.solid & cells, self.size)

    def everywhere(self) -> "MotionMask":
        """Return a mask in which every cell has changed."""
        return MotionMask(np.ones_like(self.faint), np.ones_like(self.solid), self.size)

    def without(self, boxes: list[Array]) -> "MotionMask":
        """Return the change outside some boxes."""
        return self.within(self.outside(boxes)) if boxes else self

    def destination(self, box: Array) -> Array:
        """Guess where a lone mover is now: where a box like theirs holds the most change."""
        rows, columns = self._part(box)
        evidence = _dense(self.solid, SOLID_CELLS).astype(np.float32)
        if not evidence.any():
            return box
        sums = _patch_sums(evidence, rows.stop - rows.start, columns.stop - columns.start)
        places = (np.argwhere(sums >= 0.98 * sums.max())[:, ::-1] + 0.5) / self.scale[:2]
        nearest = places[np.linalg.norm(places - centre(box), axis=1).argmin()]
        return intersect(around(nearest, extent(box)), whole(self.size))

    def bounds(self, *, strict: bool) -> Array | None:
        """Return the box around all that could be a person, if strict only the clear cases."""
        if np.count_nonzero(self.faint) < SOLID_CELLS:
            return None
        if strict:
            likely = _dense(self.solid, STRICT_CELLS)
        else:
            likely = _dense(self.solid, SOLID_CELLS) | _dense(self.faint, FAINT_CELLS)
        rows, columns = likely.nonzero()
        if len(rows) < (STRICT_TOTAL if strict else 1):
            return None
        corners = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
        return np.asarray(corners / self.scale)
