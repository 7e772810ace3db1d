"""What one thermostat is sent over time."""

import random
from dataclasses import replace

import pytest

from activity_comfort.control.demand import Demand, Intent, Reason
from activity_comfort.control.governor import DAY, HOUR, Memory, govern
from activity_comfort.control.recommendation import Limits, Recommendation, Span
from activity_comfort.control.thermostat import Grid, Mode, Thermostat

GRID = Grid(Span(7, 35), 0.5)
RETURN = Demand(Intent.RETURN, Reason.VACANT)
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

    def asked(self, demand, after=60.0):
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

    assert outcomes[-1] == "write_limit"
    assert device.asked(RETURN) == (19.0,)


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


@pytest.mark.parametrize("seed", range(30))
def test_no_sequence_breaks_a_limit_the_grid_or_the_budget(seed):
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
    for _ in range(1000):
        if rng.random() < 0.01:
            shift = rng.choice([-2, 2])
            device.reports(*(value + shift for value in own))
        if rng.random() < 0.05:
            device.reports(*device.thermostat.setpoint, mode=rng.choice([mode, mode, Mode.OFF]))
        follow = wants(rng.uniform(17, 23), rng.uniform(23, 28), winter=rng.random() < 0.5)
        demand = rng.choice([follow, follow, follow, KEEP, RETURN])
        baseline = device.memory.baseline
        sent = device.asked(demand, after=rng.uniform(1, 900))
        if isinstance(sent, Reason):
            continue

        writes.append(device.now)
        assert device.thermostat.mode is mode
        assert sum(device.now - time < HOUR for time in writes) <= (3 if demand is RETURN else 2)
        assert sum(device.now - time < DAY for time in writes) <= 12
        if demand is follow:
            for value, span in zip(sent, limits, strict=True):
                assert span.low - 1e-6 <= value <= span.high + 1e-6
                assert (value - origin) / step == pytest.approx(round((value - origin) / step))
        else:
            assert (demand, sent) == (RETURN, baseline)
        if rng.random() < 0.8:
            device.reports(*sent)
    assert len(writes) > 10
