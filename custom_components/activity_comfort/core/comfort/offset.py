"""The personal offset: how much warmer than the average person a household likes it."""

from .model import Body, Environment
from .solver import temperature_for

MAX_OFFSET = 3.0  # K


def seed_offset(usual: float, body: Body) -> float:
    """Give the offset in K at which this person feels neutral at their usual temperature."""
    neutral = temperature_for(Environment(usual), [body])
    return max(-MAX_OFFSET, min(usual - neutral, MAX_OFFSET))
