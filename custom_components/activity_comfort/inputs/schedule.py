"""When a Schedule helper is on."""

from datetime import datetime, timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from .fetching import async_request

SCHEDULE = "schedule"
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

Periods = tuple[tuple[float, float], ...]


async def async_fetch_periods(hass: HomeAssistant, entity_id: str) -> Periods | None:
    """Give the times at which it goes on and off, from yesterday to the day after tomorrow."""
    week = (await async_request(hass, SCHEDULE, "get_schedule", entity_id=entity_id))[entity_id]
    now, periods = dt_util.now(), list[tuple[float, float]]()
    for day in (now.date() + timedelta(days=offset) for offset in range(-1, 3)):
        for block in week[WEEK[day.weekday()]]:
            on, off = (
                round(datetime.combine(day, block[edge], now.tzinfo).timestamp())
                for edge in ("from", "to")
            )
            # A block that ends at midnight goes on in one that starts then.
            start = periods.pop()[0] if periods and periods[-1][1] == on else on
            periods.append((start, off))
    return tuple(periods)
