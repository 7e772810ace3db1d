"""A detection in the terms that leave the worker."""

import numpy as np

from ..observation import SEEN, Activity, Person, Posture, View
from . import outputs
from .detection import Detection
from .garments import outfit_clo
from .geometry import Array
from .skeleton import KNEES, SHOULDERS


def describe(
    number: int,
    detection: Detection,
    posture: Posture,
    activity: Activity | None,
    scale: Array,
    view: View,
) -> Person:
    """Return the person scaled to the full picture, with the insulation of their outfit."""
    left, top, right, bottom = (detection.box * np.tile(scale, 2)).tolist()
    seen = detection.joints[:, 2] >= SEEN
    clo = None
    if posture in (Posture.SEATED, Posture.STANDING) and seen[SHOULDERS].any():
        worn = detection.appearance[outputs.WORN]
        clo = outfit_clo(worn, view.seasonal_clo, legs_seen=bool(seen[KNEES].any()))
    return Person(
        number,
        (left, top, right, bottom),
        tuple((x, y, sure) for x, y, sure in (detection.joints * (*scale, 1)).tolist()),
        posture,
        activity,
        clo,
    )
