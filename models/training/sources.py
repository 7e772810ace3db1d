"""The training split of each data set, joined with the teachers' labels."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from activity_comfort.observation import Activity, Posture
from activity_comfort.vision.geometry import (
    Array,
    around,
    centre,
    extent,
    intersect,
    iou,
    share_inside,
    whole,
)
from activity_comfort.vision.skeleton import ANKLES, HEAD, HIPS, KNEES, SHOULDERS

from .. import meanings
from ..folders import DATA, WORK, Row, labels, picture, read_lines
from .scene import COVERED, DOUBTFUL, PLACED, Scene, Subject, bounds, octagon, shifting

LEAST_SPORT_JOINTS = 8
CLEAN_AGREEMENT = 0.8
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# The home scenes show nobody at work.
IDLE = {
    Posture.LYING: {Activity.SLEEPING},
    Posture.SEATED: {Activity.SEATED_QUIET, Activity.READING, Activity.TYPING},
    Posture.STANDING: {Activity.STANDING_RELAXED, Activity.WALKING},
}


def outline_of(mask: Image.Image) -> Array:
    """Return a mask's outermost points."""
    points = np.argwhere(np.asarray(mask)[::2, ::2])[:, ::-1] * 2.0 + 1
    return np.asarray(points[(points @ DIRECTIONS).argmax(0)])


def _upright_legs(joints: Array) -> bool:
    """Tell whether both thighs hang straight down at full length, as no sitter's do."""
    if not (joints[SHOULDERS + HIPS + KNEES, 2] == PLACED).all():
        return False
    trunk = np.linalg.norm(joints[SHOULDERS, :2].mean(0) - joints[HIPS, :2].mean(0))
    across, down = (joints[KNEES, :2] - joints[HIPS, :2]).T
    return bool((down > 0.65 * trunk).all() and (abs(across) < 0.3 * down).all())


def cut_out(image: Image.Image, mask: Image.Image, subject: Subject | None = None) -> Scene:
    """Return what a mask covers, on transparency."""
    left, top, right, bottom = mask.getbbox() or (0, 0, *mask.size)
    sprite = image.convert("RGBA")
    sprite.putalpha(mask.convert("L").filter(ImageFilter.BoxBlur(0.7)))
    subjects = (replace(subject, outline=outline_of(mask)),) if subject else ()
    sprite = sprite.crop((left, top, right, bottom))
    return Scene(sprite, subjects).relabelled(sprite, shifting(-left, -top))


class Sources:
    """Photos, cut-outs and decoys by kind, all in memory."""

    def __init__(self, limit: int | None = None) -> None:
        """Load the training split, or this many pictures of each data set."""
        self.photos: dict[str, list[Scene]] = defaultdict(list)
        self.cutouts: dict[str, list[Scene]] = defaultdict(list)
        self.hanging_clothes: list[Scene] = []
        self._poses = {(r["file"], r["bystander"]): r for r in read_lines(WORK / "poses.jsonl")}
        self._boxes = {r["file"]: np.array(r["boxes"]) for r in read_lines(WORK / "boxes.jsonl")}
        for folder, add in {
            "joints_lspet": self._add_sport,
            "actions_stanford40": self._add_action,
            "actions_har": self._add_action,
            "postures": self._add_home,
            "clothing_ccp": self._add_street,
            "nobody": self._add_nobody,
        }.items():
            rows = labels(folder, "train")
            rows = rows[:: len(rows) // limit if limit else 1]
            with ThreadPoolExecutor() as pool:
                for row, image in zip(rows, pool.map(picture, rows), strict=True):
                    add(row, image)

    @cached_property
    def _upper_garments(self) -> list[int]:
        names = json.loads((DATA / "clothing_ccp" / "mask_values.json").read_text())
        hanging = {"coat", "jacket", "dress", "shirt", "sweater"}
        return [value for value, name in enumerate(names) if meanings.garments([name]) & hanging]

    def _joints(self, row: Row, bystander: int | None = None) -> Array | None:
        pose = self._poses.get((row["file"], bystander))
        return np.array(pose["joints"]) if pose else None

    def _mask(self, row: Row) -> Image.Image | None:
        pose = self._poses.get((row["file"], None))
        if pose is None or pose["agreement"] < CLEAN_AGREEMENT:
            return None
        mask = Image.open(WORK / "masks" / Path(row["file"]).with_suffix(".png"))
        return mask if np.asarray(mask).mean() > 0.01 else None

    def _with_bystanders(self, row: Row, image: Image.Image, known: list[Subject]) -> Scene:
        others: list[Subject] = []
        unsure = []
        for index, found in enumerate(self._boxes.get(row["file"], ())):
            box, score = found[:4], found[4]
            if any(iou(box, subject.box) > 0.5 for subject in known + others):
                continue
            if score >= meanings.SURE_BOX:
                others.append(Subject(octagon(box), self._own(self._joints(row, index), box)))
            else:
                unsure.append(box)
        for other in others:
            if other.joints is not None:
                self.photos["bystander"].append(Scene(image, (other,), (whole(image.size),)))
        return Scene(image, (*known, *others), tuple(unsure))

    @staticmethod
    def _own(joints: Array | None, box: Array) -> Array | None:
        """Refuse joints that the teacher took from a neighbour."""
        if joints is None:
            return None
        placed = bounds(joints[joints[:, 2] == PLACED, :2])
        return joints if share_inside(placed, box) > 0.85 and iou(placed, box) > 0.2 else None

    def _add_cutout(self, kind: str, row: Row, scene: Scene) -> None:
        subject, mask = scene.subjects[0], self._mask(row)
        if mask is None or subject.joints is None:
            return
        placed = subject.joints[:, 2] == PLACED
        has_legs = placed[KNEES].any() and (placed[ANKLES].any() or kind == Posture.SEATED)
        if has_legs and placed[HEAD] and iou(bounds(outline_of(mask)), subject.box) > 0.7:
            self.cutouts[kind].append(cut_out(scene.image, mask, subject))

    def _add_sport(self, row: Row, image: Image.Image) -> None:
        joints = np.array(row["joints"], dtype=float)
        placed = joints[:, 2] == PLACED
        if placed.sum() < LEAST_SPORT_JOINTS:
            return
        # A missing label is mostly a joint behind the body, which is still worth a guess.
        joints[~placed, 2] = DOUBTFUL
        flesh = 0.07 * extent(bounds(joints[placed, :2])).max()
        points = (joints[placed, None, :2] + flesh * DIRECTIONS.T).reshape(-1, 2)
        outline = points[(points @ DIRECTIONS).argmax(0)].clip(0, image.size)
        scene = Scene(image, (Subject(outline, joints),), (whole(image.size),))
        self.photos["sport"].append(scene)
        self._add_cutout("sport", row, scene)

    def _add_action(self, row: Row, image: Image.Image) -> None:
        if "box" in row:
            box = np.array(row["box"], dtype=float)
        else:
            box = np.array(meanings.acting_box(self._boxes[row["file"]].tolist()))
        meaning = meanings.ACTIONS[row["action"]]
        postures, activities = frozenset(meaning[0]), frozenset(meaning[1])
        if Posture.LYING in postures and extent(box)[0] < extent(box)[1]:
            # Asleep on a chair or a bus, as often as not.
            postures = frozenset()
        joints = self._own(self._joints(row), box)
        if Posture.SEATED in postures and joints is not None and _upright_legs(joints):
            postures = frozenset({Posture.STANDING})
            activities = (
                frozenset({Activity.STANDING_RELAXED}) if len(activities) > 1 else activities
            )
        subject = Subject(octagon(box), joints, postures, activities)
        scene = self._with_bystanders(row, image, [subject])
        self.photos["action"].append(scene)
        if len(activities) == 1:
            self.photos[next(iter(activities))].append(scene)
        if len(postures) == 1:
            self._add_cutout(next(iter(postures)), row, scene)
        elif postures == {Posture.SEATED, Posture.RECLINING}:
            self._add_cutout(Posture.SEATED, row, scene)

    def _add_home(self, row: Row, image: Image.Image) -> None:
        subjects = []
        for index, person in enumerate(row["people"]):
            box = np.array(person["box"], dtype=float)
            if person["posture"] == "fallen":
                # That also covers people on their way down, and sitting on the floor.
                postures = {Posture.LYING} if extent(box)[0] > extent(box)[1] else set()
            else:
                postures = {Posture(person["posture"])}
            joints = None if index else self._joints(row)
            activities = frozenset(a for p in postures for a in IDLE[p])
            subjects.append(Subject(octagon(box), joints, frozenset(postures), activities))
        scene = self._with_bystanders(row, image, subjects)
        self.photos["home"].append(scene)
        if subjects[0].postures == {Posture.LYING}:
            self.photos["fallen"].append(scene)
            self._add_cutout(Posture.LYING, row, scene)

    def _add_street(self, row: Row, image: Image.Image) -> None:
        mask = self._mask(row)
        if "mask" in row:
            parts = np.asarray(Image.open(DATA / "clothing_ccp" / row["mask"]))
            mask = Image.fromarray(parts > 0) if parts.any() else mask
            clothes = np.isin(parts, self._upper_garments)
            if clothes.mean() > 0.08:
                self.hanging_clothes.append(cut_out(image, Image.fromarray(clothes)))
        if mask is None:
            return
        subject = Subject(
            outline_of(mask),
            self._joints(row),
            frozenset({Posture.STANDING}),
            frozenset({Activity.STANDING_RELAXED}),
            meanings.garments(row["garments"]),
        )
        self.photos["street"].append(Scene(image, (subject,), (whole(image.size),)))
        self.cutouts["street"].append(cut_out(image, mask, subject))

    def _add_nobody(self, row: Row, image: Image.Image) -> None:
        frame = whole(image.size)
        if row["kind"].endswith("room"):
            self.photos["room"].append(Scene(image))
            if row["kind"] != "grey_room":
                self.photos["colour_room"].append(Scene(image))
        else:
            decoy = intersect(around(centre(frame), 0.85 * extent(frame)), frame)
            self.photos[row["kind"]].append(Scene(image, decoys=(decoy,)))


def hide_joints(subject: Subject, box: Array) -> Subject:
    """Mark the joints inside a box as out of sight."""
    if subject.joints is None:
        return subject
    joints = subject.joints.copy()
    inside = ((joints[:, :2] > box[:2]) & (joints[:, :2] < box[2:])).all(1)
    joints[inside & (joints[:, 2] == PLACED), 2] = COVERED
    return replace(subject, joints=joints)
