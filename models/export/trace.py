"""Reduces each network to a list of the few operations that both engines have."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor, fx, nn
from torch.nn.utils import fuse_linear_bn_eval

from ..networks import Attention, Model


@dataclass(frozen=True)
class Operation:
    """One step of a network. Its name is also its output's, and its weights'."""

    kind: str
    name: str
    inputs: tuple[str, ...] = ()
    width: int = 0
    """Of the output."""
    input_width: int = 0
    heads: int = 0


class _Tracer(fx.Tracer):
    def is_leaf_module(self, m: nn.Module, module_qualified_name: str) -> bool:
        ours = isinstance(m, nn.Linear | Attention)
        return ours or super().is_leaf_module(m, module_qualified_name)


def for_inference(skeleton: nn.Sequential) -> nn.Sequential:
    """Fold each batch normalisation into the layer before it."""
    layers: list[nn.Module] = []
    for layer in skeleton.eval():
        if isinstance(layer, nn.BatchNorm1d):
            layers[-1] = fuse_linear_bn_eval(layers[-1], layer)
        elif not isinstance(layer, nn.Dropout):
            layers.append(layer)
    return nn.Sequential(*layers)


def trace(model: Model, forward: Callable[..., Tensor], inputs: dict[str, int]) -> list[Operation]:
    """List what `forward` does with the model's layers, given its inputs' names and widths."""
    tracer = _Tracer()

    class Stage(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, given: list[Tensor]) -> Tensor:
            return forward(*(given[index] for index in range(len(inputs))))

    done: dict[fx.Node, Operation] = {}
    for node in tracer.trace(Stage()).nodes:
        sources = [done[argument] for argument in node.args if argument in done]
        names = tuple(source.name for source in sources)
        if node.target is operator.getitem:
            name, width = list(inputs.items())[node.args[1]]
            done[node] = Operation("input", name, width=width)
        elif node.target is operator.add:
            done[node] = Operation("add", node.name, names, sources[0].width)
        elif node.op == "call_module":
            name = node.target.removeprefix("model.")
            done[node] = _operation(name, model.get_submodule(name), sources[0])
        elif node.op not in ("placeholder", "output"):
            raise ValueError(f"Neither engine has {node.target}")
    return list(dict.fromkeys(done.values()))


def _operation(name: str, layer: nn.Module, source: Operation) -> Operation:
    inputs, width = (source.name,), source.width
    match layer:
        case nn.Linear():
            # Only the blocks are worth quantising; the first and last layers are small and touchy.
            kind = "int8" if ".blocks." in name else "linear"
            return Operation(kind, name, inputs, layer.out_features, width)
        case Attention():
            return Operation("attention", name, inputs, width // 3, width, layer.heads)
    kinds = {nn.LayerNorm: "norm", nn.GELU: "gelu", nn.ReLU: "relu"}
    return Operation(kinds[type(layer)], name, inputs, width)
