"""The papers' activity-decision algorithm: one activity from a period's labels."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean

from ..observation import Activity
from .tables import MET


class Method(StrEnum):
    """How a period's labels are combined. The papers found frequency the more accurate."""

    FREQUENCY = "frequency"
    AVERAGE = "average"


def decide(labels: Sequence[Activity], method: Method) -> tuple[Activity, float]:
    """Give the activity and met that represent some labels, oldest first. Ties go to the newer."""
    ranked = [label for label, _ in Counter(reversed(labels)).most_common()]
    if method is Method.FREQUENCY:
        return ranked[0], MET[ranked[0]]
    met = fmean(MET[label] for label in labels)
    return min(ranked, key=lambda label: abs(MET[label] - met)), met
