"""Finds the people in a picture: one network proposes boxes, and a crop of each decides."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image

from ..observation import MAX_PEOPLE
from .detection import Detection, grown
from .examples import ExampleSet
from .geometry import Array, area, around, centre, extent, hull, intersect, iou, share_inside, whole
from .runtime import Networks
from .skeleton import gaps
from .window import Window

Needed = Callable[[Array], float]
"""Gives the evidence that a detection in a box needs."""

# Patches for a person's crop. Someone who moves gets a quick inference. A careful one is for those
# who come to rest, since its result stands for as long as they sit still.
QUICK_TOKENS, CAREFUL_TOKENS = 64, 144
# Patches for proposing boxes in the whole picture, and at least in a part of it.
FRAME_TOKENS, PART_TOKENS = 336, 96
MAX_PROPOSALS = 14

# A detection's evidence is its box's score times its crop's probability of a person.
CLEAR = 0.75
"""Enough even where nothing has changed since the room was last searched."""
LIKELY = 0.5
"""Enough in a picture that stands alone."""
EXPECTED = 0.2
"""Enough where someone was a moment ago."""
# A crop at a guessed place is trusted when it is this sure, and the guess overlapped its result.
SURE, FITTED = 0.97, 0.55

SAME_BOX = 0.65
NESTED = 0.6
SAME_JOINT = 0.08
"""Body lengths within which two detections have a joint in common."""
SMALLEST_SIDE = 4
IN_ZONE = 0.6
"""Someone passing in front of a television sticks out of its zone, and still counts."""


def same_person(a: Detection, b: Detection) -> bool:
    """Tell whether two detections are of one body."""
    if iou(a.box, b.box) > SAME_BOX:
        return True
    near = SAME_JOINT * min(a.length, b.length)
    offsets, seen = gaps(a.joints, b.joints)
    apart = np.linalg.norm(offsets, axis=2)
    return bool((2 * (seen & (apart < near)).sum(1) > np.maximum(seen.sum(1), 2)).any())


@dataclass(frozen=True)
class Detector:
    """One picture, the zones of it where nobody counts, and what its room has been taught."""

    networks: Networks
    decode: Callable[[], Image.Image]
    """Gives the picture. It is not called unless a network runs."""
    zones: list[Array]
    examples: ExampleSet

    @cached_property
    def image(self) -> Image.Image:
        """The picture at the size that the networks need."""
        return self.decode()

    def estimate(self, box: Array, tokens: int) -> Detection | None:
        """Return what is in a box, unless it is next to nothing or ignored."""
        if not self._counts(box):
            return None
        detection = self.networks.estimate(self.image, box, tokens)
        detection = replace(detection, match=self.examples.nearest(detection.features))
        return detection if self._counts(detection.box) and not detection.taught_as_nobody else None

    def _counts(self, box: Array) -> bool:
        ignored = sum(share_inside(box, zone) for zone in self.zones) >= IN_ZONE
        return bool(extent(box).min() >= SMALLEST_SIDE) and not ignored

    def confirm(self, guess: Array) -> Detection | None:
        """Return the person at a guessed place. A crop that was off gets a second try."""
        for _ in range(2):
            found = self.estimate(guess, QUICK_TOKENS)
            if found is None or found.person < SURE or not found.sure_of_joints:
                return None
            if iou(found.box, guess) > FITTED:
                return found
            guess = found.box
        return None

    def window(self, boxes: list[Array]) -> Window:
        """Return a window around some boxes, with patches as fine as the whole frame's."""
        part, frame = grown(hull(boxes)), whole(self.image.size)
        size = np.maximum(extent(part), min(self.image.size) / 2)
        region = intersect(around(centre(part), size), frame)
        return Window.over(region, max(PART_TOKENS, int(FRAME_TOKENS * area(region) / area(frame))))

    def detect(
        self, window: Window, tokens: int, needed: Needed, known: list[Detection]
    ) -> list[Detection]:
        """Return the people in a window besides those known."""
        found = list(known)
        for box, score in self.networks.propose(self.image, window, EXPECTED)[:MAX_PROPOSALS]:
            if len(found) >= MAX_PEOPLE:
                break
            # A window may cut through someone known, whose legs then look like a whole find.
            if any(share_inside(box, other.box) > NESTED for other in known):
                continue
            # Half of someone, or someone with half a bed, often gets a weak box of its own.
            nested = any(
                max(share_inside(box, other.box), share_inside(other.box, box)) > NESTED
                for other in found
            )
            bar = CLEAR if nested else needed(box)
            if score < bar or any(iou(box, other.box) > SAME_BOX for other in found):
                continue
            detection = self.estimate(box, tokens)
            if detection is None:
                continue
            # Clothes on a hook can fool both networks, but seldom have joints.
            if score * detection.person < (bar if detection.has_joints else CLEAR):
                continue
            if not any(same_person(detection, other) for other in found):
                found.append(detection)
        return found[len(known) :]
