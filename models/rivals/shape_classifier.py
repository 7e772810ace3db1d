"""The second paper's classifier alone, on our joints: five folds, as in the paper."""

import numpy as np
import torch
from sklearn.model_selection import StratifiedKFold

from activity_comfort.observation import Activity
from activity_comfort.vision import outputs
from activity_comfort.vision.geometry import Array
from activity_comfort.vision.skeleton import shape

from ..evaluation.activities import CLASSES, FOLDS, NONE, Verdicts
from ..evaluation.photos import Photos
from ..folders import Row
from ..training.scene import Subject, scaling, turning
from ..training.shapes import fit

STEPS = 2000
"""Where the paper's cost has converged."""
COLUMNS = [outputs.ACTIVITY.start + outputs.ACTIVITIES.index(activity) for activity in CLASSES]


def _variants(joints: Array) -> list[Array]:
    """Mirror and turn, as the paper does to its pictures."""
    subject = Subject(joints[:, :2], joints)
    matrices = [scaling(side, 1) @ turning(turn) for side in (-1, 1) for turn in range(-30, 31, 5)]
    return [shape(moved) for m in matrices if (moved := subject.warped(m).joints) is not None]


def _joints(photos: Photos, rows: list[Row]) -> list[Array | None]:
    return [np.array(s[0].joints) if (s := photos.subject(row)) else None for row in rows]


def shape_classifier(photos: Photos, train: list[Row], test: list[Row]) -> list[Verdicts]:
    """Train on each four fifths of the training photos, and answer for all the test photos."""
    known = [
        (j, row["activity"])
        for j, row in zip(_joints(photos, train), train, strict=True)
        if j is not None
    ]
    shapes = torch.tensor(np.array([_variants(joints) for joints, _ in known]))
    names = [name for _, name in known]
    activities = torch.tensor([[name == a for a in outputs.ACTIVITIES] for name in names])
    tested = _joints(photos, test)
    found = np.array([joints is not None for joints in tested])
    questions = torch.tensor(np.array([shape(joints) for joints in tested if joints is not None]))

    results = []
    for fold, _ in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(names, names):
        wanted = activities[fold].repeat_interleave(shapes.shape[1], dim=0)
        no_posture = torch.zeros(len(wanted), len(outputs.POSTURES), dtype=torch.bool)
        network = fit((shapes[fold].flatten(0, 1), no_posture, wanted), STEPS)
        chances = np.zeros((len(test), len(CLASSES)))
        chances[found] = network(questions)[:, COLUMNS].softmax(1).detach().numpy()
        labels = [str(CLASSES[row.argmax()]) if row.any() else NONE for row in chances]
        results.append(Verdicts([Activity(row["activity"]) for row in test], labels, chances))
    return results
