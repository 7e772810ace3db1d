"""One camera's pictures to observations."""

import zlib
from dataclasses import replace
from time import thread_time

import numpy as np
from PIL import Image

from ..observation import Observation, Status, View
from .change import NO_CELLS, Change, is_blank, is_dark, thumbnail
from .describe import describe
from .follow import grown
from .geometry import Array
from .opinion import Opinion
from .photo import people_in_photo
from .picture import Picture, PictureError, working_picture
from .runtime import Networks
from .search import Search
from .tracker import Tracker

FROZEN_AFTER = 300.0
"""Seconds of the very same picture. A live sensor's noise never repeats."""


class Watcher:
    """Follows the people in one room. It keeps tracks and two thumbnails, and only in memory."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._tracker = Tracker()
        # Thumbnails: of the last picture that was looked at, and of the room behind its people.
        self._last = self._background = NO_CELLS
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
        readings = people_in_photo(Search(self._networks, picture.image, _zones(view, picture)))
        people = (
            describe(number, reading, Opinion.of(reading), None, picture, view)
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
        if framing != self._framing:
            self._framing, self._last, self._background = framing, NO_CELLS, NO_CELLS
            self._tracker.forget()
        change = Change.between(self._last, cells, size).without(zones)
        skipped = self._tracker.idle(time, change)
        if not skipped:
            foreground = Change.between(self._background, cells, size).without(zones)
            search = Search(self._networks, picture.image, zones)
            self._tracker.update(time, search, change, foreground)
            clear = change.outside([grown(track.reading.box) for track in self._tracker.tracks])
            behind = cells if self._background is NO_CELLS else self._background
            self._last, self._background = cells, np.where(clear, cells, behind)
        people = (
            describe(track.number, track.reading, track.opinion, track.motion, picture, view)
            for track in self._tracker.tracks
            if track.counts
        )
        return Observation(Status.OK, tuple(people), picture.size, skipped)


def _zones(view: View, picture: Picture) -> list[Array]:
    return [np.array(zone) * np.tile(picture.image.size, 2) for zone in view.ignore_zones]
