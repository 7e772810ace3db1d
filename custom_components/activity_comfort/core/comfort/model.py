"""How a body feels in an environment: ISO 7730 or ASHRAE 55, adjusted for movement and seats."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from . import ashrae55, iso7730

STILL_AIR = 0.1
"""m/s in a room without a fan."""

TYPICAL_HUMIDITY = 50.0

MAX_VALID_PMV = 2.0
"""The standard vouches for votes up to this size."""


class Standard(StrEnum):
    """ASHRAE 55 credits moving air with more cooling, also what an active person stirs up."""

    ISO_7730 = "iso_7730"
    ASHRAE_55 = "ashrae_55"


@dataclass(frozen=True, slots=True)
class Environment:
    """A room's climate, in °C, per cent and m/s, and the standard that judges it."""

    temperature: float
    humidity: float = TYPICAL_HUMIDITY
    air_speed: float = STILL_AIR
    radiant: float | None = None
    """The mean radiant temperature. None takes the air's."""
    standard: Standard = Standard.ISO_7730

    def warmer_by(self, kelvin: float) -> "Environment":
        """Give the same room with its air and surfaces that much warmer."""
        radiant = None if self.radiant is None else self.radiant + kelvin
        return Environment(
            self.temperature + kelvin, self.humidity, self.air_speed, radiant, self.standard
        )


@dataclass(frozen=True, slots=True)
class Body:
    """A person, as far as PMV cares."""

    met: float
    clo: float
    seat: float = 0.0
    """The clo that their seat adds."""


class Sensation(StrEnum):
    """The seven-point scale, from −3 to +3."""

    COLD = "cold"
    COOL = "cool"
    SLIGHTLY_COOL = "slightly_cool"
    NEUTRAL = "neutral"
    SLIGHTLY_WARM = "slightly_warm"
    WARM = "warm"
    HOT = "hot"


@dataclass(frozen=True, slots=True)
class Comfort:
    """The predicted mean vote, and the percentage of people dissatisfied."""

    pmv: float
    ppd: float
    in_range: bool
    """Whether the inputs and the vote lie within the standard's range."""
    cooling_effect: float = 0.0
    """The K that ASHRAE 55 took off the temperature for moving air."""

    @property
    def sensation(self) -> Sensation:
        """The nearest point of the scale."""
        return list(Sensation)[3 + max(-3, min(round(self.pmv), 3))]


def predict(environment: Environment, body: Body) -> Comfort:
    """Give PMV and PPD."""
    inputs = _inputs(environment, body)
    if environment.standard is Standard.ISO_7730:
        pmv = iso7730.pmv(**inputs)
        in_range = iso7730.applies(**inputs) and abs(pmv) <= MAX_VALID_PMV
        return Comfort(pmv, iso7730.ppd(pmv), in_range)
    in_range = ashrae55.applies(**inputs)
    if cooler := ashrae55.cooling_effect(**inputs):
        inputs |= {"ta": inputs["ta"] - cooler, "tr": inputs["tr"] - cooler, "var": STILL_AIR}
    pmv = iso7730.pmv(**inputs)
    return Comfort(pmv, iso7730.ppd(pmv), in_range, cooler)


def breeze_effect(environment: Environment, body: Body, air_speed: float) -> float:
    """Give the K of cooling that a fan adds by raising the air's speed to this.

    It is ASHRAE 55's cooling effect under either standard: ISO 7730's PMV leaves out the sweat
    that a breeze dries.
    """
    if air_speed <= environment.air_speed:
        return 0.0
    # The effect changes slowly and takes a while to find, so that near cases share a result.
    room = Environment(round(environment.temperature / 2) * 2, round(environment.humidity, -1))
    person = Body(round(body.met * 5) / 5, round((body.clo + body.seat) * 5) / 5)
    still, moving = (
        ashrae55.cooling_effect(**_inputs(replace(room, air_speed=round(speed, 2)), person))
        for speed in (environment.air_speed, air_speed)
    )
    return max(moving - still, 0.0)


def predict_in_breeze(environment: Environment, body: Body, air_speed: float) -> Comfort:
    """Give PMV and PPD under a fan."""
    return predict(environment.warmer_by(-breeze_effect(environment, body, air_speed)), body)


@lru_cache(maxsize=64)
def effective_temperature(environment: Environment, body: Body) -> float:
    """Give SET in °C. Its model of the body allows for movement by itself."""
    as_given = {"var": environment.air_speed, "clo": body.clo + body.seat}
    inputs = _inputs(environment, body) | as_given
    return ashrae55.standard_effective_temperature(**inputs, stirred=True)


def _inputs(environment: Environment, body: Body) -> dict[str, float]:
    """Give the standards' symbols. Moving stirs the air and pumps it through clothing."""
    # Rounded as in pythermalcomfort: in next to no clothes, a thousandth of a clo shows in PMV.
    clo = round(body.clo * (0.6 + 0.4 / body.met), 3) if body.met > 1.2 else body.clo
    return {
        "ta": environment.temperature,
        "tr": environment.temperature if environment.radiant is None else environment.radiant,
        "var": environment.air_speed + 0.3 * max(body.met - 1, 0),
        "rh": environment.humidity,
        "met": body.met,
        "clo": clo + body.seat,
    }
