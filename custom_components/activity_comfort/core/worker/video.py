"""Opening and converting video with PyAV."""

from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from PIL import Image

LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
)
"""Before version 19, PyAV refuses a video whose title is not UTF-8 unless it is told otherwise."""


def open_video(source: Path | str, **settings: Any) -> InputContainer:
    """Open a file, or an address or device given as text."""
    # The prefix stops FFmpeg from reading a name such as "10:30.mp4" as a protocol.
    name = f"file:{source}" if isinstance(source, Path) else source
    video: InputContainer = av.open(name, "r", **settings, **LENIENT_TAGS)
    return video


def upright(frame: av.VideoFrame) -> Image.Image:
    """Return a frame as a picture, turned as its video asks."""
    picture = Image.fromarray(frame.to_ndarray(format="rgb24"))
    return picture.rotate(frame.rotation, expand=True) if frame.rotation else picture
