"""A picture that stands alone. It is looked at once, so it gets more time than a camera's frame."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from .geometry import Array, area, whole
from .reading import Reading
from .runtime import Networks
from .search import LIKELY, Search
from .skeleton import MIRRORED, body_length
from .window import Window

PHOTO_TOKENS, PERSON_TOKENS = 432, 192
AGREED = 0.07
"""Body lengths within which two looks mean the same place for a joint."""


def _mirror_box(box: Array, width: int) -> Array:
    return np.asarray(box[[2, 1, 0, 3]] * (-1, 1, -1, 1) + (width, 0, width, 0))


def _second_look(networks: Networks, mirrored: Image.Image, first: Reading) -> Reading:
    """Look again in the mirror, where the networks make other mistakes, and merge the two."""
    second = networks.read(mirrored, _mirror_box(first.box, mirrored.width), PERSON_TOKENS)
    a, b = first.joints, second.joints[MIRRORED] * (-1, 1, 1) + (mirrored.width, 0, 0)
    agreed = np.linalg.norm(a[:, :2] - b[:, :2], axis=1) < AGREED * body_length(a, first.box)
    surer = np.where(a[:, 2:] > b[:, 2:], a, b)
    return replace(
        first,
        joints=np.where(agreed[:, None], (a + b) / 2, surer),
        appearance=(first.appearance + second.appearance) / 2,
        skeleton=(first.skeleton + second.skeleton) / 2,
    )


def people_in_photo(search: Search) -> list[Reading]:
    """Return everyone, the largest first."""
    window = Window.over(whole(search.image.size), PHOTO_TOKENS)
    found = search.people(window, PERSON_TOKENS, lambda _: LIKELY, [])
    mirrored = ImageOps.mirror(search.image)
    merged = [_second_look(search.networks, mirrored, reading) for reading in found]
    return sorted(merged, key=lambda reading: -float(area(reading.box)))
