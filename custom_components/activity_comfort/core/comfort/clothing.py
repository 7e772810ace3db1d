"""Insulation in clo: from the season, the weather, the camera, and seats."""

import math
from collections.abc import Mapping
from datetime import date
from enum import StrEnum

from .season import winter_share

SUMMER_CLO = 0.5
WINTER_CLO = 1.0
"""The outfits behind ASHRAE 55's summer and winter comfort zones."""

CAMERA_WEIGHT = 0.69
"""How far the camera moves the winter value towards its estimate: what its error warrants."""

SMOOTHING = 30 * 60.0
"""Seconds over which the camera's estimate is averaged."""

HEAD_START = 5 * 60.0
"""Seconds of evidence that the seasonal value counts for, so that first frames move it little."""

FIRST_IMPRESSION = 0.35
"""The share of the evidence from which control takes the frames at their word: 3 minutes."""

RESOLUTION = 0.05
"""The clo by which an estimate has to move before it counts. A pair of socks is 0.03."""

LONGEST_STEP = 60.0
"""The most seconds that one frame counts for."""


class Seat(StrEnum):
    """What people in a room sit on."""

    HARD = "hard"
    PADDED = "padded"
    UPHOLSTERED = "upholstered"


SEAT_CLO: Mapping[Seat, float] = {Seat.HARD: 0.0, Seat.PADDED: 0.10, Seat.UPHOLSTERED: 0.15}
"""ASHRAE 55's wooden or mesh chair, standard office chair and executive chair."""


def seasonal_clo(day: date, latitude: float) -> float:
    """Give the usual indoor outfit for a date and place."""
    return clo_for_season(winter_share(day, latitude))


def clo_for_season(wintriness: float) -> float:
    """Give the usual indoor outfit between the height of summer (0) and the depth of winter (1)."""
    return SUMMER_CLO + (WINTER_CLO - SUMMER_CLO) * wintriness


def outdoor_clo(morning: float) -> float:
    """Give the outfit chosen for the °C outdoors at 06:00 (Schiavon and Lee 2013)."""
    if morning < -5:
        return 1.0
    if morning < 5:
        return 0.818 - 0.0364 * morning
    if morning < 26:
        return math.pow(10, -0.1635 - 0.0066 * morning)
    return 0.46


def camera_weight(seasonal: float) -> float:
    """Give the camera's weight against a seasonal value.

    Light outfits differ less than heavy ones, about in proportion, so that the season is the
    better guess in summer while the camera errs as much as ever.
    """
    spread = CAMERA_WEIGHT * (seasonal / WINTER_CLO) ** 2
    return spread / (spread + 1 - CAMERA_WEIGHT)


class Outfit:
    """One person's clothing as the camera sees it, smoothed."""

    def __init__(self, time: float) -> None:
        self.time = time
        self._evidence = HEAD_START
        self._difference = 0.0
        self._seen_share = 0.0
        self._shown = 0.0

    def update(self, time: float, seen: float | None, seasonal: float) -> float:
        """Give their clo. It stays as it is while their outfit cannot be seen."""
        step = max(0.0, min(time - self.time, LONGEST_STEP))
        self.time = time
        if seen is not None:
            self._evidence = min(self._evidence + step, SMOOTHING)
            self._difference += (seen - seasonal - self._difference) * step / self._evidence
            self._seen_share += (1 - self._seen_share) * step / self._evidence
        if abs((change := camera_weight(seasonal) * self._difference) - self._shown) >= RESOLUTION:
            self._shown = change
        return seasonal + self._shown

    def heading_for(self, seasonal: float) -> float:
        """Give the clo without the season's head start, for a setpoint that is to last."""
        difference = self._difference / max(self._seen_share, FIRST_IMPRESSION)
        return seasonal + RESOLUTION * round(camera_weight(seasonal) * difference / RESOLUTION)
