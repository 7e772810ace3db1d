"""Pictures to a camera's JPEGs, each with noise of its own, kept under .cache/."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from activity_comfort.observation import BURST_FRAMES, BURST_GAP, Posture
from models.folders import ROOT

CACHE = ROOT / ".cache" / "bench"
FULL_HD = (1920, 1080)
INTERVAL = 5.0
"""Seconds between frames, in the footage and for the pipeline: the integration's default."""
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
    lead_up: Callable[[], list[Path]] | None = None
    """Makes the earlier frames of a burst that ends in this one."""


Take = Sequence[Frame]
"""Consecutive frames of one camera."""


@dataclass(frozen=True)
class Scene:
    """What one row of results is measured on."""

    name: str
    shots: Sequence[Sequence[Shot]]
    size: tuple[int, int] = FULL_HD
    bursts: bool = False
    """Whether the camera gives bursts. Each shot's last argument then has to be its time."""

    def with_bursts(self) -> "Scene":
        """Return the same scene before a camera that gives bursts."""
        return replace(self, name=f"{self.name}, with bursts", bursts=True)

    def takes(self) -> list[Take]:
        """Return the frames, after making those that the cache lacks."""
        print(f"{self.name} ...", file=sys.stderr)
        return [[self._frame(shot, i) for i, shot in enumerate(take)] for take in self.shots]

    def _frame(self, shot: Shot, index: int) -> Frame:
        lead_up = partial(_lead_up, shot, index, self.size) if self.bursts else None
        return Frame(_jpeg(shot, index, self.size), shot.people, shot.posture, lead_up)


def _lead_up(shot: Shot, index: int, size: tuple[int, int]) -> list[Path]:
    *others, time = shot.arguments
    assert isinstance(time, int | float)
    times = (time - BURST_GAP * back for back in range(BURST_FRAMES - 1, 0, -1))
    return [_jpeg(replace(shot, arguments=(*others, each)), index, size) for each in times]


def _jpeg(shot: Shot, index: int, size: tuple[int, int]) -> Path:
    recipe = shot.source.__name__, shot.arguments, index, size, NOISE, QUALITY
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]
    path = CACHE / f"{digest}.jpg"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        noise = np.random.default_rng(int(digest, 16)).standard_normal(size[::-1], np.float32)
        grain = Image.fromarray(np.rint(128 + NOISE * noise).astype(np.uint8)).convert("RGB")
        part = path.with_suffix(".part")
        ImageChops.add(_scaled(shot, size), grain, offset=-128).save(part, "JPEG", quality=QUALITY)
        part.replace(path)
    return path


@lru_cache(maxsize=16)
def _scaled(shot: Shot, size: tuple[int, int]) -> Image.Image:
    return shot.source(*shot.arguments).resize(size, Image.Resampling.BICUBIC)
