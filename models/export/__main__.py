"""Write the graphs for both engines, and the trained weights, into the integration."""

import json

from safetensors.torch import load_file, save

from activity_comfort.vision.weights import FOLDER, TRAINED
from activity_comfort.vision.window import PATCH_VALUES

from ..folders import WORK
from ..networks import SKELETON_LAYERS, WIDTH, Model, skeleton_classifier
from .to_ncnn import to_ncnn
from .to_onnx import to_onnx
from .trace import for_inference, trace


def main() -> None:
    """Export what training left in the work folder."""
    skeleton = skeleton_classifier()
    skeleton.load_state_dict(load_file(WORK / "skeleton.safetensors"))
    model = Model().eval()
    model.skeleton = for_inference(skeleton)
    tokens = {"tokens": WIDTH}
    stages = {
        "trunk": (model.trunk, {"patches": PATCH_VALUES, "positions": WIDTH, "marks": 1}),
        "finder": (model.finder, tokens),
        "joints": (model.joints, tokens),
        "appearance": (model.top, tokens),
        "skeleton": (model.skeleton, {"shape": SKELETON_LAYERS[0]}),
    }
    FOLDER.mkdir(exist_ok=True)
    layers = {}
    for name, (forward, inputs) in stages.items():
        operations = trace(model, forward, inputs)
        (FOLDER / f"{name}.onnx").write_bytes(to_onnx(operations))
        (FOLDER / f"{name}.param").write_text(to_ncnn(operations))
        layers[name] = {
            op.name: op.kind for op in operations if op.kind in ("norm", "linear", "int8")
        }
    (FOLDER / "layers.json").write_text(json.dumps(layers, indent=1) + "\n")
    shapes = {name: p.half() for name, p in model.skeleton.state_dict(prefix="skeleton.").items()}
    TRAINED.write_bytes(save(load_file(WORK / "adapted.safetensors") | shapes))


if __name__ == "__main__":
    main()
