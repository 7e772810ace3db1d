"""Fuses the skeleton's and the appearance's opinions, and then motion, into one label."""

from dataclasses import dataclass

import numpy as np

from ..observation import SEEN, Activity, Posture
from . import outputs
from .geometry import softmax
from .motion import Motion
from .reading import Reading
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
WORK = (Activity.FILING_STANDING, Activity.COOKING, Activity.CLEANING)
# Where a room's profile lacks a posture's plain activity, the first of these that it has.
PLAIN = (Activity.SEATED_QUIET, Activity.STANDING_RELAXED, Activity.RECLINING, Activity.SLEEPING)

# The skeleton's weight against the appearance's. Without legs it says little about posture.
SKELETON_ON_POSTURE, SKELETON_ON_LEGLESS, SKELETON_ON_ACTIVITY = 0.8, 0.2, 0.2
SURE_OF_POSTURE = 0.45
SURE_OF_ACTIVITY = 0.5
"""Of the activities that fit the posture. Under this, the plain one is given."""
SURE_OF_WORK = 0.7
"""Anyone who crosses a kitchen looks a little like a cook."""

# Body lengths: on the floor in two seconds or more, and of the joints from picture to picture.
WALKED = 0.3
BUSY, BUSY_HANDS, STRIDING, VIGOROUS = 0.02, 0.035, 0.045, 0.13


def _bears_out(taught: Activity, motion: Motion) -> bool:
    """Check what a picture cannot tell: a pause looks just like exercise, and standing a walk."""
    if taught is Activity.WALKING:
        return motion.stride >= BUSY
    if taught is Activity.EXERCISING:
        return max(motion.step, motion.effort) >= BUSY
    return taught is not Activity.STANDING_RELAXED or motion.travel < WALKED


@dataclass(frozen=True)
class Opinion:
    """What one picture says of a person."""

    posture: Posture
    chances: dict[Activity, float]
    """Of every activity, whatever the posture."""
    taught: Activity | None = None
    """The name of an example that this is much like."""

    @classmethod
    def of(cls, reading: Reading) -> "Opinion":
        """Fuse the two classifiers."""
        looks, shape = reading.appearance, reading.skeleton
        legs = reading.joints[KNEES, 2].max() >= SEEN
        weight = SKELETON_ON_POSTURE if legs else SKELETON_ON_LEGLESS
        lesson = reading.lesson
        fits = lesson.weight * np.array([lesson.activity in FITTING[p] for p in outputs.POSTURES])
        named = lesson.weight * np.array([lesson.activity is a for a in outputs.ACTIVITIES])
        postures = softmax(looks[outputs.POSTURE] + weight * shape[outputs.POSTURE] + fits)
        chances = softmax(
            looks[outputs.ACTIVITY] + SKELETON_ON_ACTIVITY * shape[outputs.ACTIVITY] + named
        )
        sure = postures.max() >= SURE_OF_POSTURE
        posture = outputs.POSTURES[postures.argmax()] if sure else Posture.UNKNOWN
        by_activity = dict(zip(outputs.ACTIVITIES, chances.tolist(), strict=True))
        return cls(posture, by_activity, lesson.activity if lesson.firm else None)

    def activity(self, allowed: frozenset[Activity], motion: Motion | None) -> Activity | None:
        """Name the activity. A photo has no motion, so there appearance decides alone."""
        if self.posture is Posture.UNKNOWN:
            return None
        fitting = FITTING[self.posture]
        if self.taught in fitting and (motion is None or _bears_out(self.taught, motion)):
            return self.taught
        best = max(fitting, key=self.chances.__getitem__)
        if self.chances[best] < SURE_OF_ACTIVITY * sum(self.chances[a] for a in fitting):
            best = fitting[0]
        if motion is not None:
            best = self._in_motion(best, motion)
        return next((a for a in (best, fitting[0], *PLAIN) if a in allowed), None)

    def _in_motion(self, looks_like: Activity, motion: Motion) -> Activity:
        """Let movement back a high rate, or raise a low one."""
        if self.posture is not Posture.STANDING:
            # The bottom of a squat looks seated.
            squatting = self.posture is Posture.SEATED and motion.stood and motion.travel < WALKED
            return Activity.EXERCISING if squatting and motion.effort >= VIGOROUS else looks_like
        walked = motion.travel >= WALKED
        working = looks_like in WORK and self.chances[looks_like] >= SURE_OF_WORK
        if working and (walked or motion.effort >= BUSY or motion.hands >= BUSY_HANDS):
            return looks_like
        if looks_like is Activity.EXERCISING and motion.effort >= STRIDING:
            return looks_like
        if walked:
            return Activity.WALKING
        if motion.effort >= VIGOROUS:
            return Activity.EXERCISING
        return Activity.WALKING if motion.stride >= STRIDING else Activity.STANDING_RELAXED
