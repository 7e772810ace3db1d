"""How much warmer the people in a room want it than someone who sits in the season's clothes.

PMV is poor at telling which temperature a household likes, and good at such differences.
"""

from dataclasses import replace

from .model import Environment
from .room import Assessment, Habits
from .solver import temperature_for

EDGE = 0.6
"""How far towards the band's cold edge the least active person may be taken."""


def adjustment(air: Environment, assessment: Assessment, habits: Habits, *, fan: bool) -> float:
    """Give the difference in K. With `fan`, air that moves faster than usual counts too."""
    if not (bodies := assessment.sustained):
        return 0.0
    usual = replace(air, air_speed=habits.air_speed)
    actual = air if fan else usual
    # Active people can shed a layer, so the least active one is kept within the band.
    floor = max(temperature_for(actual, [body], -EDGE * habits.band) for body in bodies)
    return max(temperature_for(actual, bodies), floor) - temperature_for(usual, [assessment.sitter])
