"""Where the data sets and the intermediate files lie."""

import json
import os
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("ACTIVITY_COMFORT_DATA", ROOT.parent / "shared" / "data"))
WORK = Path(os.environ.get("ACTIVITY_COMFORT_WORK", ROOT / ".cache" / "training"))
BACKBONE_CACHE = ROOT / ".cache" / "backbone"

Row = dict[str, Any]


def read_lines(path: Path) -> list[Row]:
    """Read a JSON Lines file."""
    return [json.loads(line) for line in path.read_text().splitlines()]


def labels(folder: str, split: str) -> list[Row]:
    """Return one split of a data set, with `file` relative to the data folder."""
    rows = read_lines(DATA / folder / "labels.jsonl")
    return [row | {"file": f"{folder}/{row['file']}"} for row in rows if row["split"] == split]


def picture(row: Row) -> Image.Image:
    """Open the picture that a label belongs to."""
    return Image.open(DATA / row["file"]).convert("RGB")
