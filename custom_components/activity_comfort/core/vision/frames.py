"""One camera's frames, each decoded no further than it has to be."""

import zlib
from dataclasses import dataclass, replace
from math import gcd

from PIL import Image

from .change import cell_side, thumbnail
from .geometry import Array
from .picture import Picture, working_picture

SMALLEST_JPEG_SCALE = 8


@dataclass(frozen=True)
class Framing:
    """The sizes of a camera's upright pictures: as they come, and as the networks get them."""

    size: tuple[int, int]
    working: tuple[int, int]
    rotation: int


@dataclass(frozen=True)
class Frame:
    """A picture's thumbnail."""

    framing: Framing
    cells: Array
    checksum: int
    image: Image.Image | None = None
    """The working picture, if the thumbnail was made from that."""


class Decoder:
    """Makes thumbnails, which are all that most frames need."""

    def __init__(self) -> None:
        self._last: Frame | None = None

    def frame(self, source: bytes | Image.Image, rotation: int, *, quiet: bool) -> Frame:
        """Read a picture or raise PictureError. If it is probably quiet, a glimpse will do."""
        checksum = zlib.crc32(source if isinstance(source, bytes) else source.tobytes())
        last, frame = self._last, None
        if last and last.framing.rotation == rotation:
            if last.checksum == checksum:
                return last
            if quiet and (cells := _glimpse(source, last.framing)) is not None:
                frame = Frame(last.framing, cells, checksum)
        frame = frame or _in_full(working_picture(source, rotation), rotation, checksum)
        self._last = replace(frame, image=None)
        return frame


def _in_full(picture: Picture, rotation: int, checksum: int) -> Frame:
    framing = Framing(picture.size, picture.image.size, rotation)
    return Frame(framing, thumbnail(picture.image), checksum, picture.image)


def _glimpse(source: bytes | Image.Image, framing: Framing) -> Array | None:
    """Return the thumbnail from a JPEG's coarsest scale whose pixels fall evenly into its cells."""
    if not isinstance(source, bytes) or not source.startswith(b"\xff\xd8"):
        return None
    working_scale, uneven = divmod(framing.size[0], framing.working[0])
    cell = working_scale * cell_side(framing.working)
    scale = gcd(SMALLEST_JPEG_SCALE, cell, *framing.size)
    if uneven or scale <= working_scale:
        return None
    picture = working_picture(source, framing.rotation, min(framing.size) // scale)
    return thumbnail(picture.image, cell // scale) if picture.size == framing.size else None
