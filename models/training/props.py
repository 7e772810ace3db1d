"""Random things to put in a room that are not people, and the dice that choose them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from activity_comfort.vision.geometry import around, extent, whole

from .sources import Sources

T = TypeVar("T")

DECOYS = {"pet": 1, "garment": 1, "heap": 1, "hooks": 2, "dropped": 2, "clutter": 2}


@dataclass
class Props:
    """Makes backdrops, cloth and decoys from the sources."""

    sources: Sources
    rng: Generator

    def pick(self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[int(self.rng.integers(len(items)))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        """Return one of the keys, as often as its weight says."""
        totals = np.cumsum(list(weights.values()))
        return list(weights)[np.searchsorted(totals, self.rng.random() * totals[-1])]

    def chance(self, probability: float) -> bool:
        """Toss a coin."""
        return self.rng.random() < probability

    def detail(self, kind: str, size: tuple[int, int], least: float, most: float) -> Image.Image:
        """Return a part of a picture of nobody, between two shares of its width and height."""
        image = self.pick(self.sources.photos[kind]).image
        frame, share = extent(whole(image.size)), self.rng.uniform(least, most)
        middle = frame * (0.5 + self.rng.uniform(-0.499, 0.499, 2) * (1 - share))
        left, top, right, bottom = around(middle, frame * share)
        return image.resize(size, Image.Resampling.BILINEAR, (left, top, right, bottom))

    def backdrop(self, size: tuple[int, int]) -> Image.Image:
        """Return a room. There are few, so some are turned over or recoloured to make more."""
        room = self.detail("colour_room" if self.chance(0.85) else "room", size, 0.55, 1)
        if self.chance(0.5):
            room = room.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self.chance(0.08):
            room = room.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if self.chance(0.25):
            room = Image.merge("RGB", [room.getchannel(int(c)) for c in self.rng.permutation(3)])
        return room

    def cloth(self, size: tuple[int, int]) -> Image.Image:
        """Return creased cloth."""
        return self.detail("garment", size, 0.4, 0.75)

    def blob(self, image: Image.Image) -> Image.Image:
        """Cut a ragged patch out of a picture, so that a pasted edge is no sign of a person."""
        angles = np.linspace(0, 2 * np.pi, 14, endpoint=False)
        rays = np.stack([np.cos(angles), np.sin(angles)], 1) * self.rng.uniform(0.6, 1.15, (14, 1))
        mask = Image.new("L", image.size)
        ImageDraw.Draw(mask).polygon(((rays + 1) / 2 * image.size).ravel().tolist(), fill=255)
        blob = image.convert("RGBA")
        blob.putalpha(mask.filter(ImageFilter.BoxBlur(1)))
        return blob

    def lit(self, sprite: Image.Image) -> Image.Image:
        """Light a cut-out apart from its room: often against a window, or in a dark corner."""
        colours = ImageEnhance.Color(sprite.convert("RGB")).enhance(self.rng.uniform(0.3, 1.1))
        light = self.rng.uniform(0.25, 0.6) if self.chance(0.25) else self.rng.uniform(0.6, 1.15)
        lit = ImageEnhance.Brightness(colours).enhance(light)
        lit.putalpha(sprite.getchannel("A"))
        return lit

    def decoy(self, kind: str, length: float) -> Image.Image:
        """Return one of DECOYS, about this many pixels long, on transparency."""
        long, flat = int(length * 1.3), int(length * self.rng.uniform(0.2, 0.8))
        if kind == "hooks":
            return self._hooks(int(length * self.rng.uniform(0.5, 1.3)), int(length))
        if kind == "dropped":
            clothes = self.pick(self.sources.hanging_clothes).image
            turned = clothes.rotate(
                self.rng.uniform(0, 360), Image.Resampling.BILINEAR, expand=True
            )
            return turned.crop(turned.getbbox()).resize((long, flat))
        if kind == "heap":
            return self.blob(self.cloth((long, flat)))
        if kind == "clutter":
            return self.blob(
                self.detail("room", self.pick(((long, flat), (flat, long))), 0.15, 0.5)
            )
        return self.blob(self.detail(kind, (int(length), max(flat, long // 2)), 0.9, 1))

    def _hooks(self, width: int, height: int) -> Image.Image:
        sprite = Image.new("RGBA", (width, height))
        for _ in range(self.rng.integers(1, 6)):
            clothes = self.pick(self.sources.hanging_clothes).image
            narrow = int(height * self.rng.uniform(0.2, 0.45))
            clothes = clothes.resize((narrow, int(height * self.rng.uniform(0.6, 1))))
            sprite.alpha_composite(clothes, (int(self.rng.integers(width - narrow + 1)), 0))
        return sprite
