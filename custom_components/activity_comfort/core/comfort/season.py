"""How wintry a date is at a latitude."""

import math
from datetime import date

COLDEST_DAY = 20
"""Day of the year, in the north. Temperature lags the solstice by about a month."""

NO_WINTER_LATITUDE = 10.0
FULL_WINTER_LATITUDE = 30.0


def winter_share(day: date, latitude: float) -> float:
    """Give 1 in the depth of winter, and 0 at the height of summer or near the equator."""
    northern = math.cos(2 * math.pi * (day.timetuple().tm_yday - COLDEST_DAY) / 365.25)
    depth = (1 + (northern if latitude >= 0 else -northern)) / 2
    reach = (abs(latitude) - NO_WINTER_LATITUDE) / (FULL_WINTER_LATITUDE - NO_WINTER_LATITUDE)
    return depth * max(0.0, min(reach, 1.0))


def is_winter(day: date, latitude: float) -> bool:
    """Tell whether a date lies in the colder half of the year."""
    return winter_share(day, latitude) >= 0.5
