"""From the networks' raw outputs to boxes and logits."""

import numpy as np

from . import outputs
from .detection import SURE_JOINT
from .geometry import Array, around, extent, hull, iou, sigmoid
from .window import Window

# Patches whose boxes overlap this much are voting for the same person.
SAME_BOX = 0.5
FLESH = 0.06
"""The width of a limb, as a share of the box's longer side."""


def boxes(output: Array, window: Window, least_score: float) -> list[tuple[Array, float]]:
    """Return the detection head's boxes with their scores, best first."""
    scores = sigmoid(output[1:, outputs.FINDER_SCORE])
    reach = output[1:, outputs.FINDER_SIDES] * outputs.REACH * np.tile(window.step, 2)
    votes = np.tile(window.centres, 2) + reach * (-1, -1, 1, 1)
    found = []
    left = scores >= least_score
    while left.any():
        best = np.argmax(scores * left)
        group = left & (iou(votes, votes[best]) > SAME_BOX)
        group[best] = True
        box = np.average(votes[group], axis=0, weights=scores[group] ** 2)
        found.append((box, float(scores[best])))
        left &= ~group
    return found


def refined_box(output: Array, box: Array, placed: Array) -> Array:
    """Return the person's box as seen from close up. It holds every joint that is sure."""
    shift = output[0, outputs.BOX_SHIFT] * outputs.BOX_STEP
    flesh = np.full(2, FLESH * extent(box).max())
    sure = around(placed[placed[:, 2] > SURE_JOINT, :2], flesh)
    return hull([box + shift * np.tile(extent(box), 2), *sure])


def pooled(tokens: Array) -> Array:
    """Return the first of the backbone's final tokens, followed by the mean of the others."""
    return np.concatenate([tokens[0], tokens[1:].mean(0)])


def pooled_classifier(weight: Array, bias: Array) -> tuple[Array, Array]:
    """Return the appearance head, trained token by token, as one layer on the pooled tokens."""
    return np.hstack(np.split(weight, 2)), np.asarray(bias.reshape(2, -1).sum(0))
