"""Scores activity labels and the metabolic rates that follow from them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from activity_comfort.activity import MET, Method
from activity_comfort.activity.decision import decide
from activity_comfort.observation import Activity
from activity_comfort.vision.geometry import Array
from activity_comfort.vision.outputs import ACTIVITIES

from ..folders import Row
from .photos import Photos
from .truth import SCORED

CLASSES = tuple(Activity(name) for name in dict.fromkeys(SCORED.values()))
NONE = "none"
"""Nobody found, or an unknown posture. It counts as wrong."""
DEFAULT_MET = MET[Activity.SEATED_QUIET]
"""What a room assumes then."""
FOLDS = 5
FRAMES_A_MINUTE = 12
MINUTES_A_CLASS = 600
# The nearest that the photos come to the second paper's two sets.
PAPER_SETS = {
    "home": (Activity.SLEEPING, Activity.SEATED_QUIET),
    "office": (Activity.SEATED_QUIET, Activity.TYPING),
}


@dataclass(frozen=True)
class Verdicts:
    """A method's answers on some photos."""

    truth: list[Activity]
    labels: list[str]
    chances: Array
    """Photos by CLASSES."""


def ours(photos: Photos, rows: list[Row], allowed: tuple[Activity, ...] = ACTIVITIES) -> Verdicts:
    """Return the product's answers, in a room that allows these activities."""
    labels, chances = [], np.zeros((len(rows), len(CLASSES)))
    for index, row in enumerate(rows):
        label = None
        if seen := photos.subject(row):
            _, classification = seen
            label = classification.by_appearance(frozenset(allowed))
            chances[index] = [classification.chances[activity] for activity in CLASSES]
        labels.append(str(label or NONE))
    return Verdicts([Activity(row["activity"]) for row in rows], labels, chances)


def _met(label: str) -> float:
    return DEFAULT_MET if label == NONE else MET[Activity(label)]


def score_activities(verdicts: Verdicts) -> Row:
    """Return accuracy, met error, F1, area under the ROC curve and the confusion matrix."""
    truth, labels = np.array(verdicts.truth), np.array(verdicts.labels)
    mets = np.array([_met(label) for label in truth])
    met_errors = abs(np.array([_met(label) for label in labels]) - mets)
    right = truth == labels
    folds = [
        test for _, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(truth, truth)
    ]
    f1 = f1_score(truth, labels, labels=CLASSES, average=None, zero_division=0)
    return {
        "photos": len(truth),
        "accuracy": float(right.mean()),
        "balanced_accuracy": float(np.mean([right[truth == c].mean() for c in CLASSES])),
        "met_error": float(met_errors.mean()),
        "best_fixed_met_error": float(abs(mets - np.median(mets)).mean()),
        "accuracy_by_fold": [float(right[fold].mean()) for fold in folds],
        "met_error_by_fold": [float(met_errors[fold].mean()) for fold in folds],
        "f1": dict(zip(CLASSES, f1.tolist(), strict=True)),
        "auc": {
            c: roc_auc_score(truth == c, verdicts.chances[:, i]) for i, c in enumerate(CLASSES)
        },
        "confusion": {c: dict(Counter(labels[truth == c].tolist()).most_common()) for c in CLASSES},
    }


def score_decisions(verdicts: Verdicts) -> Row:
    """Compare the two decision methods on minutes spliced from twelve photos of one activity.

    Their errors are independent, which a camera's are not, so this flatters both methods.
    """
    rng = np.random.default_rng(0)
    errors: dict[Method, list[float]] = {method: [] for method in Method}
    for activity in CLASSES:
        pairs = zip(verdicts.labels, verdicts.truth, strict=True)
        pool = [label for label, true in pairs if true is activity and label != NONE]
        for minute in rng.choice(pool, (MINUTES_A_CLASS, FRAMES_A_MINUTE)):
            for method in Method:
                _, met = decide([Activity(label) for label in minute], method)
                errors[method].append(abs(met - MET[activity]))
    return {
        method: {"met_error": float(np.mean(e)), "exact": float(np.isclose(e, 0).mean())}
        for method, e in errors.items()
    }
