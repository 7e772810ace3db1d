"""Furniture, and the things that a figure holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from activity_comfort.observation import Activity

from .body import Body
from .canvas import Block, Capsule, Colour, Ellipsoid, Shape, block
from .geometry import Array, Place, rotation, unit, vector
from .outfit import mix, random_colour
from .seats import COUNTER_HEIGHT, DESK_HEIGHT, SEAT_HEIGHT, Seat

WHITE = (244, 242, 236)
STEEL = (172, 176, 182)
BLACK = (38, 38, 42)


@dataclass(frozen=True)
class Decor:
    """The colours of a home."""

    wood: Colour
    fabric: Colour
    bedding: Colour
    accent: Colour

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Decor":
        """Return colours that could share a room."""
        return cls(
            wood=mix((222, 188, 140), (104, 68, 44), rng.random()),
            fabric=random_colour(rng, (0.05, 0.45), (0.35, 0.8)),
            bedding=random_colour(rng, (0.03, 0.35), (0.7, 1.0)),
            accent=random_colour(rng, (0.4, 0.75), (0.5, 0.9)),
        )


Furniture = Callable[[Place, Decor], Iterator[Shape]]


def chair(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a chair for someone at the place."""
    yield block(place, (-0.22, 0.22), (-0.2, 0.25), (SEAT_HEIGHT - 0.05, SEAT_HEIGHT), decor.fabric)
    yield block(place, (-0.21, 0.21), (-0.25, -0.21), (0.62, 0.88), decor.fabric)
    for x, (y, top) in product((-0.19, 0.19), ((-0.23, 0.64), (0.21, SEAT_HEIGHT - 0.04))):
        yield _post(place, x, y, top, decor.wood)


def desk(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a desk and its chair."""
    yield from chair(place, decor)
    yield block(place, (-0.58, 0.58), (0.28, 0.9), (DESK_HEIGHT - 0.035, DESK_HEIGHT), decor.wood)
    for x, y in product((-0.53, 0.53), (0.33, 0.85)):
        yield _post(place, x, y, DESK_HEIGHT - 0.04, decor.wood)


def sofa(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a sofa whose front edge is just ahead of the place."""
    frame = mix(decor.fabric, BLACK, 0.15)
    yield block(place, (-1.0, 1.0), (-0.5, 0.28), (0.05, 0.28), frame)
    yield block(place, (-1.0, 1.0), (-0.62, -0.45), (0.05, 0.8), frame)
    for left in (-1.0, 0.005):
        span = (left, left + 0.995)
        yield block(place, span, (-0.45, 0.3), (0.28, SEAT_HEIGHT), decor.fabric)
        yield block(place, span, (-0.46, -0.34), (SEAT_HEIGHT, 0.84), decor.fabric)
    for left in (-1.16, 1.0):
        yield block(place, (left, left + 0.16), (-0.62, 0.3), (0.05, 0.58), frame)


def bed(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a bed centred on the place, with its head behind."""
    yield block(place, (-0.72, 0.72), (-1.02, 1.07), (0.06, 0.24), decor.wood)
    yield block(place, (-0.74, 0.74), (-1.07, -1.01), (0.0, 0.85), decor.wood)
    yield block(place, (-0.69, 0.69), (-1.0, -0.45), (0.24, SEAT_HEIGHT - 0.01), WHITE)
    yield block(place, (-0.71, 0.71), (-0.45, 1.05), (0.2, SEAT_HEIGHT), decor.bedding)
    for x in (-0.33, 0.33):
        yield Ellipsoid(place.locate((x, -0.78, SEAT_HEIGHT)), place.axes, (0.32, 0.2, 0.09), WHITE)


def stove(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a kitchen counter with a hob, ahead of the place."""
    top = COUNTER_HEIGHT
    for left, colour in ((-0.75, decor.bedding), (-0.25, STEEL), (0.25, decor.bedding)):
        yield block(place, (left, left + 0.495), (0.34, 0.9), (0.0, top - 0.04), colour)
    yield block(place, (-0.19, 0.19), (0.33, 0.34), (0.25, 0.65), BLACK)
    yield block(place, (-0.77, 0.77), (0.31, 0.9), (top - 0.04, top), decor.wood)
    yield block(place, (-0.27, 0.27), (0.37, 0.85), (top, top + 0.01), BLACK)


def cabinet(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a filing cabinet ahead of the place."""
    yield block(place, (-0.25, 0.25), (0.66, 1.1), (0.0, 1.26), STEEL)
    for low in (0.04, 0.345, 0.65, 0.955):
        yield block(place, (-0.22, 0.22), (0.645, 0.66), (low, low + 0.28), mix(STEEL, WHITE, 0.4))
        yield block(place, (-0.06, 0.06), (0.63, 0.645), (low + 0.17, low + 0.195), BLACK)
    yield block(place, (-0.16, 0.16), (0.74, 1.0), (1.26, 1.31), decor.accent)


def filing_chair(place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield a filing cabinet with a chair before it."""
    yield from chair(place, decor)
    yield from cabinet(place, decor)


def furniture_for(activity: Activity, seat: Seat) -> tuple[Furniture | None, Place]:
    """Return the furniture that an activity needs, and the figure's place relative to it."""
    if activity in (Activity.TYPING, Activity.WRITING) and seat is Seat.CHAIR:
        return desk, Place()
    by_activity: dict[Activity, Furniture] = {
        Activity.COOKING: stove,
        Activity.FILING_STANDING: cabinet,
        Activity.FILING_SEATED: filing_chair,
    }
    if activity in by_activity:
        return by_activity[activity], Place()
    reclining, lying = activity is Activity.RECLINING, activity is Activity.SLEEPING
    by_seat: dict[Seat, tuple[Furniture, Place]] = {
        Seat.CHAIR: (chair, Place()),
        Seat.SOFA: (sofa, Place(0.35, 0.2 if reclining else -0.05)),
        Seat.ALONG_SOFA: (sofa, Place(0.1 if lying else 0.35, 0, 90)),
        Seat.BED: (bed, Place(0, -0.05 if lying else -0.25)),
        Seat.BED_EDGE: (bed, Place(0.48, 0.2, -90)),
    }
    return by_seat.get(seat, (None, Place()))


def held(activity: Activity, seat: Seat, body: Body, place: Place, decor: Decor) -> Iterator[Shape]:
    """Yield what a figure at a place uses for an activity."""
    right, left = body.points["right_fingers"], body.points["left_fingers"]
    axes: Array
    if activity is Activity.READING:
        for side in (-1, 1):
            axes = body.axes["chest"] @ rotation(-22, 0, -side * 16)
            centre = (right + left) / 2 + axes @ (side * 0.078, 0.01, 0.06)
            yield Block(centre, axes, vector(0.078, 0.008, 0.11), WHITE)
            yield Block(centre + axes[:, 1] * 0.01, axes, vector(0.083, 0.004, 0.116), decor.accent)
    elif activity is Activity.TYPING:
        ahead, top = (0.42, DESK_HEIGHT) if seat is Seat.CHAIR else (0.22, seat.height + 0.19)
        yield block(place, (-0.17, 0.17), (ahead, ahead + 0.23), (top, top + 0.015), STEEL)
        yield block(place, (-0.15, 0.15), (ahead + 0.09, ahead + 0.21), (top, top + 0.018), BLACK)
        axes = place.axes @ rotation(-15)
        lid = place.locate((0, ahead + 0.26, top + 0.12))
        yield Block(lid, axes, vector(0.17, 0.005, 0.115), mix(STEEL, BLACK, 0.5))
        yield Block(lid - axes[:, 1] * 0.005, axes, vector(0.155, 0.002, 0.1), (176, 208, 240))
    elif activity is Activity.WRITING:
        yield block(place, (-0.16, 0.16), (0.38, 0.66), (DESK_HEIGHT, DESK_HEIGHT + 0.006), WHITE)
        hand = right if right[2] < left[2] + 0.1 else left
        yield Capsule(hand, hand + place.axes @ (0.03, -0.06, 0.1), (0.006, 0.006), BLACK)
    elif activity in (Activity.FILING_SEATED, Activity.FILING_STANDING):
        axes = place.axes @ rotation(-35)
        yield Block(left, axes, vector(0.15, 0.004, 0.11), (226, 196, 130))
        yield Block(left + axes @ (0, -0.006, 0.02), axes, vector(0.14, 0.002, 0.105), WHITE)
    elif activity is Activity.COOKING:
        pan = place.locate((0, 0.54, COUNTER_HEIGHT + 0.04))
        yield Ellipsoid(pan, place.axes, (0.15, 0.15, 0.045), STEEL)
        yield Ellipsoid(pan + vector(0, 0, 0.025), place.axes, (0.12, 0.12, 0.025), (206, 110, 50))
        yield Capsule(pan, pan + place.axes @ (-0.16, -0.24, 0.05), (0.012, 0.014), BLACK)
        yield Capsule(right, pan, (0.008, 0.012), decor.wood)
    elif activity is Activity.CLEANING:
        grip = body.points["left_wrist"]
        foot = (right + (right - body.points["pelvis"]) * 0.9) * (1, 1, 0) + (0, 0, 0.03)
        yield Capsule(foot, grip + unit(grip - foot) * 0.2, (0.013, 0.013), STEEL)
        yield Block(foot, place.axes, vector(0.2, 0.06, 0.025), decor.accent)
    elif activity is Activity.RECLINING and seat.feet_up:
        chest = body.axes["chest"]
        cushion = body.points["neck"] + chest @ (0, -0.2, -0.1)
        yield Ellipsoid(cushion, chest, (0.27, 0.12, 0.28), decor.accent, creases=0.1)


def _post(place: Place, x: float, y: float, top: float, colour: Colour) -> Shape:
    return block(place, (x - 0.02, x + 0.02), (y - 0.02, y + 0.02), (0, top), colour)
