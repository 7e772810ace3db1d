"""One camera's frames, each decoded no further than it has to be."""

import zlib
from dataclasses import dataclass, replace
from math import gcd

from PIL import Image

from .change import cell_side, thumbnail
from .geometry import Array
from .picture import Picture, working_picture

JPEG_START = b"\xff\xd8"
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
        self._last_was_jpeg = False

    def frame(self, source: bytes | Image.Image, rotation: int, *, quiet: bool) -> Frame:
        """Read a picture or raise PictureError. If it is probably quiet, a glimpse will do."""
        checksum = zlib.crc32(source if isinstance(source, bytes) else source.tobytes())
        last, frame = self._last, None
        jpeg = source if isinstance(source, bytes) and source.startswith(JPEG_START) else None
        if last and last.framing.rotation == rotation:
            if last.checksum == checksum:
                return last
            # A picture of the same size in another format can have another working size.
            if quiet and jpeg and self._last_was_jpeg:
                frame = _glimpse(jpeg, last.framing, checksum)
        frame = frame or _in_full(working_picture(source, rotation), rotation, checksum)
        self._last, self._last_was_jpeg = replace(frame, image=None), jpeg is not None
        return frame


def _in_full(picture: Picture, rotation: int, checksum: int) -> Frame:
    framing = Framing(picture.size, picture.image.size, rotation)
    return Frame(framing, thumbnail(picture.image), checksum, picture.image)


def _glimpse(jpeg: bytes, framing: Framing, checksum: int) -> Frame | None:
    """Return the thumbnail from a JPEG's coarsest scale whose pixels fall evenly into its cells."""
    working_scale, uneven = divmod(framing.size[0], framing.working[0])
    cell = working_scale * cell_side(framing.working)
    scale = gcd(SMALLEST_JPEG_SCALE, cell, *framing.size)
    if uneven or scale <= working_scale:
        return None
    picture = working_picture(jpeg, framing.rotation, min(framing.size) // scale)
    if picture.size != framing.size:
        return None
    return Frame(framing, thumbnail(picture.image, cell // scale), checksum)
