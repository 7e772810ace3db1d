"""Finds the setpoints that minimise price × energy + weight × expected discomfort + writes.

Costs are in kelvin hours: the energy that keeps the room 1 K warmer, or cooler, for an hour. In
that unit one weight suits a leaky room and a tight one, and no device's watts have to be known.
"""

from dataclasses import dataclass

import numpy as np

from ..series import Array
from .thermal import Dynamics, Parameters, State

STEP_HOURS = 0.5
BINS = 10
"""How many differently warm rooms the search follows for each setpoint."""


@dataclass(frozen=True, slots=True)
class Problem:
    """The hours ahead for heating or for cooling. Each array has a row for each step."""

    sign: int
    parameters: Parameters
    state: State
    outdoors: Array
    sun: Array
    choices: Array
    """The setpoints to choose from."""
    ideal: Array
    """The temperature that suits whoever is there at the step's end."""
    weight: Array
    """The weight of discomfort then, times the chance that someone is."""
    margin: Array
    """K by which the room may fall short of its prediction."""
    price: Array
    """Relative to the typical price."""
    setpoint: float
    """The one in force."""
    write_cost: float


def optimise(problem: Problem) -> tuple[Array, Array]:
    """Give each step's setpoint, and the temperature at its end.

    This is forward dynamic programming. Of the paths that reach about the same stored heat with
    the same setpoint, only the cheapest goes on.
    """
    sign, p = problem.sign, problem.parameters
    dynamics = Dynamics(p, sign, STEP_HOURS)
    weather = np.asarray(dynamics.weather(problem.outdoors, problem.sun))
    # Heat is charged at the usual price as it leaks away, so that what is still stored at the end
    # is not counted as waste. A dearer or cheaper hour adds its difference as the heat is bought.
    usual_price = np.median(problem.price)
    per_kelvin = sign * usual_price * STEP_HOURS
    per_output = (problem.price - usual_price) * p.power * p.loss_hours * STEP_HOURS
    # Of two setpoints that give the same temperature, the thriftier is the safer.
    idle = 0.05 * sign * problem.choices * STEP_HOURS
    in_emitter = sign * p.power * p.lag_hours

    count = problem.choices.shape[1]
    first_bin = np.arange(count) * BINS
    air, mass, emitter = (np.full((1, 1), value) for value in problem.state[:3])
    state = State(air, mass, emitter, problem.state.unexplained)
    cost, setpoint = np.zeros((1, 1)), np.full((1, 1), problem.setpoint)
    trail = []
    for step, choices in enumerate(problem.choices):
        drift = dynamics.drift(state, weather[step])
        output = dynamics.output(drift, choices)
        state = dynamics.advance(state, drift, output)
        air, mass, emitter = (np.asarray(each) for each in state[:3])
        cost = cost + per_kelvin * air + problem.write_cost * (setpoint != choices) + idle[step]
        if per_output[step]:
            cost += per_output[step] * output
        if problem.weight[step] > 0.01:
            aim = problem.ideal[step] + sign * problem.margin[step]
            cost += problem.weight[step] * STEP_HOURS * discomfort(air - aim)

        stored = air + in_emitter * emitter
        stored -= stored.min()
        bins = (stored * (BINS / (stored.max() * 1.001 + 0.05))).astype(int) + first_bin
        dearest_first = cost.ravel().argsort()[::-1]
        cheapest = np.full(count * BINS, -1)
        cheapest[bins.take(dearest_first)] = dearest_first
        kept = cheapest[cheapest >= 0][:, None]
        state = State(air.take(kept), mass.take(kept), emitter.take(kept), state.unexplained)
        cost, setpoint = cost.take(kept), choices[kept % count]
        trail.append((kept, setpoint, np.asarray(state.air)))

    path, steps = int(cost.argmin()), []
    for kept, setpoint, air in reversed(trail):
        steps.append((setpoint[path, 0], air[path, 0]))
        path = kept[path, 0] // count
    setpoints, temperatures = np.array(steps[::-1]).T
    return setpoints, temperatures


def discomfort(kelvin: Array) -> Array:
    """Give the discomfort of being that far from the ideal.

    Half a kelvin is hardly felt and one kelvin is. From there it grows ever more slowly, so that
    a small chance of a very cold room does not outweigh everything else.
    """
    result: Array = np.log1p(np.square(kelvin * kelvin))
    return result
