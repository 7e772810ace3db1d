"""Runs whole photos through the product, once each."""

from functools import cache

import numpy as np

from activity_comfort.observation import Person, View
from activity_comfort.vision import Networks
from activity_comfort.vision.describe import describe
from activity_comfort.vision.geometry import Array, iou
from activity_comfort.vision.lessons import Lessons
from activity_comfort.vision.opinion import Opinion
from activity_comfort.vision.photo import people_in_photo
from activity_comfort.vision.picture import Picture, working_picture
from activity_comfort.vision.reading import Reading
from activity_comfort.vision.search import Search

from ..folders import DATA, Row

Seen = tuple[Person, Opinion]


def _open(file: str) -> Picture:
    return working_picture((DATA / file).read_bytes(), 0)


class Photos:
    """The steps of `Pipeline.observe_photo`, keeping the probabilities that ROC curves need."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._readings = cache(self._read)
        self._seen = cache(self._describe)

    def _read(self, file: str) -> list[Reading]:
        return people_in_photo(Search(self._networks, _open(file).image, [], Lessons()))

    def _describe(self, file: str) -> list[Seen]:
        picture, opinions = _open(file), [(r, Opinion.of(r)) for r in self._readings(file)]
        scale = np.divide(picture.size, picture.image.size)
        return [(describe(0, r, opinion, None, scale, View()), opinion) for r, opinion in opinions]

    def looked_at_with(self, tokens: int) -> "Photos":
        """Return the same people, each read in one look of this size, as a camera's are."""

        def read(file: str) -> list[Reading]:
            image = _open(file).image
            return [self._networks.read(image, known.box, tokens) for known in self._readings(file)]

        photos = Photos(self._networks)
        photos._readings = cache(read)
        return photos

    def people(self, file: str) -> list[Person]:
        """Return everyone in a picture."""
        return [person for person, _ in self._seen(file)]

    def skeletons(self, file: str) -> list[Array]:
        """Return everyone's joints."""
        return [np.array(person.joints) for person in self.people(file)]

    def subject(self, row: Row) -> Seen | None:
        """Return whom a label is about: the best fit to its box, or else the largest person."""
        seen = self._seen(row["file"])
        if "box" in row:
            box = np.array(row["box"], dtype=float)
            return max(seen, key=lambda s: float(iou(np.array(s[0].box), box)), default=None)
        return seen[0] if seen else None
