"""How a room answers its thermostat, learnt from its setpoint and its air temperature."""

import math
from dataclasses import dataclass, field, replace
from statistics import median

from .memory import HOUR
from .recommendation import Span

ASSUMED_RATE = 4.0
"""K an hour, until the room has been timed. A quick room's, so that it is simply aimed at."""

RATES = Span(0.1, 8.0)
"""K an hour, from a stone house that cools to a fan heater. Anything else is a faulty reading."""

TRIALS_KEPT = 7
"""How many rates each way are remembered. Their median ignores a cold boiler or an open door."""

STEP = 1.0
"""K by which a setpoint has to move, and to lie from the air, to show what the room can do."""

ARRIVED = 0.3
"""K from the setpoint at which a thermostat eases off."""

TRIAL = Span(10 * 60.0, 30 * 60.0)
"""Seconds for which the answer to a step is timed."""

MASS_TIME = 6 * HOUR
MASS_SHARE = 0.4
"""Walls and floors follow the air over hours, and make up about this much of what people feel."""

LAGS = Span(-1.0, 1.0)
"""K. It rests on those two assumptions, so it is trusted no further."""

LAG_AVERAGED_OVER = 24 * HOUR
"""Seconds of use, which come to a few days."""

LONGEST_GAP = 15 * 60.0
"""Seconds between readings beyond which what happened is unknown."""


@dataclass(frozen=True, slots=True)
class Response:
    """One room in one season. The lag makes no two unequal: it changes too often to be saved."""

    rises: tuple[float, ...] = ()
    falls: tuple[float, ...] = ()
    """K an hour after the latest steps up, and down."""
    lag: float = field(default=0.0, compare=False)
    """K by which walls that trail the air make the room feel colder than it, while in use."""

    def reach(self, air: float, ahead: float) -> Span:
        """Give the °C that the air can be brought to within so many seconds."""
        rise, fall = (median(rates or (ASSUMED_RATE,)) for rates in (self.rises, self.falls))
        return Span(air - fall * ahead / HOUR, air + rise * ahead / HOUR)


@dataclass(frozen=True, slots=True)
class Reading:
    """A room's °C at a time in seconds."""

    time: float
    air: float
    setpoint: float | None


class Stopwatch:
    """Times a room's answers, whoever sets its thermostat."""

    def __init__(self) -> None:
        self._last: Reading | None = None
        self._trial: tuple[Reading, float] | None = None
        """Where the latest step began, and its direction."""
        self._mass = 0.0

    def interrupt(self) -> None:
        """Learn nothing across a time when the room was not its thermostat's to move."""
        self._last = None

    def update(self, response: Response, now: Reading, *, in_use: bool) -> Response:
        """Give the response, improved by a reading."""
        last, self._last = self._last, now
        if last is None or not 0 <= (step := now.time - last.time) <= LONGEST_GAP:
            self._trial, self._mass = None, now.air
            return response
        self._mass += (now.air - self._mass) * step / MASS_TIME
        if in_use:
            surprise = LAGS.clamp(MASS_SHARE * (now.air - self._mass)) - response.lag
            response = replace(response, lag=response.lag + surprise * step / LAG_AVERAGED_OVER)
        if now.setpoint is None or last.setpoint is None:
            self._trial = None
            return response
        change, gap = now.setpoint - last.setpoint, now.setpoint - now.air
        response = self._timed(response, now, gap)
        if min(abs(change), abs(gap)) >= STEP and change * gap > 0:
            self._trial = now, math.copysign(1, gap)
        return response

    def _timed(self, response: Response, now: Reading, gap: float) -> Response:
        if self._trial is None:
            return response
        start, direction = self._trial
        seconds = now.time - start.time
        if seconds < TRIAL.high and gap * direction > ARRIVED:
            return response
        self._trial = None
        if seconds < TRIAL.low:
            return response
        rate = round(RATES.clamp((now.air - start.air) * direction * HOUR / seconds), 2)
        if direction > 0:
            return replace(response, rises=(*response.rises, rate)[-TRIALS_KEPT:])
        return replace(response, falls=(*response.falls, rate)[-TRIALS_KEPT:])
