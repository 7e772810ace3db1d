"""The loaded networks, and the two questions that are asked of them."""

import json
from functools import lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image

from . import decode
from .detection import Detection
from .geometry import Array, intersect, whole
from .skeleton import shape
from .votes import Votes
from .weights import FOLDER, Weights
from .window import Window, positions

GRIDS_KEPT = 16


class Networks:
    """All the networks on one engine. They hold nothing about a room, so rooms share them."""

    def __init__(self, engine: str, backbone: Path) -> None:
        """Load onto "onnxruntime" or "ncnn"; "auto" takes the first if it is installed."""
        if engine == "auto":
            engine = "onnxruntime" if find_spec("onnxruntime") else "ncnn"
        network = import_module(f".engine_{engine}", __package__).Network
        layers = json.loads((FOLDER / "layers.json").read_text())
        weights = Weights(backbone)
        self._trunk, self._finder, self._joints, self._appearance, self._skeleton = (
            network(name, layers[name], weights)
            for name in ("trunk", "finder", "joints", "appearance", "skeleton")
        )
        self._classify = decode.pooled_classifier(*weights.layer("classify"))
        table = weights.pretrained.position_table()
        self._positions = lru_cache(GRIDS_KEPT)(partial(positions, table))

    def _tokens(self, picture: Image.Image, window: Window, box: Array | None) -> Array:
        patches = window.patches(window.cut(picture)).astype(np.float32)
        places = self._positions(window.columns, window.rows)
        return np.asarray(self._trunk(patches, places, window.focus(box)))

    def propose(
        self, picture: Image.Image, window: Window, least_score: float
    ) -> list[tuple[Array, float]]:
        """Return boxes that may hold a person, with their scores, best first."""
        found = decode.boxes(self._finder(self._tokens(picture, window, None)), window, least_score)
        return [(intersect(box, whole(picture.size)), score) for box, score in found]

    def estimate(self, picture: Image.Image, box: Array, tokens: int) -> Detection:
        """Return the pose and the appearance of what is in a box, from this many patches."""
        window = Window.on_person(box, picture.size, tokens)
        middle = self._tokens(picture, window, box)
        output = self._joints(middle)
        votes = Votes.of(output, window)
        joints = votes.joints()
        box = intersect(decode.refined_box(output, box, joints), whole(picture.size))
        skeleton = self._skeleton(shape(joints)[None])[0]
        features = decode.pooled(self._appearance(middle))
        weight, bias = self._classify
        return Detection(box, joints, votes, weight @ features + bias, skeleton, tokens, features)
