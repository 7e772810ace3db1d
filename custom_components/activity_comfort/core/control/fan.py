"""The speed of a fan, and what it spares the air conditioner."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..activity import MET
from ..comfort.model import STILL_AIR, Body, Environment, breeze_effect, predict_in_breeze
from ..observation import Activity

FULL_SPEED = 0.8
"""m/s that a fan at full speed is taken to give: ASHRAE 55's limit under automatic control."""

CHILL = -0.3
"""The PMV below which a fan may push nobody. In the heating season it is a third of this."""


@dataclass(frozen=True, slots=True)
class Fan:
    """A room's fans, taken as one."""

    speeds: int = 3
    share: float = 0.0
    """Of its full speed, at which it runs now."""
    controlled: bool = True
    """False while control may not set it: it is held, or unavailable."""

    @property
    def breeze(self) -> float:
        """The m/s that it is taken to give now."""
        return _breeze(self.share)


def is_active(body: Body) -> bool:
    """Tell whether somebody does more than sit or stand."""
    return body.met > MET[Activity.STANDING_RELAXED]


def _breeze(share: float) -> float:
    return STILL_AIR + (FULL_SPEED - STILL_AIR) * share


def choose_speed(
    environment: Environment, bodies: Sequence[Body], fan: Fan, *, heating: bool
) -> float:
    """Give the share of its full speed that serves the warmest person and chills nobody.

    In the `heating` season a fan is for effort alone. Running and changing speed each cost a
    little, so that the fan is no faster than it has to be and does not hunt.
    """
    # A fan with a hundred speeds is no better served by more than a few.
    speeds, costs = max(1, min(fan.speeds, 4)), {}
    chill = CHILL / 3 if heating else CHILL
    current = round(fan.share * speeds)
    for speed in range(speeds + 1 if bodies else 0):
        votes = [predict_in_breeze(environment, b, _breeze(speed / speeds)).pmv for b in bodies]
        if speed and min(votes) < chill + 0.1 * (speed > current):
            break
        pairs = zip(votes, bodies, strict=True)
        warmth = max([0, *(vote for vote, body in pairs if not heating or is_active(body))])
        costs[speed] = warmth**2 + 0.06 * speed / speeds + 0.05 * (speed != current)
        if not warmth:
            break
    return min(costs, key=costs.__getitem__, default=0) / speeds


def cooling_credit(usual: float, air_speed: float, sitter: Body) -> float:
    """Give the K by which a fan lets a room be warmer, in half degrees.

    That is what it does at half speed. The other half is kept for effort and warm clothes.
    """
    effect = breeze_effect(Environment(usual, air_speed=air_speed), sitter, _breeze(0.5))
    return math.floor(2 * effect) / 2
