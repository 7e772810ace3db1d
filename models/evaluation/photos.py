"""Runs whole photos through the product, once each."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from activity_comfort.observation import Person
from activity_comfort.vision import Networks, Watcher
from activity_comfort.vision.geometry import Array, iou
from activity_comfort.vision.runtime import Reading

from ..folders import DATA, Row


class RecordingNetworks(Networks):
    """Keeps the close looks, whose probabilities the ROC curves need."""

    def __init__(self, engine: str, backbone: Path) -> None:
        super().__init__(engine, backbone)
        self.readings: list[Reading] = []

    def read(self, picture: Image.Image, box: Array, tokens: int) -> Reading:
        """Look, and keep the result."""
        self.readings.append(super().read(picture, box, tokens))
        return self.readings[-1]


@dataclass(frozen=True)
class Seen:
    """A reported person and the look that they came from."""

    person: Person
    reading: Reading


class Photos:
    """What the product reports for each file of the data folder."""

    def __init__(self, networks: RecordingNetworks) -> None:
        self._networks = networks
        self._seen: dict[str, list[Seen]] = {}

    def _run(self, file: str) -> list[Seen]:
        if file not in self._seen:
            looks = self._networks.readings = []
            people = Watcher(self._networks).observe_photo((DATA / file).read_bytes()).people
            self._seen[file] = [
                Seen(
                    person, max(looks, key=lambda look: float(iou(look.box, np.array(person.box))))
                )
                for person in people
            ]
        return self._seen[file]

    def people(self, file: str) -> list[Person]:
        """Return everyone in a picture."""
        return [seen.person for seen in self._run(file)]

    def skeletons(self, file: str) -> list[Array]:
        """Return everyone's joints."""
        return [np.array(person.joints) for person in self.people(file)]

    def subject(self, row: Row) -> Seen | None:
        """Return whom a label is about: the best fit to its box, or else the largest person."""
        seen = self._run(row["file"])
        if "box" in row:
            box = np.array(row["box"], dtype=float)
            return max(seen, key=lambda s: float(iou(np.array(s.person.box), box)), default=None)
        return seen[0] if seen else None
