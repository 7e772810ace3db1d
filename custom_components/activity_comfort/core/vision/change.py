"""What a thumbnail tells without any network: darkness, a blank picture, and what has changed."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Array, around, centre, extent, intersect, whole

Cells = NDArray[np.bool_]

CELLS = 3600
"""About this many in a thumbnail. Each averages enough pixels to lose the sensor's noise."""
NO_CELLS: Array = np.zeros(0, np.float32)
"""Stands for no thumbnail: everything differs from it."""
# Too dark when all but a clock's worth of the picture lies under this level.
DARK_LEVEL, DARK_SHARE = 20, 0.97
# A camera's "no signal" card is one flat colour around a few words.
BLANK_SHARE = 0.9
# Changes are in the logarithm of a level plus this floor, which keeps noise in the dark small.
FLOOR = 30.0
BURNT_OUT = 245
FAINT = 0.09
# A shadow or a lamp shifts whole areas gently. A body has an outline, or stark contrast.
OUTLINE, STARK = 0.11, 0.4
# Changes may be a person where this many lie within 5×5 cells. The digits of a clock are fewer,
# and a person a sixth of the picture high is more.
PATCH_SIDE, SOLID_CELLS, FAINT_CELLS = 5, 9, 18
# When wary it takes more, and this many in all: more than a leg's shadow, a mop or a curtain.
WARY_CELLS, WARY_TOTAL = 13, 24


def cell_side(size: tuple[int, int]) -> int:
    """Return the pixels along a cell's side, in a picture of this size."""
    return max(1, round(sqrt(size[0] * size[1] / CELLS)))


def thumbnail(image: Image.Image, side: int | None = None) -> Array:
    """Return channels by rows by columns of cell means."""
    cells = np.asarray(image.reduce(side or cell_side(image.size)))
    return cells.transpose(2, 0, 1).astype(np.float32, order="C")


def is_dark(cells: Array) -> bool:
    """Tell whether there is too little light to see anyone."""
    return bool(np.count_nonzero(cells < DARK_LEVEL) >= DARK_SHARE * cells.size)


def is_blank(cells: Array) -> bool:
    """Tell whether this is a placeholder. No real wall is so even."""
    levels = np.bincount(cells[1].astype(np.uint8).ravel())
    return bool(levels.max() >= BLANK_SHARE * levels.sum())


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
class Change:
    """Which cells of a picture differ from an earlier one. Boxes are in the picture's pixels."""

    faint: Cells
    """Every cell that differs."""
    solid: Cells
    """Those that light alone does not explain."""
    size: tuple[int, int]

    @classmethod
    def between(cls, before: Array, after: Array, size: tuple[int, int]) -> "Change":
        """Compare two thumbnails, allowing for a jump in exposure or white balance."""
        if before.shape != after.shape:
            everywhere = np.ones(after.shape[1:], bool)
            return cls(everywhere, everywhere, size)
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
    def _scale(self) -> Array:
        (rows, columns), (width, height) = self.faint.shape, self.size
        return np.array([columns / width, rows / height] * 2)

    def _part(self, box: Array) -> tuple[slice, slice]:
        left, top, right, bottom = np.maximum(box * self._scale, 0).tolist()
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

    def within(self, cells: Cells) -> "Change":
        """Return the change in some cells."""
        return Change(self.faint & cells, self.solid & cells, self.size)

    def without(self, boxes: list[Array]) -> "Change":
        """Return the change outside some boxes."""
        return self.within(self.outside(boxes)) if boxes else self

    def destination(self, box: Array) -> Array:
        """Guess where a lone mover is now: where a box like theirs holds the most change."""
        rows, columns = self._part(box)
        evidence = _dense(self.solid, SOLID_CELLS).astype(np.float32)
        if not evidence.any():
            return box
        sums = _patch_sums(evidence, rows.stop - rows.start, columns.stop - columns.start)
        places = (np.argwhere(sums >= 0.98 * sums.max())[:, ::-1] + 0.5) / self._scale[:2]
        nearest = places[np.linalg.norm(places - centre(box), axis=1).argmin()]
        return intersect(around(nearest, extent(box)), whole(self.size))

    def bounds(self, *, wary: bool) -> Array | None:
        """Return the box around all that could be a person, if wary only the plain cases."""
        if np.count_nonzero(self.faint) < SOLID_CELLS:
            return None
        if wary:
            likely = _dense(self.solid, WARY_CELLS)
        else:
            likely = _dense(self.solid, SOLID_CELLS) | _dense(self.faint, FAINT_CELLS)
        rows, columns = likely.nonzero()
        if len(rows) < (WARY_TOTAL if wary else 1):
            return None
        corners = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
        return np.asarray(corners / self._scale)
