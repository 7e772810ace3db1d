"""A picture that stands alone. It is analysed once, so it gets more time than a camera's frame."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from .detection import Detection
from .detector import LIKELY, Detector
from .geometry import Array, area, whole
from .runtime import Networks
from .window import Window

PHOTO_TOKENS, PERSON_TOKENS = 432, 192


def _mirror_box(box: Array, width: int) -> Array:
    return np.asarray(box[[2, 1, 0, 3]] * (-1, 1, -1, 1) + (width, 0, width, 0))


def _with_mirrored(networks: Networks, mirrored: Image.Image, first: Detection) -> Detection:
    """Infer again in the mirror, where the networks make other mistakes, and merge the two."""
    second = networks.estimate(mirrored, _mirror_box(first.box, mirrored.width), PERSON_TOKENS)
    votes = first.votes.with_mirrored(second.votes, mirrored.width)
    return replace(
        first,
        joints=votes.joints(),
        votes=votes,
        appearance=(first.appearance + second.appearance) / 2,
        skeleton=(first.skeleton + second.skeleton) / 2,
    )


def people_in_photo(detector: Detector) -> list[Detection]:
    """Return everyone, the largest first."""
    window = Window.over(whole(detector.image.size), PHOTO_TOKENS)
    found = detector.detect(window, PERSON_TOKENS, lambda _: LIKELY, [])
    mirrored = ImageOps.mirror(detector.image)
    merged = [_with_mirrored(detector.networks, mirrored, detection) for detection in found]
    return sorted(merged, key=lambda detection: -float(area(detection.box)))
