"""Telling a camera's placeholder from a room, with Pillow alone: set-up has no worker yet."""

import io

from PIL import Image, ImageFilter

LARGEST_PIXELS = 4_000_000
"""Anything larger is not decoded on the hub."""
THUMBNAIL = (96, 72)
FAINTEST_EDGE = 8
"""Of the Laplacian: a pixel one grey level above its eight neighbours."""
SMOOTH_SHARE = 0.85
"""A placeholder is a flat colour or a glow, around an icon or a few words."""


def is_featureless(picture: bytes) -> bool:
    """Tell whether a picture has too few edges to be of a lit room. This blocks."""
    try:
        with Image.open(io.BytesIO(picture), formats=("JPEG", "PNG", "WEBP", "GIF")) as opened:
            opened.draft("L", THUMBNAIL)
            if opened.width * opened.height > LARGEST_PIXELS:
                return False
            small = opened.convert("L").resize(THUMBNAIL, Image.Resampling.BOX)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return False
    laplacian = ImageFilter.Kernel((3, 3), (-1, -1, -1, -1, 8, -1, -1, -1, -1), 1, 128)
    # A filter leaves the border as it is.
    levels = small.filter(laplacian).crop((1, 1, small.width - 1, small.height - 1)).histogram()
    return sum(levels[128 - FAINTEST_EDGE : 129 + FAINTEST_EDGE]) >= SMOOTH_SHARE * sum(levels)
