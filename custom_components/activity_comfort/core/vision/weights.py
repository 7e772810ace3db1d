"""The networks' weights: DINOv2's file, with this project's adapters and heads on top."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from .geometry import Array

FOLDER = Path(__file__).parent / "networks"
TRAINED = FOLDER / "trained.safetensors"

# ImageNet's statistics, which DINOv2 expects to have been taken out of the pixels.
PIXEL_MEAN = 255 * np.array([0.485, 0.456, 0.406], np.float32)
PIXEL_SPREAD = 255 * np.array([0.229, 0.224, 0.225], np.float32)

# The parts of a block that become each of our layers, and the scale that follows them.
BLOCK_SOURCES = {
    "norm1": (["norm1"], None),
    "qkv": ([f"attention.attention.{part}" for part in ("query", "key", "value")], None),
    "out": (["attention.output.dense"], "layer_scale1"),
    "norm2": (["norm2"], None),
    "widen": (["mlp.fc1"], None),
    "narrow": (["mlp.fc2"], "layer_scale2"),
}


class _File:
    """A safetensors file, read one tensor at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as file:
            self.names = set(file.keys())

    def _open(self) -> Any:
        # Pages of a file that stays open add up to its whole size in the process's memory.
        return safe_open(self._path, "numpy")

    def __call__(self, name: str) -> Array:
        with self._open() as file:
            return np.asarray(file.get_tensor(name), np.float32)


class Pretrained:
    """DINOv2's weights under this project's layer names, read one layer at a time."""

    def __init__(self, path: Path) -> None:
        """Open the checkpoint."""
        self._read = _File(path)

    def layer(self, name: str) -> tuple[Array, Array]:
        """Return a layer's weight and bias, with the constant scalings folded in."""
        if name == "backbone.embed":
            source = "embeddings.patch_embeddings.projection"
            weight = self._read(f"{source}.weight").transpose(0, 2, 3, 1) / PIXEL_SPREAD
            bias = self._read(f"{source}.bias") - (weight * PIXEL_MEAN).sum((1, 2, 3))
            return weight.reshape(len(weight), -1), bias
        if name == "backbone.norm":
            return self._read("layernorm.weight"), self._read("layernorm.bias")
        *_, index, part = name.split(".")
        block = f"encoder.layer.{index}"
        sources, scale_name = BLOCK_SOURCES[part]
        weight, bias = (
            np.concatenate([self._read(f"{block}.{source}.{kind}") for source in sources])
            for kind in ("weight", "bias")
        )
        if scale_name is None:
            return weight, bias
        scale = self._read(f"{block}.{scale_name}.lambda1")
        return weight * scale[:, None], bias * scale

    def position_table(self) -> Array:
        """Return the position embeddings. The first makes an empty patch the class token."""
        table: Array = self._read("embeddings.position_embeddings")[0].copy()
        table[0] += self._read("embeddings.cls_token")[0, 0] - self.layer("backbone.embed")[1]
        return table


class Weights:
    """The weights that the exported graphs run on."""

    def __init__(self, backbone: Path) -> None:
        """Open both files."""
        self.pretrained = Pretrained(backbone)
        self._read = _File(TRAINED)

    def layer(self, name: str) -> tuple[Array, Array]:
        """Return a layer's weight and bias. Adapters merge here, so they cost nothing to run."""
        if f"{name}.weight" in self._read.names:
            return self._read(f"{name}.weight"), self._read(f"{name}.bias")
        weight, bias = self.pretrained.layer(name)
        if f"{name}.up" in self._read.names:
            # The adapter is relative to each row's length, which keeps it within float16's range.
            change = self._read(f"{name}.up") @ self._read(f"{name}.down")
            lengths = np.linalg.norm(weight, axis=1)
            weight = weight + lengths[:, None] * change
            bias = bias + lengths * self._read(f"{name}.shift")
        return weight, bias


def quantise(weight: Array) -> tuple[NDArray[np.int8], Array]:
    """Return int8 values and one scale a row. One scale for the matrix spoils the tokens."""
    scale = np.maximum(abs(weight).max(1), 1e-12) / np.float32(127)
    return np.rint(weight / scale[:, None]).astype(np.int8), scale
