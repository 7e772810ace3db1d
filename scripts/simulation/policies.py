"""Running a home under Activity Comfort, and under its rivals."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from activity_comfort.activity import MET
from activity_comfort.comfort import Environment
from activity_comfort.comfort.room import Conditions
from activity_comfort.comfort.solver import temperature_for
from activity_comfort.control.demand import Intent, Signals
from activity_comfort.control.governor import govern
from activity_comfort.control.memory import Memory
from activity_comfort.control.planner import Planner, Preferences
from activity_comfort.control.recommendation import Span
from activity_comfort.control.thermostat import Grid, Mode, Thermostat
from activity_comfort.observation import Activity

from .homes import Home, body
from .optimum import optimum
from .rooms import DAY, Room, Series

GRID = Grid(Span(7, 35), 0.5)
DEFAULTS = Preferences()


@dataclass(frozen=True)
class Run:
    """What a policy made of a home."""

    setpoints: Series
    felt: Series
    """By minute."""
    kwh: Series
    """By day."""


def _start(home: Home) -> float:
    season = home.system.season
    return (season.own_setpoint + season.thermostat) / 2


def _allowed(home: Home) -> Series:
    limits = DEFAULTS.limits.heating if home.system.season.winter else DEFAULTS.limits.cooling
    return np.arange(limits.low, limits.high + GRID.step / 2, GRID.step, dtype=np.float64)


def _by_day(kwh: Series) -> Series:
    return np.diff(kwh[DAY - 1 :: DAY], axis=0, prepend=0)


def run_ours(home: Home, preferences: Preferences = DEFAULTS) -> tuple[Run, list[Intent]]:
    """Close the loop through the planner and the governor. Also give what each minute asked."""
    season = home.system.season
    mode = Mode.HEAT if season.winter else Mode.COOL
    thermostat = Thermostat(mode, (season.own_setpoint,), GRID)
    room, planner, memory = Room(home.system, _start(home)), Planner(preferences), Memory()
    rows, intents = [], []
    for minute, seen in enumerate(home.seen):
        room.step(thermostat.setpoint[0], *home.weather[minute], home.mets[minute])
        rows.append((thermostat.setpoint[0], room.felt, room.kwh))
        time = 60.0 * (minute + 1)
        measured = Environment(round(room.air, 1), season.humidity)
        conditions = Conditions(measured, season.winter, season.clo)
        now = season.monday + timedelta(seconds=time)
        signals = Signals(setpoint=thermostat.setpoint[0])
        demand = planner.update(time, now, seen, conditions, signals).demand
        decision = govern(time, demand, thermostat, memory)
        memory = decision.memory
        if decision.command:
            thermostat = Thermostat(mode, decision.command, GRID)
        intents.append(demand.intent)
    setpoints, felt, kwh = np.transpose(rows)
    return Run(setpoints, felt, _by_day(kwh)), intents


def run_rivals(home: Home, intents: list[Intent]) -> tuple[dict[str, Run], list[Run]]:
    """Give the named rivals, and every constant setpoint.

    They rest exactly when Activity Comfort does, within the same limits, but have no budget.
    """
    season, constants = home.system.season, _allowed(home)
    limits = Span(constants[0], constants[-1])

    def neutral(activity: Activity) -> float:
        person = body(MET[activity], season.clo, activity)
        ideal = temperature_for(Environment(20, season.humidity), [person])
        return GRID.snap(ideal, limits) or ideal

    by_label = {activity: neutral(activity) for activity in Activity}
    names = ("papers", "fixed_met", "thermostat")
    wanted = np.array([0, by_label[Activity.TYPING], season.thermostat, *constants])
    setpoints = resting = np.full_like(wanted, season.own_setpoint)
    room, rows = Room(home.system, np.full_like(wanted, _start(home))), []
    for minute, (seen, intent) in enumerate(zip(home.seen, intents, strict=True)):
        room.step(setpoints, *home.weather[minute], home.mets[minute])
        rows.append((setpoints, room.felt, room.kwh))
        if intent is Intent.FOLLOW:
            setpoints = wanted.copy()
            setpoints[0] = by_label[seen.activity or Activity.SEATED_QUIET]
        elif intent is Intent.REST:
            setpoints = resting
    runs = [Run(s, felt, _by_day(kwh)) for s, felt, kwh in np.transpose(rows, (2, 1, 0))]
    return dict(zip(names, runs, strict=False)), runs[len(names) :]


def run_optimum(home: Home, intents: list[Intent]) -> Run:
    """Run the best schedule that there is under the rivals' rules."""
    setpoints = optimum(home, intents, _allowed(home), _start(home))
    room, rows = Room(home.system, _start(home)), []
    for minute, setpoint in enumerate(setpoints.tolist()):
        room.step(setpoint, *home.weather[minute], home.mets[minute])
        rows.append((room.felt, room.kwh))
    felt, kwh = np.transpose(rows)
    return Run(setpoints, felt, _by_day(kwh))
