"""The one definition of every network. `export` turns it into ONNX and ncnn graphs."""

from collections.abc import Iterator
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from activity_comfort.vision import outputs
from activity_comfort.vision.weights import Pretrained
from activity_comfort.vision.window import PATCH_VALUES

WIDTH = 384
DEPTH = 12
# The finder and the joints read this block's output; only appearance needs the rest.
TRUNK_DEPTH = 8
HEAD_WIDTH = 192
CHANNELS_A_HEAD = 64
EPSILON = 1e-6
# The top blocks hold DINOv2's knowledge of objects, so they get less freedom to change.
TRUNK_RANK, TOP_RANK = 48, 16
SKELETON_LAYERS = (28, 140, 112, 84, 56)


class Adapted(nn.Linear):
    """A frozen linear layer with a trained low-rank change (LoRA; Hu et al. 2021)."""

    def __init__(self, inputs: int, size: int, rank: int) -> None:
        """Start with no change."""
        super().__init__(inputs, size)
        self.requires_grad_(requires_grad=False)
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(size, rank))
        self.shift = nn.Parameter(torch.zeros(size))

    def forward(self, x: Tensor) -> Tensor:
        """Apply the layer, merged as `Weights.layer` merges it."""
        lengths = self.weight.norm(dim=1)
        weight = self.weight + lengths[:, None] * (self.up @ self.down)
        return functional.linear(x, weight, self.bias + lengths * self.shift)


class Attention(nn.Module):
    """Self-attention on queries, keys and values that lie side by side."""

    def __init__(self, width: int) -> None:
        """Split the width into heads."""
        super().__init__()
        self.heads = width // CHANNELS_A_HEAD

    def forward(self, qkv: Tensor, real: Tensor | None) -> Tensor:
        """Attend to the real tokens; the others only pad a training batch."""
        q, k, v = qkv.unflatten(2, (3, self.heads, CHANNELS_A_HEAD)).permute(2, 0, 3, 1, 4)
        mask = None if real is None else real[:, None, None]
        return functional.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).flatten(2)


class Block(nn.Module):
    """A transformer block; with a rank, one of DINOv2's under adapters."""

    def __init__(self, width: int, hidden: int, rank: int = 0) -> None:
        """Make the layers."""
        super().__init__()

        def linear(inputs: int, size: int) -> nn.Linear:
            return Adapted(inputs, size, rank) if rank else nn.Linear(inputs, size)

        self.norm1 = nn.LayerNorm(width, EPSILON)
        self.qkv = linear(width, 3 * width)
        self.attention = Attention(width)
        self.out = linear(width, width)
        self.norm2 = nn.LayerNorm(width, EPSILON)
        self.widen = linear(width, hidden)
        self.gelu = nn.GELU()
        self.narrow = linear(hidden, width)

    def forward(self, x: Tensor, real: Tensor | None) -> Tensor:
        """Mix the tokens, then the channels."""
        x = x + self.out(self.attention(self.qkv(self.norm1(x)), real))
        mixed: Tensor = x + self.narrow(self.gelu(self.widen(self.norm2(x))))
        return mixed


class Head(nn.Module):
    """A narrow transformer that turns the trunk's tokens into one row of outputs each."""

    def __init__(self, depth: int, size: int) -> None:
        """Make the layers."""
        super().__init__()
        self.norm_in = nn.LayerNorm(WIDTH, EPSILON)
        self.project = nn.Linear(WIDTH, HEAD_WIDTH)
        self.blocks = nn.ModuleList(Block(HEAD_WIDTH, 2 * HEAD_WIDTH) for _ in range(depth))
        self.norm_out = nn.LayerNorm(HEAD_WIDTH, EPSILON)
        self.read = nn.Linear(HEAD_WIDTH, size)

    def forward(self, tokens: Tensor, real: Tensor | None = None) -> Tensor:
        """Return the outputs, as `outputs` lays them out."""
        x = self.project(self.norm_in(tokens))
        for block in self.blocks:
            x = block(x, real)
        result: Tensor = self.read(self.norm_out(x))
        return result


class Backbone(nn.Module):
    """DINOv2-small."""

    def __init__(self) -> None:
        """Make the layers; `Model.load_pretrained` fills them."""
        super().__init__()
        self.embed = nn.Linear(PATCH_VALUES, WIDTH).requires_grad_(requires_grad=False)
        self.blocks = nn.ModuleList(
            Block(WIDTH, 4 * WIDTH, TRUNK_RANK if i < TRUNK_DEPTH else TOP_RANK)
            for i in range(DEPTH)
        )
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        for module in self.modules():
            if isinstance(module, nn.LayerNorm):
                module.requires_grad_(requires_grad=False)


def skeleton_classifier(dropout: float = 0.1) -> nn.Sequential:
    """Make the second paper's network, with its batch normalisation and drop-out."""
    layers: list[nn.Module] = []
    for inputs, size in pairwise(SKELETON_LAYERS):
        layers += [nn.Linear(inputs, size), nn.BatchNorm1d(size), nn.ReLU(), nn.Dropout(dropout)]
    return nn.Sequential(*layers, nn.Linear(SKELETON_LAYERS[-1], outputs.SKELETON_WIDTH))


class Model(nn.Module):
    """The backbone with the heads that read its tokens."""

    def __init__(self) -> None:
        """Make the parts."""
        super().__init__()
        self.backbone = Backbone()
        self.focus = nn.Linear(1, WIDTH)
        nn.init.zeros_(self.focus.weight)
        nn.init.zeros_(self.focus.bias)
        self.finder = Head(1, outputs.FINDER_WIDTH)
        self.joints = Head(2, outputs.JOINTS_WIDTH)
        self.classify = nn.Linear(WIDTH, 2 * outputs.APPEARANCE_WIDTH)
        nn.init.zeros_(self.classify.weight)

    def load_pretrained(self, pretrained: Pretrained) -> None:
        """Fill the backbone's frozen layers."""
        for name, layer in self.backbone.named_modules(prefix="backbone"):
            if isinstance(layer, nn.Linear | nn.LayerNorm):
                layer.weight.data, layer.bias.data = map(torch.tensor, pretrained.layer(name))

    def trained(self) -> Iterator[tuple[str, nn.Parameter]]:
        """Yield what this project trains and ships."""
        return ((name, p) for name, p in self.named_parameters() if p.requires_grad)

    def trunk(
        self, patches: Tensor, positions: Tensor, focus: Tensor, real: Tensor | None = None
    ) -> Tensor:
        """Return the tokens that the heads read."""
        # Raw pixel values cancel against the bias, which half precision cannot hold.
        with torch.autocast("cuda", enabled=False), torch.autocast("cpu", enabled=False):
            x: Tensor = self.backbone.embed(patches) + positions + self.focus(focus)
        for block in self.backbone.blocks[:TRUNK_DEPTH]:
            x = block(x, real)
        return x

    def top(self, tokens: Tensor, real: Tensor | None = None) -> Tensor:
        """Return the backbone's final tokens."""
        for block in self.backbone.blocks[TRUNK_DEPTH:]:
            tokens = block(tokens, real)
        features: Tensor = self.backbone.norm(tokens)
        return features
