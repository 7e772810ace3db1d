"""What the networks make of one person."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..observation import SEEN
from . import outputs
from .geometry import Array, around, centre, extent, sigmoid, softmax
from .lessons import Lesson
from .skeleton import body_length
from .votes import Votes

SURE_JOINT = 0.75
# Sure joints: enough for a body, and enough to tell its posture by.
BODY_JOINTS, POSTURE_JOINTS = 4, 9
SURE_SHAPE = 0.8
# Appearance takes a third of a look's time, so it may be this many looks old.
OLDEST_APPEARANCE = 3
REACH = 0.3
"""A person explains the changes in their box, grown by this share of its longer side."""


def grown(box: Array) -> Array:
    """Return a person's box with room for what they carry and for their near shadow."""
    return around(centre(box), extent(box) + REACH * extent(box).max())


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
    features: Array
    """What the appearance was read from."""
    age: int = 0
    """How many looks ago the appearance was read."""
    lesson: Lesson = field(default_factory=Lesson)

    @cached_property
    def reach(self) -> Array:
        """Where a change may be this person's."""
        return grown(self.box)

    @cached_property
    def length(self) -> float:
        """Their height in pixels, if they stood."""
        return body_length(self.joints, self.box)

    @cached_property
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

    @cached_property
    def person(self) -> float:
        """The probability that the crop shows a person at all."""
        taught = self.lesson.weight if self.lesson.activity else -self.lesson.weight
        return float(sigmoid(self.appearance + taught)[outputs.PERSON])

    @property
    def taught_as_nobody(self) -> bool:
        """Whether this is much like something that the room's users say is no person."""
        return self.lesson.firm and self.lesson.activity is None

    def carries_on_from(self, last: "Reading") -> bool:
        """Tell whether the skeleton alone shows the same posture, so that appearance can wait."""
        if self.age > OLDEST_APPEARANCE or self._sure_joints < POSTURE_JOINTS:
            return False
        posture = last.appearance[outputs.POSTURE].argmax()
        return bool(softmax(self.skeleton[outputs.POSTURE])[posture] >= SURE_SHAPE)
