"""From who is in a room to the temperatures recommended for it."""

from datetime import time

import pytest

from activity_comfort.activity import OccupantState, RoomState
from activity_comfort.comfort import Body, Environment, predict
from activity_comfort.comfort.room import Conditions, Habits, RoomComfort
from activity_comfort.control.demand import QuietHours
from activity_comfort.control.recommendation import Limits, Span, recommend
from activity_comfort.observation import Activity

WIDE = Limits(Span(5, 35), Span(5, 35))


def recommended(*people, clo=1.0, winter=True, asleep=False, limits=WIDE, **habits):
    occupants = tuple(
        OccupantState(n, Activity(name), met, met, None, lying=met < 1, settled=True)
        for n, (name, met) in enumerate(people)
    )
    habits, conditions = Habits(**habits), Conditions(Environment(20), winter, clo, asleep=asleep)
    assessment = RoomComfort(habits).update(0, RoomState(True, occupants), conditions)
    return recommend(assessment, conditions, habits, limits)


def test_p5_heating_protects_the_least_active():
    wanted = recommended(("seated_quiet", 1.0), ("exercising", 3.5), ("exercising", 3.5))

    assert wanted.cooling <= wanted.heating < recommended(("seated_quiet", 1.0)).heating
    assert predict(Environment(wanted.heating), Body(1.0, 1.0, 0.1)).pmv >= -0.505


def test_p4_lying_asks_for_no_more_heat_than_sitting():
    assert recommended(("reclining", 0.8)) == recommended(("seated_quiet", 1.0))


def test_sleepers_ask_for_nothing():
    assert recommended(("sleeping", 0.7)) is None
    assert recommended(("reclining", 0.8), asleep=True) is None
    assert recommended(("sleeping", 0.7), ("cooking", 1.8)) == recommended(("cooking", 1.8))
    assert recommended(("cooking", 1.8), asleep=True) == recommended(("cooking", 1.8))


@pytest.mark.parametrize(("clo", "winter"), [(1.0, True), (0.75, True), (0.6, False)])
def test_p7_usual_temperature_is_never_raised_in_any_season(clo, winter):
    wanted = recommended(("reading", 1.0), clo=clo, winter=winter, usual_winter=20, limits=Limits())

    assert wanted.heating == pytest.approx(20, abs=0.01)


def test_a_cool_winter_does_not_ask_for_more_cooling_in_summer():
    summer = {"clo": 0.5, "winter": False}

    assert (
        recommended(("reading", 1.0), usual_winter=19, **summer).cooling
        == recommended(("reading", 1.0), **summer).cooling
    )


@pytest.mark.parametrize(
    ("start", "end", "quiet"), [(22, 7, {22, 23, *range(7)}), (13, 15, {13, 14}), (8, 8, set())]
)
def test_quiet_hours_may_cross_midnight_or_be_empty(start, end, quiet):
    assert {hour for hour in range(24) if time(hour) in QuietHours(time(start), time(end))} == quiet
