"""Fuses the skeleton's and the appearance's classifiers into a posture and an activity."""

from dataclasses import dataclass, replace

import numpy as np

from ..observation import NEEDS_MOVEMENT, SEEN, Activity, Posture
from . import outputs
from .detection import Detection
from .geometry import Array, softmax
from .skeleton import KNEES

# The activities that go with each posture, the plain one first.
FITTING: dict[Posture, tuple[Activity, ...]] = {
    Posture.LYING: (Activity.SLEEPING,),
    Posture.RECLINING: (Activity.RECLINING, Activity.READING, Activity.WRITING, Activity.TYPING),
    Posture.SEATED: (
        *(Activity.SEATED_QUIET, Activity.READING, Activity.WRITING, Activity.TYPING),
        Activity.FILING_SEATED,
    ),
    Posture.STANDING: (
        *(Activity.STANDING_RELAXED, Activity.FILING_STANDING, Activity.WALKING),
        *(Activity.COOKING, Activity.CLEANING, Activity.EXERCISING),
    ),
}
# Where a room's profile lacks a posture's plain activity, the first of these that it has.
PLAIN = (Activity.SEATED_QUIET, Activity.STANDING_RELAXED, Activity.RECLINING, Activity.SLEEPING)

# The skeleton's weight against the appearance's. Without legs it says little about posture.
SKELETON_ON_POSTURE, SKELETON_ON_LEGLESS, SKELETON_ON_ACTIVITY = 0.8, 0.2, 0.2
LIKELY_POSTURE, SURE_OF_POSTURE = 0.45, 0.9
SURE_OF_ACTIVITY = 0.5
"""Of the activities that fit the posture. Under this, the plain one is given."""


@dataclass(frozen=True)
class Classification:
    """What one picture says of a person."""

    posture: Posture
    chances: dict[Activity, float]
    """Of every activity, whatever the posture, and without regard to teaching."""
    taught: Activity | None = None
    """The name of an example that this is enough like to take it."""
    changing: bool = False
    """The posture is in some doubt, as it is on the way from one to another."""

    @classmethod
    def of(cls, detection: Detection) -> "Classification":
        """Fuse the two classifiers. An example gives its own name or changes nothing."""
        looks, shape, match = detection.appearance, detection.skeleton, detection.match
        legs = detection.joints[KNEES, 2].max() >= SEEN
        weight = SKELETON_ON_POSTURE if legs else SKELETON_ON_LEGLESS
        postures = looks[outputs.POSTURE] + weight * shape[outputs.POSTURE]
        activities = looks[outputs.ACTIVITY] + SKELETON_ON_ACTIVITY * shape[outputs.ACTIVITY]
        untaught = cls._from_logits(postures, activities)
        if match.activity is None or not match.weight:
            return untaught
        fits = np.array([match.activity in FITTING[posture] for posture in outputs.POSTURES])
        named = np.array([match.activity is activity for activity in outputs.ACTIVITIES])
        swayed = cls._from_logits(postures + match.weight * fits, activities + match.weight * named)
        if not match.firm and swayed.by_appearance(frozenset(Activity)) is not match.activity:
            return untaught
        if match.activity in NEEDS_MOVEMENT:
            return replace(untaught, taught=match.activity)
        posture = outputs.POSTURES[np.where(fits, postures, -np.inf).argmax()]
        return cls(posture, untaught.chances, match.activity)

    @classmethod
    def _from_logits(cls, postures: Array, activities: Array) -> "Classification":
        best = softmax(postures).max()
        posture = outputs.POSTURES[postures.argmax()] if best >= LIKELY_POSTURE else Posture.UNKNOWN
        chances = dict(zip(outputs.ACTIVITIES, softmax(activities).tolist(), strict=True))
        return cls(posture, chances, changing=bool(best < SURE_OF_POSTURE))

    def by_appearance(self, allowed: frozenset[Activity]) -> Activity | None:
        """Name the likeliest activity that fits the posture, or else the posture's plain one."""
        if self.posture is Posture.UNKNOWN:
            return None
        fitting = FITTING[self.posture]
        best = max(fitting, key=self.chances.__getitem__)
        if self.chances[best] < SURE_OF_ACTIVITY * sum(self.chances[a] for a in fitting):
            best = fitting[0]
        return next((a for a in (best, fitting[0], *PLAIN) if a in allowed), None)
