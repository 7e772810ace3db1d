"""Trains the skeleton classifier, on the joint head's own output and on the drawn figure."""

from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from activity_comfort.vision import outputs
from activity_comfort.vision.geometry import Array
from activity_comfort.vision.skeleton import ANKLES, KNEES, shape
from activity_comfort.vision.votes import Votes
from activity_comfort.vision.window import Window

from ..figure import random_skeleton
from ..networks import Model, skeleton_classifier
from . import losses
from .feed import DEVICE, Feed, trunk

Examples = tuple[Tensor, Tensor, Tensor]
"""Shapes, and the postures and activities that each may be."""

BATCH = 512
STEPS = 6000
SEEN_PER_DRAWN = 8


@torch.no_grad()
def seen_skeletons(feed: Feed, model: Model, count: int, batch: int) -> Examples:
    """Return what the joint head makes of training crops, mistakes included."""
    model.eval()
    shapes, postures, activities = [], [], []
    for crops, _ in islice(feed.batches(batch, 0, seed=0), count // batch):
        with torch.autocast(DEVICE, torch.bfloat16):
            raw = model.joints(trunk(model, crops), crops["real"]).float().cpu().numpy()
        for output, grid, step in zip(
            raw, crops["grid"].cpu().numpy(), crops["step"].cpu().numpy(), strict=True
        ):
            window = Window(np.array([0, 0, *grid * step]), *grid)
            shapes.append(shape(Votes.of(output[: 1 + grid.prod()], window).joints()))
        postures.append(crops["postures"].cpu())
        activities.append(crops["activities"].cpu())
    return torch.tensor(np.array(shapes)), torch.cat(postures), torch.cat(activities)


def drawn_skeletons(count: int) -> Examples:
    """Return the figure's joints in every activity, with noise, and at times without legs."""
    rng = np.random.default_rng(0)
    shapes: list[Array] = []
    postures, activities = [], []
    for index in range(count):
        activity = outputs.ACTIVITIES[index % len(outputs.ACTIVITIES)]
        points, posture = random_skeleton(activity, rng)
        points = points + rng.normal(0, 0.02 * np.ptp(points, axis=0).max(), points.shape)
        seen = rng.random(len(points)) > 0.04
        seen[(ANKLES + KNEES)[: rng.choice([0, 0, 0, 2, 4])]] = False
        shapes.append(shape(np.column_stack([points, seen])))
        postures.append([posture == p for p in outputs.POSTURES])
        activities.append([activity == a for a in outputs.ACTIVITIES])
    return torch.tensor(np.array(shapes)), torch.tensor(postures), torch.tensor(activities)


def fit(examples: Examples, steps: int = STEPS) -> nn.Sequential:
    """Train the paper's network with Adam and cross-entropy, as the paper does."""
    shapes, postures, activities = examples
    network = skeleton_classifier()
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps)
    for _ in range(steps):
        rows = torch.randint(len(shapes), (BATCH,))
        logits = network(shapes[rows])
        loss = losses.one_of(logits[:, outputs.POSTURE], postures[rows])
        loss = loss + losses.one_of(logits[:, outputs.ACTIVITY], activities[rows])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def train_shapes(feed: Feed, model: Model, count: int, batch: int) -> nn.Sequential:
    """Return the classifier, trained on about this many skeletons."""
    parts = seen_skeletons(feed, model, count, batch), drawn_skeletons(count // SEEN_PER_DRAWN)
    shapes, postures, activities = (torch.cat(part) for part in zip(*parts, strict=True))
    return fit((shapes, postures, activities))
