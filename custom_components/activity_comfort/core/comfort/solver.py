"""The air temperature that gives a PMV."""

from collections.abc import Sequence

from .model import Body, Environment, predict

SEARCH_RANGE = (0.0, 45.0)
TOLERANCE = 0.005  # K


def temperature_for(environment: Environment, bodies: Sequence[Body], goal: float = 0.0) -> float:
    """Give the air temperature that brings the worst-off of these people closest to a PMV.

    Surfaces are taken to follow the air, and relative humidity and air speed to stay as they are.
    """
    low, high = SEARCH_RANGE
    while high - low > TOLERANCE:
        middle = (low + high) / 2
        trial = environment.warmer_by(middle - environment.temperature)
        votes = [predict(trial, body).pmv for body in bodies]
        if (min(votes) + max(votes)) / 2 < goal:
            low = middle
        else:
            high = middle
    return (low + high) / 2
