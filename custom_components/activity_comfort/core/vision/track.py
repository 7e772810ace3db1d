"""One person from picture to picture."""

from collections import deque
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ..observation import LONGEST_BURST_GAP, Posture
from .classification import Classification
from .detection import Detection
from .detector import CAREFUL_TOKENS
from .effort import Burst, Movement, change_of_pose, travel
from .examples import ExampleSet
from .geometry import Array, centre, extent
from .motion import Cells
from .recognition import TRAVELLED, Recogniser, Sample
from .skeleton import distance
from .template import Template

# Seconds without a stir after which a figure is a poster. Nobody stands that still for long; a
# reader may sit so for an hour, and someone who was seen to move is surely alive.
POSTER_STANDING, POSTER_SITTING, POSTER_ONCE_MOVED = 10 * 60.0, 90 * 60.0, 5 * 3600.0
SAME_POSE = 0.04
"""Body lengths by which a poster's joints wander from one inference to the next."""
# Shares of a template that match. The first is enough for someone whose effort gives the label.
PROBABLY_THERE, STILL_STANDING, SAME_POSTURE = 0.4, 0.7, 0.9
# An inference is due on someone followed by template after this many frames, or seconds. It can
# wait twice as long while their effort gives the label.
REFRESH_FRAMES, REFRESH_SECONDS = 4, 19.0
REFRESH_FIDGETING = 20.0
"""And on someone seated, after this many seconds times the share of their box that has changed."""
TRAVEL_SECONDS = 2.0
"""Travel is measured over at least this long, so that it means the same at any frame rate."""
# What weighs as much as a body length of distance, when a detection is given to a track: this share
# of a wholly different outfit, and this many seconds unseen.
COLOUR_AS_DISTANCE, ABSENCE_AS_DISTANCE = 1 / 12, 30.0


class State(Enum):
    """What is known of a track."""

    TENTATIVE = auto()
    """Detected, but never seen to move: perhaps a poster."""
    ACTIVE = auto()
    """Moved in the last frame."""
    STATIONARY = auto()
    """Has moved before, and is at rest."""
    LOST = auto()
    """Out of sight, and kept only to get the same number back."""


class Location(NamedTuple):
    """Where a template was found."""

    detection: Detection
    """The last inference, moved there."""
    sure: bool
    """Whether no new inference is needed to tell that they are as they were."""


class Track:
    """A person who is being followed."""

    def __init__(
        self, number: int, time: float, detection: Detection, template: Template, *, entered: bool
    ) -> None:
        """Begin with someone who has entered the view, or who may have been there all along."""
        self.number = number
        self._entered = entered
        self.state = State.TENTATIVE
        self.moved = True
        """Whether they arrived or moved in the newest frame."""
        self.step = 0.0
        """Body lengths that their joints moved in the newest frame."""
        self.travel = 0.0
        self.recogniser = Recogniser()
        self.is_poster = False
        self._arrived_at = self._stirred_at = self._moved_at = time
        self._places: deque[tuple[float, Detection, Posture]] = deque()
        self._pose_change = Movement()
        self._adopt(time, detection, template)
        self._first = detection

    def _adopt(self, time: float, detection: Detection, template: Template) -> None:
        self.detection = self._inferred = detection
        self.classification = Classification.of(detection)
        self._template = template
        self.seen_at = self._tried_at = time
        self._frames_followed = 0
        self._fidgeting = 0.0
        self._reframed = False
        self.disturbed = 0.0
        """The largest share of their box that has changed since the last inference."""

    @property
    def counts(self) -> bool:
        """Whether this is taken for a living person in view."""
        return self.state is not State.LOST and not self.is_poster

    @property
    def _up(self) -> bool:
        return self.classification.posture in (Posture.STANDING, Posture.UNKNOWN)

    @property
    def sedentary(self) -> bool:
        """Whether they sit or lie without effort, so that a small change is only fidgeting."""
        return not (self._up or self.recogniser.exercising)

    def stir(self, time: float, elapsed: float, share: float) -> None:
        """Take note that a share of their box has changed."""
        self._stirred_at, self.disturbed = time, max(self.disturbed, share)
        self._fidgeting += elapsed * share

    def overdue(self, time: float) -> float:
        """Return how far an inference is due on someone who moves: from 1 on, it is."""
        if self.seen_at - self._arrived_at < LONGEST_BURST_GAP <= time - self.seen_at:
            # One inference may be wrong, and all that is known of them rests on it.
            return np.inf
        by_time = (time - self._tried_at) / REFRESH_SECONDS
        due = max(by_time, (self._frames_followed + 1) / REFRESH_FRAMES)
        return due / 2 if self.recogniser.needs_no_appearance else due

    def unsettled(self, time: float) -> bool:
        """Tell whether a careful inference is due on someone who keeps still."""
        if self._fidgeting >= REFRESH_FIDGETING:
            return True
        if self._tried_at > self.seen_at:
            return False
        if self._frames_followed:
            return self.sedentary or self.overdue(time) >= 1
        # Most who stand still soon move on.
        settled = self.sedentary or time - self._moved_at >= REFRESH_SECONDS
        return settled and self.detection.tokens < CAREFUL_TOKENS

    def locate(self, cells: Array, possible: Cells, scale: Array) -> Location | None:
        """Return where their template fits best, unless it hardly fits anywhere."""
        shift, share = self._template.find(cells, possible)
        if share < PROBABLY_THERE:
            return None
        if self.recogniser.exercising:
            enough = PROBABLY_THERE
        elif self._up and not self.classification.changing:
            enough = STILL_STANDING
        else:
            enough = SAME_POSTURE
        # The template of someone who was cut by the picture's edge is not all of them.
        left, _, right, _ = self._inferred.box * scale[0]
        complete = left >= 1 and right <= possible.shape[1] - 1
        return Location(self._inferred.moved(shift / scale), sure=complete and share >= enough)

    def follow(self, time: float, detection: Detection) -> None:
        """Take in a move that the template found."""
        self._frames_followed += 1
        self._move(time, detection)
        self.detection = detection

    def see(self, time: float, detection: Detection, template: Template, *, moved: bool) -> None:
        """Take in an inference. Unless their pixels changed, a shift of the joints is jitter."""
        if self.state is State.LOST:
            self._places.clear()
            self.recogniser, self._pose_change = Recogniser(), Movement()
            self.state, self._first = State.TENTATIVE, detection
            self.is_poster, self.moved, self.step, self._entered = False, True, 0.0, True
            self._arrived_at = self._stirred_at = self._moved_at = time
        elif moved or self.disturbed:
            # Another view cuts a body differently, which shifts its joints.
            self._pose_change = (
                Movement() if self._reframed else change_of_pose(self._inferred, detection)
            )
            self._move(time, detection)
            if not moved:
                self.moved, self._moved_at = False, -np.inf
        else:
            self.rest(time)
        self._adopt(time, detection, template)

    def _move(self, time: float, detection: Detection) -> None:
        self.moved, self._moved_at = True, time
        self.step = distance(detection.joints, self.detection.joints) / detection.length
        # Light and passers-by change a poster's pixels too, but not its pose.
        unproven = self.state is State.TENTATIVE or self.is_poster
        pose = self._first
        if not unproven or distance(detection.joints, pose.joints) > SAME_POSE * pose.length:
            self.state, self.is_poster = State.ACTIVE, False

    def miss(self, time: float) -> None:
        """Take in that the networks did not find them, though nothing shows that they left."""
        self._tried_at, self._fidgeting = time, 0.0
        self.rest(time)

    def rest(self, time: float) -> None:
        """Take in a frame in which they have not moved."""
        if 0 <= time - self._moved_at < LONGEST_BURST_GAP:
            # This is the burst that their move asked for, and too soon to tell that it is over.
            return
        self.moved, self.step = False, 0.0
        if self.state is State.TENTATIVE:
            standing = self.classification.posture is Posture.STANDING
            patience = POSTER_STANDING if standing else POSTER_SITTING
        else:
            self.state, patience = State.STATIONARY, POSTER_ONCE_MOVED
        if not self.is_poster and time - self._stirred_at >= patience:
            self.is_poster, self._first = True, self.detection

    def measure(self, time: float, burst: Burst | None) -> None:
        """Sample their movement, once the newest frame has placed them."""
        posture, places = self.classification.posture, self._places
        while len(places) > 1 and time - places[1][0] >= TRAVEL_SECONDS:
            places.popleft()
        places.append((time, self.detection, posture))
        _, start, first_posture = places[0]
        upright = first_posture is posture is Posture.STANDING
        self.travel = travel(start, self.detection, upright=upright) if self.moved else 0.0
        if burst:
            movement = burst.movement(self.detection)
        else:
            movement = self._pose_change if self.moved else Movement()
        # Whoever has just come into view has come a long way, though no picture showed it.
        entering = burst and self._entered and time - self._arrived_at < TRAVEL_SECONDS
        distance_come = 2 * TRAVELLED if entering else self.travel
        sample = Sample(time, self.detection, self.classification, movement, distance_come)
        self.recogniser.add(
            replace(sample, from_burst=bool(burst), from_stills=self.moved and not burst)
        )

    def reframe(self, shift: Array, scale: Array | float = 1.0) -> None:
        """Follow a turn of the camera, or a change of its resolution."""
        self._reframed = True
        self.detection, self._inferred, self._first = (
            each.moved(shift, scale) for each in (self.detection, self._inferred, self._first)
        )
        self._places = deque((t, each.moved(shift, scale), p) for t, each, p in self._places)

    def reconsider(self, examples: ExampleSet) -> None:
        """Judge the last inference by other examples."""
        match = examples.nearest(self.detection.features)
        self.detection = replace(self.detection, match=match)
        self._inferred = replace(self._inferred, match=match)
        self.classification = Classification.of(self.detection)

    def unlikeness(self, time: float, detection: Detection, template: Template) -> float:
        """Return how badly a detection fits. In five seconds anyone can be anywhere in a room."""
        last = self.detection.box
        away = np.linalg.norm(centre(detection.box) - centre(last)) / extent(last).max()
        colours = abs(template.outfit - self._template.outfit).mean()
        absence = min((time - self.seen_at) / ABSENCE_AS_DISTANCE, 2)
        return float(away + colours / COLOUR_AS_DISTANCE + absence)
