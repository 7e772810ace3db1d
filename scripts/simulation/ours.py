"""Activity Comfort as a policy: occupancy, controller, planner and governor, as users run them."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from activity_comfort.activity import RoomState
from activity_comfort.activity.occupancy import Presence
from activity_comfort.comfort import Environment
from activity_comfort.comfort.room import Conditions, Habits
from activity_comfort.control.fan import Fan
from activity_comfort.control.gains import Gains, estimate_gains
from activity_comfort.control.governor import govern
from activity_comfort.control.history import Surroundings
from activity_comfort.control.memory import Memory
from activity_comfort.control.plan import make_plan
from activity_comfort.control.prices import Price
from activity_comfort.control.room import Outcome, Preferences, RoomController, Signals, Strategy
from activity_comfort.control.targets import (
    Span,
    Targets,
    Temperatures,
    default_night,
    default_vacant,
)
from activity_comfort.control.thermostat import Grid, Mode, Thermostat
from activity_comfort.series import HOUR, Array

from .diaries import DAY
from .homes import Command, Home, Zone
from .households import BAND, SEASONS

GRID = Grid(Span(7, 35), 0.5)


@dataclass(frozen=True)
class Setup:
    """What the room has. Every setting but the usual temperature is the default."""

    sensor: bool = True
    """A presence sensor that is on while anyone is up at home."""
    camera: bool = False
    fan: bool = False
    informed: bool = True
    """A weather entity with a forecast, and a thermostat that reports its action."""
    strategy: Strategy = Strategy.COMFORT
    weight: float | None = None
    """In place of the strategy's, to trace the curve of comfort against energy."""
    tariff: str | None = None
    oracle: bool = False
    """The planner is given the times at which people will be up, as a schedule."""
    control: bool = True
    """With control off, the thermostat holds the usual temperature."""


def tariff(home: Home, name: str) -> Array:
    """Give each hour's price: three times the base from 17:00 to 21:00, or the day-ahead one."""
    if name == "day-ahead":
        return home.climate.day_ahead
    hours = np.arange(len(home.climate.day_ahead)) % 24
    return np.where((hours >= 17) & (hours < 21), 0.6, 0.2)


class Ours:
    """One room, updated every five minutes, or every minute if it has a fan."""

    def __init__(self, home: Home, setup: Setup) -> None:
        self._home, self._setup = home, setup
        usual = Targets(SEASONS[1].usual, SEASONS[-1].usual)
        preferences = Preferences(
            habits=Habits(usual_winter=usual.heating, usual_summer=usual.cooling),
            temperatures=Temperatures(usual, default_vacant(usual), default_night(usual)),
            strategy=setup.strategy,
        )
        self.controller = RoomController(preferences)
        if setup.weight is not None:
            self.controller.planner.weight = setup.weight
        self._mode = Mode.HEAT if home.sign > 0 else Mode.COOL
        self._memories = [Memory()] * home.sources
        self._command = Command((home.usual,) * home.sources)
        self._forecast = home.climate.forecast()
        self._prices = tariff(home, setup.tariff).tolist() if setup.tariff else []
        self._stays, start = [], home.climate.start.timestamp()
        for up, minutes in groupby(home.household.diary.up):
            end = start + 60 * len(list(minutes))
            self._stays += [(start, end)] * up
            start = end

    def __call__(self, minute: int, zone: Zone) -> Command:
        """Update the room, plan if that is due, and govern each thermostat."""
        home, setup, planner = self._home, self._setup, self.controller.planner
        if minute % 5 and not (
            setup.fan and (self._command.fan or home.household.diary.up[minute])
        ):
            return self._command
        season, now = home.household.season, home.clock(minute)
        time = now.timestamp()
        room = home.household.seen[max(minute - 1, 0)] if setup.camera else RoomState()
        air = Environment(round(zone.air, 1), season.humidity)
        conditions = Conditions(air, home.sign > 0, season.clo)
        signals = Signals(
            presence=Presence(home.household.diary.up[minute] if setup.sensor else None),
            modes=frozenset({self._mode}),
            around=self._around(minute, time, zone),
            fan=Fan(3, self._command.fan / 3) if setup.fan else None,
            two_sources=home.sources > 1,
        )
        outcome = self.controller.update(time, now, room, conditions, signals)
        if planner.due:
            request = planner.request()
            planner.accept(request, make_plan(request))
            outcome = self.controller.update(time, now, room, conditions, signals)
        self._govern(time, outcome)
        return self._command

    def _govern(self, time: float, outcome: Outcome) -> None:
        if not self._setup.control:
            return
        setpoints = list(self._command.setpoints)
        for n, demand in enumerate((outcome.demand, outcome.quick_demand)[: len(setpoints)]):
            thermostat = Thermostat(self._mode, (setpoints[n],), GRID)
            decision = govern(time, demand, thermostat, self._memories[n])
            self._memories[n] = decision.memory
            setpoints[n] = decision.command[0] if decision.command else setpoints[n]
        self._command = Command(tuple(setpoints), round(3 * outcome.fan))

    def _around(self, minute: int, time: float, zone: Zone) -> Surroundings:
        home, setup, hour = self._home, self._setup, minute // 60
        setpoint, informed = self._command.setpoints[0], setup.informed
        published = []
        if setup.tariff == "day-ahead":
            # Tomorrow's prices are out by 13:00.
            start, known = time - time % HOUR, 24 - hour % 24 + 24 * (minute % DAY >= 13 * 60)
            ahead = enumerate(self._prices[hour : hour + min(known, 13)])
            published = [Price(start + n * HOUR, start + (n + 1) * HOUR, x) for n, x in ahead]
        stays = self._stays if setup.oracle else ()
        return Surroundings(
            place=home.climate.place,
            outdoors=round(home.outdoors[minute], 1) if informed else None,
            cloud_cover=self._forecast[hour].cloud_cover if informed else None,
            forecast=self._forecast[hour : hour + 14] if informed else (),
            heating=setpoint if home.sign > 0 else None,
            cooling=setpoint if home.sign < 0 else None,
            action=home.sign * zone.running if informed else None,
            controlling=setup.control,
            price=self._prices[hour] if self._prices else None,
            published=published,
            schedule=(
                [stay for stay in stays if stay[1] > time and stay[0] < time + 24 * HOUR]
                if setup.oracle
                else None
            ),
        )

    def gains(self) -> Gains:
        """Give what the card would show now."""
        request = self.controller.planner.gains_request(BAND)
        assert request is not None
        return estimate_gains(request)
