"""What is known about each activity."""

from collections.abc import Mapping
from enum import StrEnum

from ..observation import Activity

MET: Mapping[Activity, float] = {
    Activity.SLEEPING: 0.7,
    Activity.RECLINING: 0.8,
    Activity.SEATED_QUIET: 1.0,
    Activity.READING: 1.0,
    Activity.WRITING: 1.0,
    Activity.TYPING: 1.1,
    Activity.STANDING_RELAXED: 1.2,
    Activity.FILING_SEATED: 1.2,
    Activity.FILING_STANDING: 1.4,
    Activity.WALKING: 1.7,
    Activity.COOKING: 1.8,
    Activity.CLEANING: 2.7,
    Activity.EXERCISING: 3.5,
}
"""ASHRAE 55's metabolic rates for typical tasks; the middle where it gives a range."""

SEATED = frozenset(
    {
        Activity.RECLINING,
        Activity.SEATED_QUIET,
        Activity.READING,
        Activity.WRITING,
        Activity.TYPING,
        Activity.FILING_SEATED,
    }
)
"""The activities in which a seat adds its insulation."""


class Profile(StrEnum):
    """A kind of room. Fewer labels to choose from mean fewer mistakes."""

    ALL = "all"
    HOME = "home"
    OFFICE = "office"


PROFILES: Mapping[Profile, frozenset[Activity]] = {
    Profile.ALL: frozenset(Activity),
    Profile.HOME: frozenset(
        {Activity.SLEEPING, Activity.RECLINING, Activity.SEATED_QUIET, Activity.STANDING_RELAXED}
    ),
    Profile.OFFICE: frozenset({Activity.SEATED_QUIET, Activity.TYPING, Activity.STANDING_RELAXED}),
}
"""Home and office are the two sets of the pose-categorisation paper."""
