"""Writes a network as an ncnn parameter file. The numbered settings are ncnn's own."""

from collections import Counter

from ..networks import CHANNELS_A_HEAD, EPSILON
from .trace import Operation

MAGIC = "7767517"


def to_ncnn(operations: list[Operation]) -> str:  # noqa: C901 - one case an operation
    """Return the file's text. Blobs are tokens by channels."""
    lines: list[str] = []
    blobs: list[str] = []
    uses = Counter(source for op in operations for source in op.inputs)
    branches: dict[str, list[str]] = {}

    def layer(kind: str, sources: list[str], results: list[str], settings: str = "") -> list[str]:
        counts = f"{len(sources)} {len(results)}"
        lines.append(" ".join([kind, results[0], counts, *sources, *results, settings]).strip())
        blobs.extend(results)
        return results

    for op in operations:
        name, sources = op.name, [branches[source].pop() for source in op.inputs]
        product = f"3=1 5=1 6=1 8={op.width} 9={op.input_width} 10=4"
        match op.kind:
            case "input":
                layer("Input", [], [name])
            case "add":
                layer("BinaryOp", sources, [name], "0=0")
            case "relu":
                layer("ReLU", sources, [name])
            case "gelu":
                layer("GELU", sources, [name], "0=1")
            case "norm":
                layer("LayerNorm", sources, [name], f"0={op.width} 1={EPSILON:e} 2=1")
            case "linear":
                layer("Gemm", sources, [name], product)
            case "int8":
                # Gemm takes one scale a matrix, so the scale of each row follows as a product.
                raw = layer("Gemm", sources, [f"{name}.raw"], f"{product} 18=2")
                scale = layer("MemoryData", [], [f"{name}.scale"], f"0={op.width} 1=1")
                layer("BinaryOp", raw + scale, [name], "0=2")
            case "attention":
                shape = f"0={CHANNELS_A_HEAD} 1={3 * op.heads} 2=-1"
                x = layer("Reshape", sources, [f"{name}.heads"], shape)
                x = layer("Permute", x, [f"{name}.by_head"], "0=2")
                x = layer("Slice", x, [f"{name}.{p}" for p in "qkv"], "-23300=3,-233,-233,-233 1=0")
                x = layer("SDPA", x, [f"{name}.mixed"])
                x = layer("Permute", x, [f"{name}.by_token"], "0=2")
                layer("Reshape", x, [name], f"0={op.width} 1=-1")
        # A blob may be read only once.
        copies = [f"{name}.copy{index}" for index in range(uses[name])]
        branches[name] = layer("Split", [name], copies) if uses[name] > 1 else [name]
    return "\n".join([MAGIC, f"{len(lines)} {len(blobs)}", *lines, ""])
