"""Optical flow: how far parts of a picture, or all of it, have moved between two frames."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .geometry import Array

BLOCK = 9
"""Pixels along the side of the block that is matched around each point."""
NOISE = 3.0
"""Grey levels. A block with less contrast than this matches anywhere."""
DISTANCE_COST = 0.012
"""For each pixel of a shift, so that of two equal matches the nearer one wins."""


def block_shifts(before: Array, after: Array, points: Array, radius: int) -> tuple[Array, Array]:
    """Return the shift that brought each point of `after` there, and its texture from 0 to 1.

    Blocks are compared less their means and relative to their contrast, so flicker is no movement.
    """
    reach, side = BLOCK // 2 + radius, 2 * radius + 1
    x, y = np.rint(points).astype(int).clip(0, np.array(after.shape[::-1]) - 1).T
    blocks = _cut(after, x, y, BLOCK // 2).reshape(len(points), -1, 1)
    blocks = blocks - blocks.mean(1, keepdims=True)
    candidates = sliding_window_view(_cut(before, x, y, reach), (1, BLOCK, BLOCK))
    candidates = candidates.reshape(len(points), side * side, -1)

    sums = candidates @ np.ones(BLOCK**2, np.float32)
    contrast = (blocks**2).sum(1)
    both = contrast + np.einsum("nkp,nkp->nk", candidates, candidates) - sums**2 / BLOCK**2
    floor = (BLOCK * NOISE) ** 2
    costs = ((both - 2 * (candidates @ blocks)[..., 0]) / (both + floor)).reshape(-1, side, side)

    distances = np.hypot(*np.ogrid[-radius : radius + 1, -radius : radius + 1])
    best = (costs + DISTANCE_COST * distances).reshape(len(points), -1).argmin(1)
    return radius - _refined(costs, best), (contrast / (contrast + floor))[:, 0]


def _cut(picture: Array, x: Array, y: Array, reach: int) -> Array:
    """Return the square around each point. Past the picture's edge, the edge is repeated."""
    offsets = np.arange(-reach, reach + 1)
    rows = (y[:, None] + offsets).clip(0, picture.shape[0] - 1)
    columns = (x[:, None] + offsets).clip(0, picture.shape[1] - 1)
    return np.asarray(picture[rows[:, :, None], columns[:, None, :]])


def _refined(costs: Array, best: Array) -> Array:
    """Return the x and y of each lowest cost to a fraction of a pixel, from a parabola."""
    side, each = costs.shape[-1], np.arange(len(costs))
    y, x = np.divmod(best, side)
    lowest, places = costs[each, y, x], []
    for line, at in ((costs[each, y], x), (costs[each, :, x], y)):
        left, right = line[each, abs(at - 1)], line[each, side - 1 - abs(side - 2 - at)]
        # The constant keeps a flat valley, as along a straight edge, from tipping either way.
        curvature = 2 * np.maximum(left + right - 2 * lowest, 0) + 0.02
        places.append(at + ((left - right) / curvature).clip(-0.5, 0.5))
    return np.stack(places, axis=1)


def whole_shift(before: Array, after: Array) -> tuple[int, int]:
    """Return the columns and rows by which a whole picture has moved, by phase correlation."""
    taper = np.outer(*(np.hanning(side) for side in after.shape))
    old, new = (np.fft.rfft2((each - each.mean()) * taper) for each in (before, after))
    cross = new * old.conj()
    peaks = np.fft.irfft2(cross / (abs(cross) + 1e-6), after.shape)
    shape = np.array(after.shape)
    rows, columns = (
        np.unravel_index(peaks.argmax(), after.shape) + shape // 2
    ) % shape - shape // 2
    return int(columns), int(rows)
