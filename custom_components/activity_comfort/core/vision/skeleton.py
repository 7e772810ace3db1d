"""The 14 joints as a body: its bones, its size and its shape."""

import numpy as np

from .geometry import Array

ANKLES, KNEES, HIPS = [0, 5], [1, 4], [2, 3]
WRISTS, ELBOWS, SHOULDERS = [6, 11], [7, 10], [8, 9]
NECK, HEAD = 12, 13
MIRRORED = [5, 4, 3, 2, 1, 0, 11, 10, 9, 8, 7, 6, 12, 13]

LIMBS = ((0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8), (9, 10), (10, 11))
BONES = (*LIMBS, (2, 3), (2, 8), (3, 9), (8, 12), (9, 12), (12, 13))
# Each bone's share of a person's height (after Drillis and Contini's segment lengths).
BONE_SHARES = np.array([25, 25, 25, 25, 15, 19, 19, 15, 12, 29, 29, 11, 11, 16]) / 100

SEEN = 0.3
"""The confidence from which a joint counts as seen."""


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


def gaps(a: Array, b: Array, chosen: list[int] | None = None) -> list[Array]:
    """Return how far apart the joints seen in both skeletons are: as they are, and mirrored.

    Left and right are often swapped from one look to the next.
    """
    results = []
    for other in (b, b[MIRRORED]):
        pairs = np.stack([a, other])[:, chosen or slice(None)]
        seen = pairs[..., 2].min(0) >= SEEN
        results.append(np.linalg.norm(pairs[0, seen, :2] - pairs[1, seen, :2], axis=1))
    return results


def distance(a: Array, b: Array, chosen: list[int] | None = None) -> float:
    """Return the mean gap between two skeletons, or 0 if they have no joint in common."""
    return min((float(apart.mean()) for apart in gaps(a, b, chosen) if len(apart)), default=0.0)
