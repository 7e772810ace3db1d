"""A reading in the terms that leave the worker."""

import numpy as np

from ..observation import SEEN, Person, Posture, View
from . import outputs
from .garments import outfit_clo
from .geometry import Array
from .motion import Motion
from .opinion import Opinion
from .reading import Reading
from .skeleton import KNEES, SHOULDERS


def describe(
    number: int,
    reading: Reading,
    opinion: Opinion,
    motion: Motion | None,
    scale: Array,
    view: View,
) -> Person:
    """Return the person scaled to the full picture, with the labels that the room allows."""
    left, top, right, bottom = (reading.box * np.tile(scale, 2)).tolist()
    seen = reading.joints[:, 2] >= SEEN
    clo = None
    if opinion.posture in (Posture.SEATED, Posture.STANDING) and seen[SHOULDERS].any():
        worn = reading.appearance[outputs.WORN]
        clo = outfit_clo(worn, view.seasonal_clo, legs_seen=bool(seen[KNEES].any()))
    return Person(
        number,
        (left, top, right, bottom),
        tuple((x, y, sure) for x, y, sure in (reading.joints * (*scale, 1)).tolist()),
        opinion.posture,
        opinion.activity(view.activities, motion),
        clo,
        motion.step if motion else 0.0,
    )
