"""The prices that Home Assistant's Nord Pool integration has for the hours ahead."""

from datetime import timedelta

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..core.control.prices import Price
from .fetching import async_request

NORD_POOL = "nordpool"
MARKET_ZONE = "Europe/Oslo"
"""Nord Pool's delivery days begin at midnight there."""

HORIZON = timedelta(hours=13)


async def async_fetch_prices(hass: HomeAssistant, entity_id: str) -> tuple[Price, ...]:
    """Give the published prices in the sensor's unit. None for any other kind of price sensor."""
    sensor = er.async_get(hass).async_get(entity_id)
    if sensor is None or sensor.platform != NORD_POOL:
        return ()
    area, _, key = sensor.unique_id.rpartition("-")
    if key != "current_price":
        return ()
    now, prices = dt_util.now(await dt_util.async_get_time_zone(MARKET_ZONE)), list[Price]()
    for day in sorted({now.date(), (now + HORIZON).date()}):
        response = await async_request(
            hass,
            NORD_POOL,
            "get_prices_for_date",
            config_entry=sensor.config_entry_id,
            date=day,
            areas=[area],
        )
        # The action gives them per MWh, and the sensor per kWh.
        prices += (
            Price(_time(each["start"]), _time(each["end"]), each["price"] / 1000)
            for each in response[area]
        )
    return tuple(prices)


def _time(text: str) -> float:
    return dt_util.parse_datetime(text, raise_on_error=True).timestamp()
