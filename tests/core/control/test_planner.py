"""A room's controller with its planner, in a simple room under a fake clock."""

import random
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from statistics import fmean

import pytest

from activity_comfort.activity import RoomActivity, RoomState
from activity_comfort.activity.occupancy import Presence
from activity_comfort.comfort import Environment
from activity_comfort.comfort.room import Conditions, Habits
from activity_comfort.control.demand import Reason
from activity_comfort.control.fan import Fan
from activity_comfort.control.fitting import PRIORS, ThermalModel
from activity_comfort.control.gains import estimate_gains
from activity_comfort.control.history import Surroundings
from activity_comfort.control.plan import make_plan
from activity_comfort.control.prices import Price
from activity_comfort.control.room import Preferences, RoomController, Signals, Strategy, learn_from
from activity_comfort.control.targets import Side, Targets, Temperatures
from activity_comfort.control.thermostat import Mode
from activity_comfort.observation import Activity, Observation, Person, Posture, Status

MONDAY = datetime(2027, 1, 11, tzinfo=UTC)
LEARNT_DAYS = 9
PREFERENCES = Preferences(
    Habits(usual_winter=21, usual_summer=25),
    Temperatures(Targets(21, 25), Targets(18, 28), Targets(18, 26)),
)


def at(hour):
    """Give a time, counted from the midnight after the days that have been learnt."""
    return MONDAY + timedelta(days=LEARNT_DAYS, hours=hour)


def working_day(now):
    return 7 <= now.hour < 8 or 18 <= now.hour < 22


def inputs(air, setpoint, sensed, **signals):
    around = replace(signals.pop("around", Surroundings()), outdoors=4.0, heating=setpoint)
    heating = Signals(Presence(sensed), modes=frozenset({Mode.HEAT}), around=around)
    return (
        RoomState(),
        Conditions(Environment(round(air, 1)), True, 1.0),
        replace(heating, **signals),
    )


def warmed(air, setpoint):
    """Give the air five minutes later. It gains about 1.5 K an hour, and loses 0.7."""
    return air + (2.2 * max(0, min(2 * (setpoint - air) + 0.5, 1)) - (air - 4) / 22) / 12


@cache
def recorded():
    past, air = [], 19.0
    for step in range(LEARNT_DAYS * 288):
        now = MONDAY + timedelta(minutes=5 * step)
        setpoint = 21.0 if working_day(now) else 18.0
        if step % 3 == 0:
            past.append((now, *inputs(air, setpoint, working_day(now))))
        air = warmed(air, setpoint)
    return past


@cache
def _learnt():
    return learn_from(PREFERENCES, recorded())


class Room:
    def __init__(self, preferences=PREFERENCES, *, seeded=True):
        self.controller = RoomController(
            preferences, learnt=deepcopy(_learnt()) if seeded else None
        )
        self.planner = self.controller.planner
        self.air, self.setpoint, self.hour = 19.5, 18.0, 0.0
        self.log = {}

    def update(self, sensed, **signals):
        now = at(self.hour)
        given = inputs(self.air, self.setpoint, sensed, **signals)
        self.outcome = self.controller.update(now.timestamp(), now, *given)
        if self.planner.due:
            request = self.planner.request()
            self.planner.accept(request, make_plan(request))
            self.outcome = self.controller.update(now.timestamp(), now, *given)
        return self.outcome

    def live(self, until, there=working_day, **signals):
        """Give the setpoints on the way."""
        setpoints = []
        while self.hour < until:
            self.setpoint = self.update(there(at(self.hour)), **signals).demand.targets.heating
            self.log[self.hour] = (self.air, self.outcome.demand)
            self.air, self.hour = warmed(self.air, self.setpoint), round(12 * self.hour + 1) / 12
            setpoints.append(self.setpoint)
        return setpoints


def nobody(now):
    return False


def test_a_seeded_room_rests_and_is_warm_on_arrival_on_its_first_day():
    room = Room()

    room.live(22)

    assert room.log[2][1].targets.heating == room.log[11][1].targets.heating == 18
    assert room.log[7][0] > 20.2 < room.log[18][0]
    demand = room.log[17][1]
    assert (demand.reason, demand.resting) == (Reason.PREHEATING, False)
    assert demand.until == pytest.approx(at(18).timestamp(), abs=900)
    assert {room.log[hour][1].targets.heating for hour in (19, 20, 21)} == {21}


def test_the_plan_shows_twelve_hours_and_its_prediction_comes_true():
    room = Room()
    room.live(10.1)
    plan = room.planner.plan

    room.live(22)

    assert plan.next_use == pytest.approx(at(18).timestamp(), abs=900)
    assert plan.times[::12] == (at(10).timestamp(), at(16).timestamp())
    assert plan.chances[4] < 0.05 < 0.8 < plan.chances[19]
    course = plan.courses[Side.HEATING]
    assert len(course.setpoints) == len(course.temperatures) == len(plan.chances) == 24
    assert course.temperatures[8] == pytest.approx(room.log[14][0], abs=0.3)


@pytest.mark.parametrize("recorded_air", [19.1, 21.5])
def test_a_record_without_any_setback_still_has_the_room_warm_in_time(recorded_air):
    past = [(now, *inputs(recorded_air, 19.0, working_day(now))) for now, *_ in recorded()[-300:]]
    room = Room(seeded=False)
    room.planner.reset(learn_from(PREFERENCES, past))

    room.live(7.1)

    assert room.log[7][0] > 20


def test_a_room_that_has_learnt_nothing_only_reacts():
    room = Room(seeded=False)

    room.live(24)

    assert all(demand.reason is not Reason.PREHEATING for _, demand in room.log.values())
    assert [room.log[hour][1].targets.heating for hour in (6.5, 7.5, 9, 17.5, 19)] == [
        18,
        21,
        18,
        18,
        21,
    ]
    assert room.planner.plan.chances is room.planner.plan.next_use is None


def test_nothing_is_preheated_while_the_away_entity_is_on():
    room = Room()

    assert set(room.live(23, nobody, away=True)) == {18}
    assert room.planner.plan.next_use is None


def test_an_unannounced_holiday_costs_one_evening():
    room = Room()
    room.live(12)
    room.live(24, nobody)

    assert max(room.live(4 * 24, nobody)) <= 18


def test_a_schedule_takes_the_routines_place_and_is_given_up_when_nobody_comes():
    room = Room()
    around = Surroundings(schedule=[(at(12).timestamp(), at(20).timestamp())])

    room.live(20, nobody, around=around)

    assert room.log[6.5][1].targets.heating == 18
    assert room.log[12][0] > 20.2
    assert {room.log[hour][1].targets.heating for hour in range(14, 20)} == {18}


def test_a_room_that_has_lost_its_sensor_follows_its_routine():
    room = Room()

    room.live(20, lambda now: None)

    assert room.log[12][1].targets.heating == 18
    assert room.log[19][1].targets.heating == 21


def test_heat_is_stored_before_a_dear_hour_and_not_bought_in_it():
    room, peak = Room(), Price(at(18).timestamp(), at(21).timestamp(), 0.9)
    published = [Price(at(0).timestamp(), at(48).timestamp(), 0.2), peak]

    room.live(21, around=Surroundings(price=0.2, published=published))

    assert room.log[18][0] > 21.3
    assert room.log[19][1].targets.heating <= 21
    assert min(room.log[hour][0] for hour in (19, 20, 20.75)) > 20


def test_feedback_moves_the_setpoint_before_the_next_plan():
    room = Room(replace(PREFERENCES, strategy=Strategy.ECONOMY))
    room.live(19)
    state, conditions, signals = inputs(room.air, room.setpoint, True)

    outcome = room.controller.update(
        at(19).timestamp(), at(19), state, replace(conditions, taught=0.5), signals
    )

    assert outcome.demand.targets.heating == room.setpoint + 0.5


def test_a_reset_forgets_the_routine_and_drops_a_plan_in_the_making():
    room = Room()
    room.live(17)
    request = room.planner.request()

    room.planner.reset()
    room.planner.accept(request, make_plan(request))

    assert room.planner.plan is None
    assert room.planner.learnt.models == {}
    assert room.update(False).demand.reason is Reason.VACANT


def test_an_open_window_teaches_nothing():
    room = Room()
    room.live(1)

    room.live(3, window_open=True)

    record = room.planner.learnt.history.record(
        at(3).timestamp(), Side.HEATING, Surroundings().place
    )
    assert not record.trusted[-7:].any()


def test_the_slow_source_preheats_and_the_quick_one_waits_for_people():
    room = Room()

    room.live(17.1, two_sources=True)

    assert room.outcome.demand.targets.heating > 20
    assert (room.outcome.quick_demand.targets.heating, room.outcome.quick_demand.resting) == (
        18,
        True,
    )


def test_the_week_of_setbacks_shows_as_a_saving():
    room = Room()
    room.live(0.1)

    gains = estimate_gains(room.planner.gains_request(0.5))

    mean = fmean(conditions.environment.temperature for _, _, conditions, _ in recorded())
    assert gains.actual.energy == pytest.approx((mean - 4) / (21 - 4), abs=0.05)
    assert gains.actual.cost is None
    assert 0.5 < gains.actual.comfortable < 1
    assert gains.days == 7


@pytest.mark.parametrize("seed", range(12))
def test_whatever_has_been_learnt_the_plan_stays_within_its_bounds(seed):
    rng, room = random.Random(seed), Room()
    absurd = {name: rng.choice(prior[2:]) for name, prior in PRIORS.items()}
    room.planner.learnt.models[Side.HEATING] = ThermalModel(absurd, rng.uniform(0, 9))
    for _ in range(25):
        room.hour += rng.choice([0.1, 0.5, 0.5, 2])
        room.air = rng.uniform(5, 35)
        around = Surroundings(price=rng.choice([None, 0.0, -1.0, 0.2, 50.0]))

        demand = room.update(rng.random() < 0.5, around=around).demand

        course = room.planner.plan.courses[Side.HEATING]
        assert course.goal.by_day <= min(course.setpoints) <= max(course.setpoints) <= 22
        least = 20.5 if demand.reason is Reason.COMFORT else course.goal.resting
        assert least <= demand.targets.heating <= 22


def fan_speeds(minutes, air, *, winter):
    """Give the fan's share each minute, for what each person in the room does in it."""
    controller, camera, share, shares = RoomController(PREFERENCES), RoomActivity(), 0.0, []
    conditions = Conditions(Environment(air), winter, 1.0 if winter else 0.5)
    modes = frozenset({Mode.HEAT if winter else Mode.COOL})
    for step in range(6 * len(minutes)):
        now = at(12 + step / 360)
        people = tuple(
            Person(n, (300 * n, 0, 300 * n + 100, 200), (), Posture.UNKNOWN, activity, None)
            for n, activity in enumerate(minutes[step // 6])
        )
        state = camera.update(now.timestamp(), Observation(Status.OK, people))
        signals = Signals(modes=modes, fan=Fan(3, share))
        outcome = controller.update(now.timestamp(), now, state, conditions, signals)
        shares.append(share := outcome.fan)
    return shares[5::6], outcome


SITS, WORKS_OUT = Activity.SEATED_QUIET, Activity.EXERCISING


@pytest.mark.parametrize(("air", "winter"), [(21, True), (25, False)])
def test_the_fan_starts_within_three_minutes_of_effort_and_stops_in_an_empty_room(air, winter):
    shares, _ = fan_speeds([[SITS]] * 25 + [[WORKS_OUT]] * 10 + [[]] * 3, air, winter=winter)

    assert set(shares[:25]) == {0}
    assert min(shares[27:35]) > 0
    assert shares[34] == 1
    assert shares[-1] == 0


def test_the_fan_does_not_chill_somebody_who_sits_beside_a_workout():
    shares, _ = fan_speeds([[SITS, WORKS_OUT]] * 10, 20.5, winter=True)

    assert set(shares) == {0}


def test_the_fan_ignores_somebody_who_passes_through():
    shares, _ = fan_speeds([[]] * 3 + [[Activity.WALKING]] + [[]] * 3, 27, winter=False)

    assert set(shares) == {0}


def test_in_summer_the_fan_comes_before_the_air_conditioner():
    shares, outcome = fan_speeds([[SITS]] * 10, 26.5, winter=False)

    assert shares[-1] > 0
    assert outcome.demand.targets.cooling == 27
    assert abs(outcome.assessment.worst.pmv) < 0.3
