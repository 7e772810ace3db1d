"""A labelled picture, and how its labels follow when it is warped."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from PIL import Image

from activity_comfort.observation import Activity, Posture
from activity_comfort.vision.geometry import Array, intersect, whole
from activity_comfort.vision.skeleton import MIRRORED

# The third value of a labelled joint. A covered one is out of sight, but its place is known.
COVERED, PLACED, HIDDEN, DOUBTFUL = 2, 1, 0, -1


def transform(matrix: Array, points: Array) -> Array:
    """Apply a 3×3 projective matrix to points."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


def shifting(x: float, y: float) -> Array:
    """Return the matrix that moves points."""
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def scaling(x: float, y: float) -> Array:
    """Return the matrix that stretches points; a negative factor mirrors them."""
    return np.diag([x, y, 1.0])


def turning(degrees: float) -> Array:
    """Return the matrix that turns points clockwise on the screen."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def bounds(points: Array) -> Array:
    """Return the box around points."""
    return np.concatenate([points.min(0), points.max(0)])


def octagon(box: Array) -> Array:
    """Guess an outline from a box. Its corners would make a turned box far too large."""
    shares = [
        (0.25, 0),
        (0.75, 0),
        (1, 0.25),
        (1, 0.75),
        (0.75, 1),
        (0.25, 1),
        (0, 0.75),
        (0, 0.25),
    ]
    return box[:2] + np.array(shares) * (box[2:] - box[:2])


@dataclass(frozen=True)
class Subject:
    """What is known of one person. An empty set stands for no label."""

    outline: Array
    joints: Array | None = None
    postures: frozenset[Posture] = frozenset()
    """The truth is one of these."""
    activities: frozenset[Activity] = frozenset()
    garments: frozenset[str] = frozenset()

    @property
    def box(self) -> Array:
        """The box around the outline."""
        return bounds(self.outline)

    def warped(self, matrix: Array) -> Self:
        """Return the subject under a projective matrix."""
        joints = self.joints
        if joints is not None:
            joints = np.column_stack([transform(matrix, joints[:, :2]), joints[:, 2]])
            if np.linalg.det(matrix) < 0:
                joints = joints[MIRRORED]
        return replace(self, outline=transform(matrix, self.outline), joints=joints)


@dataclass(frozen=True)
class Scene:
    """A picture and its people, the best labelled first."""

    image: Image.Image
    subjects: tuple[Subject, ...] = ()
    unsure: tuple[Array, ...] = ()
    """Boxes that may hold people without a label."""
    decoys: tuple[Array, ...] = ()
    """Boxes of things that could be taken for people."""

    def warped(self, matrix: Array, size: tuple[int, int]) -> "Scene":
        """Return the scene under a projective matrix, on a canvas of this size."""
        inverse = np.linalg.inv(matrix)
        coefficients = (inverse / inverse[2, 2]).ravel()[:8].tolist()
        method = Image.Transform.PERSPECTIVE if matrix[2, :2].any() else Image.Transform.AFFINE
        image = self.image.transform(size, method, coefficients, Image.Resampling.BILINEAR)
        return self.relabelled(image, matrix)

    def resized(self, size: tuple[int, int]) -> "Scene":
        """Return the scene at another size, without the aliasing of a warp."""
        matrix = scaling(size[0] / self.image.width, size[1] / self.image.height)
        return self.relabelled(self.image.resize(size, Image.Resampling.BILINEAR), matrix)

    def relabelled(self, image: Image.Image, matrix: Array) -> "Scene":
        """Return the scene on an image to which the matrix has already been applied."""
        unsure, decoys = (
            tuple(bounds(transform(matrix, octagon(box))) for box in boxes)
            for boxes in (self.unsure, self.decoys)
        )
        return Scene(image, tuple(s.warped(matrix) for s in self.subjects), unsure, decoys)

    def visible_box(self, subject: Subject) -> Array:
        """Return the part of a subject's box that is in the picture."""
        return intersect(subject.box, whole(self.image.size))
