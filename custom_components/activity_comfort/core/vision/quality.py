"""Whether a thumbnail shows a room at all."""

from functools import lru_cache

import numpy as np

from .geometry import Array

# Too dark when all but a clock's worth of the picture lies under this level.
DARK_LEVEL, DARK_SHARE = 20, 0.97
# Shares of a picture that are plain. The first leaves room only for a clock or a few words. The
# second may be a card with a symbol, or someone before a bare wall, which the detector tells apart.
BLANK, PERHAPS_BLANK = 0.92, 0.8
PLAIN_WITHIN = 0.6
"""Grey levels, besides the noise, by which what is plain departs from a smooth surface."""
SOFT_WITHIN = 8
"""Grey levels of the sharpest edge in a picture that is only a glow."""


def is_dark(cells: Array) -> bool:
    """Tell whether there is too little light to see anyone."""
    return bool(np.count_nonzero(cells < DARK_LEVEL) >= DARK_SHARE * cells.size)


@lru_cache(maxsize=8)
def _surfaces(rows: int, columns: int) -> Array:
    """Return the terms of a quadratic surface, which is how light falls off towards the corners."""
    y, x = np.mgrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j].reshape(2, -1)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)


def plain_share(cells: Array) -> float:
    """Return how much of a picture shows nothing: all of a covered lens, most of a placeholder."""
    rows, columns = cells.shape[1] // 2, cells.shape[2] // 2
    green = cells[1, : 2 * rows, : 2 * columns]
    (a, b), (c, d) = green.reshape(rows, 2, columns, 2).transpose(1, 3, 0, 2)
    # Across the diagonals of four cells, straight edges cancel and noise is left.
    noise = np.median(abs(a - b - c + d)) / 4
    coarse = (a + b + c + d) / 4
    if max(abs(np.diff(coarse, 2, axis)).max(initial=0) for axis in (0, 1)) <= SOFT_WITHIN:
        return 1.0
    levels, terms = coarse.ravel(), _surfaces(rows, columns)
    weights = np.ones_like(levels)
    for _ in range(4):
        # Each round of the fit gives less weight to what stands out.
        weighted = terms.T * weights
        errors = abs(levels - terms @ np.linalg.solve(weighted @ terms, weighted @ levels))
        weights = 1 / (1 + errors**2)
    return float(np.mean(errors <= PLAIN_WITHIN + 5 * noise))
