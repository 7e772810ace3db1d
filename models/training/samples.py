"""Scenes to the networks' inputs and targets."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch.utils.data import IterableDataset, default_collate, get_worker_info

from activity_comfort.observation import Posture
from activity_comfort.vision import outputs
from activity_comfort.vision.garments import GARMENTS, ON_LEGS
from activity_comfort.vision.geometry import (
    Array,
    area,
    around,
    centre,
    extent,
    intersect,
    share_inside,
    whole,
)
from activity_comfort.vision.skeleton import HIPS, KNEES
from activity_comfort.vision.window import Window

from .compose import Composer
from .degrade import degrade
from .scene import COVERED, DOUBTFUL, HIDDEN, PLACED, Scene, Subject

Sample = dict[str, NDArray[Any]]
Batch = dict[str, torch.Tensor]

# One set of weights serves every budget, so that the product can trade accuracy for time.
CROP_TOKENS = (48, 64, 64, 96, 144, 144, 192, 192)
FRAME_TOKENS = (96, 160, 240, 336, 336, 432)
# How often each kind of scene is drawn. A number is a room with that many people.
CROP_MIX: dict[str | int, float] = {
    "sport": 27,
    "action": 11,
    "activity": 9,
    "bystander": 4,
    "street": 8,
    "home": 1.5,
    "fallen": 1.5,
    "drawn": 1,
    "room": 4,
    "pet": 0.7,
    "garment": 0.7,
    0: 7,
    1: 20,
    3: 4,
    "crowd": 7,
}
FRAME_MIX: dict[str | int, float] = {
    "sport": 6,
    "action": 22,
    "street": 1,
    "home": 3,
    "fallen": 2,
    "collage": 12,
    "drawn": 2,
    "room": 5,
    "pet": 1.5,
    "garment": 1.5,
    0: 8,
    1: 20,
    2: 6,
    4: 4,
    8: 1.5,
    "crowd": 7,
}
BESIDE_SHARE = 0.1
"""Of the scenes with people, how many give a crop of something beside them."""
SCENES_KEPT = 400
SMALLEST_SUBJECT = 16
# Patches this near a box's middle, in half box sizes, must find the person.
CORE = 0.7


def _scene(composer: Composer, mix: dict[str | int, float]) -> Scene:
    kind = composer.weighted(mix)
    if isinstance(kind, int):
        return composer.room(kind)
    made = {"collage": composer.collage, "crowd": composer.crowd}
    return made[kind]() if kind in made else composer.photo(kind)


def scenes(composer: Composer, mix: dict[str | int, float]) -> Iterator[Scene]:
    """Yield each scene a few times, far apart. Composing is slower than a GPU's step."""
    recent: deque[Scene] = deque(maxlen=SCENES_KEPT)
    while True:
        recent.append(_scene(composer, mix))
        yield recent[-1]
        if len(recent) == SCENES_KEPT:
            yield recent[SCENES_KEPT // 2]
            yield recent[0]


def _padded(rows: NDArray[Any], length: int) -> NDArray[Any]:
    return np.concatenate([rows, np.zeros((length - len(rows), *rows.shape[1:]), rows.dtype)])


def _inputs(window: Window, cut: Image.Image, box: Array | None, tokens: int) -> Sample:
    return {
        "patches": _padded(window.patches(cut), 1 + tokens),
        "focus": _padded(window.focus(box), 1 + tokens),
        "centres": _padded((window.centres - window.region[:2]) / window.step, tokens),
        "grid": np.array([window.columns, window.rows]),
    }


def frame_sample(composer: Composer, scene: Scene, tokens: int) -> Sample:
    """Return a whole picture, with the box that each patch should give and whether it should."""
    window = Window.over(whole(scene.image.size), tokens)
    centres = window.centres
    score, ignored = np.zeros(len(centres)), np.zeros(len(centres), bool)
    boxes, nearest = np.tile([0.0, 0, 1, 1], (len(centres), 1)), np.full(len(centres), np.inf)

    def reach(box: Array) -> Array:
        half = np.maximum(extent(box) / 2, window.step)
        return np.asarray(np.linalg.norm((centres - centre(box)) / half, axis=1))

    for box in scene.unsure:
        ignored |= reach(box) < 1.5
    for subject in scene.subjects:
        box = scene.visible_box(subject)
        distance = reach(box)
        if share_inside(subject.box, box) < 0.25 or (extent(box) / window.step).max() < 1.2:
            ignored |= distance < 1
            continue
        mine = (distance < 1) & (distance < nearest)
        nearest[mine], boxes[mine] = distance[mine], box / np.tile(window.step, 2)
        # Each person counts about the same, however many patches they cover.
        core = mine & (distance <= max(CORE, distance.min()))
        score[core] = 1 / np.sqrt(max(core.sum(), 1))
        ignored |= mine
    cut = degrade(window.cut(scene.image), composer.rng)
    return _inputs(window, cut, None, tokens) | {
        "boxes": _padded(boxes, tokens),
        "positive": _padded(score, tokens),
        "negative": _padded(~ignored & (score == 0), tokens),
        "near": _padded(np.isfinite(nearest), tokens),
    }


def _jittered(box: Array, composer: Composer) -> Array:
    """Miss a box as the finder does, and now and then as a box from the last frame does."""
    spread = composer.weighted({0.035: 6, 0.08: 3, 0.18: 1.2})
    size = np.maximum(extent(box), 0.5 * extent(box).max())
    moved = box + composer.rng.normal(0, spread, 4) * np.tile(size, 2)
    return around(centre(moved), np.maximum(extent(moved), 0.5 * extent(box)))


def _empty_box(scene: Scene, composer: Composer) -> Array | None:
    """Return a box around nobody: a decoy, or the likeliest to catch the eye of a few."""
    size, rng, frame = np.array(scene.image.size), composer.rng, whole(scene.image.size)
    if scene.decoys and composer.chance(0.6):
        boxes = [composer.pick(scene.decoys)]
    else:
        shapes = (
            size.min()
            * rng.uniform(0.15, 0.6, (6, 1))
            * np.exp(rng.normal(0, 0.45, (6, 1)) * (1, -1))
        )
        boxes = list(around(size * rng.uniform(0.05, 0.95, (6, 2)), shapes))
    taken = [*scene.unsure, *(subject.box for subject in scene.subjects)]
    free = [
        box
        for box in (intersect(box, frame) for box in boxes)
        if extent(box).min() > 4
        and all(max(share_inside(box, b), share_inside(b, box)) < 0.15 for b in taken)
    ]

    def contrast(box: Array) -> float:
        left, top, right, bottom = box.tolist()
        blocks = scene.image.resize((4, 4), Image.Resampling.BOX, (left, top, right, bottom))
        return float(np.asarray(blocks).std())

    return max(free, key=contrast, default=None)


def _as_framed(subject: Subject, window: Window) -> Subject:
    """Drop the labels that the crop no longer shows."""
    if subject.joints is None:
        return subject
    joints, region = subject.joints.copy(), window.region
    outside = ((joints[:, :2] < region[:2]) | (joints[:, :2] > region[2:])).any(1)
    joints[outside & (joints[:, 2] >= PLACED), 2] = HIDDEN
    # Head and shoulders alone read as seated, so a stander cut that short teaches nothing.
    cut_short = np.isin(joints[HIPS, 2], (HIDDEN, COVERED)).all() and len(subject.garments) > 0
    if cut_short and subject.postures == {Posture.STANDING}:
        subject = replace(subject, postures=frozenset(), activities=frozenset())
    return replace(subject, joints=joints)


def crop_sample(composer: Composer, supply: Iterator[Scene], tokens: int) -> Sample:
    """Return a crop around a person, or around something else, with all that is known of it."""
    while True:
        scene = next(supply)
        subject = scene.subjects[0] if scene.subjects else None
        if not scene.unsure and composer.chance(BESIDE_SHARE):
            subject = None
        true_box = scene.visible_box(subject) if subject else _empty_box(scene, composer)
        if true_box is None:
            continue
        box = intersect(_jittered(true_box, composer), whole(scene.image.size))
        cut_off = subject is not None and area(true_box) < 0.4 * area(subject.box)
        if min(extent(box).max(), 3 * extent(box).min()) > SMALLEST_SUBJECT and not cut_off:
            break
    window = Window.on_person(box, scene.image.size, tokens)
    known = _as_framed(subject, window) if subject else Subject(np.zeros((1, 2)))
    joints = np.full((outputs.JOINTS, 3), DOUBTFUL if subject else HIDDEN, float)
    if known.joints is not None:
        places = (known.joints[:, :2] - window.region[:2]) / window.step
        joints = np.column_stack([places, known.joints[:, 2]])
    legs_seen = np.isin(joints[KNEES, 2], (PLACED, DOUBTFUL)).any()
    clean = window.cut(scene.image)
    return _inputs(window, degrade(clean, composer.rng), box, tokens) | {
        "clean": _padded(window.patches(clean), 1 + tokens),
        "step": window.step,
        "person": np.array(subject is not None),
        "shift": (true_box - box) / np.tile(extent(box), 2) / outputs.BOX_STEP,
        "joints": joints,
        "postures": np.array([p in known.postures for p in outputs.POSTURES]),
        "activities": np.array([a in known.activities for a in outputs.ACTIVITIES]),
        "worn": np.array([name in known.garments for name in GARMENTS]),
        "worn_known": bool(known.garments) & (~ON_LEGS | legs_seen),
    }


def _collate(samples: list[Sample]) -> Batch:
    batch: Batch = default_collate(samples)
    return {k: v.float() if v.dtype == torch.float64 else v for k, v in batch.items()}


class Batches(IterableDataset):  # type: ignore[type-arg, unused-ignore]
    """Endless pairs of a batch of crops and a batch of whole pictures."""

    def __init__(
        self, composer: Composer, crops: int, frames: int, seed: int, mix: dict[str | int, float]
    ) -> None:
        """Take the batch sizes, and the mix of scenes for the crops."""
        self._mix = mix
        self._composer, self._crops, self._frames, self._seed = composer, crops, frames, seed

    def __iter__(self) -> Iterator[tuple[Batch, Batch | None]]:
        worker = get_worker_info()
        rng = np.random.default_rng((self._seed, worker.id if worker else 0))
        composer = replace(self._composer, rng=rng)
        close, wide = scenes(composer, self._mix), scenes(composer, FRAME_MIX)
        while True:
            crop_tokens, frame_tokens = composer.pick(CROP_TOKENS), composer.pick(FRAME_TOKENS)
            crops = [crop_sample(composer, close, crop_tokens) for _ in range(self._crops)]
            frames = [frame_sample(composer, next(wide), frame_tokens) for _ in range(self._frames)]
            yield _collate(crops), _collate(frames) if frames else None
