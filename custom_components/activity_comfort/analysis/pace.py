"""How often rooms may use the worker, and what that costs. Times are in seconds."""

from dataclasses import dataclass

BUSIEST = 0.5
"""The share of one core that all rooms together may take."""

SMOOTHING = 0.2
"""The weight of the latest picture in a room's cost, so that one slow picture stretches little."""

GOLDEN = 0.618
"""Multiples of this spread evenly over an interval, however many rooms there turn out to be."""

QUIET_FACTOR, LONGEST_QUIET_INTERVAL = 2.4, 12.0
"""A change in a still room shows within 15 s, even in a key frame that is 2.5 s old."""

SUMMARY_EVERY = 5 * 60.0
"""Between summaries, which the recorder stores."""


def quiet_interval(interval: float) -> float:
    """Give the time between pictures while nobody moves."""
    return max(interval, min(QUIET_FACTOR * interval, LONGEST_QUIET_INTERVAL))


class Pace:
    """Stretches every room's interval alike, so that pictures do not queue at the worker."""

    def __init__(self) -> None:
        self._loads: dict[str, float] = {}
        self._lags: dict[str, float] = {}
        self._joined = 0

    def join(self, room: str) -> float:
        """Add a room if it is new, and give the share of an interval by which it lags the first."""
        if room not in self._lags:
            self._lags[room] = self._joined * GOLDEN % 1
            self._joined += 1
        return self._lags[room]

    def leave(self, room: str) -> None:
        """Drop a room."""
        self._loads.pop(room, None)
        self._lags.pop(room, None)

    def stretch(self, room: str, cost: float, interval: float) -> float:
        """Take in what a room's latest pictures cost, and give the time until its next."""
        load = self._loads.get(room, 0.0)
        self._loads[room] = load + SMOOTHING * (cost / interval - load)
        return interval * max(1.0, sum(self._loads.values()) / BUSIEST)


@dataclass(frozen=True, slots=True)
class AnalysisCost:
    """What a room's recent pictures took."""

    seconds_per_frame: float
    skipped_share: float
    interval: float
    """Between pictures, after stretching."""


class CostMeter:
    """Sums up pictures: the first at once, and then every few minutes."""

    def __init__(self) -> None:
        self._frames: list[tuple[float, bool]] = []
        self._due: float | None = None
        self.summary: AnalysisCost | None = None

    def add(self, time: float, seconds: float, interval: float, *, skipped: bool) -> None:
        """Take in one picture."""
        self._frames.append((seconds, skipped))
        if self._due is None or time >= self._due:
            cost, share = (sum(each) / len(each) for each in zip(*self._frames, strict=True))
            self.summary = AnalysisCost(cost, share, interval)
            self._frames, self._due = [], time + SUMMARY_EVERY
