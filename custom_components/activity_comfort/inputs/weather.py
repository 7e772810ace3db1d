"""A weather entity's forecast, by the hour."""

import asyncio
import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from homeassistant.components.weather import SERVICE_GET_FORECASTS, WeatherEntityFeature
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID, ATTR_SUPPORTED_FEATURES, Platform
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from . import readings

WARMEST_HOUR = 15

FORECAST_INTERVAL = 3600.0
RETRY_INTERVAL = 120.0
FORECAST_TIMEOUT = 60

CLOUD_COVER = {"sunny": 0.1, "clear-night": 0.1, "partlycloudy": 0.5, "windy": 0.3}
"""By condition, for a forecast that gives no figure. Any other condition is overcast."""


@dataclass(frozen=True, slots=True)
class Weather:
    """One hour's °C, and the share of the sky that is cloudy."""

    temperature: float
    cloud_cover: float


def cloud_cover(condition: str | None, values: Mapping[str, Any]) -> float:
    """Give the cloudy share of the sky, from a weather entity's state or from its forecast."""
    percent = readings.as_number(values.get("cloud_coverage"))
    return CLOUD_COVER.get(condition or "", 0.9) if percent is None else percent / 100


class Forecast:
    """Keeps a room's forecast fresh."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, entity_id: str | None) -> None:
        self._hass = hass
        self._entry = entry
        self._entity_id = entity_id
        self._due = 0.0
        self.hours: dict[int, Weather] = {}
        self.temperatures: dict[int, float] = {}
        """Both by hours since the epoch."""

    @callback
    def async_refresh(self) -> None:
        """Fetch it in the background, if that is due."""
        if self._entity_id and time.monotonic() >= self._due:
            self._due = time.monotonic() + RETRY_INTERVAL
            fetching = self._async_fetch(self._entity_id)
            self._entry.async_create_background_task(self._hass, fetching, "forecast")

    async def _async_fetch(self, entity_id: str) -> None:
        if (hours := await _async_fetch_forecast(self._hass, entity_id)) is not None:
            self._due, self.hours = time.monotonic() + FORECAST_INTERVAL, hours
            self.temperatures = {hour: each.temperature for hour, each in hours.items()}


async def _async_fetch_forecast(hass: HomeAssistant, entity_id: str) -> dict[int, Weather] | None:
    """Give the forecast by hours since the epoch. None if it cannot be had at present."""
    state = hass.states.get(entity_id)
    if state is None or readings.temperature(hass, entity_id, readings.OUTDOORS) is None:
        return None
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0)
    hourly = features & WeatherEntityFeature.FORECAST_HOURLY
    if not hourly and not features & WeatherEntityFeature.FORECAST_DAILY:
        return {}
    try:
        request = {ATTR_ENTITY_ID: entity_id, "type": "hourly" if hourly else "daily"}
        async with asyncio.timeout(FORECAST_TIMEOUT):
            response: Any = await hass.services.async_call(
                Platform.WEATHER, SERVICE_GET_FORECASTS, request, True, return_response=True
            )
        items = response[entity_id]["forecast"]
        return dict(pair for item in items for pair in _hours(hass, state, item, daily=not hourly))
    except Exception as error:  # noqa: BLE001 (each weather integration raises its own kinds)
        LOGGER.debug("No forecast from %s: %s", entity_id, error)
        return None


def _hours(
    hass: HomeAssistant, state: State, item: Mapping[str, Any], *, daily: bool
) -> Iterator[tuple[int, Weather]]:
    start = dt_util.parse_datetime(str(item["datetime"]), raise_on_error=True)
    high, low = (readings.celsius(hass, state, item.get(key)) for key in ("temperature", "templow"))
    cloud = cloud_cover(item.get("condition"), item)
    if high is None:
        return
    if not daily:
        yield int(start.timestamp() // 3600), Weather(high, cloud)
    elif low is not None:
        midnight = dt_util.start_of_local_day(dt_util.as_local(start))
        for hour in range(24):
            warmth = (1 + math.cos(math.tau * (hour - WARMEST_HOUR) / 24)) / 2
            moment = (midnight + timedelta(hours=hour)).timestamp()
            yield int(moment // 3600), Weather(low + warmth * (high - low), cloud)
