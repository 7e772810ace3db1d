"""A picture that stands alone. It is looked at once, so it gets more time than a camera's frame."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from .geometry import Array, area, whole
from .reading import Reading
from .runtime import Networks
from .search import LIKELY, Search
from .window import Window

PHOTO_TOKENS, PERSON_TOKENS = 432, 192


def _mirror_box(box: Array, width: int) -> Array:
    return np.asarray(box[[2, 1, 0, 3]] * (-1, 1, -1, 1) + (width, 0, width, 0))


def _second_look(networks: Networks, mirrored: Image.Image, first: Reading) -> Reading:
    """Look again in the mirror, where the networks make other mistakes, and merge the two."""
    second = networks.read(mirrored, _mirror_box(first.box, mirrored.width), PERSON_TOKENS)
    votes = first.votes.with_mirrored(second.votes, mirrored.width)
    return replace(
        first,
        joints=votes.joints(),
        votes=votes,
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
