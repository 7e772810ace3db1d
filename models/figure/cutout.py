"""The figure alone, in a random pose and from a random camera."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from activity_comfort.observation import Activity, Box, Posture

from .body import Body, Build, pose_body
from .canvas import FAR, Canvas, overhead_light
from .geometry import Array, Camera, Place, vector
from .outfit import Outfit, dress
from .poses import Poser
from .props import Decor, furniture_for, held
from .seats import Seat, posture_of, seats_for

SUPERSAMPLING = 1.5
FURNISHED_SHARE = 0.55
MIN_VISIBLE = 0.5
"""Furniture that would leave less of the figure in view is left out."""


@dataclass(frozen=True)
class Cutout:
    """A picture of the figure, and its labels."""

    image: Image.Image
    joints: Array
    """14 rows of x and y in pixels, in the order of JOINT_NAMES, hidden or not."""
    box: Box
    """Around the whole figure, without its props."""
    posture: Posture
    activity: Activity


def random_skeleton(activity: Activity, rng: np.random.Generator) -> tuple[Array, Posture]:
    """Return the 14 projected joints of someone doing an activity, y down, and their posture."""
    body, _ = _random_body(activity, rng)
    return _random_camera(body, rng).project(body.joints), posture_of(activity)


def random_cutout(activity: Activity, rng: np.random.Generator, size: int = 224) -> Cutout:
    """Return someone doing an activity, on transparency, about `size` pixels long."""
    body, seat = _random_body(activity, rng)
    furniture, place = furniture_for(activity, seat)
    if rng.random() > FURNISHED_SHARE and activity not in (Activity.TYPING, Activity.WRITING):
        furniture = None
    body = body.at(place)
    camera = _random_camera(body, rng)

    outline = camera.project(np.array(list(body.points.values())))
    flesh = 0.13 / camera.sees(body.joints)[:, 2].min()
    low, high = outline.min(0) - flesh, outline.max(0) + flesh
    focal = size / ((high - low).max() - flesh)
    margin = size * (0.35 if furniture or activity is Activity.CLEANING else 0.15)
    width, height = (int(side) for side in (high - low) * focal + 2 * margin)
    camera = camera.framed(focal * SUPERSAMPLING, *((margin - low * focal) * SUPERSAMPLING))
    large = (round(width * SUPERSAMPLING), round(height * SUPERSAMPLING))

    canvas = Canvas(camera, large, overhead_light(camera, rng.uniform(-0.9, 0.9)))
    canvas.draw(dress(body, Outfit.random(rng)))
    alone = canvas.depth.copy()
    figure = alone < FAR
    decor = Decor.random(rng)
    canvas.draw(held(activity, seat, body, place, decor))
    if furniture:
        furnished = canvas.copy()
        furnished.draw(furniture(Place(), decor))
        if (furnished.depth[figure] == alone[figure]).mean() >= MIN_VISIBLE:
            canvas = furnished
    return labelled(canvas.picture((width, height)), camera, body, alone, activity)


def labelled(
    image: Image.Image, camera: Camera, body: Body, depth: Array, activity: Activity
) -> Cutout:
    """Return a picture with its labels, given the depth map of the figure drawn alone."""
    scale = image.width / depth.shape[1]
    left, top, right, bottom = Image.fromarray(depth < FAR).getbbox() or (0, 0, 0, 0)
    box = (left * scale, top * scale, right * scale, bottom * scale)
    return Cutout(image, camera.project(body.joints) * scale, box, posture_of(activity), activity)


def _random_body(activity: Activity, rng: np.random.Generator) -> tuple[Body, Seat]:
    seats = seats_for(activity)
    seat = seats[rng.integers(len(seats))]
    return pose_body(Build.random(rng), Poser(rng, seat, time=0).pose(activity)), seat


def _random_camera(body: Body, rng: np.random.Generator) -> Camera:
    """Return a camera in a home, which has the body in view but seldom in the middle."""
    x, y, z = body.joints.mean(0)
    height, distance, bearing = rng.uniform(0.7, 2.7), rng.uniform(2, 6), rng.uniform(0, 360)
    position = Place(x, y, bearing).locate(vector(0, -distance, height))
    pitch = math.degrees(math.atan2(height - z, distance)) + rng.uniform(-12, 12)
    yaw = bearing + rng.uniform(-22, 22)
    return Camera.aimed(position, yaw, min(max(pitch, 0), 45), rng.uniform(-3, 3))
