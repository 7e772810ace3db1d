"""Pictures to people."""

from .picture import PictureError, open_picture
from .pipeline import Pipeline
from .runtime import Networks

__all__ = ["Networks", "PictureError", "Pipeline", "open_picture"]
