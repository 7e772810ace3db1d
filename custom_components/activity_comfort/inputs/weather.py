"""A weather entity's sky and its forecast, by the hour."""

import math
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from homeassistant.components.weather import SERVICE_GET_FORECASTS, WeatherEntityFeature
from homeassistant.const import ATTR_SUPPORTED_FEATURES, STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..core.control.weather import Weather
from . import readings
from .fetching import async_request

WARMEST_HOUR = 15

CLOUD_COVER = {"sunny": 10.0, "clear-night": 10.0, "windy": 30.0, "partlycloudy": 50.0}
OVERCAST = 90.0
"""In per cent, by condition, where no figure is given."""


def cloud_cover(condition: str | None, values: Mapping[str, Any]) -> float | None:
    """Give the per cent of the sky that is cloudy, from a weather entity or from its forecast."""
    percent = readings.as_number(values.get("cloud_coverage"))
    if percent is None and condition not in (None, *readings.SILENT):
        return CLOUD_COVER.get(str(condition), OVERCAST)
    return percent


async def async_fetch_forecast(hass: HomeAssistant, entity_id: str) -> tuple[Weather, ...]:
    """Give the forecast. A daily one is spread over its hours."""
    if (state := hass.states.get(entity_id)) is None or state.state == STATE_UNAVAILABLE:
        raise LookupError(entity_id)
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0)
    hourly = features & WeatherEntityFeature.FORECAST_HOURLY
    if not hourly and not features & WeatherEntityFeature.FORECAST_DAILY:
        return ()
    kind = "hourly" if hourly else "daily"
    response = await async_request(
        hass, Platform.WEATHER, SERVICE_GET_FORECASTS, entity_id=entity_id, type=kind
    )
    items = response[entity_id]["forecast"][: 48 if hourly else 3]
    return tuple(hour for item in items for hour in _hours(hass, state, item, daily=not hourly))


def _hours(
    hass: HomeAssistant, state: State, item: Mapping[str, Any], *, daily: bool
) -> Iterator[Weather]:
    start = dt_util.parse_datetime(str(item["datetime"]), raise_on_error=True)
    high, low = (readings.celsius(hass, state, item.get(key)) for key in ("temperature", "templow"))
    cloud = cloud_cover(item.get("condition"), item)
    if high is None:
        return
    if not daily:
        yield Weather(start.timestamp(), high, cloud)
    elif low is not None:
        midnight = dt_util.start_of_local_day(dt_util.as_local(start))
        for hour in range(24):
            warmth = (1 + math.cos(math.tau * (hour - WARMEST_HOUR) / 24)) / 2
            moment = midnight + timedelta(hours=hour)
            yield Weather(moment.timestamp(), low + warmth * (high - low), cloud)
