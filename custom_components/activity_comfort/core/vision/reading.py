"""What the networks make of one person."""

from dataclasses import dataclass

import numpy as np

from . import outputs
from .geometry import Array, sigmoid, softmax
from .skeleton import SEEN
from .votes import Votes

SURE_JOINT = 0.75
# Sure joints: enough for a body, and enough to tell its posture by.
BODY_JOINTS, POSTURE_JOINTS = 4, 9
SURE_SHAPE = 0.8
# Appearance takes a third of a look's time, so it may be this many looks old.
OLDEST_APPEARANCE = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """What the networks make of one crop. Places are pixels of the picture it came from."""

    box: Array
    joints: Array
    votes: Votes
    appearance: Array
    skeleton: Array
    """The two classifiers' logits, as `outputs` lays them out."""
    tokens: int
    """The number of patches that the look was allowed."""
    age: int = 0
    """How many looks ago the appearance was read."""

    @property
    def _sure_joints(self) -> int:
        return int(np.count_nonzero(self.joints[:, 2] > SURE_JOINT))

    @property
    def has_joints(self) -> bool:
        """Whether any joint at all is seen."""
        return bool(self.joints[:, 2].max() >= SEEN)

    @property
    def sure_of_joints(self) -> bool:
        """Whether a good part of a body stands out, which in bedding or a coat it seldom does."""
        return self._sure_joints >= BODY_JOINTS

    @property
    def person(self) -> float:
        """The probability that the crop shows a person at all."""
        return float(sigmoid(self.appearance)[outputs.PERSON])

    def carries_on_from(self, last: "Reading") -> bool:
        """Tell whether the skeleton alone shows the same posture, so that appearance can wait."""
        if self.age > OLDEST_APPEARANCE or self._sure_joints < POSTURE_JOINTS:
            return False
        posture = last.appearance[outputs.POSTURE].argmax()
        return bool(softmax(self.skeleton[outputs.POSTURE])[posture] >= SURE_SHAPE)
