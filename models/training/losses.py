"""How wrong each head is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from activity_comfort.vision import outputs
from activity_comfort.vision.garments import CLO

from .samples import Batch
from .scene import DOUBTFUL, PLACED

HEAT_SPREAD = 0.55
"""Of the heat map's target, in patches."""
SMOOTHING = 0.05


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1e-6)


def _binary(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")


def one_of(logits: Tensor, allowed: Tensor) -> Tensor:
    """Return the cross-entropy against a set of classes, any of which may be the truth."""
    log_p = logits.log_softmax(1)
    loss = -log_p.masked_fill(~allowed, -1e4).logsumexp(1)
    return _mean((1 - SMOOTHING) * loss - SMOOTHING * log_p.mean(1), allowed.any(1))


def finder(output: Tensor, batch: Batch) -> dict[str, Tensor]:
    """Score the patches' person logits, and their boxes by generalised overlap."""
    logits = output[:, 1:, outputs.FINDER_SCORE]
    reach = output[:, 1:, outputs.FINDER_SIDES] * outputs.REACH
    starts, ends = batch["centres"] - reach[..., :2], batch["centres"] + reach[..., 2:]
    true_starts, true_ends = batch["boxes"].chunk(2, dim=2)
    shared = (ends.minimum(true_ends) - starts.maximum(true_starts)).clamp(min=0).prod(2)
    union = (ends - starts).clamp(min=0).prod(2) + (true_ends - true_starts).prod(2) - shared
    hull = (ends.maximum(true_ends) - starts.minimum(true_starts)).prod(2)
    overlap = shared / union.clamp(min=1e-3)
    misfit = 1 - overlap + (hull - union) / hull.clamp(min=1e-3)
    sides = (torch.cat([starts, ends], 2) - batch["boxes"]).abs().mean(2)
    sides = sides / (true_ends - true_starts).mean(2).clamp(min=1)

    positive = batch["positive"]
    # A patch that is unsure of its box should also be less sure of the person.
    found = _binary(logits, (overlap.detach() / 0.8).clamp(0.3, 1)) * positive
    # Easy background counts for little (the focal loss of Lin et al. 2017).
    false = functional.softplus(logits) * logits.sigmoid().detach() * batch["negative"] * 0.5
    return {
        "found": 1.5 * (found.sum() + false.sum()) / positive.sum().clamp(min=1),
        "box": 2 * _mean(misfit + sides, positive + 0.05 * batch["near"]),
    }


def joints(output: Tensor, batch: Batch, real: Tensor) -> dict[str, Tensor]:
    """Score the heat maps, the offsets, which joints are in sight and the box."""
    state = batch["joints"][..., 2]
    placed = state >= PLACED
    offsets = batch["joints"][:, None, :, :2] - batch["centres"][:, :, None]
    padding = ~real[:, 1:, None]
    closeness = (-offsets.square().sum(3) / (2 * HEAT_SPREAD**2)).masked_fill(padding, -1e9)
    target = closeness.softmax(1)
    log_heat = output[:, 1:, outputs.HEAT].masked_fill(padding, -1e4).log_softmax(1)
    heat = (torch.xlogy(target, target) - target * log_heat).sum(1)
    guessed = output[:, 1:, outputs.OFFSETS].unflatten(2, (outputs.JOINTS, 2))
    miss = ((guessed - offsets).abs().sum(3) * (closeness / 2).softmax(1)).sum(1)
    shift = (output[:, 0, outputs.BOX_SHIFT] - batch["shift"]).abs().mean(1)
    return {
        "heat": 3 * _mean(heat, placed),
        "offset": 3 * _mean(miss, placed),
        "sight": 0.5
        * _mean(_binary(output[:, 0, outputs.IN_SIGHT], state == PLACED), state != DOUBTFUL),
        "shift": _mean(shift, batch["person"]),
    }


def patch_mean(values: Tensor, real: Tensor) -> Tensor:
    """Return the mean over each picture's patches."""
    weights = real[:, 1:, None]
    return (values[:, 1:] * weights).sum(1) / weights.sum(1)


def appearance(output: Tensor, batch: Batch, real: Tensor) -> dict[str, Tensor]:
    """Score person or not, posture, activity and garments."""
    first, patches = output.chunk(2, dim=2)
    logits = first[:, 0] + patch_mean(patches, real)
    worn, known = logits[:, outputs.WORN], batch["worn_known"]
    clo_error = ((worn.sigmoid() - batch["worn"].float()) * known * worn.new_tensor(CLO)).sum(1)
    return {
        "person": 2.5 * _binary(logits[:, outputs.PERSON], batch["person"]).mean(),
        "posture": 0.9 * one_of(logits[:, outputs.POSTURE], batch["postures"]),
        "activity": 0.5 * one_of(logits[:, outputs.ACTIVITY], batch["activities"]),
        "worn": 1.2 * _mean(_binary(worn, batch["worn"]), known),
        "clo": 3 * _mean(clo_error.square(), known.any(1)),
    }


def drift(features: Tensor, original: Tensor, real: Tensor) -> dict[str, Tensor]:
    """Hold the final tokens to what plain DINOv2 sees in the undamaged crop.

    A few thousand photos would otherwise wipe out what it knows of all other rooms and people.
    """
    distance = 1 - functional.cosine_similarity(features, original, dim=2)
    return {"drift": 3 * distance[:, 0].mean() + 2 * _mean(distance[:, 1:], real[:, 1:])}
