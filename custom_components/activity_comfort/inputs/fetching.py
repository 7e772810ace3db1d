"""What another integration gives only through an action, kept fresh in the background."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..const import LOGGER

T = TypeVar("T")

RETRY_INTERVAL = 120.0
TIMEOUT = 60


async def async_request(hass: HomeAssistant, domain: str, action: str, **data: Any) -> Any:
    """Call an action for its response."""
    return await hass.services.async_call(domain, action, data, True, return_response=True)


class Fetched(Generic[T]):
    """The latest result of a fetch. It stands for as long as later ones fail."""

    def __init__(
        self,
        entry: ConfigEntry,
        entity_id: str | None,
        fetch: Callable[[HomeAssistant, str], Awaitable[T]],
        interval: float,
        value: T,
    ) -> None:
        self._entry = entry
        self._entity_id = entity_id
        self._fetch = fetch
        self._interval = interval
        self._due = 0.0
        self.value = value

    @callback
    def async_refresh(self, hass: HomeAssistant) -> None:
        """Fetch it anew, if that is due."""
        if self._entity_id and time.monotonic() >= self._due:
            self._due = time.monotonic() + RETRY_INTERVAL
            fetching = self._async_fetch(hass, self._entity_id)
            self._entry.async_create_background_task(hass, fetching, "fetch")

    async def _async_fetch(self, hass: HomeAssistant, entity_id: str) -> None:
        try:
            async with asyncio.timeout(TIMEOUT):
                self.value = await self._fetch(hass, entity_id)
        except Exception as error:  # noqa: BLE001 (each integration raises its own kinds)
            LOGGER.debug("Nothing could be fetched for %s: %r", entity_id, error)
        else:
            self._due = time.monotonic() + self._interval
