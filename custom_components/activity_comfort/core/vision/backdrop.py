"""What a room has looked like, as thumbnails, and how a new picture differs from that."""

from collections import deque

import numpy as np

from .change import NO_CELLS, Cells, Change
from .geometry import Array

FALSE_ALARMS_KEPT = 6


class Backdrop:
    """One camera's earlier thumbnails. Boxes are in pixels of a picture of the given size."""

    def __init__(self, size: tuple[int, int], zones: list[Array]) -> None:
        self._size = size
        self._zones = zones
        self._last = self._empty = NO_CELLS
        self._false_alarms: deque[tuple[Array, Cells]] = deque(maxlen=FALSE_ALARMS_KEPT)

    def change(self, cells: Array, people: list[Array]) -> Change:
        """Compare with the last picture that was looked at."""
        return self._compare(self._last, cells, people)

    def foreground(self, cells: Array, people: list[Array]) -> Change:
        """Compare with the room behind its people."""
        return self._compare(self._empty, cells, people)

    def remember(self, cells: Array, clear: Cells, *, false_alarm: bool) -> None:
        """Take in a picture that has been looked at, and where in it nobody is."""
        behind = cells if self._empty is NO_CELLS else self._empty
        self._last, self._empty = cells, np.where(clear, cells, behind)
        if false_alarm:
            self._false_alarms.appendleft((cells, clear))

    def _compare(self, before: Array, cells: Array, people: list[Array]) -> Change:
        """Leave out what has been searched in vain before: a curtain or a fan comes round again."""
        change = Change.between(before, cells, self._size).without(self._zones)
        for seen, clear in self._false_alarms:
            elsewhere = change.outside(people)
            if change.within(elsewhere).bounds(wary=False) is None:
                break
            since = Change.between(seen, cells, self._size)
            change = change.within(since.faint | since.solid | ~(clear & elsewhere))
        return change
