"""The first paper's two measures of joints: PCP and the mean squared error."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from activity_comfort.observation import JOINT_NAMES
from activity_comfort.vision.skeleton import HEAD, HIPS, NECK, SHOULDERS

from ..folders import DATA, Row
from .truth import Array, Body

# Each end of a part is the middle of some joints.
PARTS = {
    "head": [([NECK], [HEAD])],
    "torso": [(SHOULDERS, HIPS)],
    "upper_arms": [([7], [8]), ([9], [10])],
    "lower_arms": [([6], [7]), ([10], [11])],
    "upper_legs": [([1], [2]), ([3], [4])],
    "lower_legs": [([0], [1]), ([4], [5])],
}
LIMBS = ("upper_arms", "lower_arms", "upper_legs", "lower_legs")
MSE_SIDE = 128
# The trunk's lean from upright, in degrees, up to which a body goes into each group.
LEANS = {"upright": 45, "level": 135, "inverted": 180}


def _error(body: Body, joints: Array) -> float:
    labelled = body.joints[:, 2] > 0
    gaps = np.linalg.norm(joints[labelled, :2] - body.joints[labelled, :2], axis=1)
    return float(gaps.mean() / max(*(body.box[2:] - body.box[:2]), 1))


def assign(bodies: list[Body], found: Callable[[str], list[Array]]) -> list[Array | None]:
    """Give each labelled body one of its picture's skeletons, nearest first and none twice."""
    options = [
        (_error(body, joints), index, number)
        for index, body in enumerate(bodies)
        for number, joints in enumerate(found(body.file))
    ]
    given: list[Array | None] = [None] * len(bodies)
    taken = set()
    for _, index, number in sorted(options):
        file = bodies[index].file
        if given[index] is None and (file, number) not in taken:
            given[index] = found(file)[number]
            taken.add((file, number))
    return given


def correct_parts(body: Body, joints: Array | None) -> list[tuple[str, bool]]:
    """Judge each labelled part: both ends within half its length. Nobody found is all wrong."""
    results = []
    for name, parts in PARTS.items():
        for ends in parts:
            if body.joints[ends[0] + ends[1], 2].all():
                true = np.array([body.joints[end, :2].mean(0) for end in ends])
                correct = False
                if joints is not None:
                    gaps = np.linalg.norm([joints[end, :2].mean(0) for end in ends] - true, axis=1)
                    correct = bool(gaps.max() < np.linalg.norm(true[0] - true[1]) / 2)
                results.append((name, correct))
    return results


def _lean(body: Body) -> str | None:
    if not body.joints[SHOULDERS + HIPS, 2].all():
        return None
    x, y = body.joints[SHOULDERS, :2].mean(0) - body.joints[HIPS, :2].mean(0)
    return next(name for name, most in LEANS.items() if abs(np.degrees(np.arctan2(x, -y))) <= most)


def score_joints(bodies: list[Body], found: Callable[[str], list[Array]]) -> Row:
    """Return PCP by part and by the trunk's lean, and each joint's MSE on the people found."""
    given = assign(bodies, found)
    judged = [
        (part, _lean(body), correct)
        for body, joints in zip(bodies, given, strict=True)
        for part, correct in correct_parts(body, joints)
    ]

    def pcp(parts: tuple[str, ...], lean: str | None = None) -> float | None:
        marks = [right for part, at, right in judged if part in parts and lean in (None, at)]
        return float(np.mean(marks)) if marks else None

    squares: dict[str, list[float]] = {name: [] for name in JOINT_NAMES}
    for body, joints in zip(bodies, given, strict=True):
        if joints is not None:
            with Image.open(DATA / body.file) as image:
                gaps = (joints[:, :2] - body.joints[:, :2]) * MSE_SIDE / image.size
            for index in body.joints[:, 2].nonzero()[0]:
                squares[JOINT_NAMES[index]].append(float(np.square(gaps[index]).sum()))
    return {
        "people": len(bodies),
        "found": float(np.mean([joints is not None for joints in given])),
        "limb_pcp": pcp(LIMBS),
        "all_parts_pcp": pcp(tuple(PARTS)),
        "pcp": {part: pcp((part,)) for part in PARTS},
        "limb_pcp_by_lean": {lean: pcp(LIMBS, lean) for lean in LEANS},
        "mse": {name: float(np.mean(values)) for name, values in squares.items() if values},
    }
