"""Runs whole photos through the product, once each."""

from functools import cache

import numpy as np

from activity_comfort.observation import Person, View
from activity_comfort.vision import Networks
from activity_comfort.vision.classification import Classification
from activity_comfort.vision.describe import describe
from activity_comfort.vision.detection import Detection
from activity_comfort.vision.detector import Detector
from activity_comfort.vision.examples import ExampleSet
from activity_comfort.vision.geometry import Array, iou
from activity_comfort.vision.photo import people_in_photo
from activity_comfort.vision.picture import Picture, working_picture

from ..folders import DATA, Row

Seen = tuple[Person, Classification]


def _open(file: str) -> Picture:
    return working_picture((DATA / file).read_bytes(), 0)


class Photos:
    """The steps of `Pipeline.observe_photo`, keeping the probabilities that ROC curves need."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._detections = cache(self._read)
        self._seen = cache(self._describe)

    def _read(self, file: str) -> list[Detection]:
        return people_in_photo(
            Detector(self._networks, lambda: _open(file).image, [], ExampleSet())
        )

    def _describe(self, file: str) -> list[Seen]:
        picture, view, seen = _open(file), View(), []
        scale = np.divide(picture.size, picture.image.size)
        for detection in self._detections(file):
            named = Classification.of(detection)
            activity = named.by_appearance(view.activities)
            seen.append((describe(0, detection, named.posture, activity, scale, view), named))
        return seen

    def inferred_with(self, tokens: int) -> "Photos":
        """Return the same people, each from one inference of this size, as a camera's are."""

        def read(file: str) -> list[Detection]:
            image = _open(file).image
            return [
                self._networks.estimate(image, known.box, tokens)
                for known in self._detections(file)
            ]

        photos = Photos(self._networks)
        photos._detections = cache(read)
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
