"""Bytes to an upright picture, at the size that the networks need."""

import io
import warnings
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageOps

from ..observation import MAX_PICTURE_BYTES, Status

MAX_PIXELS = 50_000_000
# A tracking pixel or a strip is no view of a room.
SMALLEST_SIDE, LONGEST_SHAPE = 32, 16
# More than this on the shorter side adds nothing to a crop of a person in a room.
WORKING_SIDE = 360
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)


class PictureError(ValueError):
    """A picture cannot be analysed."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


@dataclass(frozen=True)
class Picture:
    """An upright RGB picture, perhaps scaled down, and the size that it had."""

    image: Image.Image
    size: tuple[int, int]


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise PictureError(Status.TOO_LARGE)
    if min(image.size) < max(SMALLEST_SIDE, max(image.size) / LONGEST_SHAPE):
        raise PictureError(Status.UNREADABLE)


def _decode(data: bytes, side: int | None) -> Picture:
    if len(data) > MAX_PICTURE_BYTES:
        raise PictureError(Status.TOO_LARGE)
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            _check_size(image)
            width, height = image.size
            if side:
                image.draft(None, (side, side))
            if image.getexif().get(ExifTags.Base.Orientation) in SIDEWAYS_ORIENTATIONS:
                width, height = height, width
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I;16"):
                # Pillow would clip these levels to white, not scale them.
                image = image.point(lambda level: level / 257)
            return Picture(image if image.mode == "RGB" else image.convert("RGB"), (width, height))
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise PictureError(Status.TOO_LARGE) from None
    except Exception:  # noqa: BLE001 - Pillow's decoders raise many kinds on damaged files.
        raise PictureError(Status.UNREADABLE) from None


def _turned(picture: Picture, rotation: int) -> Picture:
    if not rotation:
        return picture
    width, height = picture.size
    size = (height, width) if rotation % 180 else (width, height)
    return Picture(picture.image.rotate(-rotation, expand=True), size)


def open_picture(data: bytes, rotation: int = 0) -> Image.Image:
    """Return the upright picture at its full size, or raise PictureError."""
    return _turned(_decode(data, None), rotation).image


def working_picture(
    source: bytes | Image.Image, rotation: int, side: int = WORKING_SIDE
) -> Picture:
    """Return the upright picture with at least this shorter side, or raise PictureError."""
    if isinstance(source, bytes):
        picture = _decode(source, side)
    else:
        _check_size(source)
        picture = Picture(source.convert("RGB"), source.size)
    if (factor := min(picture.image.size) // side) > 1:
        picture = Picture(picture.image.reduce(factor), picture.size)
    return _turned(picture, rotation)
