"""One camera's pictures to observations: decode, motion, detector, tracker, effort, activity."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from time import thread_time

import numpy as np
from PIL import Image

from ..observation import (
    BURST_GAP,
    LONGEST_BURST_GAP,
    Features,
    Frame,
    Observation,
    Person,
    Status,
    View,
)
from .classification import Classification
from .describe import describe
from .detector import CAREFUL_TOKENS, QUICK_TOKENS, Detector
from .effort import BURST_SIDE, Burst
from .examples import ExampleSet, to_store
from .geometry import Array
from .photo import people_in_photo
from .picture import PictureError, working_picture
from .quality import BLANK, PERHAPS_BLANK, is_dark, plain_share
from .runtime import Networks
from .thumbnails import Decoder, Sizes, cell_means
from .track import Track
from .tracker import Tracker

FROZEN_AFTER = 300.0
"""Seconds of the very same picture. A live sensor's noise never repeats."""
QUIET_AFTER = 30.0
"""Seconds without a move after which a room needs fewer pictures."""


class Pipeline:
    """Follows the people in one room. It keeps tracks and thumbnails, and only in memory."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._decoder = Decoder()
        self._tracker = Tracker()
        self._examples = ExampleSet()
        self._view = View()
        self._checksum: int | None = None
        self._fresh_at = 0.0
        self._moved_at: float | None = None
        self._usable = True

    def observe(
        self, source: bytes | Image.Image, time: float, view: View | None = None
    ) -> Observation:
        """Return the people in the next picture of a sequence, taken at this time in seconds."""
        return self.observe_burst([Frame(source, time)], view)

    def observe_burst(self, frames: Sequence[Frame], view: View | None = None) -> Observation:
        """Return the people in the newest of some frames a moment apart, given oldest first."""
        start = thread_time()
        try:
            observation = self._observe(frames, view or View())
        except PictureError as error:
            observation = Observation(error.status, skipped=True)
        self._usable = observation.status is Status.OK
        return replace(observation, seconds=thread_time() - start)

    def observe_photo(self, source: bytes | Image.Image, view: View | None = None) -> Observation:
        """Return the people in a picture that stands alone, the largest first."""
        view = view or View()
        try:
            picture = working_picture(source, view.rotation)
        except PictureError as error:
            return Observation(error.status, skipped=True)
        image = picture.image
        if is_dark(cell_means(image)):
            return Observation(Status.TOO_DARK, size=picture.size, skipped=True)
        zones, examples = _zones(view, image.size), ExampleSet(view.examples)
        scale, people = np.divide(picture.size, image.size), []
        found = people_in_photo(Detector(self._networks, lambda: image, zones, examples))
        for number, detection in enumerate(found, 1):
            seen = Classification.of(detection)
            activity = seen.taught or seen.by_appearance(view.activities)
            people.append(describe(number, detection, seen.posture, activity, scale, view))
        return Observation(Status.OK, tuple(people), picture.size)

    def _observe(self, frames: Sequence[Frame], view: View) -> Observation:
        source, time = frames[-1].picture, frames[-1].time
        in_full = len(frames) > 1 or (self._usable and self._tracker.expects_inference(time))
        thumbnail = self._decoder.thumbnail(source, view.rotation, quiet=not in_full)
        sizes = thumbnail.sizes
        if thumbnail.checksum != self._checksum:
            self._checksum, self._fresh_at = thumbnail.checksum, time
        if is_dark(thumbnail.cells):
            return Observation(Status.TOO_DARK, size=sizes.size, skipped=True)
        plain = plain_share(thumbnail.cells)
        if plain >= BLANK or time - self._fresh_at >= FROZEN_AFTER:
            blank = plain >= PERHAPS_BLANK
            return Observation(Status.FROZEN, size=sizes.size, skipped=True, blank=blank)

        self._adopt(view)
        detector = Detector(
            self._networks,
            lambda: thumbnail.image or working_picture(source, view.rotation).image,
            _zones(view, sizes.working),
            self._examples,
        )
        skipped = not self._tracker.update(time, thumbnail.cells, sizes.working, detector)
        tracks = [track for track in self._tracker.visible if track.counts]
        if plain >= PERHAPS_BLANK and not tracks:
            return Observation(Status.FROZEN, size=sizes.size, skipped=skipped, blank=True)
        burst = _burst(frames, sizes, detector, tracks)
        for track in tracks:
            track.measure(time, burst)
        moving = any(track.moved or track.recogniser.exercising for track in tracks)
        if moving or self._moved_at is None:
            self._moved_at = time
        return Observation(
            Status.OK,
            tuple(self._person(track, detector, sizes, view) for track in tracks),
            sizes.size,
            skipped,
            wants_burst=moving,
            quiet=time - self._moved_at >= QUIET_AFTER,
        )

    def _adopt(self, view: View) -> None:
        """Catch up with a change of the camera's rotation, of zones or of examples."""
        if (view.rotation, view.ignore_zones) != (self._view.rotation, self._view.ignore_zones):
            self._tracker.restart()
        if view.examples != self._examples.examples:
            self._examples = ExampleSet(view.examples)
            self._tracker.reconsider(self._examples)
        self._view = view

    def _person(self, track: Track, detector: Detector, sizes: Sizes, view: View) -> Person:
        seen, scale = track.classification, np.divide(sizes.size, sizes.working)
        activity = track.recogniser.activity(seen, view.activities)
        box = track.detection.box
        return replace(
            describe(track.number, track.detection, seen.posture, activity, scale, view),
            movement=track.step,
            effort=track.recogniser.effort,
            features=self._features(detector.image, box) if view.wants_features else None,
        )

    def _features(self, image: Image.Image, box: Array) -> Features:
        """Infer in both ways, since each resembles later inferences of its own kind best."""
        sizes = (QUICK_TOKENS, CAREFUL_TOKENS)
        return to_store([self._networks.estimate(image, box, n).features for n in sizes])


def _zones(view: View, size: tuple[int, int]) -> list[Array]:
    return [np.array(zone) * np.tile(size, 2) for zone in view.ignore_zones]


def _burst(
    frames: Sequence[Frame], sizes: Sizes, detector: Detector, tracks: list[Track]
) -> Burst | None:
    """Return the frames that can show how fast people move, if there are two or more."""
    if not tracks or len(frames) == 1:
        return None
    usable = [(frames[-1].time, detector.image.convert("L"))]
    later = frames[-1]
    for frame in frames[-2::-1]:
        # A cached still repeats itself exactly, and says nothing about movement.
        gap = later.time - frame.time
        if BURST_GAP / 4 <= gap <= LONGEST_BURST_GAP and frame.picture != later.picture:
            with suppress(PictureError):
                grey = working_picture(frame.picture, sizes.rotation, BURST_SIDE, "L")
                if grey.size == sizes.size:
                    usable.insert(0, (frame.time, grey.image))
                    later = frame
    return Burst(usable, [track.detection.box for track in tracks]) if len(usable) > 1 else None
