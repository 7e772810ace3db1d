"""Boxes as arrays of left, top, right and bottom, and other small numeric helpers."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]


def area(boxes: Array) -> Array:
    """Return the area of each box; zero for one that is inside out."""
    return np.asarray(np.maximum(boxes[..., 2:] - boxes[..., :2], 0).prod(-1))


def intersect(a: Array, b: Array) -> Array:
    """Return the box that two boxes share."""
    starts, ends = np.maximum(a[..., :2], b[..., :2]), np.minimum(a[..., 2:], b[..., 2:])
    return np.concatenate([starts, ends], axis=-1)


def hull(boxes: list[Array]) -> Array:
    """Return the box around some boxes."""
    return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])


def iou(a: Array, b: Array) -> Array:
    """Return the intersection over the union."""
    shared = area(intersect(a, b))
    return np.asarray(shared / np.maximum(area(a) + area(b) - shared, 1e-9))


def share_inside(a: Array, b: Array) -> Array:
    """Return how much of `a` lies in `b`."""
    return np.asarray(area(intersect(a, b)) / np.maximum(area(a), 1e-9))


def centre(box: Array) -> Array:
    """Return the middle of a box."""
    return (box[..., :2] + box[..., 2:]) / 2


def extent(box: Array) -> Array:
    """Return a box's width and height."""
    return box[..., 2:] - box[..., :2]


def around(middle: Array, size: Array) -> Array:
    """Return the box with this middle, width and height."""
    return np.concatenate([middle - size / 2, middle + size / 2], axis=-1)


def whole(size: tuple[int, int]) -> Array:
    """Return the box of a whole picture."""
    return np.array([0, 0, *size], dtype=float)


def sigmoid(logits: Array) -> Array:
    """Turn logits into independent probabilities."""
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def softmax(logits: Array) -> Array:
    """Turn logits into probabilities that add up to one along the first axis."""
    odds = np.exp(logits - logits.max(0))
    return np.asarray(odds / odds.sum(0))
