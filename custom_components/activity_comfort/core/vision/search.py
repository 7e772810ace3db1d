"""Finds the people in a picture: the finder proposes, and a close look at each box decides."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from ..observation import MAX_PEOPLE
from .geometry import Array, extent, iou, share_inside
from .lessons import Lessons
from .reading import Reading
from .runtime import Networks
from .skeleton import gaps
from .window import Window

Needed = Callable[[Array], float]
"""Gives the evidence that a sighting in a box needs."""

MAX_LOOKS = 14

# A sighting's evidence is the finder's score times the close look's probability of a person.
CLEAR = 0.75
"""Enough even where nothing has changed since the room was last searched."""
LIKELY = 0.5
"""Enough in a picture that stands alone."""
EXPECTED = 0.2
"""Enough where someone was a moment ago."""

SAME_BOX = 0.65
NESTED, CUT_FROM = 0.6, 0.5
SAME_JOINT = 0.08
"""Body lengths within which two sightings have a joint in common."""
SMALLEST_SIDE = 4
IN_ZONE = 0.6
"""Someone passing in front of a television sticks out of its zone, and still counts."""


def same_person(a: Reading, b: Reading) -> bool:
    """Tell whether two readings are of one body."""
    if iou(a.box, b.box) > SAME_BOX:
        return True
    near = SAME_JOINT * min(a.length, b.length)
    apart, seen = gaps(a.joints, b.joints)
    return bool((2 * (seen & (apart < near)).sum(1) > np.maximum(seen.sum(1), 2)).any())


@dataclass(frozen=True)
class Search:
    """One picture, the zones of it where nobody counts, and what its room has been taught."""

    networks: Networks
    image: Image.Image
    zones: list[Array]
    lessons: Lessons

    def look(self, box: Array, tokens: int, last: Reading | None = None) -> Reading | None:
        """Read what is in a box, unless it is next to nothing or ignored."""
        if not self._counts(box):
            return None
        reading = self.networks.read(self.image, box, tokens, last)
        reading = replace(reading, lesson=self.lessons.about(reading.features))
        return reading if self._counts(reading.box) and not reading.taught_as_nobody else None

    def _counts(self, box: Array) -> bool:
        ignored = sum(share_inside(box, zone) for zone in self.zones) >= IN_ZONE
        return bool(extent(box).min() >= SMALLEST_SIDE) and not ignored

    def people(
        self, window: Window, tokens: int, needed: Needed, known: list[Reading]
    ) -> list[Reading]:
        """Return the people in a window besides those known."""
        found = list(known)
        for box, score in self.networks.find(self.image, window, EXPECTED)[:MAX_LOOKS]:
            if len(found) >= MAX_PEOPLE:
                break
            # A window may cut through someone known, whose legs then look like a whole find.
            if any(share_inside(box, other.box) > CUT_FROM for other in known):
                continue
            # Half of someone, or someone with half a bed, often gets a weak box of its own.
            nested = any(
                max(share_inside(box, other.box), share_inside(other.box, box)) > NESTED
                for other in found
            )
            bar = CLEAR if nested else needed(box)
            if score < bar or any(iou(box, other.box) > SAME_BOX for other in found):
                continue
            reading = self.look(box, tokens)
            if reading is None:
                continue
            # Clothes on a hook can fool both networks, but seldom have joints.
            if score * reading.person < (bar if reading.has_joints else CLEAR):
                continue
            if not any(same_person(reading, other) for other in found):
                found.append(reading)
        return found[len(known) :]
