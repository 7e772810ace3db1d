"""One frame, and how it differs from the last that was analysed and from the empty room."""

from dataclasses import dataclass, replace
from functools import cached_property

from .background import Background
from .detection import Detection
from .detector import Detector
from .geometry import Array, intersect, whole
from .motion import MotionMask
from .template import Template
from .track import Location, Track

# Shares of a box that changed: its person has stirred; they have moved; they may be gone.
# Eating or turning pages stays under the last, and a change of posture goes well over it.
STIRRED, MOVED, REPLACED = 0.02, 0.18, 0.33


@dataclass
class Scene:
    """What is known of a frame before any network has run."""

    time: float
    cells: Array
    detector: Detector
    background: Background
    tracks: list[Track]
    """Who was in view before it."""
    is_first: bool = False
    """There is no earlier picture of this view, so anyone may have done anything."""

    @cached_property
    def change(self) -> MotionMask:
        """What differs from the last picture that was analysed."""
        change = self.background.change(self.cells, self._reaches)
        return change.everywhere() if self.is_first else change

    @cached_property
    def foreground(self) -> MotionMask:
        """What differs from the empty room."""
        return self.background.foreground(self.cells, self._reaches)

    @cached_property
    def _reaches(self) -> list[Array]:
        return [track.detection.reach for track in self.tracks]

    @property
    def intruded(self) -> bool:
        """Whether something as large as a person has changed away from those who fidget."""
        fidgeting = [track.detection.reach for track in self.tracks if track.disturbed]
        return self.change.without(fidgeting).bounds(strict=self.background.is_restless) is not None

    def share(self, track: Track) -> float:
        """Return how much of someone's box has changed."""
        return 1.0 if self.is_first else self.change.share(track.detection.box)

    def template(self, detection: Detection) -> Template:
        """Return the template of someone in this frame."""
        return Template.of(detection, self.cells, self.change.scale[:2])

    def locate(self, track: Track) -> Location | None:
        """Return where someone's template is in this frame."""
        possible = self.foreground.faint | ~self.background.known
        if self.is_first or not (
            place := track.locate(self.cells, possible, self.change.scale[:2])
        ):
            return None
        box = intersect(place.detection.box, whole(self.change.size))
        return place._replace(detection=replace(place.detection, box=box))
