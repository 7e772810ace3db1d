"""Score the networks and their rivals on photos, and rewrite the model card's tables."""

from collections import defaultdict

import numpy as np

from activity_comfort.vision.detector import CAREFUL_TOKENS, QUICK_TOKENS

from ..folders import WORK, Row, read_lines
from ..rivals.shape_classifier import shape_classifier
from . import truth
from .activities import PAPER_SETS, ours, score_activities, score_decisions
from .clothing import score_clothing
from .joints import score_joints
from .photos import Photos
from .plots import plot
from .presence import score_nobody
from .results import RESULTS, load_networks, record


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


def _camera_inferences(photos: Photos) -> Row:
    scores = {}
    for name, tokens in (("quick", QUICK_TOKENS), ("careful", CAREFUL_TOKENS)):
        again = photos.inferred_with(tokens)
        scores[name] = {
            "patches": tokens,
            "limb_pcp": score_joints(truth.lspet(), again.skeletons)["limb_pcp"],
            "accuracy": score_activities(ours(again, truth.action_photos()))["accuracy"],
        }
    return scores


def main() -> None:
    """Write `results/scores.json` too."""
    photos = Photos(load_networks(__doc__))

    verdicts = ours(photos, truth.action_photos())
    folds = shape_classifier(photos, truth.action_photos("train"), truth.action_photos())
    scores: Row = {
        "nobody": score_nobody(photos),
        "activities": score_activities(verdicts),
        "shape_classifier": [score_activities(fold) for fold in folds],
        "paper_sets": _paper_sets(photos),
        "decisions": score_decisions(verdicts),
        "clothing": score_clothing(photos),
        "looks": _camera_inferences(photos),
    }
    mediapipe, residual = _skeletons("mediapipe"), _skeletons("residual")
    empty = sum(file.startswith("nobody/") for file in mediapipe)
    home_frames = sum(1 for clip in truth.home_clips() for _ in truth.home_frames(clip))
    scores["mediapipe"] = {
        "home_found": len(mediapipe["home"]) / home_frames,
        "nobody_reported": empty / scores["nobody"]["pictures"],
    }
    for name, bodies in (("lspet", truth.lspet()), ("coco", truth.coco())):
        scores[name] = {
            "ours": score_joints(bodies, photos.skeletons),
            "mediapipe": score_joints(bodies, mediapipe.__getitem__),
            "residual": score_joints(bodies, residual.__getitem__),
        }

    plot({"Ours": verdicts, "Papers' classifier": folds[0]}, RESULTS / "activities.png")
    record(scores)


if __name__ == "__main__":
    main()
