"""A person's last 20 minutes of metabolic rate, as the body and as control see them."""

from collections import deque
from collections.abc import Iterator

WEIGHTS = ((0.0, 300.0, 0.65), (300.0, 600.0, 0.25), (600.0, 1200.0, 0.10))
"""From and to how many seconds ago, and that stretch's share of the felt met (Goto et al. 2006)."""

WINDOW = WEIGHTS[-1][1]

PAUSES = 0.1
"""The share of the window that may be rest without interrupting a sustained activity."""


class MetHistory:
    """Decided metabolic rates, each with how long it lasted."""

    def __init__(self) -> None:
        self._spells: deque[tuple[float, float]] = deque()
        self._length = 0.0
        self.sustained: float | None = None
        """The level kept up for the whole window. None until a window has passed."""

    def add(self, seconds: float, met: float) -> None:
        """Record that the latest seconds were spent at this met."""
        self._length += seconds
        if self._spells and self._spells[0][1] == met:
            seconds += self._spells.popleft()[0]
        self._spells.appendleft((seconds, met))
        while self._length - self._spells[-1][0] >= WINDOW:
            self._length -= self._spells.pop()[0]
        if self._length >= WINDOW:
            # It rises once nearly the whole window is higher, and falls once half of it is lower.
            floor, median = self._quantile(PAUSES), self._quantile(0.5)
            self.sustained = min(max(self.sustained or floor, floor), median)

    @property
    def felt(self) -> float | None:
        """The time-weighted met, over as much of the window as has been seen."""
        if not self._spells:
            return None
        parts = [
            (seconds * share / (end - start), met)
            for start, end, share in WEIGHTS
            for seconds, met in self._between(start, end)
        ]
        if not parts:
            return self._spells[0][1]
        # Rounded, so that a constant rate comes out as itself.
        return round(sum(w * met for w, met in parts) / sum(w for w, _ in parts), 6)

    def _between(self, start: float, end: float) -> Iterator[tuple[float, float]]:
        age = 0.0
        for seconds, met in self._spells:
            if (overlap := min(age + seconds, end) - max(age, start)) > 0:
                yield overlap, met
            age += seconds

    def _quantile(self, share: float) -> float:
        spells = sorted(self._between(0.0, WINDOW), key=lambda spell: spell[1])
        remaining = share * WINDOW
        for seconds, met in spells[:-1]:
            remaining -= seconds
            if remaining < 0:
                return met
        return spells[-1][1]
