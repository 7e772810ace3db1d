"""One camera's pictures to observations."""

import zlib
from dataclasses import replace
from time import thread_time

import numpy as np
from PIL import Image

from ..observation import Observation, Person, Posture, Status, View
from . import outputs
from .change import Change, is_blank, is_dark, thumbnail
from .garments import outfit_clo
from .geometry import Array, area, sigmoid, whole
from .motion import Motion
from .opinion import Opinion
from .picture import Picture, PictureError, working_picture
from .runtime import Networks, Reading
from .search import LIKELY, Search
from .skeleton import KNEES, SEEN, SHOULDERS
from .tracker import Tracker
from .window import Window

FROZEN_AFTER = 300.0
"""Seconds of the very same picture. A live sensor's noise never repeats."""
# A photo is looked at once, so it gets more patches than a camera's frame.
PHOTO_TOKENS, PHOTO_PERSON_TOKENS = 432, 192


class Watcher:
    """Follows the people in one room. It keeps tracks and a thumbnail, and only in memory."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._tracker = Tracker()
        self._reference: Array | None = None
        self._framing: object = None
        self._checksum: int | None = None
        self._fresh_at = 0.0

    def observe(
        self, source: bytes | Image.Image, time: float, view: View | None = None
    ) -> Observation:
        """Return the people in the next picture of a sequence, taken at this time in seconds."""
        start = thread_time()
        try:
            observation = self._observe(source, time, view or View())
        except PictureError as error:
            observation = Observation(error.status, skipped=True)
        return replace(observation, seconds=thread_time() - start)

    def observe_photo(self, source: bytes | Image.Image, view: View | None = None) -> Observation:
        """Return the people in a picture that stands alone, the largest first."""
        view = view or View()
        try:
            picture = working_picture(source, view.rotation)
        except PictureError as error:
            return Observation(error.status, skipped=True)
        if is_dark(thumbnail(picture.image)):
            return Observation(Status.TOO_DARK, size=picture.size, skipped=True)
        search = Search(self._networks, picture.image, _zones(view, picture))
        window = Window.over(whole(picture.image.size), PHOTO_TOKENS)
        readings = search.people(window, PHOTO_PERSON_TOKENS, lambda _: LIKELY)
        readings.sort(key=lambda reading: -float(area(reading.box)))
        people = (
            _person(number, reading, Opinion.of(reading), None, picture, view)
            for number, reading in enumerate(readings, 1)
        )
        return Observation(Status.OK, tuple(people), picture.size)

    def _observe(self, source: bytes | Image.Image, time: float, view: View) -> Observation:
        picture = working_picture(source, view.rotation)
        cells = thumbnail(picture.image)
        checksum = zlib.crc32(source if isinstance(source, bytes) else source.tobytes())
        if checksum != self._checksum:
            self._checksum, self._fresh_at = checksum, time
        if is_dark(cells):
            return Observation(Status.TOO_DARK, size=picture.size, skipped=True)
        if is_blank(cells) or time - self._fresh_at >= FROZEN_AFTER:
            return Observation(Status.FROZEN, size=picture.size, skipped=True)

        size, zones = picture.image.size, _zones(view, picture)
        framing = picture.size, size, view.rotation, view.ignore_zones
        if self._reference is None or framing != self._framing:
            self._framing = framing
            self._tracker.forget()
            change = Change(np.ones(cells.shape[:2], bool), size)
        else:
            change = Change.between(self._reference, cells, size).without(zones)
        skipped = self._tracker.idle(time, change)
        if not skipped:
            self._tracker.update(time, Search(self._networks, picture.image, zones), change)
            self._reference = cells
        people = (
            _person(track.number, track.reading, track.opinion, track.motion, picture, view)
            for track in self._tracker.tracks
            if track.counts
        )
        return Observation(Status.OK, tuple(people), picture.size, skipped)


def _zones(view: View, picture: Picture) -> list[Array]:
    return [np.array(zone) * np.tile(picture.image.size, 2) for zone in view.ignore_zones]


def _person(
    number: int,
    reading: Reading,
    opinion: Opinion,
    motion: Motion | None,
    picture: Picture,
    view: View,
) -> Person:
    scale = np.array(picture.size) / picture.image.size
    left, top, right, bottom = (reading.box * np.tile(scale, 2)).tolist()
    seen = reading.joints[:, 2] >= SEEN
    clo = None
    if opinion.posture in (Posture.SEATED, Posture.STANDING) and seen[SHOULDERS].any():
        worn = sigmoid(reading.appearance[outputs.WORN])
        clo = outfit_clo(worn, view.seasonal_clo, legs_seen=bool(seen[KNEES].any()))
    return Person(
        number,
        (left, top, right, bottom),
        tuple((x, y, sure) for x, y, sure in (reading.joints * (*scale, 1)).tolist()),
        opinion.posture,
        opinion.activity(view.activities, motion),
        clo,
        motion.step if motion else 0.0,
    )
