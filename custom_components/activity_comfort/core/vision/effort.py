"""How fast a person moves. In body lengths, so that distance from the camera does not matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..observation import BURST_GAP, SEEN
from .detection import Detection
from .flow import BLOCK, block_shifts
from .geometry import Array, around, centre, extent, intersect, whole
from .skeleton import ANKLES, HEAD, HIPS, KNEES, NECK, SHOULDERS, WRISTS, gaps

TRUNK, LEGS = [*HIPS, *SHOULDERS, NECK, HEAD], ANKLES + KNEES
# A person is scaled to this many pixels, and each joint is sought this many pixels around. That
# follows up to 0.8 body lengths a second between frames that are BURST_GAP apart.
BODY_PIXELS, BODY_RADIUS = 56, 9
# The same for the picture's shorter side, when the camera's own movement is measured.
SCENE_PIXELS, SCENE_RADIUS = 72, 4
SCENE_POINTS = np.mgrid[0.08:0.92:6j, 0.08:0.92:5j].reshape(2, -1).T
"""As fractions of the picture's width and height."""
BURST_SIDE = 240
"""The lines that a burst's earlier frames need."""
STILL = 0.02
"""Body lengths a second that noise and breathing account for."""


@dataclass(frozen=True)
class Movement:
    """The mean speed of a person's joints, in body lengths a second. The default is none."""

    speed: float = 0.0
    vertical: float = 0.0
    """Its upward or downward part."""
    legs: float = 0.0
    """Of the knees and ankles alone."""
    hands: float = 0.0
    """Of the faster wrist."""

    @classmethod
    def of(cls, velocities: Array, seen: NDArray[np.bool_]) -> "Movement":
        """Sum up an array of moments by joints by x and y. Hidden joints move with the trunk."""
        known = [joint for joint in TRUNK if seen[joint]] or TRUNK
        trunk = np.median(velocities[:, known], axis=1, keepdims=True)
        velocities = np.where(seen[:, None], velocities, trunk)
        speeds = np.linalg.norm(velocities, axis=2)
        vertical = abs(velocities[..., 1]).mean()
        legs, hands = speeds[:, LEGS].mean(), speeds[:, WRISTS].mean(0).max()
        return cls(float(speeds.mean()), float(vertical), float(legs), float(hands))


class Burst:
    """Grey frames a moment apart, at any scale. Boxes and joints are in the newest one's pixels."""

    def __init__(self, frames: Sequence[tuple[float, Image.Image]], boxes: list[Array]) -> None:
        times, self._pictures = zip(*frames, strict=True)
        self._gaps = np.diff(times)
        self._boxes = boxes
        self._size = self._pictures[-1].size

    def movement(self, person: Detection) -> Movement:
        """Follow a person's joints back through the frames. What lies around them plays no part."""
        # Over a longer gap they get further, so they are scaled smaller.
        scale = BODY_PIXELS / person.length * min(1, np.sqrt(BURST_GAP / self._gaps.max()))
        margin = 2 * (BLOCK + BODY_RADIUS) / scale
        region = around(centre(person.box), extent(person.box) + margin)
        region = intersect(region, whole(self._size))
        pictures, scales = self._scaled(region, scale)
        points, shifts = (person.joints[:, :2] - region[:2]) * scales, []
        for after, before in pairwise(reversed(pictures)):
            shift, _ = block_shifts(before, after, points, BODY_RADIUS)
            points = points - shift
            shifts.append(shift / scales)
        # What goes up soon comes down, so a longer gap catches less of the way that it went.
        vertical_gaps = np.minimum(self._gaps, np.sqrt(self._gaps * BURST_GAP))
        to_velocity = 1 / (person.length * np.stack([self._gaps, vertical_gaps], axis=1)[:, None])
        velocities, seen = np.array(shifts[::-1]) * to_velocity, person.joints[:, 2] >= SEEN
        in_picture = Movement.of(velocities, seen)
        if in_picture.speed < STILL:
            return in_picture
        in_room = Movement.of(velocities - self._camera_shifts * to_velocity, seen)
        # A large screen can pass for the camera's movement, so that only ever excuses movement.
        return min(in_picture, in_room, key=lambda movement: movement.speed)

    @cached_property
    def _camera_shifts(self) -> Array:
        """The pixels by which the room moved from each frame to the next."""
        pictures, scales = self._scaled(whole(self._size), SCENE_PIXELS / min(self._size))
        points = SCENE_POINTS * self._size
        for box in self._boxes:
            points = points[(abs(points - centre(box)) > (extent(box) + BLOCK / scales) / 2).any(1)]
        medians = np.zeros((len(self._gaps), 1, 2))
        for index, (before, after) in enumerate(pairwise(pictures) if len(points) else ()):
            shifts, texture = block_shifts(before, after, points * scales, SCENE_RADIUS)
            if (textured := texture > 1 / 2).any():
                medians[index] = np.median(shifts[textured], axis=0) / scales
        return medians

    def _scaled(self, region: Array, scale: float) -> tuple[list[Array], Array]:
        """Return a region of each frame, and the exact scales of its width and height."""
        width, height = np.ceil(extent(region) * scale).astype(int).tolist()
        boxes = (region / np.tile(self._size, 2) * np.tile(each.size, 2) for each in self._pictures)
        cuts = (
            picture.resize((width, height), Image.Resampling.BILINEAR, tuple(box.tolist()), 1.5)
            for picture, box in zip(self._pictures, boxes, strict=True)
        )
        return [np.asarray(cut, np.float32) for cut in cuts], (width, height) / extent(region)


def change_of_pose(before: Detection, after: Detection) -> Movement:
    """Stand in for a burst with two stills, as if the pose had changed within a second.

    Any place on the floor is the same pose. Stills cannot tell how fast the change was.
    """
    moved_back = after.joints - (*(after.ground - before.ground), 0)
    offsets, seen = gaps(moved_back, before.joints)
    nearer = (np.linalg.norm(offsets, axis=2) * seen).sum(1).argmin()
    return Movement.of(offsets[nearer, None] / after.length, seen[nearer])


def travel(before: Detection, after: Detection, *, upright: bool) -> float:
    """Return the body lengths between two places on the floor."""
    length = (before.length + after.length) / 2
    across = float(np.linalg.norm(after.ground - before.ground)) / length
    # Walking at the camera shows only as growth: a fifth larger is about a third of a body length.
    towards = 1.5 * abs(float(np.log(after.length / before.length))) if upright else 0.0
    return max(across, towards)
