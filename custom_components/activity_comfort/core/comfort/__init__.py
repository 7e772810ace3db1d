"""PMV, clothing, and the temperature that gives a PMV."""

from .model import Body, Comfort, Environment, Sensation, Standard, predict

__all__ = ["Body", "Comfort", "Environment", "Sensation", "Standard", "predict"]
