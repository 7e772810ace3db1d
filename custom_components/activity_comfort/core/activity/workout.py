"""A workout stays one through the pauses between its sets, in which the body is still hot."""

from ..observation import Activity

SHORTEST_SET = 20.0
"""Seconds. Less exercise than this may be someone getting up or lying down."""
PAUSE_PER_SET = 2.5
"""The seconds of pause that each second of exercise bridges."""
LONGEST_PAUSE = 120.0


class Workout:
    """Follows one person's labels."""

    def __init__(self) -> None:
        self._exercised = 0.0
        self._pause_left = 0.0

    def bridge(self, elapsed: float, label: Activity) -> Activity:
        """Return the label of a frame some seconds after the last. A pause is `exercising`."""
        if label is Activity.EXERCISING:
            self._exercised += elapsed
            self._pause_left = min(self._pause_left + PAUSE_PER_SET * elapsed, LONGEST_PAUSE)
            return label
        self._pause_left = max(self._pause_left - elapsed, 0)
        if not self._pause_left:
            self._exercised = 0.0
        return Activity.EXERCISING if self._exercised >= SHORTEST_SET else label
