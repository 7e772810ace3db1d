"""Trains the adapters and the finder, joint and appearance heads together."""

import math
import time
from collections import defaultdict
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from ..networks import Model
from . import losses
from .feed import DEVICE, Feed, trunk
from .samples import Batch

BATCH, LEARNING_RATE = 224, 1.2e-3
"""A smaller batch gets a rate smaller in proportion."""
WARM_UP = 0.03
WEIGHT_DECAY = 0.05
CROPS_A_FRAME = 4
REPORTS = 20


def step_losses(model: Model, plain: Model, crops: Batch, frames: Batch) -> dict[str, Tensor]:
    """Run both batches through the model."""
    real = crops["real"]
    with torch.autocast(DEVICE, torch.bfloat16):
        found = model.finder(trunk(model, frames), frames["real"])
        tokens = trunk(model, crops)
        joints, features = model.joints(tokens, real), model.top(tokens, real)
        with torch.no_grad():
            original = plain.top(trunk(plain, crops | {"patches": crops["clean"]}), real)
    return (
        losses.finder(found.float(), frames)
        | losses.joints(joints.float(), crops, real)
        | losses.appearance(model.classify(features.float()), crops, real)
        | losses.drift(features.float(), original.float(), real)
    )


def save(model: Model, path: Path) -> None:
    """Write the trained parameters."""
    save_file({name: p.detach().half().cpu() for name, p in model.trained()}, path)


def adapt(feed: Feed, model: Model, minutes: float, batch: int, checkpoint: Path) -> None:
    """Train for a time, and write a checkpoint with each report."""
    plain = feed.model().eval()
    model.train()
    rate = LEARNING_RATE * batch / BATCH
    trained = [parameter for _, parameter in model.trained()]
    groups = [
        {"params": [p for p in trained if p.ndim > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [p for p in trained if p.ndim == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    history: dict[str, list[Tensor]] = defaultdict(list)
    start, reported = math.inf, 0
    batches = feed.batches(batch, max(1, batch // CROPS_A_FRAME), seed=time.time_ns())
    for step, (crops, frames) in enumerate(batches):
        assert frames is not None
        start = min(start, time.monotonic())
        progress = min(1.0, (time.monotonic() - start) / (60 * minutes))
        for group in optimiser.param_groups:
            group["lr"] = rate * min(progress / WARM_UP, 1.0, 1.5 * (1 - progress))
        parts = step_losses(model, plain, crops, frames)
        torch.stack(list(parts.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(trained, 2.0)
        optimiser.step()
        optimiser.zero_grad()
        for name, value in parts.items():
            history[name].append(value.detach())
        if int(progress * REPORTS) > reported:
            reported = int(progress * REPORTS)
            means = " ".join(f"{k} {torch.stack(v).mean():.3f}" for k, v in history.items())
            print(f"{progress:4.0%} step {step} {means}", flush=True)
            history.clear()
            save(model, checkpoint)
        if progress == 1:
            return
