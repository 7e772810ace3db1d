"""What a thumbnail tells without any network: darkness, a blank picture, and what has changed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Array

Cells = NDArray[np.bool_]

CELLS = 3600
"""About this many in a thumbnail. Each averages enough pixels to lose the sensor's noise."""
# Too dark when all but a clock's worth of the picture lies under this level.
DARK_LEVEL, DARK_SHARE = 20, 0.97
# A camera's "no signal" card is one flat colour around a few words.
BLANK_SHARE = 0.9
# A cell has changed when it differs by this share of its level plus the floor.
CONTRAST, FLOOR = 0.09, 30.0
# Changes count as something new in the room where this many lie within 5×5 cells. The digits of
# a clock are fewer, and a person a sixth of the picture high is more.
PATCH_SIDE, PATCH_CELLS = 5, 9


def thumbnail(image: Image.Image) -> Array:
    """Return rows by columns by channels of cell means."""
    factor = max(1, round(np.sqrt(image.width * image.height / CELLS)))
    return np.asarray(image.reduce(factor), np.float32)


def is_dark(cells: Array) -> bool:
    """Tell whether there is too little light to see anyone."""
    return bool(np.count_nonzero(cells < DARK_LEVEL) >= DARK_SHARE * cells.size)


def is_blank(cells: Array) -> bool:
    """Tell whether this is a placeholder. No real wall is so even."""
    levels = np.bincount(cells[..., 1].astype(np.uint8).ravel())
    return bool(levels.max() >= BLANK_SHARE * levels.sum())


@dataclass(frozen=True)
class Change:
    """Which cells of a picture differ from an earlier one. Boxes are in the picture's pixels."""

    cells: Cells
    size: tuple[int, int]

    @classmethod
    def between(cls, before: Array, after: Array, size: tuple[int, int]) -> "Change":
        """Compare two thumbnails, allowing for a jump in exposure or white balance."""
        ratios = (after[::3, ::3] + 1) / (before[::3, ::3] + 1)
        gain = np.sort(ratios.reshape(-1, 3), axis=0)[ratios.size // 6]
        expected = np.minimum(before * gain, 255)
        differs = abs(after - expected) > CONTRAST * (expected + FLOOR)
        return cls(differs[..., 0] | differs[..., 1] | differs[..., 2], size)

    @property
    def _scale(self) -> Array:
        return np.tile(np.array(self.cells.shape[::-1]) / self.size, 2)

    def _part(self, box: Array) -> tuple[slice, slice]:
        left, top, right, bottom = np.maximum(box * self._scale, 0)
        return slice(int(top), int(np.ceil(bottom))), slice(int(left), int(np.ceil(right)))

    def share(self, box: Array) -> float:
        """Return how much of a box has changed. A lone cell is noise."""
        part = self.cells[self._part(box)]
        changed = np.count_nonzero(part)
        return float(changed / part.size) if changed > 1 else 0.0

    def without(self, boxes: list[Array]) -> "Change":
        """Return the change outside some boxes."""
        cells = self.cells.copy()
        for box in boxes:
            cells[self._part(box)] = False
        return Change(cells, self.size)

    def bounds(self) -> Array | None:
        """Return the box around every changed patch that could be a person."""
        if np.count_nonzero(self.cells) < PATCH_CELLS:
            return None
        reach = PATCH_SIDE // 2
        sums = np.pad(self.cells, (reach + 1, reach)).cumsum(0).cumsum(1)
        sums = sums[PATCH_SIDE:] - sums[:-PATCH_SIDE]
        dense = self.cells & (sums[:, PATCH_SIDE:] - sums[:, :-PATCH_SIDE] >= PATCH_CELLS)
        rows, columns = dense.nonzero()
        if not len(rows):
            return None
        return (
            np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / self._scale
        )
