"""What both scoring commands start and end with."""

import argparse
import json
from pathlib import Path

from activity_comfort.vision import Networks

from ..folders import ROOT, Row
from .card import write_card

RESULTS = ROOT / "models" / "results"


def load_networks(description: str | None) -> Networks:
    """Return the networks, with the backbone that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("backbone", type=Path, help="DINOv2-small's model.safetensors")
    return Networks("onnxruntime", parser.parse_args().backbone)


def record(scores: Row) -> None:
    """Put some scores in the place of their last values, and rewrite the model card's tables."""
    file = RESULTS / "scores.json"
    rounded = json.loads(json.dumps(scores), parse_float=lambda text: round(float(text), 4))
    everything = json.loads(file.read_text()) | rounded
    file.write_text(json.dumps(everything, indent=1) + "\n")
    write_card(everything, ROOT / "models" / "README.md")
