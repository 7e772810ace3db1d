"""A part of a picture, cut into the patches that the backbone reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Array, area, around, centre, extent, intersect, whole

PATCH = 14
PATCH_VALUES = PATCH * PATCH * 3
# A crop reaches past the person, to take in the laptop, the stove or the floor.
CONTEXT = 1.25
NARROWEST_CROP = 0.5
LEAST_PATCHES_A_SIDE = 3


@dataclass(frozen=True, eq=False)
class Window:
    """A region of a picture under a grid of patches.

    The backbone makes one token of each patch, row by row, after a first token for the whole.
    """

    region: Array
    columns: int
    rows: int

    @classmethod
    def over(cls, region: Array, tokens: int) -> Self:
        """Cover a region with at most this many patches, as square as they can be."""
        width, height = extent(region)
        short = round(np.sqrt(tokens * min(width, height) / max(width, height)))
        short = max(short, LEAST_PATCHES_A_SIDE)
        long = tokens // short
        return cls(region, long, short) if width > height else cls(region, short, long)

    @classmethod
    def on_person(cls, box: Array, picture_size: tuple[int, int], tokens: int) -> Self:
        """Cover a person and their surroundings."""
        size = CONTEXT * np.maximum(extent(box), NARROWEST_CROP * extent(box).max())
        return cls.over(intersect(around(centre(box), size), whole(picture_size)), tokens)

    @cached_property
    def step(self) -> Array:
        """Width and height of a patch, in pixels of the picture."""
        return extent(self.region) / (self.columns, self.rows)

    @cached_property
    def centres(self) -> Array:
        """The middle of each patch, in pixels of the picture."""
        y, x = np.mgrid[: self.rows, : self.columns].reshape(2, -1) + 0.5
        return np.asarray(self.region[:2] + np.stack([x, y], axis=1) * self.step)

    def cut(self, picture: Image.Image) -> Image.Image:
        """Scale the region to the size of the grid."""
        left, top, right, bottom = self.region.tolist()
        size = self.columns * PATCH, self.rows * PATCH
        return picture.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom), 1.0)

    def patches(self, cut: Image.Image) -> NDArray[np.uint8]:
        """Return one row of pixel values a token; the first is empty."""
        grid = np.asarray(cut).reshape(self.rows, PATCH, self.columns, PATCH * 3)
        empty = np.zeros((1, PATCH_VALUES), np.uint8)
        return np.concatenate([empty, grid.swapaxes(1, 2).reshape(-1, PATCH_VALUES)])

    def focus(self, box: Array | None) -> Array:
        """Tell the backbone whom to read: 1 inside their box, -1 outside, 0 to look for anyone."""
        focus = np.zeros((1 + len(self.centres), 1), np.float32)
        if box is not None:
            covered = area(intersect(around(self.centres, self.step), box)) / self.step.prod()
            focus[1:, 0] = 2 * covered - 1
        return focus


def positions(table: Array, columns: int, rows: int) -> Array:
    """Interpolate the backbone's square table of position embeddings to a grid."""
    side = round(np.sqrt(len(table) - 1))

    def weights(count: int) -> Array:
        places = np.clip((np.arange(count) + 0.5) * side / count - 0.5, 0, side - 1)
        return np.asarray(np.maximum(0, 1 - abs(places[:, None] - np.arange(side))), np.float32)

    by_row = (weights(rows) @ table[1:].reshape(side, -1)).reshape(rows, side, -1)
    grid = (weights(columns) @ by_row).reshape(rows * columns, -1)
    return np.asarray(np.concatenate([table[:1], grid]))
