"""The jointed body: proportions and joint angles in, joint positions out."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from activity_comfort.observation import JOINT_NAMES

from .geometry import Array, Place, rotation, unit, vector

SIDES = (("right", 1), ("left", -1))
ANKLE_HEIGHT = 0.07
LIMB_CLEARANCE = 0.045
"""How far a joint's centre stays above whatever the body rests on."""


@dataclass(frozen=True)
class Build:
    """A person's proportions."""

    scale: float
    """Stature as a multiple of 1.72 m."""
    girth: float
    trunk: float
    head: float
    shoulders: float
    hips: float
    arm: float
    """The upper arm's length. The forearm is a little shorter."""
    leg: float
    """The length of the thigh, and of the shin."""

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Build":
        """Return an adult of any ordinary size and shape."""
        scale = rng.uniform(0.89, 1.1)
        lengths = np.array((0.52, 0.27, 0.168, 0.088, 0.29, 0.42)) * rng.uniform(0.93, 1.07, 6)
        return cls(scale, scale * rng.triangular(0.85, 1.0, 1.35), *(scale * lengths).tolist())


class Limb(NamedTuple):
    """An arm or a leg by its angles, all zero when it hangs straight."""

    forward: float = 0
    outward: float = 0
    twist: float = 0
    """Positive turns the front of the limb outwards."""
    bend: float = 0


class Reach(NamedTuple):
    """An arm by where its wrist is, measured from the pelvis."""

    outward: float
    ahead: float
    up: float
    with_chest: bool = False
    """Measure from the neck and along the chest's axes instead."""


Arm = Limb | Reach


@dataclass(frozen=True)
class Pose:
    """Joint angles. Pairs are right, then left."""

    legs: tuple[Limb, Limb]
    arms: tuple[Arm, Arm]
    lean: float = 0
    """The trunk's angle forwards, which leaves the legs where they are."""
    sway: float = 0
    twist: float = 0
    slouch: float = 0
    nod: float = 0
    turn: float = 0
    spin: float | None = None
    """Lays the body down and rolls it: 0 on the back, 180 on the front."""
    pelvis: float | None = None
    """The pelvis's height. Without it, the lower foot stands on the floor."""
    support: float = 0
    """The height of the surface under the limbs."""
    jump: float = 0


@dataclass(frozen=True)
class Body:
    """A posed body."""

    build: Build
    points: dict[str, Array]
    """The 14 joints, and the pelvis, waist, toes and fingers."""
    axes: dict[str, Array]
    """Right, ahead and up of the pelvis, chest and head, as columns."""

    @property
    def joints(self) -> Array:
        """The 14 joints in the order of JOINT_NAMES."""
        return np.array([self.points[name] for name in JOINT_NAMES])

    def at(self, place: Place) -> "Body":
        """Return the body moved to a place."""
        points = place.locate(list(self.points.values()))
        turn = place.axes
        return Body(
            self.build,
            dict(zip(self.points, points, strict=True)),
            {name: turn @ axes for name, axes in self.axes.items()},
        )


def pose_body(build: Build, pose: Pose) -> Body:
    """Return the body in a pose, with its pelvis above the origin."""
    root = np.eye(3) if pose.spin is None else rotation(90, 0, pose.spin)
    lower = root @ rotation(pose.slouch / 2 - pose.lean, pose.sway)
    chest = lower @ rotation(-pose.slouch, 0, pose.twist)
    head = chest @ rotation(z=pose.turn) @ rotation(-pose.nod)
    waist = lower[:, 2] * build.trunk * 0.45
    neck = waist + chest[:, 2] * build.trunk * 0.55
    points: dict[str, Array] = {"pelvis": np.zeros(3), "waist": waist, "neck": neck}
    points["head"] = neck + (0.25 * chest[:, 2] + 0.75 * head[:, 2]) * build.head

    for (name, side), leg, arm in zip(SIDES, pose.legs, pose.arms, strict=True):
        hip = root[:, 0] * side * build.hips
        thigh, shin = _segments(root, leg, side, hinge=-1)
        knee = hip - thigh[:, 2] * build.leg
        ankle = knee - shin[:, 2] * build.leg
        shoulder = neck + chest @ (side * build.shoulders, 0, -0.06)
        if isinstance(arm, Reach):
            offset = vector(side * arm.outward, arm.ahead, arm.up) * build.scale
            target = neck + chest @ offset if arm.with_chest else root @ offset
            elbow, wrist = _reach(shoulder, target, chest @ (side * 0.6, -0.4, -0.7), build.arm)
        else:
            upper, fore = _segments(chest, arm, side, hinge=1)
            elbow = shoulder - upper[:, 2] * build.arm
            wrist = elbow - fore[:, 2] * build.arm * 0.88
        points |= {
            f"{name}_hip": hip,
            f"{name}_knee": knee,
            f"{name}_ankle": ankle,
            f"{name}_toe": ankle + shin @ (side * 0.02, 0.16 * build.scale, -0.05),
            f"{name}_shoulder": shoulder,
            f"{name}_elbow": elbow,
            f"{name}_wrist": wrist,
            f"{name}_fingers": wrist + unit(wrist - elbow) * 0.14 * build.scale,
        }

    lowest = min(points["right_ankle"][2], points["left_ankle"][2])
    stacked = np.array(list(points.values()))
    stacked[:, 2] += ANKLE_HEIGHT - lowest + pose.jump if pose.pelvis is None else pose.pelvis
    stacked[:, 2] = np.maximum(stacked[:, 2], pose.support + LIMB_CLEARANCE)
    axes: dict[str, Array] = {"pelvis": lower, "chest": chest, "head": head}
    return Body(build, dict(zip(points, stacked, strict=True)), axes)


def _segments(parent: Array, limb: Limb, side: int, hinge: int) -> tuple[Array, Array]:
    upper = parent @ rotation(limb.forward, -side * limb.outward, -side * limb.twist)
    return upper, upper @ rotation(hinge * limb.bend)


def _reach(shoulder: Array, target: Array, pole: Array, upper: float) -> tuple[Array, Array]:
    """Return the elbow, bent towards the pole, and the wrist, as near the target as it gets."""
    fore = upper * 0.88
    towards = unit(target - shoulder)
    distance = min(max(math.dist(target, shoulder), 0.1), 0.99 * (upper + fore))
    along = (upper**2 - fore**2 + distance**2) / (2 * distance)
    aside = unit(pole - towards * (pole @ towards)) * math.sqrt(upper**2 - along**2)
    return shoulder + towards * along + aside, shoulder + towards * distance
