"""What the networks make of one person."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..observation import SEEN
from . import outputs
from .examples import Match
from .geometry import Array, around, centre, extent, sigmoid
from .skeleton import ELBOWS, HIPS, SHOULDERS, WRISTS, body_length
from .votes import Votes

SURE_JOINT = 0.75
BODY_JOINTS = 4
"""This many sure joints make a body."""
# Body lengths below the shoulders: of the wrists in a push-up, and of elbows that are held up.
PROPPED_UP, HELD_UP = 0.2, 0.06
REACH = 0.3
"""A person explains the changes in their box, grown by this share of its longer side."""


def grown(box: Array) -> Array:
    """Return a person's box with room for what they carry and for their near shadow."""
    return around(centre(box), extent(box) + REACH * extent(box).max())


@dataclass(frozen=True, eq=False)
class Detection:
    """What the networks make of one crop. Places are pixels of the picture it came from."""

    box: Array
    joints: Array
    votes: Votes
    appearance: Array
    skeleton: Array
    """The two classifiers' logits, as `outputs` lays them out."""
    tokens: int
    """The number of patches that the inference was allowed."""
    features: Array
    """What the appearance was read from."""
    match: Match = field(default_factory=Match)
    """The nearest taught example."""

    def moved(self, shift: Array, scale: Array | float = 1.0) -> "Detection":
        """Return the same person in another place, or in a picture of another size."""
        joints = self.joints.copy()
        joints[:, :2] = joints[:, :2] * scale + shift
        box = (self.box.reshape(2, 2) * scale + shift).ravel()
        return replace(self, box=box, joints=joints)

    @cached_property
    def reach(self) -> Array:
        """Where a change may be this person's."""
        return grown(self.box)

    @cached_property
    def length(self) -> float:
        """Their height in pixels, if they stood."""
        return body_length(self.joints, self.box)

    @cached_property
    def ground(self) -> Array:
        """Where they touch the floor."""
        trunk = self.joints[HIPS + SHOULDERS]
        x = trunk[:, 0].mean() if trunk[:, 2].min() >= SEEN else centre(self.box)[0]
        return np.array([x, self.box[3]])

    @property
    def shows_hips(self) -> bool:
        """Whether more than a head and shoulders is in sight."""
        return bool(self.joints[HIPS, 2].max() >= SEEN)

    @cached_property
    def loads_arms(self) -> bool:
        """Whether straight arms hold up a level trunk, or an upright one holds up both arms."""
        if self.joints[SHOULDERS + ELBOWS, 2].min() < SEEN or not self.shows_hips:
            return False
        shoulders = self.joints[SHOULDERS, :2].mean(0)
        along, down = abs(self.joints[HIPS, :2].mean(0) - shoulders)
        below = (self.joints[:, 1] - shoulders[1]) / self.length
        if along > down:
            return bool(below[WRISTS].min() >= PROPPED_UP and self.joints[WRISTS, 2].min() >= SEEN)
        return bool(below[ELBOWS].max() <= HELD_UP)

    @property
    def has_joints(self) -> bool:
        """Whether any joint at all is seen."""
        return bool(self.joints[:, 2].max() >= SEEN)

    @property
    def sure_of_joints(self) -> bool:
        """Whether a good part of a body stands out, which in bedding or a coat it seldom does."""
        return bool(np.count_nonzero(self.joints[:, 2] > SURE_JOINT) >= BODY_JOINTS)

    @cached_property
    def person(self) -> float:
        """The probability that the crop shows a person at all."""
        taught = self.match.weight if self.match.activity else -self.match.weight
        return float(sigmoid(self.appearance + taught)[outputs.PERSON])

    @property
    def taught_as_nobody(self) -> bool:
        """Whether this is much like something that the room's users say is no person."""
        return self.match.firm and self.match.activity is None
