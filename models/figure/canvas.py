"""A small depth-buffered renderer for capsules, ellipsoids and blocks."""

import copy
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Array, Camera, Place, unit, vector

Colour = tuple[int, int, int]
Window = tuple[slice, slice]

FAR = 30.0
NEAR = 0.2
AMBIENT = 0.7
"""The brightness of a surface side-on to the light."""
DIFFUSE = 0.36


@dataclass(frozen=True)
class Capsule:
    """A tapered rod with round ends."""

    start: Array
    end: Array
    radii: tuple[float, float]
    colour: Colour
    creases: float = 0.0


@dataclass(frozen=True)
class Ellipsoid:
    """A stretched ball."""

    centre: Array
    axes: Array
    radii: tuple[float, float, float]
    colour: Colour
    creases: float = 0.0
    stacked: bool = False
    """Shade it as a slice of a column, so that a stack of them looks like one smooth form."""


@dataclass(frozen=True)
class Block:
    """A box."""

    centre: Array
    axes: Array
    halves: Array
    colour: Colour


Shape = Capsule | Ellipsoid | Block


def block(
    place: Place,
    x: tuple[float, float],
    y: tuple[float, float],
    z: tuple[float, float],
    colour: Colour,
) -> Block:
    """Return the upright box that spans the given ranges, measured from a place."""
    spans = np.array((x, y, z), float)
    return Block(place.locate(spans.mean(1)), place.axes, np.ptp(spans, axis=1) / 2, colour)


class Canvas:
    """What a camera sees of the shapes drawn so far."""

    def __init__(self, camera: Camera, size: tuple[int, int], light: Array) -> None:
        """Start an empty picture, lit from a direction in the world."""
        self.camera = camera
        self.depth: Array = np.full(size[::-1], FAR, np.float32)
        self._shade = np.ones(size[::-1], np.float32)
        self._paint = np.zeros(size[::-1], np.uint8)
        self._palette: dict[Colour | None, int] = {None: 0}
        self._light = unit(light)

    def copy(self) -> "Canvas":
        """Return a canvas that can be drawn on without changing this one."""
        return copy.deepcopy(self)

    def draw(self, shapes: Iterable[Shape]) -> None:
        """Add shapes, in any order."""
        for shape in shapes:
            if isinstance(shape, Capsule):
                self._capsule(shape)
            elif isinstance(shape, Ellipsoid):
                self._ellipsoid(shape)
            else:
                self._block(shape)

    def shadow(self, point: Array, radius: float) -> None:
        """Darken a soft patch around a point on the floor."""
        x, y = self.camera.project(point).tolist()
        reach = radius * self.camera.focal / float(self.camera.sees(point)[2])
        window, dx, dy = self._window(x, y, reach, reach / 2)
        self._shade[window] *= 1 - 0.3 * np.maximum(1 - (dx**2 + 4 * dy**2) / reach**2, 0) ** 2

    def picture(self, size: tuple[int, int]) -> Image.Image:
        """Return the drawing as RGBA, reduced to a size."""
        height, width = self.depth.shape
        # Whatever lies a little behind its surroundings is in their shadow.
        depth = Image.fromarray(self.depth).reduce(max(round(self.camera.focal / 70), 2))
        around = np.asarray(depth.resize((width, height), Image.Resampling.BILINEAR))
        shade = self._shade * (1 - 1.5 * np.clip(self.depth - around, 0, 0.1))
        colours = np.array([(*c, 255) if c else (0, 0, 0, 0) for c in self._palette], np.uint8)
        paint = Image.fromarray(self._paint)
        paint.putpalette(colours.tobytes(), "RGBA")
        picture = Image.new("RGBA", paint.size, (0, 0, 0, 255))
        flat = paint.convert("RGBA")
        picture.paste(flat, mask=Image.fromarray((np.clip(shade, 0, 1) * 255).astype(np.uint8)))
        picture.putalpha(flat.getchannel("A"))
        return picture.resize(size, Image.Resampling.BILINEAR)

    def _window(self, x: float, y: float, wide: float, high: float) -> tuple[Window, Array, Array]:
        """Return the pixels around a point, and their offsets from it."""
        height, width = self.depth.shape
        left, right = (min(max(int(v), 0), width) for v in (x - wide, x + wide + 1))
        top, bottom = (min(max(int(v), 0), height) for v in (y - high, y + high + 1))
        dx = np.arange(left, right, dtype=np.float32) + np.float32(0.5 - x)
        dy = np.arange(top, bottom, dtype=np.float32) + np.float32(0.5 - y)
        return (slice(top, bottom), slice(left, right)), dx[None], dy[:, None]

    def _put(
        self, window: Window, inside: NDArray[np.bool_], depth: Array, lit: Array, colour: Colour
    ) -> None:
        nearer = inside & (depth < self.depth[window])
        np.copyto(self.depth[window], depth, where=nearer)
        np.copyto(self._shade[window], AMBIENT + DIFFUSE * lit, where=nearer)
        self._paint[window][nearer] = self._palette.setdefault(colour, len(self._palette))

    def _capsule(self, shape: Capsule) -> None:
        ends = np.array((shape.start, shape.end))
        (x0, y0), (x1, y1) = self.camera.project(ends).tolist()
        z0, z1 = self.camera.sees(ends)[:, 2].tolist()
        focal = float(self.camera.focal)
        r0, r1 = float(shape.radii[0]) * focal / z0, float(shape.radii[1]) * focal / z1
        scale = 2 * focal / (z0 + z1)
        ax, ay, az = x1 - x0, y1 - y0, (z1 - z0) * scale
        flat = max(math.hypot(ax, ay), 1e-3)
        reach = max(r0, r1)
        window, dx, dy = self._window(
            (x0 + x1) / 2, (y0 + y1) / 2, abs(ax) / 2 + reach, abs(ay) / 2 + reach
        )
        # Each pixel shows one of the balls swept along the axis: find which, then shade it.
        along = dx * (ax / flat**2) + (dy * (ay / flat**2) + 0.5)
        across = dx * (ay / flat) - dy * (ax / flat)
        bulge = np.sqrt(np.maximum(min(r0, r1) ** 2 - across**2, 0))
        along = (along - bulge * (az / flat / math.hypot(flat, az))).clip(0, 1)
        radius = r0 + (r1 - r0) * along
        dx, dy = dx - (along - 0.5) * ax, dy - (along - 0.5) * ay
        height = radius**2 - dx**2 - dy**2
        rise = np.sqrt(np.maximum(height, 0))
        lx, ly, lz = (self.camera.axes @ self._light).tolist()
        lit = (dx * lx + dy * ly - rise * lz) / radius
        if shape.creases:
            lit += shape.creases * _creases(along * 1.6, across / reach)
        self._put(window, height > 0, z0 + (z1 - z0) * along - rise / scale, lit, shape.colour)

    def _ellipsoid(self, shape: Ellipsoid) -> None:
        x, y, z = self.camera.sees(shape.centre).tolist()
        scale = self.camera.focal / z
        perspective = np.array(((scale, 0, -scale * x / z), (0, scale, -scale * y / z), (0, 0, 1)))
        stretch = perspective @ self.camera.axes @ (shape.axes * shape.radii)
        cx, cy = self.camera.centre
        window, dx, dy = self._window(
            x * scale + cx, y * scale + cy, math.hypot(*stretch[0]), math.hypot(*stretch[1])
        )
        # In the ellipsoid's own axes it is a unit ball, and each pixel is a ray through it.
        inverse = np.linalg.inv(stretch).astype(np.float32)
        ray = inverse[:, 2, None, None]
        origin = inverse[:, 0, None, None] * dx + inverse[:, 1, None, None] * dy
        length = float((ray**2).sum())
        middle = (origin * ray).sum(0) / length
        chord = middle**2 - ((origin**2).sum(0) - 1) / length
        depth = -middle - np.sqrt(np.maximum(chord, 0))
        right, ahead, up = origin + ray * depth
        lx, ly, lz = (self._light @ shape.axes).tolist()
        lit = right * lx + ahead * ly + up * (lz * (0.25 if shape.stacked else 1))
        if shape.creases:
            lit += shape.creases * _creases(up * 0.6, right)
        self._put(window, chord > 0, z + depth, lit, shape.colour)

    def _block(self, shape: Block) -> None:
        axes = shape.axes.T
        eye = (axes @ (self.camera.position - shape.centre)).tolist()
        rays = (axes @ self.camera.axes.T).tolist()
        halves, focal = shape.halves.tolist(), float(self.camera.focal)
        for face in range(3):
            if abs(eye[face]) <= halves[face]:
                continue
            side, u, v = math.copysign(1, eye[face]), (face + 1) % 3, (face + 2) % 3
            spans = np.array(((1, 1), (1, -1), (-1, 1), (-1, -1))) * (halves[u], halves[v])
            corners = shape.centre + side * halves[face] * axes[face] + spans @ axes[[u, v]]
            if self.camera.sees(corners)[:, 2].min() > NEAR:
                pixels = self.camera.project(corners)
                low, high = pixels.min(0), pixels.max(0)
            else:
                low, high = np.zeros(2), np.array(self.depth.shape[::-1])
            x, y = ((low + high) / 2).tolist()
            window, dx, dy = self._window(x, y, *((high - low) / 2).tolist())
            cx, cy = self.camera.centre
            dx, dy = (dx + float(x - cx)) / focal, (dy + float(y - cy)) / focal
            towards = [dx * a + (dy * b + c) for a, b, c in rays]
            gap = abs(eye[face]) - halves[face]
            depth = gap / np.maximum(-side * towards[face], 1e-4)
            margin = np.minimum(
                halves[u] - np.abs(eye[u] + towards[u] * depth),
                halves[v] - np.abs(eye[v] + towards[v] * depth),
            )
            lit = 0.7 * side * float(axes[face] @ self._light) + np.minimum(margin, 0.04) * 5
            self._put(window, (margin >= 0) & (depth > NEAR), depth, lit, shape.colour)


def overhead_light(camera: Camera, sideways: float) -> Array:
    """Return a light from above and behind the camera, and to one side of it."""
    light: Array = vector(0, 0, 0.9) - 0.8 * camera.axes[2] + sideways * camera.axes[0]
    return light


def _creases(along: Array, across: Array) -> Array:
    folds: Array = np.sin(13 * along + 2.5 * np.sin(3 * across + 5 * along)) * np.sin(4 * along + 1)
    return folds
