"""The first paper's joint estimator, narrowed until it trains within an hour.

It keeps the layout: four downward convolutions, 3, 4, 6 and 3 residual blocks, a branch for each
joint, and direct regression of the coordinates from a 128×128 crop. It is given the true boxes.
"""

import argparse
import json

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image
from torch import Tensor, nn
from tqdm import trange

from activity_comfort.vision.geometry import Array, extent
from activity_comfort.vision.outputs import JOINTS

from ..evaluation import truth
from ..folders import WORK, picture
from ..training.scene import Scene, Subject, bounds, scaling, shifting, transform, turning

SIDE = 128
STAGES = ((16, 3), (48, 4), (96, 6), (16 * JOINTS, 3))
BRANCH_BLOCKS = 2
BATCH = 45
# The paper's rate of 0.01 goes with 24 million pictures. Adadelta's usual 1 does better on fewer.
LEARNING_RATE = 1.0
PADDING = 0.15


def _convolution(
    inputs: int, size: int, kernel: int, stride: int = 1, groups: int = 1
) -> nn.Module:
    layer = nn.Conv2d(inputs, size, kernel, stride, kernel // 2, groups=groups, bias=False)
    nn.init.xavier_uniform_(layer.weight)
    return nn.Sequential(layer, nn.BatchNorm2d(size))


class Residual(nn.Module):
    """Three convolutions and a shortcut; in groups, that many independent blocks."""

    def __init__(self, width: int, groups: int = 1) -> None:
        super().__init__()
        inner = width // 2
        self.path = nn.Sequential(
            *(_convolution(width, inner, 1, groups=groups), nn.ReLU()),
            *(_convolution(inner, inner, 3, groups=groups), nn.ReLU()),
            _convolution(inner, width, 1, groups=groups),
        )

    def forward(self, x: Tensor) -> Tensor:
        """Add the path to its input."""
        return torch.relu(x + self.path(x))


def network() -> nn.Module:
    """Return the sequential stage, then the parallel stage with an x and a y from each branch."""
    layers: list[nn.Module] = []
    inputs = 3
    for width, blocks in STAGES:
        kernel, stride = (7, 4) if inputs == 3 else (3, 2)
        layers += [_convolution(inputs, width, kernel, stride), nn.ReLU()]
        layers += [Residual(width) for _ in range(blocks)]
        inputs = width
    layers += [Residual(inputs, JOINTS) for _ in range(BRANCH_BLOCKS)]
    layers += [nn.Conv2d(inputs, 2 * JOINTS, SIDE // 32, groups=JOINTS), nn.Flatten()]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def _fit(box: Array, before: Array | float, after: Array | float) -> Array:
    size = np.maximum(extent(box), 8)
    return scaling(*SIDE / (size * (1 + before + after))) @ shifting(*(size * before - box[:2]))


def _augmented(scene: Scene, rng: Generator) -> Scene:
    """Turn in steps of 5° up to 30°, mirror, and crop with random padding, as the paper does."""
    matrix = scaling(int(rng.choice([-1, 1])), 1) @ turning(5 * int(rng.integers(-6, 7)))
    box = bounds(transform(matrix, scene.subjects[0].outline))
    return scene.warped(_fit(box, *rng.uniform(0, 2 * PADDING, (2, 2))) @ matrix, (SIDE, SIDE))


def _run(model: nn.Module, images: list[Image.Image]) -> Tensor:
    pixels = torch.from_numpy(np.array(images)).permute(0, 3, 1, 2) / 64.0 - 2
    with torch.autocast("cpu"):
        output = model(pixels)
    return (output.float().unflatten(1, (JOINTS, 2)) / 4 + 0.5) * SIDE


def _scene(body: truth.Body) -> Scene:
    outline = body.joints[body.joints[:, 2] > 0, :2]
    return Scene(picture({"file": body.file}), (Subject(outline, body.joints),))


def train(epochs: int) -> nn.Module:
    """Minimise the Euclidean distance to LSPET's training joints."""
    scenes, rng, model = (
        [_scene(b) for b in truth.lspet("train")],
        np.random.default_rng(0),
        network(),
    )
    steps = epochs * len(scenes) // BATCH
    optimiser = torch.optim.Adadelta(model.parameters(), LEARNING_RATE, foreach=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for step in (bar := trange(steps, mininterval=10)):
        batch = [_augmented(scenes[i], rng) for i in rng.integers(len(scenes), size=BATCH)]
        joints = torch.tensor(np.array([scene.subjects[0].joints for scene in batch])).float()
        gaps = (_run(model, [scene.image for scene in batch]) - joints[..., :2]).norm(dim=2)
        loss = gaps[joints[..., 2] > 0].mean()
        optimiser.zero_grad()
        (loss / 32).backward()
        optimiser.step()
        schedule.step()
        bar.set_postfix(pixels=loss.item(), refresh=False)
        if step % 500 == 0:
            torch.save(model.state_dict(), WORK / "residual.pt")
    return model.eval()


def main() -> None:
    """Train, and write the skeletons for the held-out people to `residual.jsonl`."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=150)
    model = train(parser.parse_args().epochs)
    with (WORK / "residual.jsonl").open("w") as out, torch.no_grad():
        for body in truth.lspet() + truth.coco():
            matrix = _fit(body.box, PADDING, PADDING)
            crop = _scene(body).warped(matrix, (SIDE, SIDE)).image
            points = transform(np.linalg.inv(matrix), _run(model, [crop])[0].numpy())
            print(json.dumps({"file": body.file, "joints": points.tolist()}), file=out)


if __name__ == "__main__":
    main()
