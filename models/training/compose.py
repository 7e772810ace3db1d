"""Makes training scenes that look more like a room camera's than the data sets' photos do."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageOps

from activity_comfort.observation import Activity, Posture
from activity_comfort.vision.geometry import Array, around, centre, extent, share_inside, whole

from . import staging
from .props import DECOYS, Props
from .scene import Scene, Subject, scaling, shifting, turning
from .sources import hide_joints

ROOM_AREA = 400 * 260
# The activities that have photos of their own.
PHOTOGRAPHED = (
    *(Activity.SLEEPING, Activity.SEATED_QUIET, Activity.READING, Activity.WRITING),
    *(Activity.TYPING, Activity.COOKING, Activity.CLEANING),
)


@dataclass
class Composer(Props):
    """Draws random scenes from the sources."""

    figures: list[Scene]
    drawn_rooms: list[Scene]

    def photo(self, kind: str) -> Scene:
        """Return a photo, mirrored, tilted, stretched and trimmed a little."""
        if kind == "activity":
            kind = self.pick(PHOTOGRAPHED)
        scene = self.pick(self.drawn_rooms if kind == "drawn" else self.sources.photos[kind])
        rng = self.rng
        spread = self.pick((0, 20, 20, 70)) if kind == "sport" else self.pick((0, 0, 5, 9))
        size = np.array(scene.image.size, dtype=float)
        trim = rng.uniform(0.72, 1, 2) if self.chance(0.5) and kind != "sport" else np.ones(2)
        middle = size / 2 + rng.uniform(-0.5, 0.5, 2) * size * (1 - trim)
        stretch = np.exp(rng.normal(0, 0.07))
        width, height = (size * trim * (stretch, 1)).astype(int)
        matrix = (
            shifting(width / 2, height / 2)
            @ scaling(stretch * self.pick((-1, 1)), 1)
            @ turning(rng.normal(0, spread))
            @ shifting(*-middle)
        )
        return scene.warped(matrix, (width, height))

    def collage(self) -> Scene:
        """Return photos side by side, which gives real people small, and more of them."""
        columns, rows = self.pick(((2, 1), (2, 1), (2, 2), (3, 2)))
        width, height = self._room_size()
        cell = width // columns, height // rows
        scene = Scene(Image.new("RGB", (cell[0] * columns, cell[1] * rows)))
        for row, column in np.ndindex(rows, columns):
            kinds = {"action": 6, "home": 1, "fallen": 0.5, "room": 1.5, "pet": 0.4, "garment": 0.4}
            part = self.photo(self.weighted(kinds))
            part = part.relabelled(*self._fitted(part.image, cell))
            scene = self._pasted(scene, part, np.array((column, row)) * cell, None)
        return scene

    def room(self, people: int) -> Scene:
        """Return a room with decoys and cut-out people in it. The last pasted comes first."""
        scene = Scene(self.backdrop(self._room_size()))
        for _ in range(self.pick((0, 0, 1, 1, 2, 3) if people else (1, 2, 3))):
            scene = self._add_decoy(scene)
        scale = self.rng.uniform(0.28, 1.05)
        for _ in range(people):
            scene = self._add_person(scene, scale * self.rng.uniform(0.8, 1.2))
        return scene

    def crowd(self) -> Scene:
        """Return people who stand close and hide parts of each other. Any may come first."""
        scene = Scene(self.backdrop(self._room_size()))
        scale, place = self.rng.uniform(0.5, 1.1), self.rng.uniform(0.3, 0.7)
        for _ in range(self.rng.integers(2, 6)):
            across = place + self.rng.normal(0, 0.13)
            scene = self._add_person(scene, scale * self.rng.uniform(0.85, 1.15), across)
        order = self.rng.permutation(len(scene.subjects))
        return replace(scene, subjects=tuple(scene.subjects[index] for index in order))

    def _room_size(self) -> tuple[int, int]:
        aspect = self.pick((16 / 9, 16 / 9, 4 / 3, 4 / 3, 1, 3 / 4))
        return int(np.sqrt(ROOM_AREA * aspect)), int(np.sqrt(ROOM_AREA / aspect))

    def _fitted(self, image: Image.Image, size: tuple[int, int]) -> tuple[Image.Image, Array]:
        x, y = size[0] / image.width, size[1] / image.height
        # Stretch a little rather than cut off much.
        x, y = max(x, y / 1.2), max(y, x / 1.2)
        left = self.rng.uniform(0, max(image.width - size[0] / x, 0))
        top = self.rng.uniform(0, max(image.height - size[1] / y, 0))
        region = (
            left,
            top,
            min(left + size[0] / x, image.width),
            min(top + size[1] / y, image.height),
        )
        fitted = image.resize(size, Image.Resampling.BILINEAR, region)
        return fitted, scaling(x, y) @ shifting(-left, -top)

    def _pasted(self, scene: Scene, part: Scene, corner: Array, mask: Image.Image | None) -> Scene:
        left, top = corner.astype(int).tolist()
        scene.image.paste(part.image, (left, top), mask)
        frame = whole(part.image.size)
        inside = [s for s in part.subjects if share_inside(s.box, frame) > 0.3]
        slivers = [part.visible_box(s) for s in part.subjects if share_inside(s.box, frame) <= 0.3]
        if mask is None:
            inside = [replace(s, outline=s.outline.clip(0, frame[2:])) for s in inside]
        part = replace(part, subjects=tuple(inside), unsure=(*part.unsure, *slivers))
        part = part.relabelled(scene.image, shifting(left, top))
        return Scene(
            scene.image,
            part.subjects + scene.subjects,
            part.unsure + scene.unsure,
            part.decoys + scene.decoys,
        )

    def _cutout(self, *, lying: bool) -> Scene:
        stock = self.sources.cutouts
        stagings: dict[tuple[str, Callable[[Scene, Generator], Scene]], float] = {
            ("street", staging.as_seen): 13,
            (Posture.STANDING, staging.as_seen): 8,
            (Posture.SEATED, staging.as_seen): 14,
            (Posture.LYING, staging.as_seen): 2,
            ("sport", staging.set_upright): 9,
            ("street", staging.laid_down): 8,
            (Posture.STANDING, staging.laid_down): 3,
            (Posture.SEATED, staging.laid_down): 3,
            ("sport", staging.laid_down): 10,
        }
        if self.chance(0.3 if lying else 0.1):
            return self._textured(self.pick(self.figures))
        usable = [
            key for key in stagings if stock[key[0]] and (lying or key[1] is not staging.laid_down)
        ]
        kind, stage = self.weighted({key: stagings[key] for key in usable})
        return stage(self.pick(stock[kind]), self.rng)

    def _textured(self, figure: Scene) -> Scene:
        """Give a drawn figure the creases and patterns of real cloth."""
        cloth = self.cloth(figure.image.size).convert("L").convert("RGB")
        colours = figure.image.convert("RGB")
        image = Image.blend(colours, ImageChops.overlay(colours, cloth), self.rng.random())
        image.putalpha(figure.image.getchannel("A"))
        return replace(figure, image=image)

    def _add_decoy(self, scene: Scene) -> Scene:
        size, kind = np.array(scene.image.size), self.weighted(DECOYS)
        sprite = self.lit(self.decoy(kind, size.min() * self.rng.uniform(0.15, 0.6)))
        low = (0, 0.4) if kind == "hooks" else (0.3, 1)
        corner = (size - sprite.size) * (self.rng.uniform(-0.05, 1.05), self.rng.uniform(*low))
        return self._pasted(scene, Scene(sprite, decoys=(whole(sprite.size),)), corner, sprite)

    def _add_person(self, scene: Scene, scale: float, across: float | None = None) -> Scene:
        cutout = self._cutout(lying=across is None)
        size = np.array(scene.image.size)
        upright = Posture.STANDING in cutout.subjects[0].postures
        length = min(size) * scale * (1 if upright else 0.8)
        factor = length / extent(cutout.subjects[0].box).max()
        width, height = (np.array(cutout.image.size) * factor).astype(int) + 1
        cutout = cutout.resized((width, height))
        if self.chance(0.5):
            mirror = shifting(width, 0) @ scaling(-1, 1)
            cutout = cutout.relabelled(ImageOps.mirror(cutout.image), mirror)
        cutout = replace(cutout, image=self.lit(cutout.image))
        box = cutout.subjects[0].box
        for _ in range(5):
            # People stand on the floor, and the picture's edge often cuts them.
            foot = size * (across or self.rng.uniform(0.03, 0.97), self.rng.uniform(0.55, 1))
            foot[1] = max(foot[1], 0.9 * extent(box)[1])
            foot[1] += extent(box)[1] * self.rng.uniform(0, 0.4) * self.chance(0.25)
            corner = foot - (centre(box)[0], box[3])
            placed = box + np.tile(corner, 2)
            if all(share_inside(other.box, placed) < 0.6 for other in scene.subjects):
                behind = scene.image.copy()
                scene = self._pasted(scene, cutout, corner, cutout.image)
                return self._covered(scene, behind) if self.chance(0.25) else scene
        return scene

    def _covered(self, scene: Scene, behind: Image.Image) -> Scene:
        """Put the first subject under a blanket if they lie, and otherwise behind furniture."""
        subject: Subject = scene.subjects[0]
        box = subject.box
        width, height = extent(box)
        if Posture.LYING in subject.postures:
            if subject.joints is None or width < 1.5 * height:
                return scene
            bare = width * self.rng.uniform(0.25, 0.6)
            head_left = subject.joints[-1, 0] < centre(box)[0]
            cover = box + ((bare, 0, 0, 0) if head_left else (0, 0, -bare, 0))
            cover = around(centre(cover), extent(cover) * 1.2)
            across, down = extent(cover).astype(int) + 2
            blanket = self.lit(self.blob(self.cloth((across, down))))
            scene.image.paste(blanket, tuple(cover[:2].astype(int).tolist()), blanket)
        elif len(scene.subjects) == 1:
            edge = box[1] + height * self.rng.uniform(0.4, 0.8)
            cover = np.array([box[0] - 3, edge, box[2] + 3, box[3] + 3])
            left, top, right, bottom = cover.astype(int).tolist()
            scene.image.paste(behind.crop((left, top, right, bottom)), (left, top))
            subject = replace(subject, outline=np.minimum(subject.outline, (np.inf, edge)))
        else:
            return scene
        return replace(scene, subjects=(hide_joints(subject, cover), *scene.subjects[1:]))
