"""A diary's people in a season: what they wear, how they feel, and what a camera makes of them."""

import random
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from activity_comfort.activity import MET, SEATED, RoomState
from activity_comfort.activity.history import MetHistory
from activity_comfort.comfort import Body, Environment
from activity_comfort.comfort.clothing import SEAT_CLO, Seat
from activity_comfort.comfort.model import STILL_AIR, breeze_effect
from activity_comfort.comfort.solver import temperature_for
from activity_comfort.observation import Activity
from activity_comfort.series import Array

from .camera import watch
from .diaries import DAY, ELSEWHERE, OUT, Diary

BAND = 0.5

FAN_AIR_SPEEDS = (STILL_AIR, 0.3, 0.5, 0.7)
FAN_WATTS = (0.0, 10.0, 20.0, 35.0)
"""At each speed of the simulated fan. It stirs the air a little less than control assumes."""


@dataclass(frozen=True)
class Season:
    """What suits the household when it sits, and in which clothes."""

    usual: float
    humidity: float
    clo: float
    clo_spread: float
    """The standard deviation between outfits."""

    def body(self, activity: Activity, met: float | None = None, clo: float | None = None) -> Body:
        """Give a person, on the default seat if they sit."""
        seat = SEAT_CLO[Seat.PADDED] if activity in SEATED else 0.0
        return Body(met or MET[activity], clo or self.clo, seat)

    @cache  # noqa: B019
    def temperature(self, body: Body, pmv: float = 0.0, air_speed: float = STILL_AIR) -> float:
        """Give the °C at which a member of the household has this vote."""
        still, sitter = Environment(20, self.humidity), self.body(Activity.SEATED_QUIET)
        offset = self.usual - temperature_for(still, [sitter])
        calm = temperature_for(still, [body], pmv)
        # The fan's effect is taken in the room in which the person is likely to be.
        room = Environment(self.usual + 1, self.humidity)
        return calm + offset + breeze_effect(room, body, air_speed)


SEASONS = {1: Season(21.0, 40, 1.0, 0.2), -1: Season(25.0, 50, 0.5, 0.1)}
"""For heating, and for cooling."""


@dataclass(frozen=True)
class Household:
    """All that its people do, whatever the thermostat does."""

    diary: Diary
    season: Season

    @cached_property
    def _doing(self) -> list[list[Activity | None]]:
        unseen = (OUT, ELSEWHERE, Activity.SLEEPING)
        return [[None if x in unseen else Activity(x) for x in each] for each in self.diary.people]

    @cached_property
    def _worn(self) -> list[list[float]]:
        """A new outfit each day at four in the morning, and another on half the evenings."""
        rng, season = random.Random(f"{self.diary.name} {self.season}"), self.season

        def outfit() -> float:
            return max(round(rng.gauss(season.clo, season.clo_spread) * 50) / 50, 0.25)

        people = []
        for _ in self.diary.people:
            worn = [outfit()] * 240
            for _ in range(self.diary.days):
                change = round(rng.gauss(14 * 60, 60)) if rng.random() < 0.5 else DAY
                worn += [outfit()] * change + [outfit()] * (DAY - change)
            people.append(worn[: self.diary.days * DAY])
        return people

    @cached_property
    def mets(self) -> list[float]:
        """The sum over those who are at home."""
        rates = {str(activity): met for activity, met in MET.items()}
        rates |= {OUT: 0.0, ELSEWHERE: MET[Activity.STANDING_RELAXED]}
        return [sum(rates[x] for x in now) for now in zip(*self.diary.people, strict=True)]

    @cached_property
    def seen(self) -> list[RoomState]:
        """What the camera makes of each minute."""
        return watch(random.Random(self.diary.name), self._doing, self._worn)

    @cached_property
    def _bodies(self) -> list[list[Body | None]]:
        people = []
        for doing, worn in zip(self._doing, self._worn, strict=True):
            history, bodies = MetHistory(), list[Body | None]()
            for activity, clo in zip(doing, worn, strict=True):
                history.add(60, MET[activity or Activity.STANDING_RELAXED])
                met = round(20 * (history.felt or 0)) / 20
                bodies.append(self.season.body(activity, met, clo) if activity else None)
            people.append(bodies)
        return people

    @cache  # noqa: B019
    def bands(self, fan_speed: int) -> Array:
        """Give by person and minute the coldest and warmest °C in the band. NaN if not there."""
        speed, temperature = FAN_AIR_SPEEDS[fan_speed], self.season.temperature
        edges = {
            body: [temperature(body, pmv, speed) if body else np.nan for pmv in (-BAND, BAND)]
            for body in {body for bodies in self._bodies for body in bodies}
        }
        return np.array([[edges[body] for body in bodies] for bodies in self._bodies])
