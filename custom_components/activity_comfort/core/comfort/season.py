"""How wintry it is: by the weather where that is known, and otherwise by the date."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean

COLDEST_DAY = 20
"""Day of the year, in the north. Temperature lags the solstice by about a month."""

NO_WINTER_LATITUDE = 10.0
FULL_WINTER_LATITUDE = 30.0

HIGH_SUMMER = 0.15
"""The winter share of the three warmest months."""

HEATING_LIMIT = 16.0
"""The day's mean °C outdoors above which a home stays warm without heating."""

WINTER_MEAN, SUMMER_MEAN = 8.0, 24.0
"""Running means in °C for a full winter and a full summer outfit, around the heating limit."""

RUNNING_HOURS = 108
"""The running mean's time constant: EN 16798-1's factor of 0.8 a day."""


def winter_share(day: date, latitude: float) -> float:
    """Give 1 in the depth of winter, and 0 at the height of summer or near the equator."""
    northern = math.cos(2 * math.pi * (day.timetuple().tm_yday - COLDEST_DAY) / 365.25)
    depth = (1 + (northern if latitude >= 0 else -northern)) / 2
    reach = (abs(latitude) - NO_WINTER_LATITUDE) / (FULL_WINTER_LATITUDE - NO_WINTER_LATITUDE)
    return depth * max(0.0, min(reach, 1.0))


@dataclass(frozen=True, slots=True)
class Outdoors:
    """The recent temperatures outdoors, in °C."""

    hours: dict[int, float] = field(default_factory=dict)
    """The last day's, by hours since the epoch."""
    day_mean: float | None = None
    running_mean: float | None = None
    evidence: int = 0
    """The hours that the running mean rests on."""

    @property
    def warm(self) -> bool:
        """Whether it is too warm for heating."""
        return self.day_mean is not None and self.day_mean > HEATING_LIMIT

    @property
    def winter_share(self) -> float | None:
        """1 in the depth of winter and 0 at the height of summer, if the weather is known."""
        if self.running_mean is None:
            return None
        return max(0.0, min((SUMMER_MEAN - self.running_mean) / (SUMMER_MEAN - WINTER_MEAN), 1.0))

    def after(
        self, time: float, temperature: float | None, forecast: Mapping[int, float]
    ) -> "Outdoors":
        """Take in a reading. The forecast, by hour, stands in for the hours that were missed."""
        hour = int(time // 3600)
        day = range(hour - 23, hour + 1)
        hours = {key: value for key, value in self.hours.items() if key in day}
        new = temperature is not None and hour not in hours
        if temperature is not None and new:
            hours[hour] = temperature
        if not hours:
            return Outdoors()
        known = [value for h in day if (value := hours.get(h, forecast.get(h + 24))) is not None]
        mean, evidence = fmean(known), min(self.evidence + new, RUNNING_HOURS)
        running = mean if self.running_mean is None or evidence <= 24 else self.running_mean
        # Until a whole day has been seen, the day's mean is all there is to go by.
        running += new * (mean - running) / max(evidence, 1)
        return Outdoors(hours, mean, running, evidence)
