"""Score the shipped networks and their rivals, and rewrite the model card's tables and figure."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from activity_comfort.vision import Networks
from activity_comfort.vision.follow import CAREFUL_TOKENS, QUICK_TOKENS

from ..folders import ROOT, WORK, Row, read_lines
from ..rivals.shape_classifier import shape_classifier
from . import truth
from .activities import PAPER_SETS, ours, score_activities, score_decisions
from .card import write_card
from .clothing import score_clothing
from .joints import score_joints
from .photos import Photos
from .plots import plot
from .presence import score_home, score_nobody, score_visits
from .teaching import score_teaching

RESULTS = ROOT / "models" / "results"


def _skeletons(rival: str) -> dict[str, list[truth.Array]]:
    found = defaultdict(list)
    for row in read_lines(WORK / f"{rival}.jsonl"):
        found[row["file"]].append(np.array(row["joints"]))
    return found


def _paper_sets(photos: Photos) -> Row:
    scores = {}
    for name, activities in PAPER_SETS.items():
        rows = [row for row in truth.action_photos() if row["activity"] in activities]
        verdicts = ours(photos, rows, activities)
        right = np.mean(np.array(verdicts.labels) == np.array(verdicts.truth))
        scores[name] = {"activities": activities, "photos": len(rows), "accuracy": float(right)}
    return scores


def _camera_looks(photos: Photos) -> Row:
    scores = {}
    for name, tokens in (("quick", QUICK_TOKENS), ("careful", CAREFUL_TOKENS)):
        again = photos.looked_at_with(tokens)
        scores[name] = {
            "patches": tokens,
            "limb_pcp": score_joints(truth.lspet(), again.skeletons)["limb_pcp"],
            "accuracy": score_activities(ours(again, truth.action_photos()))["accuracy"],
        }
    return scores


def main() -> None:
    """Write `results/scores.json` too."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backbone", type=Path, help="DINOv2-small's model.safetensors")
    networks = Networks("onnxruntime", parser.parse_args().backbone)
    photos = Photos(networks)

    verdicts = ours(photos, truth.action_photos())
    folds = shape_classifier(photos, truth.action_photos("train"), truth.action_photos())
    scores: Row = {
        "home": score_home(networks),
        "visits": score_visits(networks),
        "teaching": score_teaching(networks),
        "nobody": score_nobody(photos),
        "activities": score_activities(verdicts),
        "shape_classifier": [score_activities(fold) for fold in folds],
        "paper_sets": _paper_sets(photos),
        "decisions": score_decisions(verdicts),
        "clothing": score_clothing(photos),
        "looks": _camera_looks(photos),
    }
    mediapipe, residual = _skeletons("mediapipe"), _skeletons("residual")
    empty = sum(file.startswith("nobody/") for file in mediapipe)
    scores["mediapipe"] = {
        "home_found": len(mediapipe["home"]) / scores["home"]["sequence"]["frames"],
        "nobody_reported": empty / scores["nobody"]["pictures"],
    }
    for name, bodies in (("lspet", truth.lspet()), ("coco", truth.coco())):
        scores[name] = {
            "ours": score_joints(bodies, photos.skeletons),
            "mediapipe": score_joints(bodies, mediapipe.__getitem__),
            "residual": score_joints(bodies, residual.__getitem__),
        }

    rounded = json.loads(json.dumps(scores), parse_float=lambda text: round(float(text), 4))
    (RESULTS / "scores.json").write_text(json.dumps(rounded, indent=1) + "\n")
    plot({"Ours": verdicts, "Papers' classifier": folds[0]}, RESULTS / "activities.png")
    write_card(rounded, ROOT / "models" / "README.md")


if __name__ == "__main__":
    main()
