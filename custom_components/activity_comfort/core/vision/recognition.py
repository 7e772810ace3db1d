"""One person's activity from their last few frames: effort sets the level, appearance the name."""

from collections import deque
from dataclasses import dataclass
from math import inf, log
from statistics import fmean

from ..observation import NEEDS_MOVEMENT, Activity, Posture
from .classification import Classification
from .detection import Detection
from .effort import STILL, Movement

WINDOW, LEAST_SAMPLES = 18.0, 3
"""The seconds of samples that count, and how many do however old they are."""

# Body lengths a second. People who stand and handle things stay under the first most of the time.
WALKING_SPEED, EXERCISE_SPEED = 0.11, 0.15
LOOKS_EXCUSE = 0.7
"""The share of a speed that someone need not reach who clearly looks the part."""
TRAVELLED = 0.3
"""Body lengths over the floor that are more than a step aside."""
STRIDE = 0.045
"""Body lengths by which the legs of someone on a treadmill differ between two stills."""
VERTICAL_SHARE = 0.6
"""Of the speed. Exercise lifts the body or its limbs, and lies above this. A walk lies below."""
# The most that one sample adds, where 1 is exercise. Sitting down moves everything, but only once.
STRONGEST_BURST, STRONGEST_STILL = 2.5, 1.5
STILLS_NEEDED = 10.0
"""Seconds over which stills have to keep changing to count as exercise."""

# The mean chance that each kind of work needs, and the speeds between which it lies. Cleaning
# claims the most heat, so it needs the most evidence.
WORK = {
    Activity.CLEANING: (0.7, 2 * STILL, inf),
    Activity.COOKING: (0.3, STILL, 2 * WALKING_SPEED),
    Activity.FILING_STANDING: (0.6, STILL, 2 * WALKING_SPEED),
}


@dataclass(frozen=True)
class Sample:
    """What one frame or burst shows of a person."""

    time: float
    detection: Detection
    classification: Classification
    movement: Movement
    travel: float = 0.0
    """Body lengths over the floor in the last few seconds."""
    from_burst: bool = False
    from_stills: bool = False
    """With neither, the person's part of the picture has not changed."""

    @property
    def busy(self) -> float:
        """The speed of the body or, at a discount, of the hands. Cooks move little else."""
        if self.from_stills and self.travel >= TRAVELLED:
            return WALKING_SPEED
        return max(self.movement.speed, self.movement.hands / 2)

    @property
    def walks(self) -> bool:
        """Whether the person is on their feet, and goes somewhere or treads on the spot."""
        movement = self.movement
        passing = self.travel >= TRAVELLED and not self.detection.shows_hips
        if self.classification.posture is not Posture.STANDING and not passing:
            return False
        if self.from_stills:
            looks = self.classification.chances[Activity.WALKING]
            fast = self.travel >= TRAVELLED or movement.legs >= STRIDE * (1 - LOOKS_EXCUSE * looks)
        else:
            fast = (movement.speed + movement.legs) / 2 >= WALKING_SPEED
        return fast and self._odds_of_exercise < 0

    @property
    def vigour(self) -> float:
        """The movement that is not a walk, where 1 is enough for exercise."""
        if self._odds_of_exercise < 0:
            return 0.0
        # The networks take a plank for lying, and raised arms for standing.
        looks = 1 if self.detection.loads_arms else self.classification.chances[Activity.EXERCISING]
        vigour = self.movement.speed / (EXERCISE_SPEED * (1 - LOOKS_EXCUSE * looks))
        return min(vigour, STRONGEST_STILL if self.from_stills else STRONGEST_BURST)

    @property
    def _odds_of_exercise(self) -> float:
        """The log odds that a movement is exercise and not a walk, or the end of one."""
        chances, movement = self.classification.chances, self.movement
        # The networks learnt both from few kinds of picture, so neither is ever ruled out.
        looks = log((chances[Activity.EXERCISING] + 0.1) / (chances[Activity.WALKING] + 0.1))
        lift = 6 * (movement.vertical / max(movement.speed, STILL) - VERTICAL_SHARE)
        if self.classification.posture is not Posture.STANDING:
            lift = max(lift, 0) + 1
        # A head and shoulders say little, and are mostly those of someone who passes close by.
        close_up = 0 if self.detection.shows_hips else 2
        return looks + lift - close_up - min(self.travel / TRAVELLED, 3)


class Recogniser:
    """One person's recent samples."""

    def __init__(self) -> None:
        self._samples: deque[Sample] = deque()
        self._level: Activity | None = None
        self.moving = False
        """Whether the recent samples show more than noise."""

    def add(self, sample: Sample) -> None:
        """Take in the newest sample."""
        self._samples.append(sample)
        while len(self._samples) > LEAST_SAMPLES and sample.time - self._samples[0].time > WINDOW:
            self._samples.popleft()
        samples = list(self._samples)
        if measured := any(each.from_burst for each in samples):
            samples = [each for each in samples if not each.from_stills]
        speed = max(each.busy for each in samples)
        self.moving = speed >= STILL
        self._level = None
        if self.moving:
            long_enough = measured or sample.time - samples[0].time >= STILLS_NEEDED
            self._level = self._active(samples, speed, may_exercise=long_enough)

    def _active(
        self, samples: list[Sample], speed: float, *, may_exercise: bool
    ) -> Activity | None:
        """Return the activity above standing at ease that the samples show, if there is one."""
        newest = self._samples[-1]
        if newest.classification.posture is Posture.STANDING:
            for work, (least_chance, slowest, fastest) in WORK.items():
                chance = fmean(each.classification.chances[work] for each in samples)
                if chance >= least_chance and speed >= slowest and newest.movement.speed < fastest:
                    return work
        stopped = not newest.from_stills and newest.movement.speed < STILL
        if may_exercise and not stopped and fmean(each.vigour for each in samples) >= 1:
            return Activity.EXERCISING
        return Activity.WALKING if newest.walks else None

    @property
    def exercising(self) -> bool:
        """Whether the effort is that of exercise."""
        return self._level is Activity.EXERCISING

    @property
    def needs_no_appearance(self) -> bool:
        """Whether the movement alone gives the label."""
        return self._level in NEEDS_MOVEMENT

    @property
    def effort(self) -> float | None:
        """The speed that the newest sample measured, if it was a burst."""
        newest = self._samples[-1]
        return newest.movement.speed if newest.from_burst else None

    def activity(self, seen: Classification, allowed: frozenset[Activity]) -> Activity | None:
        """Name the activity: what was taught, else what the effort shows, else a quiet one."""
        if seen.taught in NEEDS_MOVEMENT:
            if self.moving and (
                seen.taught is Activity.EXERCISING or seen.posture is Posture.STANDING
            ):
                return seen.taught
        elif seen.taught and (seen.taught, self._level) != (
            Activity.STANDING_RELAXED,
            Activity.WALKING,
        ):
            return seen.taught
        if self._level in allowed:
            return self._level
        return seen.by_appearance(allowed - {*WORK, *NEEDS_MOVEMENT})
