"""Runs an exported network on ncnn, which has wheels for Home Assistant OS and Container."""

import struct
from collections.abc import Iterator, Mapping

import ncnn
import numpy as np

from .geometry import Array
from .weights import FOLDER, Weights, quantise

# The tags that precede a Gemm layer's arrays in ncnn's model format.
FLOAT, INT8 = struct.pack("<I", 0), struct.pack("<I", 0x000D4B38)


def _model(layers: Mapping[str, str], weights: Weights) -> Iterator[bytes]:
    for layer, kind in layers.items():
        weight, bias = weights.layer(layer)
        if kind == "norm":
            yield weight.tobytes() + bias.tobytes()
        elif kind == "linear":
            yield FLOAT + weight.tobytes() + FLOAT + bias.tobytes()
        else:
            values, scale = quantise(weight)
            yield INT8 + values.tobytes() + FLOAT + (bias / scale).tobytes()
            yield struct.pack("<f", 1) + scale.tobytes()


def _check(code: int) -> None:
    # ncnn reports by return code only, and crashes on what it has half loaded.
    if code:
        raise RuntimeError(f"ncnn failed with code {code}")


class Network:
    """One loaded graph, on one thread."""

    def __init__(self, name: str, layers: Mapping[str, str], weights: Weights) -> None:
        self._net = ncnn.Net()
        options = self._net.opt
        options.num_threads = 1
        options.use_vulkan_compute = options.use_bf16_storage = False
        options.use_fp16_packed = options.use_fp16_storage = options.use_fp16_arithmetic = False
        # ncnn keeps pointers into these bytes.
        self._model = b"".join(_model(layers, weights))
        _check(self._net.load_param(str(FOLDER / f"{name}.param")))
        _check(self._net.load_model_mem(self._model) or 0)

    def __call__(self, *inputs: Array) -> Array:
        """Run on arrays of tokens by channels."""
        with self._net.create_extractor() as extractor:
            for name, values in zip(self._net.input_names(), inputs, strict=True):
                # Mat neither copies nor checks what it is given.
                dense = np.ascontiguousarray(values, np.float32)
                _check(extractor.input(name, ncnn.Mat(dense).clone()))
            code, result = extractor.extract(self._net.output_names()[0])
            _check(code)
            return np.array(result)
