"""One room's whole chain after the activity decision: who is there in, a demand out."""

from dataclasses import dataclass, field
from datetime import datetime

from ..activity import RoomState
from ..comfort.room import Assessment, Conditions, Habits, RoomComfort
from .anticipation import Anticipation
from .demand import Demand, Intent, Rest, Signals, demand
from .experience import Experience
from .recommendation import Limits, Recommendation, Strategy, recommend


@dataclass(frozen=True, slots=True)
class Preferences:
    """All that a room's users have chosen about comfort and control."""

    habits: Habits = field(default_factory=Habits)
    limits: Limits = field(default_factory=Limits)
    rest: Rest = field(default_factory=Rest)
    strategy: Strategy = Strategy.COMFORT


@dataclass(frozen=True, slots=True)
class Plan:
    """How a room feels, what would be better, and what it asks for."""

    assessment: Assessment
    recommendation: Recommendation | None
    demand: Demand
    experience: Experience
    """All that has been learnt so far, for the next planner to start from."""


class Planner:
    """Plans for one room again and again. Home Assistant and the simulator both run this."""

    def __init__(self, preferences: Preferences, experience: Experience | None = None) -> None:
        self._preferences = preferences
        self._comfort = RoomComfort(preferences.habits)
        self._anticipation = Anticipation(preferences.habits, experience or Experience())

    def update(
        self, time: float, now: datetime, room: RoomState, conditions: Conditions, signals: Signals
    ) -> Plan:
        """Plan at this time in seconds, which is `now` on the room's clock."""
        chosen, ahead = self._preferences, self._anticipation
        ahead.learn(time, room, conditions, signals)
        assessment = self._comfort.update(time, room, conditions)
        wanted = recommend(assessment, conditions, chosen.habits, chosen.limits, chosen.strategy)
        if wanted is not None and chosen.strategy is Strategy.COMFORT:
            wanted = ahead.improve(wanted, assessment, conditions)
        asked_for = demand(now.time(), room, wanted, chosen.rest, signals, asleep=assessment.asleep)
        if asked_for.intent is Intent.REST:
            ahead.rest()
        return Plan(assessment, wanted, asked_for, ahead.experience)
