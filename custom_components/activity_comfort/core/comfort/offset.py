"""The personal offset: how much warmer than the average person a household likes it."""

from .model import Body, Environment
from .solver import temperature_for

MAX_OFFSET = 3.0  # K

FEEDBACK_STEP = 0.5
"""K by which one complaint moves the offset."""


def bounded(offset: float) -> float:
    """Give the nearest offset that is allowed."""
    return max(-MAX_OFFSET, min(offset, MAX_OFFSET))


def seed_offset(usual: Environment, body: Body) -> float:
    """Give the offset in K at which this person feels neutral in their usual room."""
    return bounded(usual.temperature - temperature_for(usual, [body]))


def feedback_step(offset: float, *, too_cold: bool) -> float:
    """Give the K that a complaint adds to an offset. Complaints at the bound do not pile up."""
    return bounded(offset + (FEEDBACK_STEP if too_cold else -FEEDBACK_STEP)) - offset
