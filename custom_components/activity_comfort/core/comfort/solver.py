"""The air temperature that gives a PMV."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from .model import Body, Environment, predict
from .roots import find_root

SEARCH_RANGE = (0.0, 45.0)


def temperature_for(environment: Environment, bodies: Sequence[Body], goal: float = 0.0) -> float:
    """Give the air temperature that brings the worst-off of these people closest to a PMV.

    Surfaces are taken to follow the air, and relative humidity and air speed to stay as they are.
    """
    # The answer does not depend on today's temperature, so one solution serves for hours.
    at_zero = environment.warmer_by(-environment.temperature)
    radiant = at_zero.radiant and round(at_zero.radiant, 2)
    return _solve(replace(at_zero, radiant=radiant), frozenset(bodies), goal)


@lru_cache(maxsize=1024)
def _solve(at_zero: Environment, bodies: frozenset[Body], goal: float) -> float:
    def excess(temperature: float) -> float:
        trial = at_zero.warmer_by(temperature)
        votes = [predict(trial, body).pmv for body in bodies]
        return (min(votes) + max(votes)) / 2 - goal

    return find_root(excess, *SEARCH_RANGE)
