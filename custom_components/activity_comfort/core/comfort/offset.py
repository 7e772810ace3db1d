"""The personal offset: how much warmer than the average person a household likes it."""

from .model import Body, Environment
from .solver import temperature_for

MAX_FEEDBACK = 3.0
"""K by which feedback can move the offset, either way."""

FEEDBACK_STEP = 0.5
"""K by which one complaint moves the offset."""


def seed_offset(usual: Environment, body: Body) -> float:
    """Give the offset in K at which this person feels neutral in their usual room."""
    return usual.temperature - temperature_for(usual, [body])


def feedback_step(taught: float, *, too_cold: bool) -> float:
    """Give the K that a complaint adds to earlier ones. Complaints at the bound do not pile up."""
    sign = 1 if too_cold else -1
    return sign * max(0.0, min(FEEDBACK_STEP, MAX_FEEDBACK - sign * taught))
