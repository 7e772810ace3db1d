"""Makes a plan for the next 12 hours from a copy of all that it needs, on any thread."""

from dataclasses import dataclass

import numpy as np

from ..activity.routine import chance_of_use
from ..series import HOUR, SLOT, SLOTS_A_DAY, Array
from .fitting import ThermalModel, fit
from .goal import Goal, price_allowances
from .history import Surroundings
from .optimiser import STEP_HOURS, Problem, optimise
from .prices import expected_prices
from .targets import Side
from .thermal import Dynamics, Record, State
from .weather import outlook

STEPS = 24
STEP = STEP_HOURS * HOUR

ACTIVITY_HOURS = 0.5
CLOTHING_HOURS = 8.0
"""For how long a new adjustment is expected to last, and one that has lasted already."""


@dataclass(frozen=True, slots=True)
class Use:
    """What is known about a room's use at one moment."""

    in_use: bool
    """Whether it is kept at its target."""
    expected: bool = True
    """False while nobody is to be expected, whatever the routine says."""
    presumed_until: float | None = None
    """Until when it counts as in use, if nothing can tell."""
    follows_schedule: bool = True
    """Whether a schedule, if there is one, takes the routine's place."""


@dataclass(frozen=True, slots=True)
class Task:
    """A goal, and all that is known of the device that serves it."""

    goal: Goal
    model: ThermalModel
    record: Record
    lasting_adjustment: float
    setpoint: float
    """The one last asked for."""


@dataclass(frozen=True, slots=True)
class PlanRequest:
    """All that a plan is made from. It shares nothing that the room goes on changing."""

    time: float
    slot: int
    """Of the local clock. `past_use` and `past_prices` end with it."""
    use: Use
    past_use: Array
    past_prices: Array
    quiet: np.ndarray
    """Whether each step lies in quiet hours."""
    temperature: float | None
    around: Surroundings
    tasks: tuple[Task, ...]
    weight: float
    write_cost: float
    may_change: bool
    """False while the last change of setpoint is too recent for another."""
    refit: bool


@dataclass(frozen=True, slots=True)
class Course:
    """The plan for heating or for cooling."""

    setpoints: tuple[float, ...]
    temperatures: tuple[float, ...]
    """As predicted for the start of each step."""
    goal: Goal
    model: ThermalModel


@dataclass(frozen=True, slots=True)
class Plan:
    """The next 12 hours in steps of half an hour. Times are in seconds since the epoch."""

    time: float
    use: Use
    chances: tuple[float, ...] | None
    """That the room is in use during each step. None until a routine has been learnt."""
    next_use: float | None
    """When use next begins, more likely than not, within about a day."""
    likeliest_use: float | None
    """That time, or an earlier one at which a less likely use may begin."""
    courses: dict[Side, Course]
    coasts: bool
    stores: bool
    """Whether prices allow the first step to fall short of the target, and to go past it."""

    @property
    def times(self) -> tuple[float, ...]:
        """The start of each step."""
        return tuple(self.time + STEP * step for step in range(STEPS))


def make_plan(request: PlanRequest) -> Plan:
    """Forecast use and prices, refit the models if that is due, and optimise the setpoints."""
    use, times = request.use, request.time + STEP * np.arange(STEPS + 1)
    middles = (request.time // SLOT + 1.5 + np.arange(SLOTS_A_DAY - 8)) * SLOT
    forecast = _forecast(request, middles)
    if forecast is None:
        forecast = np.zeros(len(middles))
        staying = times < (use.presumed_until or request.time + 4 * HOUR)
        chances: Array = (staying & use.in_use).astype(float)
        shown = None
    else:
        chances = np.interp(times[:, None] + [STEP / 4, 3 * STEP / 4], middles, forecast).mean(1)
        if use.in_use and use.presumed_until is None:
            chances[0] = 1
        shown = tuple(chances[:STEPS].round(2).tolist())

    ahead = round(STEPS * STEP / SLOT)
    prices = expected_prices(
        request.past_prices, request.slot, request.time, ahead, request.around.published
    )
    prices = prices.reshape(STEPS, -1).mean(axis=1)
    coast, store = price_allowances(prices)
    air = request.temperature
    return Plan(
        time=request.time,
        use=use,
        chances=shown,
        next_use=_next_use(request, middles, forecast, 0.5),
        likeliest_use=_next_use(request, middles, forecast, min(0.5, forecast[:ahead].max() / 2)),
        courses={
            task.goal.side: _course(request, task, air, times, chances, prices)
            for task in request.tasks
            if air is not None
        },
        coasts=bool(coast[0]),
        stores=bool(store[0]),
    )


def _forecast(request: PlanRequest, middles: Array) -> Array | None:
    use, chances = request.use, np.zeros(len(middles))
    if not use.expected:
        return chances
    if request.around.schedule is None or not use.follows_schedule:
        return chance_of_use(request.past_use, request.slot, len(middles))
    for start, end in request.around.schedule:
        # Whoever is an hour late may not come at all.
        until = end if use.in_use or start > request.time else min(end, start + HOUR)
        chances += np.clip(np.minimum(until - middles, middles - start) / SLOT + 0.5, 0, 1)
    return np.minimum(chances, 1)


def _next_use(request: PlanRequest, middles: Array, chances: Array, level: float) -> float | None:
    """Give the time at which the chance of use next rises through a level, to five minutes."""
    times, chances = np.append(request.time, middles), np.append(request.use.in_use, chances)
    rises = np.flatnonzero((chances[:-1] < level) & (chances[1:] >= level))
    if not len(rises):
        return None
    pair = slice(rises[0], rises[0] + 2)
    time = float(np.interp(level, chances[pair], times[pair]))
    return 300.0 * max(round(time / 300), request.time // 300 + 1)


def _state(task: Task, model: ThermalModel, air: float, *, controlling: bool) -> State:
    """Give the room's state. With control off, it is the one that control would have led to."""
    record, dynamics = task.record, Dynamics(model.parameters, task.record.sign)
    if not record.trusted.any():
        return State(air, air, 0.0, 0.0)
    now = np.array([air, *(np.asarray(each)[-1] for each in dynamics.observe(record)[1:])])
    if not controlling and model.values:
        last, _, _ = dynamics.replay(record.part(-2 * SLOTS_A_DAY), task.goal.usual)
        actual, planned, _ = np.array(last[:3]).T
        now[:3] += planned - actual
    return State(*now.tolist())


def _course(
    request: PlanRequest, task: Task, air: float, times: Array, chances: Array, prices: Array
) -> Course:
    goal, record, around = task.goal, task.record, request.around
    model = fit(record, task.model) if request.refit else task.model
    state = _state(task, model, air, controlling=around.controlling)

    yesterday = np.pad(record.outdoors, (SLOTS_A_DAY, 1), mode="edge")[-SLOTS_A_DAY - 1 :]
    if around.outdoors is not None:
        yesterday[-1] = around.outdoors
    clouds = np.nan if around.cloud_cover is None else around.cloud_cover
    outdoors, cover = outlook(times, yesterday, clouds, around.forecast)

    hours, lasting = (times[1:] - request.time) / HOUR, task.lasting_adjustment
    adjustment = lasting * np.exp(-hours / CLOTHING_HOURS)
    adjustment += (goal.adjusted - goal.usual - lasting) * np.exp(-hours / ACTIVITY_HOURS)
    # Likely use gets its target in any case, so that heat which a model wrongly expects is no loss.
    used = np.maximum(chances[:-1], chances[1:]) >= 0.5
    used[0] |= request.use.in_use
    wanted = np.maximum.accumulate(chances[::-1])[::-1][:STEPS] >= 0.05
    choices = goal.choices(task.setpoint, request.quiet, used, wanted, prices)
    if not request.may_change:
        choices[0] = choices[0, 0]
    setpoints, temperatures = optimise(
        Problem(
            sign=record.sign,
            parameters=model.parameters,
            state=state,
            outdoors=(outdoors[:-1] + outdoors[1:]) / 2,
            sun=around.place.sun(times[:-1] + STEP / 2, cover[:-1]),
            choices=choices,
            ideal=goal.usual + adjustment,
            weight=request.weight * chances[1:],
            margin=min(1 if model.error is None else model.error, 1) * np.minimum(hours / 4, 0.5),
            price=prices,
            setpoint=task.setpoint,
            write_cost=request.write_cost,
        )
    )
    predicted = np.append(state.air, temperatures[:-1]).round(2)
    return Course(tuple(setpoints.tolist()), tuple(predicted.tolist()), goal, model)
