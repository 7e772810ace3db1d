"""Bytes to an upright picture, at the size that the networks need."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from PIL import ExifTags, Image

from ..observation import MAX_PICTURE_BYTES, Status

MAX_PIXELS = 50_000_000
MAX_PIXELS_BY_FORMAT = {"WEBP": 13_000_000, "AVIF": 13_000_000}
"""Their decoders hold several copies of the whole picture, and cannot scale as they go."""
# A tracking pixel or a strip is no view of a room.
SMALLEST_SIDE, LONGEST_SHAPE = 32, 16
# More than this on the shorter side adds nothing to a crop of a person in a room.
WORKING_SIDE = 360
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
HEIC_HEADER = re.compile(rb"....ftyphe[iv][cxms]", re.DOTALL)
SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)
UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Encoders write 6 to 18. Each takes a few bytes in the file, and a pass over the whole picture.
MAX_SCANS = 64
SCAN_HEADER = re.compile(rb"\xff\xda\x00(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
# Behind what is transparent. Both dark and light clothes stand out from it.
BACKGROUND = "grey"


class PictureError(ValueError):
    """A picture cannot be analysed."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


@dataclass(frozen=True)
class Picture:
    """An upright picture, perhaps scaled down, and the size that it had."""

    image: Image.Image
    size: tuple[int, int]


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS_BY_FORMAT.get(image.format or "", MAX_PIXELS):
        raise PictureError(Status.TOO_LARGE)
    if min(image.size) < max(SMALLEST_SIDE, max(image.size) / LONGEST_SHAPE):
        raise PictureError(Status.UNREADABLE)


def _check_scans(image: Image.Image, data: bytes) -> None:
    if image.info.get("progressive") and any(islice(SCAN_HEADER.finditer(data), MAX_SCANS, None)):
        raise PictureError(Status.TOO_LARGE)


def _orientation(image: Image.Image) -> int:
    # Damaged metadata is no reason to refuse sound pixels.
    with suppress(Exception):
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _in_mode(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I;16"):
        # Pillow would clip these levels to white, not scale them.
        image = (image if image.mode == "I;16" else image.convert("I")).point(lambda v: v / 257)
    elif image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        least, most = image.getchannel("A").getextrema()
        # The same alpha everywhere hides nothing in particular, and some cameras leave it at 0.
        if least != most:
            shown = Image.new("RGB", image.size, BACKGROUND)
            shown.paste(image, mask=image)
            image = shown
    return image if image.mode == mode else image.convert(mode)


def _reduced(image: Image.Image, side: int | None) -> Image.Image:
    factor = min(image.size) // side if side else 1
    return image.reduce(factor) if factor > 1 else image


def _read(data: bytes, side: int | None, mode: str) -> Picture:
    image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    _check_size(image)
    _check_scans(image, data)
    width, height = image.size
    if side:
        image.draft(mode, (side, side))
    # First, because a TIFF sets itself upright as it loads, and then has no orientation.
    image.load()
    orientation = _orientation(image)
    image = _reduced(_in_mode(image, mode), side)
    if orientation in UPRIGHTING:
        image = image.transpose(UPRIGHTING[orientation])
    sideways = orientation in SIDEWAYS_ORIENTATIONS
    return Picture(image, (height, width) if sideways else (width, height))


def _decode(data: bytes, side: int | None, mode: str = "RGB") -> Picture:
    if len(data) > MAX_PICTURE_BYTES:
        raise PictureError(Status.TOO_LARGE)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(data, side, mode)
    except PictureError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise PictureError(Status.TOO_LARGE) from None
    except Exception:  # noqa: BLE001 - Pillow's decoders raise many kinds on damaged files.
        raise PictureError(Status.UNREADABLE) from None


def _turned(picture: Picture, rotation: int) -> Picture:
    if not rotation:
        return picture
    width, height = picture.size
    size = (height, width) if rotation % 180 else (width, height)
    return Picture(picture.image.rotate(-rotation, expand=True), size)


def picture_format(path: Path) -> str | None:
    """Return the format that a file's header shows, if it is one that can be read."""
    with (
        suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        Image.open(path, formats=FORMATS) as image,
    ):
        return image.format
    return None


def why_unreadable(data: bytes) -> str | None:
    """Return advice if this is a common kind of picture that cannot be read."""
    if HEIC_HEADER.match(data):
        return "HEIC is not read, because Pillow has no decoder for it. Save the picture as JPEG"
    return None


def open_picture(data: bytes, rotation: int = 0) -> Image.Image:
    """Return the upright picture at its full size, or raise PictureError."""
    return _turned(_decode(data, None), rotation).image


def working_picture(
    source: bytes | Image.Image, rotation: int, side: int = WORKING_SIDE, mode: str = "RGB"
) -> Picture:
    """Return the upright picture with at least this shorter side, or raise PictureError."""
    if isinstance(source, bytes):
        picture = _decode(source, side, mode)
    else:
        _check_size(source)
        picture = Picture(_reduced(_in_mode(source, mode), side), source.size)
    return _turned(picture, rotation)
