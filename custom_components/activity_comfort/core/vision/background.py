"""The background model: what a room has looked like, as thumbnails."""

from collections import deque

import numpy as np

from .flow import whole_shift
from .geometry import Array
from .motion import Cells, MotionMask

FALSE_ALARMS_KEPT = 6
PANNED = 0.15
"""The share of the room that changes, at least, when the camera turns."""


class Background:
    """One camera's earlier thumbnails. Boxes are in pixels of a picture of the given size."""

    def __init__(self, cells: Array, size: tuple[int, int], zones: list[Array]) -> None:
        self.size, self.zones = size, zones
        self._last = self._empty = cells
        self._false_alarms: deque[tuple[Array, Cells]] = deque(maxlen=FALSE_ALARMS_KEPT)
        self.known: Cells = np.zeros(cells.shape[1:], bool)
        """The cells that have been seen with nobody in front of them."""
        self.is_restless = False
        """There has been a false alarm of late, so only a clear change is worth a search."""

    def change(self, cells: Array, people: list[Array]) -> MotionMask:
        """Compare with the last picture that was analysed."""
        return self._compare(self._last, cells, people)

    def foreground(self, cells: Array, people: list[Array]) -> MotionMask:
        """Compare with the room behind its people, where that is known."""
        return self._compare(self._empty, cells, people).within(self.known)

    def pan(self, cells: Array, change: MotionMask, people: list[Array]) -> Array | None:
        """Return the pixels by which the camera has turned, if that explains a change."""
        room = change.outside(people)
        if np.count_nonzero(change.faint & room) <= PANNED * np.count_nonzero(room):
            return None
        columns, rows = whole_shift(self._last[1], cells[1])
        turned = np.roll(self._last, (rows, columns), axis=(1, 2))
        # What the roll brought round from the other edge is not what came into view.
        y, x = np.indices(room.shape) - np.array([rows, columns])[:, None, None]
        room &= (x >= 0) & (x < room.shape[1]) & (y >= 0) & (y < room.shape[0])
        before, after = (np.abs(cells - other)[:, room].sum() for other in (self._last, turned))
        return np.array([columns, rows]) / change.scale[:2] if 3 * after < 2 * before else None

    def remember(self, cells: Array, clear: Cells, *, false_alarm: bool) -> None:
        """Take in a picture that has been analysed, and where in it nobody is."""
        self._last, self._empty = cells, np.where(clear, cells, self._empty)
        self.known = self.known | clear
        if false_alarm:
            self.is_restless = True
            self._false_alarms.appendleft((cells, clear))

    def _compare(self, before: Array, cells: Array, people: list[Array]) -> MotionMask:
        """Leave out what has been searched in vain before: a curtain or a fan comes round again."""
        change = MotionMask.between(before, cells, self.size).without(self.zones)
        for seen, clear in self._false_alarms:
            elsewhere = change.outside(people)
            if change.within(elsewhere).bounds(strict=False) is None:
                break
            since = MotionMask.between(seen, cells, self.size)
            change = change.within(since.faint | since.solid | ~(clear & elsewhere))
        return change
