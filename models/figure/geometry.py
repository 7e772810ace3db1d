"""Rotations, placements and the pinhole camera.

The world is in metres and degrees. A figure at rest has x to its right, y ahead and z up.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]


def vector(x: float, y: float, z: float) -> Array:
    """Return a point or a direction."""
    return np.array((x, y, z), float)


def unit(direction: Array) -> Array:
    """Return the direction with a length of one."""
    return direction / max(math.hypot(*direction), 1e-9)


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Array:
    """Return the rotation about z, then y, then x."""
    a, b, c = math.radians(x), math.radians(y), math.radians(z)
    sa, sb, sc = math.sin(a), math.sin(b), math.sin(c)
    ca, cb, cc = math.cos(a), math.cos(b), math.cos(c)
    return np.array(
        (
            (cb * cc, -cb * sc, sb),
            (ca * sc + sa * sb * cc, ca * cc - sa * sb * sc, -sa * cb),
            (sa * sc - ca * sb * cc, sa * cc + ca * sb * sc, ca * cb),
        )
    )


def swing(time: float, period: float, phase: float = 0) -> float:
    """Return a sine wave between -1 and 1, with the phase in turns."""
    return math.sin(math.tau * (time / period + phase))


@dataclass(frozen=True)
class Place:
    """Where something stands on the floor, and how far it is turned to its left."""

    x: float = 0
    y: float = 0
    yaw: float = 0

    @property
    def axes(self) -> Array:
        """The place's right, ahead and up, as columns."""
        return rotation(z=self.yaw)

    def locate(self, points: ArrayLike) -> Array:
        """Return where points given relative to this place lie."""
        located: Array = np.asarray(points, float) @ self.axes.T + (self.x, self.y, 0)
        return located

    def within(self, outer: "Place") -> "Place":
        """Return this place, given relative to another, in that one's surroundings."""
        x, y, _ = outer.locate((self.x, self.y, 0))
        return Place(x, y, self.yaw + outer.yaw)


@dataclass(frozen=True)
class Camera:
    """A pinhole camera."""

    position: Array
    axes: Array
    """Rows: the picture's right, the picture's down, and the line of sight."""
    focal: float = 1.0
    centre: tuple[float, float] = (0.0, 0.0)

    @classmethod
    def aimed(cls, position: Array, yaw: float, pitch: float, roll: float = 0) -> "Camera":
        """Return a camera turned left from the y axis by yaw, and looking down by pitch."""
        right, ahead, up = (rotation(z=yaw) @ rotation(-pitch, roll)).T
        return cls(position, np.array((right, -up, ahead)))

    def framed(self, focal: float, x: float, y: float) -> "Camera":
        """Return this camera with a focal length and a principal point, in pixels."""
        return Camera(self.position, self.axes, focal, (x, y))

    def sees(self, points: Array) -> Array:
        """Return points in the camera's axes."""
        return (points - self.position) @ self.axes.T

    def project(self, points: Array) -> Array:
        """Return the points' pixels."""
        seen = self.sees(points)
        pixels: Array = self.focal * seen[..., :2] / seen[..., 2:] + self.centre
        return pixels
