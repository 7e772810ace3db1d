"""Pictures with skeletons and labels, for `analyze --draw`."""

import io
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ..observation import JOINT_NAMES, SEEN, Person
from ..vision import PictureError, open_picture
from ..vision.skeleton import BONES
from .errors import CommandError, UsageError
from .footage import Footage, Shot
from .report import describe

# Okabe and Ito's palette, which people with colour blindness can tell apart.
PEOPLE = ("#f0e442", "#cc79a7", "#009e73", "#d55e00")
RIGHT, LEFT, MIDDLE = "#e69f00", "#56b4e9", "#ffffff"
INK = "#141414"
OVERLAY_PIXELS = 2400
"""The overlay is drawn at least about this large and reduced, because Pillow does not smooth."""


class Album:
    """A folder that gains drawings. No file in it is ever overwritten."""

    def __init__(self, folder: Path, inputs: Sequence[Footage]) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"cannot make the folder {folder}: {error.strerror}") from error
        if any(folder.samefile(footage.path) for footage in inputs):
            raise UsageError(
                f"drawings in {folder} would mix with its frames: choose another folder"
            )
        self._folder = folder

    def add(self, footage: Footage, shot: Shot, people: Sequence[Person]) -> None:
        """Save a shot with its people drawn in, unless it cannot be read."""
        try:
            picture = (
                open_picture(shot.picture) if isinstance(shot.picture, bytes) else shot.picture
            )
        except PictureError:
            return
        jpeg = io.BytesIO()
        annotate(picture, people).save(jpeg, "JPEG", quality=90, subsampling=0)
        from_video = footage.is_sequence and shot.source == footage.path
        stem = shot.source.stem + (f"-{shot.time:08.2f}s" if from_video else "")
        for copy in count(1):
            path = self._folder / (f"{stem}.jpg" if copy == 1 else f"{stem}-{copy}.jpg")
            try:
                with path.open("xb") as file:
                    file.write(jpeg.getvalue())
            except FileExistsError:
                continue
            except OSError as error:
                raise CommandError(f"cannot write {path}: {error.strerror}") from error
            return


def annotate(picture: Image.Image, people: Sequence[Person]) -> Image.Image:
    """Return a copy of an RGB picture with each person's box, skeleton and label."""
    zoom = max(round(OVERLAY_PIXELS / max(picture.size)), 1)
    overlay = Image.new("RGBA", (picture.width * zoom, picture.height * zoom))
    pen = ImageDraw.Draw(overlay)
    line = max(max(overlay.size) // 480, zoom)
    for person in people:
        _skeleton(pen, person, zoom, line)
    for person in people:
        _label(pen, person, zoom, line, overlay.width)
    overlay = overlay.reduce(zoom)
    drawn = Image.new("RGB", picture.size)
    drawn.paste(picture)
    drawn.paste(overlay, mask=overlay)
    return drawn


def _skeleton(pen: ImageDraw.ImageDraw, person: Person, zoom: int, line: int) -> None:
    seen = {i: (x * zoom, y * zoom) for i, (x, y, sure) in enumerate(person.joints) if sure >= SEEN}
    bones = [bone for bone in BONES if set(bone) <= seen.keys()]
    for start, end in bones:
        pen.line((seen[start], seen[end]), f"{INK}90", round(line * 3))
    for start, end in bones:
        colour = _side(start) if _side(start) == _side(end) else MIDDLE
        pen.line((seen[start], seen[end]), colour, round(line * 2))
    radius = line * 2.2
    for index, (x, y) in seen.items():
        dot = (x - radius, y - radius, x + radius, y + radius)
        pen.ellipse(dot, _side(index), INK, max(line // 3, 1))


def _label(pen: ImageDraw.ImageDraw, person: Person, zoom: int, line: int, width: int) -> None:
    colour = PEOPLE[(person.id - 1) % len(PEOPLE)]
    left, top, right, bottom = (side * zoom for side in person.box)
    pen.rounded_rectangle((left, top, right, bottom), 2 * line, outline=colour, width=line)
    text = f"{person.id}  {describe(person)}"
    font = ImageFont.load_default(9 * line)
    wide, high = pen.textlength(text, font) + 6 * line, 13 * line
    x, y = max(min(left, width - wide), 0), max(top - high - line, 0)
    pen.rounded_rectangle((x, y, x + wide, y + high), 2 * line, colour)
    pen.text((x + wide / 2, y + high / 2), text, INK, font, anchor="mm")


def _side(joint: int) -> str:
    return {"right": RIGHT, "left": LEFT}.get(JOINT_NAMES[joint].split("_")[0], MIDDLE)
