"""A studio flat seen by a fixed camera, with the figure living in it."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PIL import Image

from activity_comfort.observation import Activity

from .body import Build, pose_body
from .canvas import Canvas, Ellipsoid, Shape, block, overhead_light
from .cutout import Cutout, labelled
from .geometry import Camera, Place, swing, vector
from .outfit import Outfit, dress, mix, random_colour
from .poses import Poser
from .props import (
    WHITE,
    Decor,
    Furniture,
    bed,
    cabinet,
    chair,
    desk,
    filing_chair,
    furniture_for,
    held,
    sofa,
    stove,
)
from .seats import Seat, seats_for

SUPERSAMPLING = 2
SENSOR_NOISE = 1.5
"""In grey levels. Without it, a still scene would look like a frozen camera."""
LAP_SECONDS = 10.7
"""More than twice the longest frame interval, so no two frames in a row show the same spot."""

HALF_WIDTH, BACK = 3.0, 4.4
_CABINET = Place(1.88, 3.35, -90)
STATIONS: dict[Furniture, Place] = {
    sofa: Place(0.25, 3.75, 180),
    bed: Place(-1.92, 3.45, -90),
    desk: Place(-2.05, 1.6, -90),
    stove: Place(2.08, 2.15, -90),
    cabinet: _CABINET,
    filing_chair: _CABINET,
}
OPEN_FLOOR = Place(0.45, 2.0, 180)
SEATS = {Activity.SEATED_QUIET: Seat.SOFA, Activity.READING: Seat.SOFA}


def room_frame(
    activity: Activity | None, time: float, size: tuple[int, int] = (640, 360), seed: int = 0
) -> Image.Image:
    """Return the room at a time in seconds, with someone doing the activity, or empty."""
    if activity is None:
        return _photograph(_empty_room(size, seed)[0], size, time, seed)
    return room_scene(activity, time, size, seed).image


def room_scene(
    activity: Activity, time: float, size: tuple[int, int] = (640, 360), seed: int = 0
) -> Cutout:
    """Return the picture that room_frame gives, with its labels."""
    room, decor = _empty_room(size, seed)
    person = np.random.default_rng((seed, 1))
    build, outfit = Build.random(person), Outfit.random(person)
    seat = SEATS.get(activity, seats_for(activity)[0])
    furniture, spot = furniture_for(activity, seat)
    place = spot.within(STATIONS[furniture]) if furniture else _roam(activity, time)
    poser = Poser(np.random.default_rng((seed, 2, list(Activity).index(activity))), seat, time)
    body = pose_body(build, poser.pose(activity)).at(place)
    figure = dress(body, outfit)

    canvas = room.copy()
    if seat is Seat.NONE:
        canvas.shadow(vector(place.x, place.y, 0), 0.5)
    if furniture is filing_chair:
        canvas.draw(chair(place, decor))
    canvas.draw([*figure, *held(activity, seat, body, place, decor)])
    alone = _blank(room.camera, size)
    alone.draw(figure)
    return labelled(_photograph(canvas, size, time, seed), room.camera, body, alone.depth, activity)


def _roam(activity: Activity, time: float) -> Place:
    """Return where on the open floor the figure is."""
    if activity is Activity.WALKING:
        angle = math.tau * time / LAP_SECONDS
        x, y = 1.1 * math.cos(angle), 0.65 * math.sin(angle)
        heading = math.atan2(1.1 * math.sin(angle), 0.65 * math.cos(angle))
        return Place(x, y, math.degrees(heading)).within(OPEN_FLOOR)
    if activity is Activity.CLEANING:
        return Place(0.7 * swing(time, 31), 0, 70 * swing(time, 23, 0.2)).within(OPEN_FLOOR)
    if activity is Activity.EXERCISING:
        return Place(0.2 * swing(time, LAP_SECONDS), 0, 35 * swing(time, 13)).within(OPEN_FLOOR)
    return Place(0.015 * swing(time, 11), 0, 15 + 4 * swing(time, 19)).within(OPEN_FLOOR)


def _blank(camera: Camera, size: tuple[int, int]) -> Canvas:
    large = (size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING)
    return Canvas(camera, large, overhead_light(camera, 0.35))


@lru_cache(maxsize=4)
def _empty_room(size: tuple[int, int], seed: int) -> tuple[Canvas, Decor]:
    rng = np.random.default_rng((seed, 0))
    position = vector(rng.uniform(-0.2, 0.2), -2.3, rng.uniform(2.35, 2.65))
    width, height = size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING
    camera = Camera.aimed(position, rng.uniform(-1.5, 1.5), rng.uniform(18, 20)).framed(
        min(width * 0.76, height * 1.4), width / 2, height / 2
    )
    decor = Decor.random(rng)
    canvas = _blank(camera, size)
    canvas.draw(_interior(rng, decor))
    for furniture, place in STATIONS.items():
        if furniture is not filing_chair:
            canvas.draw(furniture(place, decor))
    return canvas, decor


def _interior(rng: np.random.Generator, decor: Decor) -> Iterator[Shape]:
    """Yield the floor, the walls and the ornaments."""
    here, across, along = Place(), (-HALF_WIDTH, HALF_WIDTH), (-2.5, BACK)
    wall = random_colour(rng, (0.03, 0.14), (0.95, 1.0))
    floor = mix(decor.wood, (226, 204, 172), 0.55)
    for left in np.arange(-HALF_WIDTH, HALF_WIDTH, 0.3):
        board = mix(floor, decor.wood, int(rng.integers(4)) / 12)
        yield block(here, (left, left + 0.3), along, (-0.1, 0), board)
    for top, proud, colour in ((9.0, 0.0, wall), (0.1, 0.02, WHITE)):
        yield block(here, (-4, 4), (BACK - proud, BACK + 0.1), (-0.1, top), colour)
        for side in across:
            yield block(here, (side - proud - 0.001, side + proud), along, (-0.1, top), colour)
    yield block(here, (-0.7, 1.55), (1.2, 2.8), (0, 0.008), mix(decor.accent, WHITE, 0.55))
    yield block(here, (-0.58, 1.43), (1.32, 2.68), (0, 0.01), mix(decor.accent, WHITE, 0.78))

    def hung(x: tuple[float, float], z: tuple[float, float], proud: float) -> Iterator[Shape]:
        yield block(here, x, (BACK - proud, BACK), z, WHITE)

    yield from hung((-0.6, 1.1), (1.15, 2.2), 0.03)
    for left in (-0.53, 0.28):
        yield block(here, (left, left + 0.75), (BACK - 0.04, BACK), (1.22, 2.13), (176, 216, 255))
    yield from hung((-2.4, -1.5), (1.25, 1.9), 0.03)
    yield block(here, (-2.33, -1.57), (BACK - 0.04, BACK), (1.32, 1.55), decor.fabric)
    yield block(here, (-2.33, -1.57), (BACK - 0.04, BACK), (1.55, 1.83), decor.accent)
    yield block(here, (1.68, 1.96), (4.0, 4.28), (0, 0.32), (186, 112, 78))
    for _ in range(14):
        leaf = vector(1.82, 4.14, 0.7) + rng.uniform(-1, 1, 3) * (0.17, 0.12, 0.32)
        yield Ellipsoid(
            leaf, np.eye(3), (0.1, 0.1, 0.12), (70, 128 + 12 * int(rng.integers(3)), 76)
        )


def _photograph(canvas: Canvas, size: tuple[int, int], time: float, seed: int) -> Image.Image:
    rng = np.random.default_rng((seed, 3, abs(round(time * 1000))))
    noise = SENSOR_NOISE * rng.standard_normal((size[1], size[0], 1), np.float32)
    pixels = np.asarray(canvas.picture(size).convert("RGB")) + noise
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))
