"""Skin, hair and clothes: a posed body in, shapes out."""

import colorsys
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .body import SIDES, Body
from .canvas import Capsule, Colour, Ellipsoid, Shape
from .geometry import Array, unit

SKINS = np.array(((255, 219, 192), (232, 180, 144), (190, 132, 92), (136, 88, 58), (84, 54, 40)))
HAIRS = ((24, 20, 20), (30, 24, 22), (62, 42, 30), (104, 70, 42), (196, 160, 98), (172, 170, 168))
TROUSERS = ((52, 72, 112), (84, 112, 152), (36, 36, 42), (92, 92, 98), (172, 152, 118))

TRUNK = (
    (0.0, 0.165, 0.115),
    (0.15, 0.16, 0.112),
    (0.27, 0.162, 0.118),
    (0.39, 0.156, 0.116),
    (0.51, 0.156, 0.116),
    (0.63, 0.162, 0.12),
    (0.76, 0.162, 0.11),
)
"""Slices of the trunk: how far from pelvis to neck, half the width and half the depth."""


def random_colour(
    rng: np.random.Generator,
    saturation: tuple[float, float] = (0.0, 0.75),
    value: tuple[float, float] = (0.15, 1.0),
) -> Colour:
    """Return a colour of any hue."""
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return mix(np.array(rgb) * 255, (0, 0, 0), 0)


def mix(colour: Colour | Array, other: Colour | Array, share: float) -> Colour:
    """Return a colour moved part of the way towards another."""
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Outfit:
    """How a person looks."""

    skin: Colour
    hair: Colour
    top: Colour
    bottom: Colour
    shoes: Colour
    sleeves: float
    """How much of the arm is covered: 1 to the elbow, 2 to the wrist."""
    legs: float
    """How much of the leg is covered: 1 to the knee, 2 to the ankle."""
    hair_length: float
    creases: float

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Outfit":
        """Return someone in everyday indoor clothes."""
        tone = rng.integers(len(SKINS) - 1)
        skin = mix(SKINS[tone], SKINS[tone + 1], rng.random())
        plain = TROUSERS[rng.integers(len(TROUSERS))]
        return cls(
            skin=skin,
            hair=HAIRS[rng.integers(len(HAIRS))],
            top=random_colour(rng),
            bottom=plain if rng.random() < 0.65 else random_colour(rng),
            shoes=skin if rng.random() < 0.4 else random_colour(rng, (0, 0.3)),
            sleeves=rng.choice((0.0, 0.55, 0.55, 0.7, 1.4, 1.95, 1.95)),
            legs=rng.choice((0.55, 0.9, 1.95, 1.95, 1.95)),
            hair_length=rng.choice((0.0, 0.0, 0.0, 0.09, 0.16)),
            creases=rng.uniform(0.08, 0.26),
        )


def dress(body: Body, outfit: Outfit) -> list[Shape]:
    """Return the shapes that show a body in an outfit."""
    return [*_trunk(body, outfit), *_head(body, outfit), *_limbs(body, outfit)]


def _trunk(body: Body, outfit: Outfit) -> Iterator[Shape]:
    pelvis, waist, neck = (body.points[name] for name in ("pelvis", "waist", "neck"))
    girth, scale = body.build.girth, body.build.scale
    for height, wide, deep in TRUNK:
        if height < 0.45:
            centre, axes = pelvis + (waist - pelvis) * height / 0.45, body.axes["pelvis"]
        else:
            centre, axes = waist + (neck - waist) * (height - 0.45) / 0.55, body.axes["chest"]
        colour = outfit.top if height > 0.2 else outfit.bottom
        radii = (wide * (girth + scale) / 2, deep * girth, (0.14 if height > 0.2 else 0.11) * scale)
        yield Ellipsoid(centre, axes, radii, colour, outfit.creases, stacked=True)
    nape = neck - body.axes["chest"][:, 2] * 0.045
    for name, _ in SIDES:
        shoulder = body.points[f"{name}_shoulder"]
        yield Capsule(nape, shoulder, (0.07 * girth, 0.052 * girth), outfit.top)


def _head(body: Body, outfit: Outfit) -> Iterator[Shape]:
    axes, size = body.axes["head"], body.build.head / 0.27
    centre = body.points["head"] + axes @ (0, 0.012, -0.112 * size)

    def part(at: tuple[float, ...], radii: tuple[float, float, float], colour: Colour) -> Shape:
        wide, deep, high = (radius * size for radius in radii)
        return Ellipsoid(centre + axes @ at * size, axes, (wide, deep, high), colour)

    yield Capsule(body.points["neck"], centre - axes[:, 1] * 0.02, (0.05, 0.046), outfit.skin)
    yield part((0, 0, 0), (0.074, 0.09, 0.105), outfit.skin)
    yield part((0, 0.028, -0.055), (0.056, 0.06, 0.062), outfit.skin)
    yield part((0, -0.018, 0.028), (0.082, 0.096, 0.092), outfit.hair)
    if length := outfit.hair_length:
        yield part((0, -0.045, 0.04 - length * 0.7), (0.092, 0.07, length + 0.03), outfit.hair)
    yield part((0, 0.088, -0.02), (0.013, 0.019, 0.025), outfit.skin)
    yield part((0, 0.081, -0.064), (0.023, 0.009, 0.007), mix(outfit.skin, (130, 40, 45), 0.55))
    for _, side in SIDES:
        yield part((side * 0.031, 0.077, 0.004), (0.013, 0.008, 0.007), (38, 30, 28))
        yield part((side * 0.032, 0.076, 0.024), (0.019, 0.008, 0.004), outfit.hair)
        yield part((side * 0.075, 0, -0.012), (0.009, 0.015, 0.026), outfit.skin)


def _limbs(body: Body, outfit: Outfit) -> Iterator[Shape]:
    girth = body.build.girth
    for name, _ in SIDES:
        shoulder, elbow, wrist, fingers, hip, knee, ankle, toe = (
            body.points[f"{name}_{part}"]
            for part in ("shoulder", "elbow", "wrist", "fingers", "hip", "knee", "ankle", "toe")
        )
        arm, leg = np.array((0.045, 0.038, 0.025)), np.array((0.085, 0.056, 0.034))
        yield from _limb((shoulder, elbow, wrist), arm * girth, outfit.sleeves, outfit.top, outfit)
        yield from _limb((hip, knee, ankle), leg * girth, outfit.legs, outfit.bottom, outfit)
        palm = (wrist + fingers) / 2
        yield Capsule(wrist, palm, (0.024, 0.034), outfit.skin)
        yield Capsule(palm, fingers, (0.034, 0.018), outfit.skin)
        yield Capsule(ankle + unit(ankle - knee) * 0.025, toe, (0.044, 0.032), outfit.shoes)


def _limb(
    joints: tuple[Array, Array, Array], radii: Array, covered: float, cloth: Colour, outfit: Outfit
) -> Iterator[Shape]:
    for index in (0, 1):
        start, end, thick, thin = joints[index], joints[index + 1], radii[index], radii[index + 1]
        share = min(max(covered - index, 0.0), 1.0)
        if share < 1:
            yield Capsule(start, end, (thick, thin), outfit.skin)
        if share > 0:
            # The round end reaches past its centre, so a hem stops one radius short.
            hem = share if share == 1 else share - 0.1
            loose = (thick + 0.007, thick + (thin - thick) * hem + (0.007 if share == 1 else 0.012))
            yield Capsule(start, start + (end - start) * hem, loose, cloth, outfit.creases)
