"""What a room's controller is told: its users' choices, and what its other entities say."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..activity.occupancy import Presence, QuietHours
from ..comfort.room import Habits
from .fan import Fan
from .history import Surroundings
from .targets import Limits, Temperatures
from .thermostat import Mode


class Strategy(StrEnum):
    """How comfort is weighed against energy."""

    COMFORT = "comfort"
    ECONOMY = "economy"


STRATEGIES = {Strategy.COMFORT: (30.0, 0.0), Strategy.ECONOMY: (20.0, 0.5)}
"""The planner's weight of discomfort, and the K by which a room in use may fall short."""


@dataclass(frozen=True, slots=True)
class Preferences:
    """All that a room's users have chosen about comfort and control."""

    habits: Habits = field(default_factory=Habits)
    temperatures: Temperatures = field(default_factory=Temperatures)
    limits: Limits = field(default_factory=Limits)
    quiet_hours: QuietHours = field(default_factory=QuietHours)
    strategy: Strategy = Strategy.COMFORT


@dataclass(frozen=True, slots=True)
class Signals:
    """What bears on control, but not on comfort."""

    presence: Presence = field(default_factory=Presence)
    scheduled: bool | None = None
    """Whether the room's schedule is on. None without one."""
    schedule_edge: float | None = None
    """When that next changes, in seconds."""
    away: bool = False
    window_open: bool = False
    warm_outside: bool = False
    modes: frozenset[Mode] = frozenset()
    """What the room's thermostats are set to do."""
    measured: bool = True
    """There is a temperature that is recent enough to act on."""
    starting: bool = False
    """Fresh data is still to come."""
    around: Surroundings = field(default_factory=Surroundings)
    fan: Fan | None = None
    two_sources: bool = False
    """The room is heated both by something slow, such as a floor, and by something quick."""
