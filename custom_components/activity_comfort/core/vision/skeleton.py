"""The 14 joints as a body: its bones, its size and its shape."""

import numpy as np
from numpy.typing import NDArray

from ..observation import SEEN
from .geometry import Array

ANKLES, KNEES, HIPS = [0, 5], [1, 4], [2, 3]
WRISTS, ELBOWS, SHOULDERS = [6, 11], [7, 10], [8, 9]
NECK, HEAD = 12, 13
MIRRORED = [5, 4, 3, 2, 1, 0, 11, 10, 9, 8, 7, 6, 12, 13]
ALL_JOINTS = sorted(MIRRORED)
BOTH_WAYS = np.array([ALL_JOINTS, MIRRORED])

LIMBS = ((0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8), (9, 10), (10, 11))
BONES = (*LIMBS, (2, 3), (2, 8), (3, 9), (8, 12), (9, 12), (12, 13))
# Each bone's share of a person's height (after Drillis and Contini's segment lengths).
BONE_SHARES = np.array([25, 25, 25, 25, 15, 19, 19, 15, 12, 29, 29, 11, 11, 16]) / 100


def shape(joints: Array) -> Array:
    """Return the classifier's 28 coordinates, free of place and size; zeros for unseen joints."""
    seen = joints[:, 2] >= SEEN
    coordinates = np.zeros((len(joints), 2), np.float32)
    if seen.any():
        centred = joints[seen, :2] - joints[seen, :2].mean(0)
        coordinates[seen] = centred / max(abs(centred).max(), 1e-6)
    return coordinates.ravel()


def body_length(joints: Array, box: Array) -> float:
    """Estimate a person's height in pixels, also when they are folded up or partly hidden."""
    starts, ends = joints[np.array(BONES).T]
    seen = np.minimum(starts[:, 2], ends[:, 2]) >= SEEN
    longest_side = float((box[2:] - box[:2]).max())
    if not seen.any():
        return longest_side
    lengths = np.linalg.norm(starts[seen, :2] - ends[seen, :2], axis=1)
    return max(float(lengths.sum() / BONE_SHARES[seen].sum()), longest_side)


def gaps(a: Array, b: Array) -> tuple[Array, NDArray[np.bool_]]:
    """Return the x and y from one skeleton's joints to another's, and which are seen in both.

    Left and right are often swapped between two inferences, so a second row has one mirrored.
    """
    others = b[BOTH_WAYS]
    return a[:, :2] - others[..., :2], np.minimum(a[:, 2], others[..., 2]) >= SEEN


def distance(a: Array, b: Array) -> float:
    """Return the mean gap between two skeletons, or 0 if no joint is seen in both."""
    offsets, seen = gaps(a, b)
    ways = zip(np.linalg.norm(offsets, axis=2), seen, strict=True)
    return min((float(apart[both].mean()) for apart, both in ways if both.any()), default=0.0)
