"""The model card's figure: confusion matrices and ROC curves."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from .activities import CLASSES, Verdicts


def plot(methods: dict[str, Verdicts], path: Path) -> None:
    """Draw a row for each method."""
    figure = Figure((11, 4.8 * len(methods)), layout="constrained")
    names = [str(activity) for activity in CLASSES]
    rows = figure.subplots(len(methods), 2, squeeze=False)
    for (title, verdicts), (table, curves) in zip(methods.items(), rows, strict=True):
        truth = np.array(verdicts.truth)
        labels = [label if label in names else "other" for label in verdicts.labels]
        counts = confusion_matrix(truth, labels, labels=[*names, "other"])[:-1]
        shares = counts / counts.sum(1, keepdims=True)
        table.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for (row, column), count in np.ndenumerate(counts):
            ink = "white" if shares[row, column] > 0.5 else "black"
            table.text(column, row, count or "", ha="center", va="center", color=ink)
        table.set_xticks(range(len(names) + 1), [*names, "other or none"], rotation=40, ha="right")
        table.set_yticks(range(len(names)), names)
        table.set(title=f"{title}: confusion", xlabel="answer", ylabel="truth")
        for name, chances in zip(names, verdicts.chances.T, strict=True):
            false, true, _ = roc_curve(truth == name, chances)
            curves.plot(false, true, label=f"{name} ({roc_auc_score(truth == name, chances):.2f})")
        curves.legend(loc="lower right", title="area under the curve")
        curves.set(title=f"{title}: ROC", xlabel="false-positive rate", ylabel="true-positive rate")
    figure.savefig(path, dpi=80)
