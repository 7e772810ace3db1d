"""A household in a building, and what happens when a policy sets its thermostat."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from activity_comfort.series import Array

from .buildings import House, System
from .climates import Climate, climate
from .diaries import Diary
from .households import FAN_WATTS, SEASONS, Household


class Zone(Protocol):
    """A simulated building as it is now."""

    @property
    def air(self) -> float:
        """°C."""

    @property
    def kw(self) -> float:
        """What its heating or cooling draws."""

    @property
    def running(self) -> bool:
        """Whether its thermostat says that it is at work."""

    def step(self, setpoints: tuple[float, ...], outdoors: float, sun: float, mets: float) -> None:
        """Let a minute pass."""


class Command(NamedTuple):
    """A setpoint for each device, and the fan's speed from 0 to 3."""

    setpoints: tuple[float, ...]
    fan: int = 0


Policy = Callable[[int, Zone], Command]
"""It is asked each minute."""


@dataclass(frozen=True, eq=False)
class Home:
    """All that is the same under every policy."""

    name: str
    household: Household
    climate: Climate
    sign: int
    """1 if it is heated, and −1 if it is cooled."""
    build: Callable[[], Zone]
    sources: int = 1

    @property
    def usual(self) -> float:
        """The household's usual temperature."""
        return self.household.season.usual

    @cached_property
    def outdoors(self) -> list[float]:
        """By minute."""
        return self.climate.by_minute(self.climate.temperature)

    def clock(self, minute: int) -> datetime:
        """Give the local time."""
        return self.climate.start + timedelta(minutes=minute)


class Run(NamedTuple):
    """What a policy made of a home, minute by minute."""

    setpoint: Array
    air: Array
    kw: Array
    fan: Array


def run(home: Home, policy: Policy) -> Run:
    """Live through the household's diary."""
    zone, sun, rows = home.build(), home.climate.by_minute(home.climate.sun), []
    for minute, mets in enumerate(home.household.mets):
        setpoints, fan = policy(minute, zone)
        zone.step(setpoints, home.outdoors[minute], sun[minute], mets)
        rows.append((setpoints[0], zone.air, zone.kw + FAN_WATTS[fan] / 1000, fan))
    return Run(*np.transpose(rows))


def make_home(diary: Diary, system: System, data: Path | None) -> Home:
    """Put a diary's household into one of the simulator's own buildings."""
    household = Household(diary, SEASONS[system.sign])
    return Home(
        name=f"{diary.name}, {system.name}",
        household=_shared(household),
        climate=climate(data, system.climate, system.sign, diary.weekday, diary.days),
        sign=system.sign,
        build=partial(House, system, household.season.usual),
        sources=2 if system.quick else 1,
    )


@cache
def _shared(household: Household) -> Household:
    """Give the first of equal households, which has already worked out how its people feel."""
    return household
