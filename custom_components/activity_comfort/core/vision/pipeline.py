"""One camera's pictures to observations."""

from collections.abc import Sequence
from dataclasses import replace
from time import thread_time

import numpy as np
from PIL import Image

from ..observation import Features, Frame, Observation, Person, Status, View
from .backdrop import Backdrop
from .change import is_blank, is_dark, thumbnail
from .describe import describe
from .follow import CAREFUL_TOKENS, QUICK_TOKENS
from .frames import Decoder, Framing
from .frames import Frame as Decoded
from .geometry import Array
from .lessons import Lessons, to_store
from .opinion import Opinion
from .photo import people_in_photo
from .picture import PictureError, working_picture
from .runtime import Networks
from .search import Search
from .tracker import Tracker
from .tracks import Track

FROZEN_AFTER = 300.0
"""Seconds of the very same picture. A live sensor's noise never repeats."""


class Pipeline:
    """Follows the people in one room. It keeps tracks and thumbnails, and only in memory."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._decoder = Decoder()
        self._tracker = Tracker()
        self._lessons = Lessons()
        self._backdrop = Backdrop((0, 0), [])
        self._framing: object = None
        self._checksum: int | None = None
        self._fresh_at = 0.0
        self._usable = True
        self._basis: object = None
        self._people: tuple[Person, ...] = ()

    def observe(
        self, source: bytes | Image.Image, time: float, view: View | None = None
    ) -> Observation:
        """Return the people in the next picture of a sequence, taken at this time in seconds."""
        start = thread_time()
        try:
            observation = self._observe(source, time, view or View())
        except PictureError as error:
            observation = Observation(error.status, skipped=True)
        self._usable = observation.status is Status.OK
        return replace(observation, seconds=thread_time() - start)

    def observe_burst(self, frames: Sequence[Frame], view: View | None = None) -> Observation:
        """Return the people in the newest of some frames a moment apart, given oldest first."""
        return self.observe(frames[-1].picture, frames[-1].time, view)

    def observe_photo(self, source: bytes | Image.Image, view: View | None = None) -> Observation:
        """Return the people in a picture that stands alone, the largest first."""
        view = view or View()
        try:
            picture = working_picture(source, view.rotation)
        except PictureError as error:
            return Observation(error.status, skipped=True)
        image = picture.image
        if is_dark(thumbnail(image)):
            return Observation(Status.TOO_DARK, size=picture.size, skipped=True)
        search = Search(self._networks, image, _zones(view, image.size), Lessons(view.examples))
        scale = np.divide(picture.size, image.size)
        people = (
            describe(number, reading, Opinion.of(reading), None, scale, view)
            for number, reading in enumerate(people_in_photo(search), 1)
        )
        return Observation(Status.OK, tuple(people), picture.size)

    def _observe(self, source: bytes | Image.Image, time: float, view: View) -> Observation:
        quiet = not self._usable or not self._tracker.look_due(time)
        frame = self._decoder.frame(source, view.rotation, quiet=quiet)
        size, working = frame.framing.size, frame.framing.working
        if frame.checksum != self._checksum:
            self._checksum, self._fresh_at = frame.checksum, time
        if is_dark(frame.cells):
            return Observation(Status.TOO_DARK, size=size, skipped=True)
        if is_blank(frame.cells) or time - self._fresh_at >= FROZEN_AFTER:
            return Observation(Status.FROZEN, size=size, skipped=True, blank=is_blank(frame.cells))

        self._adopt(frame, view)
        tracker, backdrop = self._tracker, self._backdrop
        change = backdrop.change(frame.cells, tracker.places)
        stirred = tracker.stirred(change)
        skipped = tracker.idle(time, change, stirred)
        if not skipped or view.wants_features:
            image = frame.image or working_picture(source, view.rotation).image
        if not skipped:
            search = Search(self._networks, image, _zones(view, working), self._lessons)
            foreground = backdrop.foreground(frame.cells, tracker.places)
            in_vain = tracker.update(time, search, change, stirred, foreground)
            backdrop.remember(frame.cells, change.outside(tracker.places), false_alarm=in_vain)
        tracks = [track for track in tracker.tracks if track.counts]
        people = self._describe(tracks, frame.framing, view)
        if view.wants_features:
            people = tuple(
                replace(person, features=self._features(image, track.reading.box))
                for person, track in zip(people, tracks, strict=True)
            )
        moving = any(track.motion.step for track in tracks)
        return Observation(Status.OK, people, size, skipped, wants_burst=moving)

    def _describe(self, tracks: list[Track], framing: Framing, view: View) -> tuple[Person, ...]:
        """Give the same people as last time, unless something about them has changed."""
        basis = view.activities, view.seasonal_clo, [(t.reading, t.motion) for t in tracks]
        if basis != self._basis:
            scale = np.divide(framing.size, framing.working)
            people = (
                describe(t.number, t.reading, t.opinion, t.motion, scale, view) for t in tracks
            )
            self._basis, self._people = basis, tuple(people)
        return self._people

    def _adopt(self, frame: Decoded, view: View) -> None:
        """Catch up with a change of camera, of zones or of examples."""
        if (frame.framing, view.ignore_zones) != self._framing:
            self._framing, working = (frame.framing, view.ignore_zones), frame.framing.working
            self._backdrop = Backdrop(working, _zones(view, working))
            self._tracker.forget()
        if view.examples != self._lessons.examples:
            self._lessons = Lessons(view.examples)
            self._tracker.reconsider(self._lessons)

    def _features(self, image: Image.Image, box: Array) -> Features:
        """Take both kinds of look, since each resembles later ones of its own kind best."""
        looks = (self._networks.read(image, box, n) for n in (QUICK_TOKENS, CAREFUL_TOKENS))
        return to_store([look.features for look in looks])


def _zones(view: View, size: tuple[int, int]) -> list[Array]:
    return [np.array(zone) * np.tile(size, 2) for zone in view.ignore_zones]
