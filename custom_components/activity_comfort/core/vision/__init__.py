"""Pictures to people."""

from .picture import PictureError, open_picture
from .runtime import Networks
from .watcher import Watcher

__all__ = ["Networks", "PictureError", "Watcher", "open_picture"]
