"""Pictures to a camera's JPEGs, each with noise of its own, kept under .cache/."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from activity_comfort.observation import Posture
from models.folders import ROOT

CACHE = ROOT / ".cache" / "bench"
FULL_HD = (1920, 1080)
INTERVAL = 5.0
"""Seconds between frames, as the watcher is told it: the integration's default."""
NOISE = 2.0
"""The sensor's, in grey levels."""
QUALITY = 85


@dataclass(frozen=True)
class Shot:
    """A picture that is yet to be made, and what is true of it."""

    source: Callable[..., Image.Image]
    arguments: tuple[object, ...]
    people: int = 1
    posture: Posture | None = None


@dataclass(frozen=True)
class Frame:
    """A JPEG on disk, and what is true of it."""

    path: Path
    people: int
    posture: Posture | None


Take = Sequence[Frame]
"""Consecutive frames of one camera."""


@dataclass(frozen=True)
class Scene:
    """What one row of results is measured on."""

    name: str
    shots: Sequence[Sequence[Shot]]
    size: tuple[int, int] = FULL_HD

    def takes(self) -> list[Take]:
        """Return the frames, after making those that the cache lacks."""
        print(f"{self.name} ...", file=sys.stderr)
        return [[_frame(shot, i, self.size) for i, shot in enumerate(take)] for take in self.shots]


def _frame(shot: Shot, index: int, size: tuple[int, int]) -> Frame:
    recipe = shot.source.__name__, shot.arguments, index, size, NOISE, QUALITY
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]
    path = CACHE / f"{digest}.jpg"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        noise = np.random.default_rng(int(digest, 16)).standard_normal(size[::-1], np.float32)
        grain = Image.fromarray(np.rint(128 + NOISE * noise).astype(np.uint8)).convert("RGB")
        partial = path.with_suffix(".part")
        ImageChops.add(_scaled(shot, size), grain, offset=-128).save(
            partial, "JPEG", quality=QUALITY
        )
        partial.replace(path)
    return Frame(path, shot.people, shot.posture)


@lru_cache(maxsize=16)
def _scaled(shot: Shot, size: tuple[int, int]) -> Image.Image:
    return shot.source(*shot.arguments).resize(size, Image.Resampling.BICUBIC)
