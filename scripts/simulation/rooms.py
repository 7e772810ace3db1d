"""Rooms of air and mass, their heaters and coolers, and the weather. A step is one minute."""

import math
import random
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Series = NDArray[np.float64]
Value = TypeVar("Value", float, Series)

DAY = 24 * 60
HOURS_PER_STEP = 1 / 60

PROPORTIONAL_BAND = 1.0
"""K over which a valve or an inverter goes from nothing to full, centred on its setpoint."""

MASS_SHARE = 0.25
"""Of the temperature that people feel. The fitted "air" already includes the light surfaces."""

WATTS_PER_MET = 70.0
"""The dry heat of one person."""


@dataclass(frozen=True)
class Building:
    """Time constants in hours and gains as `fit.py` found them, for a room of assumed size."""

    air_hours: float
    mass_hours: float
    loss_hours: float
    base: float
    """K by which appliances keep it above the outdoors."""
    sun: float
    """K an hour in full sun."""
    watts_per_kelvin: float
    """Assumed. It turns the fitted rates into watts."""

    @property
    def capacity(self) -> float:
        """Wh that warm the air by 1 K."""
        return self.watts_per_kelvin * self.loss_hours


HEAVY = Building(30.4, 54.3, 118.0, base=1.5, sun=0.0, watts_per_kelvin=35.0)
"""darkgreybox's building with radiators (C. Zagoni, MIT): 0.55 K RMS on unseen days."""

LIGHT = Building(7.36, 5.71, 7.18, base=0.0, sun=1.68, watts_per_kelvin=60.0)
"""The SML2010 house (UCI, CC BY 4.0): 0.58 K RMS on unseen days."""


@dataclass(frozen=True)
class Season:
    """A kind of week. Temperatures are in °C."""

    winter: bool
    monday: datetime
    outdoors: float
    swing: float
    sun: float
    humidity: float
    clo: float
    clo_spread: float
    """The standard deviation between outfits."""
    own_setpoint: float
    """Where every policy leaves the thermostat at night and in an empty room."""
    thermostat: float
    """The rival that is set once, by convention."""


WINTER = Season(True, datetime(2027, 1, 11, tzinfo=UTC), 7, 2, 0.35, 40, 1.0, 0.2, 18, 21)
SUMMER = Season(False, datetime(2027, 7, 12, tzinfo=UTC), 27, 5, 0.9, 55, 0.5, 0.1, 28, 25)


@dataclass(frozen=True)
class System:
    """A building with a device, in a season."""

    name: str
    building: Building
    season: Season
    watts: float
    """At full power. Negative cools."""
    lag_hours: float
    efficiency: float


SYSTEMS = (
    # The radiators' power and lag are fitted. The mini-split is a common 2.5 kW unit.
    System("radiator, winter", HEAVY, WINTER, 0.775 * HEAVY.capacity, 0.15, 0.9),
    System("mini-split, winter", LIGHT, WINTER, 2500, 0.05, 3.0),
    System("mini-split, summer", LIGHT, SUMMER, -2500, 0.05, 3.0),
)


def weather(rng: random.Random, season: Season, days: int) -> list[tuple[float, float]]:
    """Give each minute's outdoor temperature, and its share of full sun."""
    means = [rng.gauss(season.outdoors, 2.0) for _ in range(days + 1)]
    clear = [rng.uniform(0.3, 1.0) for _ in range(days)]
    result = []
    for minute in range(days * DAY):
        day, part = minute // DAY, minute % DAY / DAY
        mean = means[day] + (means[day + 1] - means[day]) * part
        sun = season.sun * clear[day] * max(-math.cos(2 * math.pi * part), 0)
        result.append((mean + season.swing * math.cos(2 * math.pi * (part - 15 / 24)), sun))
    return result


class Room(Generic[Value]):
    """One room, or with arrays as many copies of it as there are policies."""

    def __init__(self, system: System, start: Value, mass: Value | None = None) -> None:
        self._system = system
        self.air: Value = start
        self.mass: Value = start if mass is None else mass
        self._output: Value = 0 * start
        self.kwh: Value = 0 * start

    @property
    def felt(self) -> Value:
        """The operative temperature."""
        return self.air + MASS_SHARE * (self.mass - self.air)

    @property
    def heading_for(self) -> Value:
        """The air's temperature, with what the device would still add if it stopped now."""
        system = self._system
        return self.air + self._output * (
            system.watts * system.lag_hours / system.building.capacity
        )

    def step(self, setpoint: Value, outdoors: float, sun: float, mets: float) -> None:
        """Let a minute pass."""
        system, building, air = self._system, self._system.building, self.air
        wanted = (setpoint - air) * math.copysign(1 / PROPORTIONAL_BAND, system.watts) + 0.5
        wanted = (abs(wanted) - abs(wanted - 1) + 1) / 2  # between 0 and 1, for arrays too
        self._output = self._output + (wanted - self._output) * (HOURS_PER_STEP / system.lag_hours)
        self.kwh = self.kwh + wanted * (abs(system.watts) / system.efficiency / 60_000)
        flow = self.mass - air
        self.mass = self.mass - flow * (HOURS_PER_STEP / building.mass_hours)
        self.air = air + HOURS_PER_STEP * (
            flow / building.air_hours
            + (outdoors + building.base - air) / building.loss_hours
            + (self._output * system.watts + mets * WATTS_PER_MET) / building.capacity
            + building.sun * sun
        )
