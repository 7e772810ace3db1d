"""What every section is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ENGINES = ("onnxruntime", "ncnn")
ROOM_COUNTS = (1, 4, 40)


@dataclass(frozen=True)
class Options:
    """The command line's choices."""

    backbone: Path
    engines: Sequence[str]
    filmed: bool
    """Whether the data folder's videos are there."""
    soak_frames: int
