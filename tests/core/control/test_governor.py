"""The governor against devices that misbehave in every known way."""

import json
import random
from dataclasses import replace

import pytest
from mashumaro.codecs import BasicDecoder, BasicEncoder

from activity_comfort.control.demand import Demand, Reason, merge
from activity_comfort.control.governor import govern
from activity_comfort.control.holds import EMPTY_HOLD, Situation
from activity_comfort.control.memory import Memory
from activity_comfort.control.restoring import restore
from activity_comfort.control.targets import Limits, Side, Span, Targets
from activity_comfort.control.thermostat import Grid, Mode, Thermostat, near

STEP, HOUR = 30, 3600
COMFORT, REST, LIMITS = Targets(21, 25), Targets(17, 28), Limits()
ENCODER, DECODER = BasicEncoder(Memory), BasicDecoder(Memory)
EVENTS = ("use", "use", "adjust", "restart", "dial", "dip", "boost", "mode")
ECHOES = ("at once", "late", "in halves", "rounded", "twice", "stale", "lossy", "never")


class Device:
    """Keeps a setpoint for each mode or one for all, and reports it in its own way."""

    def __init__(self, rng, echo="at once", mode=Mode.HEAT, *, shared=False, step=0.5):
        self.rng, self.echo, self.mode, self.shared = rng, echo, mode, shared
        self.kept = {Mode.HEAT: (19.0,), Mode.COOL: (27.0,), Mode.HEAT_COOL: (18.0, 26.0)}
        self.shown, self.queue, self.writes = self.kept[mode], [], []
        self.grid, self.preset = Grid(Span(7, 35), step), None

    @property
    def setpoint(self):
        return self.kept[self.mode]

    def set(self, setpoint):
        self.kept[self.mode] = self.shown = setpoint
        self.queue = []

    def switch(self, mode):
        setpoint, self.mode = self.setpoint, mode
        self.set(setpoint if self.shared else self.setpoint)

    def write(self, now, command):
        self.writes.append((now, command))
        old = self.setpoint
        if self.echo == "lossy" and len(self.writes) % 3 == 2:
            return
        new = tuple(float(-(-v // 1)) for v in command) if self.echo == "rounded" else command
        self.kept[self.mode] = new
        reports = {
            "late": [(90, new)],
            "in halves": [(0, (new[0], *old[1:])), (60, new)],
            "twice": [(0, command), (60, new)],
            "stale": [(0, new), (60, old), (120, new)],
            "never": [],
        }.get(self.echo, [(0, new)])
        latest = max((time for time, _ in self.queue), default=now)
        self.queue += [(max(now + delay, latest), report) for delay, report in reports]

    def report(self, now):
        if self.queue and self.queue[0][0] <= now:
            self.shown = self.queue.pop(0)[1]
        return Thermostat(self.mode, self.shown, self.grid, preset=self.preset)


class Rig:
    def __init__(self, device, *, can_tell=True):
        self.device, self.memory, self.now, self.on = device, Memory(), 1e6, True
        self.demand = Demand(Reason.COMFORT, COMFORT, situation=Situation(can_tell, can_tell))
        self.feedback = []

    def use(self, *, present, targets=None):
        empty = None if present else self.now
        situation = Situation(True, present, empty, self.now)
        reason = Reason.COMFORT if present else Reason.VACANT
        targets = targets or (COMFORT if present else REST)
        self.demand = Demand(reason, targets, not present, situation=situation)

    def run(self, minutes):
        for _ in range(max(1, round(minutes * 60 / STEP))):
            self.now += STEP
            act = govern if self.on else restore
            self.decision = act(self.now, self.demand, self.device.report(self.now), self.memory)
            self.memory = self.decision.memory
            self.feedback += [self.decision.feedback] * bool(self.decision.feedback)
            if self.decision.command:
                self.device.write(self.now, self.decision.command)
        return self.decision.reason

    def restart(self):
        self.memory = DECODER.decode(json.loads(json.dumps(ENCODER.encode(self.memory))))

    def switch_off(self):
        self.on, self.memory = False, self.memory.released()

    @property
    def sent(self):
        return [command if len(command) > 1 else command[0] for _, command in self.device.writes]


def happen(event, rig, rng, modes):
    device = rig.device
    before = device.setpoint
    if event == "use":
        rig.use(present=rig.demand.resting)
    elif event == "adjust" and not rig.demand.resting:
        targets = LIMITS.clamp(COMFORT.moved(*[rng.uniform(-4, 1.5)] * 2))
        rig.demand = replace(rig.demand, targets=targets.with_side(Side.HEATING, targets.heating))
    elif event == "dial":
        device.set(tuple(value + rng.choice([-3.25, 3.25]) for value in before))
        assert rig.run(5) is Reason.MANUAL_HOLD
        count = len(device.writes)
        rig.restart()
        assert (rig.run(60), len(device.writes)) == (Reason.MANUAL_HOLD, count)
        rig.use(present=rig.demand.resting)
    elif event == "dip":
        device.set((7.0, *before[1:]))
        rig.run(15)
        device.set(before)
    elif event == "boost":
        count, device.preset = len(device.writes), "boost"
        device.set((30.0, *(35.0 for _ in before[1:])))
        rig.use(present=rig.demand.resting)
        assert (rig.run(20), len(device.writes)) == (Reason.PRESET, count)
        device.preset = None
        device.set(before)
    elif event == "mode":
        device.switch(rng.choice(modes))
    elif event == "restart":
        rig.run(0.5)
        rig.restart()


@pytest.mark.parametrize("echo", ECHOES)
@pytest.mark.parametrize("seed", range(6))
def test_limits_holds_and_snapshots_survive_any_device(echo, seed):
    rng = random.Random(seed)
    modes = [Mode.HEAT, Mode.COOL] + [Mode.HEAT_COOL] * (seed % 3 != 0)
    device = Device(rng, echo, rng.choice(modes), shared=seed % 3 == 0)
    rig, first = Rig(device), device.mode
    own, heard = dict(device.kept), echo != "never"
    rig.run(10)
    for _ in range(15):
        event = rng.choice(EVENTS if heard else EVENTS[:4])
        happen(event, rig, rng, modes)
        assert rig.run(rng.choice([75, 120])) is not Reason.MANUAL_HOLD, event
        rig.memory = replace(rig.memory, writes=rig.memory.writes[-3:])
        if not rig.demand.resting and device.mode is not Mode.COOL:
            assert device.setpoint[0] > rig.demand.targets.heating - 1.01

    for _, command in device.writes:
        assert 17 <= command[0] <= (23 if len(command) == 2 else 28)
        assert len(command) == 1 or command[0] + 2 <= command[1] <= 28.5
    rig.switch_off()
    for mode in [device.mode, *modes] if heard and not device.shared else [device.mode]:
        if mode is not device.mode:
            device.switch(mode)
        rig.run(30)
        assert device.setpoint == own[first if device.shared else mode]
    assert not rig.memory.releasing


def rig_in_comfort(echo="at once", **options):
    rig = Rig(Device(random.Random(0), echo), **options)
    rig.run(40)
    return rig


def test_a_costly_hold_ends_after_two_hours_in_an_empty_room_and_a_thrifty_one_stays():
    for setpoint, end in ((23.0, [17]), (15.0, [])):
        rig = rig_in_comfort()
        rig.use(present=False)
        rig.run(10)
        rig.device.set((setpoint,))
        assert rig.run(EMPTY_HOLD / 60 - 1) is Reason.MANUAL_HOLD
        rig.run(3)
        assert rig.sent == [21, 17, *end]


def test_a_schedules_steps_stand_while_the_room_cannot_tell():
    rig = rig_in_comfort(can_tell=False)
    for step in (16.0, 20.0, 16.0):
        rig.device.set((step,))
        rig.run(120)
        rig.demand = replace(rig.demand, situation=Situation(transition=rig.now))
        assert rig.run(12 * 60) is Reason.MANUAL_HOLD
    rig.device.set((21.0,))

    assert (rig.run(5), rig.sent, rig.feedback) == (Reason.UP_TO_DATE, [21], [])


@pytest.mark.parametrize(("setpoint", "feedback"), [(22.0, [1]), (19.5, [-1.5]), (25.0, [])])
def test_a_small_change_by_hand_counts_as_feedback_once(setpoint, feedback):
    rig = rig_in_comfort()
    rig.device.set((setpoint,))
    rig.run(120)

    assert rig.feedback == feedback


@pytest.mark.parametrize("dip", [None, 5.0, 12.0, 14.0])
@pytest.mark.parametrize("dip_first", [True, False])
@pytest.mark.parametrize("returns", [True, False])
def test_a_window_dip_starts_no_hold(dip, dip_first, returns):
    rig = rig_in_comfort()
    shut = rig.demand
    steps = [
        lambda: dip and rig.device.set((dip,)),
        lambda: setattr(
            rig,
            "demand",
            replace(shut, reason=Reason.WINDOW_OPEN, targets=Targets(12, 30), resting=True),
        ),
    ]
    for step in steps if dip_first else reversed(steps):
        step()
        rig.run(1)
    rig.run(40)
    assert rig.device.setpoint[0] <= 12

    if returns:
        rig.device.set((21.0,))
        rig.run(0.5)
    rig.demand = shut
    assert (rig.run(2), rig.device.setpoint) == (Reason.UP_TO_DATE, (21,))


@pytest.mark.parametrize("held", [23.0, 15.0])
@pytest.mark.parametrize("minutes", [0.5, 10])
def test_a_hold_comes_back_after_an_open_window_and_a_brief_one_sends_nothing(held, minutes):
    rig = rig_in_comfort()
    rig.device.set((held,))
    rig.run(20)
    shut = rig.demand
    rig.demand = replace(shut, reason=Reason.WINDOW_OPEN, targets=Targets(12, 30), resting=True)
    rig.run(minutes)
    rig.demand = shut

    assert (rig.run(5), rig.sent) == (Reason.MANUAL_HOLD, [21, 12, held] if minutes > 1 else [21])


def test_a_device_that_never_reports_back_gets_one_repeat():
    rig = rig_in_comfort("never")

    assert (rig.run(600), rig.sent) == (Reason.UNCONFIRMED, [21, 21])


@pytest.mark.parametrize("seed", range(10))
def test_a_restless_day_keeps_the_budget_and_never_leaves_people_at_rest(seed):
    rng, rig = random.Random(seed), rig_in_comfort()
    while rig.now < 1e6 + 23 * HOUR:
        if rng.random() < 0.3:
            rig.use(present=rig.demand.resting)
        elif not rig.demand.resting:
            rig.demand = replace(rig.demand, targets=COMFORT.moved(-rng.uniform(0, 3), 0))
        rig.run(1)
        assert rig.demand.resting or rig.device.setpoint[0] > REST.heating
        rig.run(rng.uniform(30, 40))
        assert rig.demand.resting or rig.device.setpoint[0] >= rig.demand.targets.heating - 1.25

    assert len(rig.sent) <= 12


@pytest.mark.parametrize("seed", range(20))
def test_a_heater_and_a_cooler_stay_two_kelvin_apart_whatever_their_steps(seed):
    rng = random.Random(seed)
    targets = COMFORT.with_side(Side.HEATING, 22.0 + rng.random())
    targets = Targets(targets.heating, max(23, targets.heating + 2 + rng.random() / 2))
    setpoints = []
    for mode in (Mode.HEAT, Mode.COOL):
        rig = Rig(Device(rng, mode=mode, step=rng.choice([0.5, 1])))
        rig.demand = replace(rig.demand, targets=targets)
        rig.run(1)
        setpoints += rig.device.setpoint

    assert setpoints[1] - setpoints[0] >= 2


def test_rooms_that_share_a_thermostat_get_the_most_heat_and_meet_for_cooling():
    cool = Demand(Reason.COMFORT, Targets(19, 24))
    empty = Demand(Reason.VACANT, REST, resting=True)
    merged = merge([cool, empty, Demand(Reason.COMFORT, Targets(21, 26))])

    assert near((merged.targets.heating, merged.targets.cooling), (21, 25))
    assert merge([empty, empty]).resting
