"""What a room learns, and the setpoints that it chooses with that."""

import json
import math
import random
from dataclasses import asdict, replace
from datetime import datetime

import pytest

from activity_comfort.activity import MET, OccupantState, RoomState
from activity_comfort.comfort import Body, Environment, predict
from activity_comfort.comfort.room import Conditions, Habits
from activity_comfort.control.demand import Signals
from activity_comfort.control.experience import Experience, read_experience
from activity_comfort.control.planner import Planner, Preferences
from activity_comfort.control.recommendation import Limits, Span, Strategy
from activity_comfort.control.response import Response
from activity_comfort.observation import Activity

NOON = datetime(2027, 1, 20, 12)  # noqa: DTZ001
MINUTE = 60.0


class Room:
    def __init__(self, experience=None, *, winter=True, **preferences):
        self.planner = Planner(Preferences(**preferences), experience)
        self.winter, self.time, self.air = winter, 0.0, 22.0

    def live(self, doing="", minutes=1, *, rate=0.0, taught=0.0, radiant=None, **signals):
        """Let the air move at so many K an hour, and give the season's recommendation."""
        names = [Activity(name) for name in (doing or "").split()]
        people = tuple(
            OccupantState(n, name, MET[name], None, None, lying=MET[name] < 1, settled=True)
            for n, name in enumerate(names)
        )
        seen = RoomState() if doing is None else RoomState(bool(people), people)
        for _ in range(minutes):
            self.time, self.air = self.time + MINUTE, self.air + rate / 60
            measured = Environment(round(self.air, 1), radiant=radiant)
            clo = 1.0 if self.winter else 0.5
            conditions = Conditions(measured, self.winter, clo, taught=taught)
            self.plan = self.planner.update(self.time, NOON, seen, conditions, Signals(**signals))
        wanted = self.plan.recommendation
        return wanted and (wanted.heating if self.winter else wanted.cooling)

    @property
    def learnt(self):
        return self.plan.experience


def lasting(activity, minutes, **seasons):
    return Experience({Activity(activity): (minutes * MINUTE,) * 20}, **seasons)


def test_a_spell_outlasts_a_wrong_label_and_a_short_absence():
    room = Room()
    room.live()
    for doing, minutes in [
        ("cooking", 20),
        ("typing", 2),
        ("cooking", 10),
        ("", 3),
        ("walking", 5),
    ]:
        room.live(doing, minutes)
    room.live("reading", 10)

    assert room.learnt.lengths == {"cooking": (40 * MINUTE,)}


def test_a_spell_whose_end_nobody_saw_teaches_nothing():
    room = Room()
    room.live("cleaning", 30)
    room.live(None, 10)
    room.live("", 10)

    assert room.learnt.lengths == {}


def test_rates_are_timed_each_way_and_kept_by_season():
    room = Room()
    room.live(setpoint=22)
    room.live(minutes=60, rate=-0.6, setpoint=17)
    room.live(minutes=40, rate=3.0, setpoint=23)

    assert room.learnt.winter.falls == pytest.approx([0.6], abs=0.21)
    assert room.learnt.winter.rises == pytest.approx([3.0], abs=0.3)
    assert room.learnt.summer == Response()


@pytest.mark.parametrize(
    "fault", [{"window_open": True}, {"measured": False}, {"setpoint": None}, {"setpoint": 17}]
)
def test_a_step_that_is_cut_short_is_not_timed(fault):
    room = Room()
    room.live(setpoint=17)
    room.live(minutes=5, setpoint=25)
    room.live(minutes=40, **{"setpoint": 25} | fault)

    assert room.learnt.winter.rises == ()


def test_one_cold_boiler_does_not_make_a_room_slow():
    assert Response(rises=(3.0, 3.2, 0.1)).reach(20, 3600).high == 23


def test_a_room_that_is_only_heated_while_in_use_gets_more_for_its_cold_walls():
    room = Room(limits=Limits(Span(17, 26)))
    first = room.live("reading")
    for _ in range(4):
        room.air = 17.0
        room.live(minutes=600)
        room.air = 22.0
        room.live("reading", 240)
    again = Room(room.learnt, limits=Limits(Span(17, 26)))

    assert 0.3 < room.learnt.winter.lag <= 1
    assert first < again.live("reading") <= first + 1


def test_walls_are_not_allowed_for_twice():
    cold_walls, wide = Experience(winter=Response(lag=1.0)), Limits(Span(17, 26))
    for habits, radiant in [(Habits(), 22.0), (Habits(usual_summer=25), None)]:
        rooms = [
            Room(known, winter=radiant is not None, habits=habits, limits=wide)
            for known in (None, replace(cold_walls, summer=cold_walls.winter))
        ]
        assert len({room.live("reading", radiant=radiant) for room in rooms}) == 1


def test_work_that_is_known_to_last_is_met_at_once_and_left_before_it_ends():
    room = Room(lasting("cooking", 90))
    sitting = room.live("reading", 30)

    assert room.live("cooking", 6) <= sitting - 1.5
    room.air = 21.0
    assert room.live("cooking", 30) <= sitting - 1.5
    assert room.live("cooking", 45) >= sitting - 0.5


@pytest.mark.parametrize(
    "known",
    [None, lasting("cooking", 15), lasting("cooking", 90, winter=Response((0.5,), (0.1,)))],
    ids=["first day", "short spells", "slow room"],
)
def test_work_changes_nothing_unless_the_room_can_follow_it_in_time(known):
    room = Room(known)
    sitting = room.live("reading", 30)
    room.air = sitting

    assert {room.live("cooking") for _ in range(12)} == {sitting}


def test_p4_no_experience_gives_lying_more_heat_than_sitting():
    known, wide = lasting("reclining", 120), Limits(Span(17, 30))
    lying, sitting = (Room(known, limits=wide).live(name, 30) for name in ("reclining", "reading"))

    assert lying == sitting


def test_p7_cold_walls_do_not_raise_a_usual_temperature():
    room = Room(Experience(winter=Response(lag=1.0)), habits=Habits(usual_winter=19.3))

    assert room.live("reading", 30) == pytest.approx(19.3)


@pytest.mark.parametrize("winter", [True, False])
def test_feedback_moves_a_held_setpoint_by_its_step(winter):
    room = Room(winter=winter)
    before = room.live("reading", 10)

    assert room.live("reading", taught=-0.5) == before - 0.5


def test_economy_keeps_to_the_cheap_side_whatever_was_learnt():
    room = Room(Experience(winter=Response(lag=1.0)), strategy=Strategy.ECONOMY)
    chosen = room.live("reading", 10)

    assert predict(Environment(chosen), Body(1.0, 1.0, 0.1)).pmv == pytest.approx(-0.3, abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_no_sequence_breaks_a_limit_chills_the_least_active_or_spoils_what_is_learnt(seed):
    rng, awake = random.Random(seed), sorted(set(Activity) - {Activity.SLEEPING})
    low, winter = rng.uniform(15, 24), rng.random() < 0.5
    span = Span(low, low + rng.choice([0, 0.2, 6]))
    room = Room(winter=winter, limits=Limits(span, span))
    sitter = Body(1.0, 1.0 if winter else 0.5, 0.1)
    for _ in range(40):
        room.time += rng.choice([0, 0, 0, 0, -1e5, 1e5])
        room.air = rng.choice([room.air, room.air, rng.uniform(-10, 50)])
        others = " ".join(rng.choices(awake, k=rng.randint(0, 3)))
        chosen = room.live(
            f"reading {others}",
            rng.randint(1, 40),
            rate=rng.uniform(-12, 12),
            setpoint=rng.choice([None, 5, 18, 23, 35]),
            window_open=rng.random() < 0.1,
        )
        saved = json.loads(json.dumps(asdict(room.learnt), allow_nan=False))

        assert span.low <= chosen <= span.high
        assert chosen == span.high or predict(Environment(chosen), sitter).pmv > -0.3
        assert asdict(read_experience(saved)) == asdict(room.learnt)
    assert room.learnt.lengths


@pytest.mark.parametrize("junk", [None, "x", 7, math.nan, [], [[1]], [-1, 1e9, math.inf, "1"], {}])
def test_only_what_is_sound_is_read_back(junk):
    response = {"rises": junk, "falls": [2.0], "lag": junk}
    saved = {"lengths": {"cooking": junk, "flying": [600], "walking": [600]}, "winter": response}
    expected = Experience({Activity.WALKING: (600,)}, Response(falls=(2.0,)))

    assert read_experience(junk) == Experience()
    assert asdict(read_experience(saved | {"summer": junk})) == asdict(expected)
