"""Writes a network as an ONNX graph whose weights are supplied when it loads."""

import onnx
from onnx import TensorProto, helper

from ..networks import EPSILON
from .trace import Operation

RUNTIME = "com.microsoft"


def to_onnx(operations: list[Operation]) -> bytes:  # noqa: C901 - one case an operation
    """Return the serialised graph. Tensors are one batch of tokens by channels."""
    nodes, weights, inputs = [], [], []

    def weight(name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="supplied-at-load")
        weights.append(tensor)
        return name

    def node(kind: str, sources: list[str], *results: str, **attributes: object) -> None:
        nodes.append(helper.make_node(kind, sources, results, **attributes))

    def tokens(op: Operation) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(op.name, TensorProto.FLOAT, [1, "tokens", op.width])

    for op in operations:
        name, sources = op.name, list(op.inputs)
        match op.kind:
            case "input":
                inputs.append(tokens(op))
            case "add" | "relu" | "gelu":
                node(op.kind.title(), sources, name)
            case "norm":
                sources += [weight(f"{name}.weight", op.width), weight(f"{name}.bias", op.width)]
                node("LayerNormalization", sources, name, epsilon=EPSILON)
            case "linear":
                matrix = weight(f"{name}.weight", op.input_width, op.width)
                node("MatMul", [*sources, matrix], f"{name}.product")
                node("Add", [f"{name}.product", weight(f"{name}.bias", op.width)], name)
            case "int8":
                matrix = weight(f"{name}.weight", op.input_width, op.width, kind=TensorProto.INT8)
                scale, bias = (weight(f"{name}.{part}", op.width) for part in ("scale", "bias"))
                sources += [matrix, scale, "", bias]
                node("DynamicQuantizeMatMul", sources, name, domain=RUNTIME)
            case "attention":
                parts = [f"{name}.{part}" for part in "qkv"]
                node("Split", sources, *parts, axis=2, num_outputs=3)
                node("MultiHeadAttention", parts, name, domain=RUNTIME, num_heads=op.heads)
    graph = helper.make_graph(nodes, "network", inputs, [tokens(operations[-1])], weights)
    versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
    return bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())
