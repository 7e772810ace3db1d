"""Runs an exported network on onnxruntime."""

from collections.abc import Mapping

import numpy as np
import onnxruntime

from .geometry import Array
from .weights import FOLDER, Weights, quantise


class Network:
    """One loaded graph, on one thread."""

    def __init__(self, name: str, layers: Mapping[str, str], weights: Weights) -> None:
        tensors: dict[str, np.ndarray] = {}
        for layer, kind in layers.items():
            weight, tensors[f"{layer}.bias"] = weights.layer(layer)
            if kind == "int8":
                values, tensors[f"{layer}.scale"] = quantise(weight)
            tensors[f"{layer}.weight"] = np.ascontiguousarray(
                (values if kind == "int8" else weight).T
            )
        self._tensors = [onnxruntime.OrtValue.ortvalue_from_numpy(t) for t in tensors.values()]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # Both keep memory for every picture shape that was ever seen.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.add_external_initializers(list(tensors), self._tensors)
        self._session = onnxruntime.InferenceSession(
            FOLDER / f"{name}.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [source.name for source in self._session.get_inputs()]

    def __call__(self, *inputs: Array) -> Array:
        """Run on arrays of tokens by channels."""
        feed = {name: x[None] for name, x in zip(self._inputs, inputs, strict=True)}
        return np.asarray(self._session.run(None, feed)[0][0])
