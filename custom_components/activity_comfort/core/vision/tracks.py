"""One person from picture to picture, and which sighting is whose."""

from dataclasses import replace

import numpy as np
from PIL import Image

from ..observation import Posture
from .geometry import Array, centre, extent
from .lessons import Lessons
from .motion import Motion, MotionMeter, Pose
from .opinion import Opinion
from .reading import Reading
from .skeleton import distance

# Seconds without a stir after which a figure is a poster or a photo. Nobody stands that still
# for long; a reader may sit so for an hour, and someone who was seen to move is surely alive.
LIFELESS_STANDING = 10 * 60.0
LIFELESS_FROM_THE_START = 90 * 60.0
LIFELESS = 5 * 3600.0
SAME_POSE = 0.04
"""Body lengths by which a poster's joints wander from one reading to the next."""
SHIFTING = 0.08
"""Body lengths that someone moves while staying in their seat."""
FIDGET_LOOK_EVERY = 120.0
# Shares of a box: taking up a book changes the first, and a hand that shifts the second. The wait
# for a look is longer by as much as the change is less than plain.
PLAIN_FIDGET, SLIGHT_FIDGET = 0.16, 0.04
# A wholly different outfit weighs as much as this many body lengths of distance.
COLOUR_AS_DISTANCE = 12.0
# Pairs of joints between which lies the cloth of the trunk, and that of the thighs.
CLOTH = np.array([[(8, 3), (9, 2)], [(1, 2), (3, 4)]])
ALONG = np.linspace(0.25, 0.75, 3)[:, None]


def colours(image: Image.Image, joints: Array) -> Array:
    """Return the mean colours of the trunk and the thighs, from 0 to 1."""
    starts, ends = np.moveaxis(joints[CLOTH, None, :2], 2, 0)
    points = (starts + ALONG * (ends - starts)).reshape(-1, 2).clip(0, np.array(image.size) - 1)
    pixels = np.array([image.getpixel((x, y)) for x, y in points.astype(int).tolist()])
    return np.asarray(pixels.reshape(len(CLOTH), -1, 3).mean(1) / 255)


class Track:
    """A person who is being followed."""

    def __init__(self, number: int, time: float, reading: Reading, image: Image.Image) -> None:
        self.number = number
        self.motion = Motion()
        self.alive = False
        """They have been seen to move."""
        self.restful = False
        """They sit or lie, and did so in the same place the look before."""
        self._stirred_at = time
        self._lifeless: Reading | None = None
        self._take(time, reading, image)
        self._meter = MotionMeter(self._pose(time))

    def _take(self, time: float, reading: Reading, image: Image.Image) -> None:
        self.reading = reading
        self.seen_at = self.tried_at = time
        self._fidget = 0.0
        self.opinion = Opinion.of(reading)
        self._colours = colours(image, reading.joints)

    def reconsider(self, lessons: Lessons) -> None:
        """Judge the last reading by other examples."""
        self.reading = replace(self.reading, lesson=lessons.about(self.reading.features))
        self.opinion = Opinion.of(self.reading)

    def _pose(self, time: float) -> Pose:
        standing = self.opinion.posture is Posture.STANDING
        return Pose.of(
            time, self.reading.joints, self.reading.box, self.reading.length, standing=standing
        )

    @property
    def counts(self) -> bool:
        """Whether this is taken for a living person."""
        return self._lifeless is None

    def fidget(self, time: float, share: float) -> None:
        """Take note of a change in a share of their box that is too small to look at at once."""
        self._stirred_at, self._fidget = time, max(self._fidget, share)

    def overdue(self, time: float) -> bool:
        """Tell whether they have fidgeted for long enough to be looked at again."""
        if not self.fidgeted:
            return False
        hurry = min(max(self._fidget, SLIGHT_FIDGET), PLAIN_FIDGET) / PLAIN_FIDGET
        return (time - self.tried_at) * hurry >= FIDGET_LOOK_EVERY

    @property
    def fidgeted(self) -> bool:
        """Whether they have stirred since the last look."""
        return self._stirred_at > self.seen_at

    def see(self, time: float, reading: Reading, image: Image.Image, *, stirred: bool) -> None:
        """Take in a new reading. Unless their pixels changed, a shift of the joints is jitter."""
        before, posture = self._lifeless or self.reading, self.opinion.posture
        stirred |= self.fidgeted
        self._take(time, reading, image)
        if stirred:
            self.motion, self._stirred_at = self._meter.move(self._pose(time)), time
            # Light and passers-by change a poster's pixels too, but not its pose.
            settled = self.alive and self.counts
            if not settled and distance(reading.joints, before.joints) > SAME_POSE * before.length:
                self.alive, self._lifeless = True, None
        else:
            self.rest(time)
        same = self.opinion.posture is posture and self.motion.step < SHIFTING
        self.restful = same and posture not in (Posture.STANDING, Posture.UNKNOWN)

    def rest(self, time: float) -> None:
        """Take in a picture in which they have not moved."""
        self.motion = self._meter.rest()
        if self.alive:
            patience = LIFELESS
        elif self.opinion.posture is Posture.STANDING:
            patience = LIFELESS_STANDING
        else:
            patience = LIFELESS_FROM_THE_START
        if self.counts and time - self._stirred_at >= patience:
            self._lifeless = self.reading

    def unlikeness(self, reading: Reading, outfit: Array) -> float:
        """Return how badly a sighting fits. In five seconds anyone can be anywhere in a room."""
        last = self.reading
        away = np.linalg.norm(centre(reading.box) - centre(last.box)) / extent(last.box).max()
        return float(away + COLOUR_AS_DISTANCE * abs(outfit - self._colours).mean())


def pair(tracks: list[Track], readings: list[Reading], image: Image.Image) -> dict[Track, Reading]:
    """Give each track a sighting while both last, the best fits first."""
    pairs: dict[Track, Reading] = {}
    options = [(track, reading) for track in tracks for reading in readings]
    if len(options) > 1:
        outfits = {reading: colours(image, reading.joints) for reading in readings}
        options.sort(key=lambda option: option[0].unlikeness(option[1], outfits[option[1]]))
    for track, reading in options:
        if track not in pairs and reading not in pairs.values():
            pairs[track] = reading
    return pairs
