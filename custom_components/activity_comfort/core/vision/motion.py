"""How much a person moves, in body lengths, so that distance from the camera does not matter."""

from collections import deque
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from ..observation import SEEN
from .geometry import Array, centre
from .skeleton import ALL_JOINTS, ANKLES, HIPS, KNEES, SHOULDERS, WRISTS, distance, distances

TRAVEL_SECONDS = 2.0
"""Travel is measured over at least this long, so that it means the same at any frame rate."""
STEPS_KEPT = 5
# Sitting down or turning round moves everything, once. Only what goes on is effort.
LEAST_STEPS = 3
NONE = [0.0, 0.0, 0.0]
# Walking at the camera shows only as growth: a fifth larger is about a third of a body length.
GROWTH_AS_TRAVEL = 1.5


@dataclass(frozen=True)
class Motion:
    """A person's recent movement. The default is none."""

    step: float = 0.0
    """Of the joints since the previous picture."""
    travel: float = 0.0
    """Over the floor."""
    effort: float = 0.0
    """Of the joints about the place where the person stands, typical of the last few pictures."""
    stride: float = 0.0
    """The same for the knees and ankles alone."""
    hands: float = 0.0
    """And for the wrists."""
    stood: bool = False
    """They were on their feet in at least two of the last few pictures."""


@dataclass(frozen=True, eq=False)
class Pose:
    """A person's place and shape at one time."""

    time: float
    joints: Array
    ground: Array
    length: float
    standing: bool

    @classmethod
    def of(cls, time: float, joints: Array, box: Array, length: float, *, standing: bool) -> "Pose":
        """Work out where the person touches the floor."""
        trunk = joints[HIPS + SHOULDERS]
        x = trunk[:, 0].mean() if trunk[:, 2].min() >= SEEN else centre(box)[0]
        return cls(time, joints, np.array([x, box[3]]), length, standing)


def _on_the_spot(pose: Pose, length: float) -> Array:
    return (pose.joints - (*pose.ground, 0)) / (length, length, 1)


class MotionMeter:
    """Follows one person's poses."""

    def __init__(self, first: Pose) -> None:
        self._poses = deque([first])
        self._steps: deque[tuple[list[float], bool]] = deque(maxlen=STEPS_KEPT)

    def rest(self) -> Motion:
        """Take in a picture in which the person has not moved."""
        self._steps.append((NONE, self._poses[-1].standing))
        self._poses = deque([self._poses[-1]])
        return Motion()

    def move(self, pose: Pose) -> Motion:
        """Take in a picture in which they have."""
        last = self._poses[-1]
        while len(self._poses) > 1 and abs(pose.time - self._poses[1].time) >= TRAVEL_SECONDS:
            self._poses.popleft()
        start = self._poses[0]
        self._poses.append(pose)

        length = (pose.length + last.length) / 2
        now, before = _on_the_spot(pose, length), _on_the_spot(last, length)
        parts = distances(now, before, ALL_JOINTS, ANKLES + KNEES, WRISTS)
        self._steps.append((parts, pose.standing))
        travel = float(np.linalg.norm(pose.ground - start.ground)) / length
        if pose.standing and start.standing:
            travel = max(travel, GROWTH_AS_TRAVEL * abs(float(np.log(pose.length / start.length))))
        steps, standing = zip(*self._steps, strict=True)
        effort, stride, hands = (
            map(median_low, zip(*steps, strict=True)) if len(steps) >= LEAST_STEPS else NONE
        )
        step = distance(pose.joints, last.joints) / length
        return Motion(step, travel, effort, stride, hands, sum(standing) > 1)
