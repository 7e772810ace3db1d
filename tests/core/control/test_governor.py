"""What one thermostat is sent over time."""

import random
from dataclasses import replace

import pytest

from activity_comfort.control.demand import Demand, Intent, Reason, Setback, merge, release
from activity_comfort.control.governor import govern
from activity_comfort.control.memory import DAY, HOUR, Memory
from activity_comfort.control.recommendation import Limits, Recommendation, Span
from activity_comfort.control.thermostat import Grid, Mode, Thermostat

GRID = Grid(Span(7, 35), 0.5)
RETURN = Demand(Intent.REST, Reason.VACANT)
NIGHT = Demand(Intent.REST, Reason.QUIET_HOURS, setback=Setback(16.0, 29.0))
KEEP = Demand(Intent.KEEP, Reason.SLEEPING)


def wants(heating=22.0, cooling=25.0, *, winter=True, room=20.0):
    wanted = Recommendation(heating, cooling, Limits(), winter, room)
    return Demand(Intent.FOLLOW, Reason.COMFORT, wanted)


class Device:
    def __init__(self, *setpoint, mode=Mode.HEAT, grid=GRID):
        self.thermostat = Thermostat(mode, setpoint, grid)
        self.memory, self.now = Memory(), 10 * DAY

    def reports(self, *setpoint, **changes):
        self.thermostat = replace(self.thermostat, setpoint=setpoint, **changes)

    def asked(self, demand, after=900.0):
        self.now += after
        decision = govern(self.now, demand, self.thermostat, self.memory)
        self.memory = decision.memory
        return decision.command or decision.reason


def test_a_late_and_rounded_echo_is_neither_repeated_nor_a_manual_change():
    device = Device(19.0)
    assert device.asked(wants(21.5)) == (21.5,)
    assert device.asked(wants(21.5)) == "up_to_date"

    device.reports(22.0)
    assert device.asked(wants(21.5)) == "up_to_date"
    assert device.asked(RETURN) == (19.0,)
    assert device.asked(RETURN) == "vacant"


def test_a_change_by_someone_else_is_held_and_becomes_the_baseline():
    device = Device(19.0)
    device.asked(wants())
    device.reports(18.0)

    assert device.asked(wants()) == "manual_hold"
    assert device.asked(RETURN) == "vacant"
    assert device.asked(wants(), after=2 * HOUR) == (22.0,)
    assert device.asked(RETURN) == (18.0,)


def test_a_nap_keeps_the_setpoint():
    device = Device(19.0)
    device.asked(wants())

    assert device.asked(KEEP) == "sleeping"


def test_a_heating_baseline_is_never_sent_to_a_cooling_unit():
    device = Device(19.0)
    device.asked(wants())
    device.reports(26.0, mode=Mode.COOL)

    assert device.asked(RETURN) == "vacant"


def test_a_spent_budget_still_allows_the_return():
    device = Device(19.0)
    outcomes = [device.asked(wants(20.0 + 2 * (n % 2)), after=HOUR) for n in range(14)]

    assert outcomes[10::2] == ["write_limit"] * 2
    assert device.asked(NIGHT) == (16.0,)
    assert device.asked(RETURN, after=HOUR) == (19.0,)


def test_a_command_that_timed_out_but_arrived_keeps_the_users_setpoint():
    device = Device(19.0)
    device.asked(wants())
    device.memory = replace(device.memory, refusals=1)
    device.reports(22.0)

    assert device.asked(wants()) == "up_to_date"
    assert device.asked(RETURN) == (19.0,)


@pytest.mark.parametrize(("own", "sent"), [((21.0,), "quiet_hours"), ((20.0, 24.0), (16.0, 29.0))])
def test_a_night_temperature_never_starts_the_cooling(own, sent):
    assert Device(*own, mode=Mode.HEAT_COOL).asked(NIGHT) == sent


def test_shared_thermostat_heats_for_the_least_active_within_both_rooms_limits():
    modest = replace(wants(19).recommendation, limits=Limits(Span(15, 21)))
    rooms = [wants(22), replace(wants(), recommendation=modest), RETURN, KEEP]

    assert merge(rooms) == merge(rooms[::-1])
    assert merge(rooms).recommendation.heating == 21
    assert merge([*rooms, Demand(Intent.KEEP, Reason.WINDOW_OPEN)]).reason == "window_open"


@pytest.mark.parametrize(
    ("own", "demand", "sent"),
    [
        ((19.0, 23.0), wants(22, 23), (22.0, 26.0)),
        ((19.0, 23.0), wants(23, 26, winter=False), (22.0, 26.0)),
        ((16.0, 30.0), wants(22, 23), (22.0, 28.0)),
        ((21.0,), wants(20, 25, room=19), (20.0,)),
        ((21.0,), wants(20, 25, room=27), (25.0,)),
        ((21.0,), wants(20, 25, room=22), "up_to_date"),
    ],
)
def test_a_unit_that_heats_and_cools_does_neither_needlessly(own, demand, sent):
    assert Device(*own, mode=Mode.HEAT_COOL).asked(demand) == sent


def disturb(device, rng, own, mode):
    """Do what people, schedules and faulty sensors do."""
    if rng.random() < 0.01:
        shift = rng.choice([-2, 2])
        device.reports(*(value + shift for value in own))
    if rng.random() < 0.05:
        device.reports(
            *device.thermostat.setpoint,
            mode=rng.choice([mode, mode, mode, Mode.OFF, Mode.UNAVAILABLE]),
            temperature=rng.choice([None, rng.uniform(-10, 55)]),
        )


@pytest.mark.parametrize("seed", range(60))
def test_no_sequence_breaks_a_limit_the_grid_the_budget_or_a_hold(seed):
    rng = random.Random(seed)
    step, origin = rng.choice([(0.1, 0), (0.5, 0), (1, 0), (5 / 9, -160 / 9)])
    mode, own, limits = rng.choice(
        [
            (Mode.HEAT, (19.0,), [Limits().heating]),
            (Mode.COOL, (26.0,), [Limits().cooling]),
            (Mode.HEAT_COOL, (19.0, 24.0), [Limits().heating, Limits().cooling]),
        ]
    )
    device, writes = Device(*own, mode=mode, grid=Grid(Span(7, 35), step, origin)), []
    stop, longest = release(KEEP), rng.choice([60, 900, 3600])
    for _ in range(1500):
        disturb(device, rng, own, mode)
        follow = wants(rng.uniform(5, 35), rng.uniform(5, 35), winter=rng.random() < 0.5)
        follow = replace(follow, asked=rng.random() < 0.3)
        demand = rng.choice([follow, follow, follow, KEEP, RETURN, NIGHT, stop])
        baseline = device.memory.baseline
        sent = device.asked(demand, after=rng.uniform(1, longest))
        if isinstance(sent, Reason):
            continue

        assert demand is stop or not writes or device.now - writes[-1] >= 300
        writes.append(device.now)
        assert device.thermostat.mode is mode
        assert device.now >= device.memory.hold_until
        assert sum(device.now - time < HOUR for time in writes) <= (3 if demand is stop else 2)
        assert sum(device.now - time < DAY for time in writes) <= 12
        if demand is follow:
            for value, span in zip(sent, limits, strict=True):
                assert span.low - 1e-6 <= value <= span.high + 1e-6
                assert (value - origin) / step == pytest.approx(round((value - origin) / step))
        elif demand is NIGHT:
            expected = {Mode.HEAT: (16,), Mode.COOL: (29,), Mode.HEAT_COOL: (16, 29)}[mode]
            assert sent == pytest.approx(expected, abs=step / 2)
        else:
            assert demand in (RETURN, stop)
            assert sent == baseline
        if (fate := rng.random()) < 0.7:
            device.reports(*sent)
        elif fate < 0.85:
            device.memory = replace(device.memory, refusals=device.memory.refusals + 1)
    assert writes


def test_a_restless_morning_leaves_writes_for_whoever_comes_in_the_evening():
    device = Device(19.0)
    for n in range(10):
        device.asked(wants(22.0 - 2 * (n % 2)), after=HOUR)
    device.asked(RETURN, after=HOUR)

    assert device.asked(wants(22.0), after=HOUR) == (22.0,)
