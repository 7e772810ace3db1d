"""Refits the garment outputs as a ridge regression on the finished backbone.

Trained with the rest, they learn the 1,400 outfits by heart. Strongly shrunk, they give each
garment's probability directly, and a better sum on people never seen.
"""

import torch
from torch import Tensor

from activity_comfort.vision import outputs

from ..networks import Model
from .feed import DEVICE, Feed, trunk
from .losses import patch_mean

MIX: dict[str | int, float] = {"street": 1, 1: 1}
OUTFITS = 5000
SHRINKAGE = 3.0
"""The ridge penalty for each crop, chosen on the validation photos."""

Outfits = tuple[Tensor, Tensor, Tensor]
"""Features, the garments worn, and which of those are known."""


@torch.no_grad()
def seen_outfits(feed: Feed, model: Model, count: int, batch: int) -> Outfits:
    """Return the pooled final tokens of about this many crops of tagged people."""
    parts = []
    for crops, _ in feed.batches(batch, 0, seed=0, mix=MIX):
        tagged = {name: value[crops["worn_known"].any(1)] for name, value in crops.items()}
        with torch.autocast(DEVICE, torch.bfloat16):
            tokens = model.top(trunk(model, tagged), tagged["real"]).float()
        features = torch.cat([tokens[:, 0], patch_mean(tokens, tagged["real"])], dim=1)
        parts.append((features, tagged["worn"].float(), tagged["worn_known"]))
        if (count := count - len(features)) <= 0:
            break
    features, worn, known = (torch.cat(part) for part in zip(*parts, strict=True))
    return features, worn, known


@torch.no_grad()
def refit(model: Model, outfits: Outfits, shrinkage: float = SHRINKAGE) -> None:
    """Replace the garment rows of the appearance head."""
    features, worn, known = outfits
    for garment, row in enumerate(range(outputs.WORN.start, outputs.WORN.stop)):
        x, y = features[known[:, garment]], worn[known[:, garment], garment]
        centred = x - x.mean(0)
        penalty = shrinkage * len(x) * torch.eye(x.shape[1], device=x.device)
        weights = torch.linalg.solve(centred.T @ centred + penalty, centred.T @ (y - y.mean()))
        rows = [row, row + outputs.APPEARANCE_WIDTH]
        model.classify.weight[rows] = weights.view(len(rows), -1)
        model.classify.bias[rows] = (y.mean() - x.mean(0) @ weights) / len(rows)
