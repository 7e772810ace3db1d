"""What somebody has chosen on a room's own climate entity."""

from dataclasses import dataclass
from enum import StrEnum

from .targets import Targets


class Preset(StrEnum):
    """A room's temperatures, under Home Assistant's names."""

    COMFORT = "comfort"
    ECO = "eco"
    SLEEP = "sleep"
    AWAY = "away"


@dataclass(frozen=True, slots=True)
class Dial:
    """A hold on the whole room: a preset, or else targets."""

    since: float
    preset: Preset | None = None
    targets: Targets | None = None
    off: bool = False
    """The away preset, until the room is switched on again."""
