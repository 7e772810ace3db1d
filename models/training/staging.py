"""Poses cut-out people anew: laid on the floor, stood up, or seen from another height."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from activity_comfort.observation import Activity, Posture
from activity_comfort.vision.geometry import Array, centre, extent, whole
from activity_comfort.vision.skeleton import ANKLES, HEAD, HIPS, KNEES, SHOULDERS

from .scene import PLACED, Scene, bounds, scaling, shifting, transform, turning

# Activities that still show once the objects around the person are cut away.
BODILY = {Activity.SLEEPING, Activity.STANDING_RELAXED, Activity.WALKING, Activity.EXERCISING}
ON_FOOT = frozenset({Activity.STANDING_RELAXED, Activity.WALKING})


def _middle(joints: Array, indices: list[int]) -> Array | None:
    placed = joints[indices][joints[indices, 2] == PLACED]
    return np.asarray(placed[:, :2].mean(0)) if len(placed) else None


def _lean(top: Array, bottom: Array) -> float:
    """Return the degrees clockwise by which a line leans from upright."""
    x, y = top - bottom
    return float(np.degrees(np.arctan2(x, -y)))


def _keystone(strength: float, height: float) -> Array:
    """Return the matrix that makes the bottom nearer; a negative strength, the top."""
    return np.array([[1, 0, 0], [0, 1, 0], [0, -strength / height, 1]])


def reshape(cutout: Scene, matrix: Array) -> Scene:
    """Apply a matrix about a cut-out's middle, on a canvas that fits the result."""
    frame = whole(cutout.image.size)
    matrix = matrix @ shifting(*-centre(frame))
    box = bounds(transform(matrix, frame[[[0, 1], [2, 1], [2, 3], [0, 3]]]))
    width, height = np.maximum(extent(box), 2).astype(int)
    return cutout.warped(shifting(*-box[:2]) @ matrix, (width, height))


def _labelled(cutout: Scene, posture: Posture | None, activities: set[Activity]) -> Scene:
    postures = frozenset({posture} if posture else ())
    subject = replace(cutout.subjects[0], postures=postures, activities=frozenset(activities))
    return replace(cutout, subjects=(subject,))


def as_seen(cutout: Scene, rng: Generator) -> Scene:
    """Keep the pose, and look at it from another height."""
    subject = cutout.subjects[0]
    height = rng.uniform(0, 1) ** 2
    matrix = _keystone(0.15 - 0.65 * height, cutout.image.height) @ scaling(1, 1 - 0.25 * height)
    activities = subject.activities
    if Posture.SEATED in subject.postures:
        # A book or a laptop may have been cut out with them.
        activities |= {Activity.SEATED_QUIET}
    elif not activities <= BODILY:
        activities = ON_FOOT
    moved = reshape(cutout, turning(rng.normal(0, 5)) @ matrix)
    return replace(moved, subjects=(replace(moved.subjects[0], activities=activities),))


def laid_down(cutout: Scene, rng: Generator) -> Scene:
    """Lay someone on the floor: a stander at any bearing, a sitter curled up on their side."""
    subject = cutout.subjects[0]
    lean = 0.0
    if subject.joints is not None:
        head, feet = _middle(subject.joints, [HEAD]), _middle(subject.joints, ANKLES)
        if head is not None and feet is not None:
            lean = _lean(head, feet)
    across = rng.random() < 0.6
    bearing = rng.choice([-90, 90]) + rng.normal(0, 14) if across else rng.uniform(-180, 180)
    squash = rng.uniform(0.7, 1.1) if across else rng.uniform(0.33, 0.65)
    # Feet first, a body that is not flattened enough would be someone standing.
    if abs(bearing) < 50:
        squash = rng.uniform(0.25, 0.38)
    nearness = _keystone(rng.uniform(0.2, 0.8), float(np.hypot(*cutout.image.size)))
    lying = reshape(cutout, scaling(1, squash) @ nearness @ turning(bearing - lean))
    lying = _labelled(lying, Posture.LYING, {Activity.SLEEPING})
    return replace(lying, subjects=(replace(lying.subjects[0], garments=frozenset()),))


def set_upright(cutout: Scene, rng: Generator) -> Scene:
    """Turn an athlete's trunk upright, and read the posture from their thighs."""
    joints = cutout.subjects[0].joints
    assert joints is not None
    shoulders, hips = _middle(joints, SHOULDERS), _middle(joints, HIPS)
    if shoulders is None or hips is None:
        return cutout
    turn = rng.normal(0, 8) - _lean(shoulders, hips)
    thighs = [
        abs((_lean(joints[hip, :2], joints[knee, :2]) + turn + 180) % 360 - 180)
        for hip, knee in zip(HIPS, KNEES, strict=True)
        if joints[hip, 2] == joints[knee, 2] == PLACED
    ]
    upright = reshape(cutout, turning(turn))
    knees = _middle(joints, KNEES)
    if len(thighs) == len(HIPS) and knees is not None:
        long_thighs = np.linalg.norm(knees - hips) > 0.6 * np.linalg.norm(shoulders - hips)
        if max(thighs) < 30 and long_thighs:
            return _labelled(upright, Posture.STANDING, {*ON_FOOT, Activity.EXERCISING})
        if min(thighs) > 65:
            return _labelled(upright, Posture.SEATED, set())
    return _labelled(upright, None, set())
