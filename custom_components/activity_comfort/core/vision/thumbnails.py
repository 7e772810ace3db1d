"""Thumbnails of one camera's frames, each decoded no further than it has to be."""

import zlib
from dataclasses import dataclass, replace
from math import gcd, sqrt

import numpy as np
from PIL import Image

from .geometry import Array
from .picture import Picture, working_picture

CELLS = 3600
"""About this many in a thumbnail. Each averages enough pixels to lose the sensor's noise."""
JPEG_START = b"\xff\xd8"
SMALLEST_JPEG_SCALE = 8


def cell_side(size: tuple[int, int]) -> int:
    """Return the pixels along a cell's side, in a picture of this size."""
    return max(1, round(sqrt(size[0] * size[1] / CELLS)))


def cell_means(image: Image.Image, side: int | None = None) -> Array:
    """Return channels by rows by columns of cell means."""
    cells = np.asarray(image.reduce(side or cell_side(image.size)))
    return cells.transpose(2, 0, 1).astype(np.float32, order="C")


@dataclass(frozen=True)
class Sizes:
    """The sizes of a camera's upright pictures: as they come, and as the networks get them."""

    size: tuple[int, int]
    working: tuple[int, int]
    rotation: int


@dataclass(frozen=True)
class Thumbnail:
    """A picture reduced to a few thousand cells."""

    sizes: Sizes
    cells: Array
    checksum: int
    image: Image.Image | None = None
    """The working picture, if the thumbnail was made from that."""


class Decoder:
    """Makes thumbnails, which are all that most frames need."""

    def __init__(self) -> None:
        self._last: Thumbnail | None = None
        self._last_was_jpeg = False

    def thumbnail(self, source: bytes | Image.Image, rotation: int, *, quiet: bool) -> Thumbnail:
        """Read a picture or raise PictureError. If it is probably quiet, decode it coarsely."""
        checksum = zlib.crc32(source if isinstance(source, bytes) else source.tobytes())
        last, made = self._last, None
        jpeg = source if isinstance(source, bytes) and source.startswith(JPEG_START) else None
        if last and last.sizes.rotation == rotation:
            if last.checksum == checksum:
                return last
            # A picture of the same size in another format can have another working size.
            if quiet and jpeg and self._last_was_jpeg:
                made = _coarse(jpeg, last.sizes, checksum)
        made = made or _in_full(working_picture(source, rotation), rotation, checksum)
        self._last, self._last_was_jpeg = replace(made, image=None), jpeg is not None
        return made


def _in_full(picture: Picture, rotation: int, checksum: int) -> Thumbnail:
    sizes = Sizes(picture.size, picture.image.size, rotation)
    return Thumbnail(sizes, cell_means(picture.image), checksum, picture.image)


def _coarse(jpeg: bytes, sizes: Sizes, checksum: int) -> Thumbnail | None:
    """Return the thumbnail from a JPEG's coarsest scale whose pixels fall evenly into its cells."""
    working_scale, uneven = divmod(sizes.size[0], sizes.working[0])
    cell = working_scale * cell_side(sizes.working)
    scale = gcd(SMALLEST_JPEG_SCALE, cell, *sizes.size)
    if uneven or scale <= working_scale:
        return None
    picture = working_picture(jpeg, sizes.rotation, min(sizes.size) // scale)
    if picture.size != sizes.size:
        return None
    return Thumbnail(sizes, cell_means(picture.image, cell // scale), checksum)
