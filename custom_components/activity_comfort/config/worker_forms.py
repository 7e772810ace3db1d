"""The form that pairs with a worker."""

from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_ADDRESS, CONF_TOKEN
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from ..core.worker.address import AddressError, clean_token, parse_address
from ..core.worker.client import Contact, WorkerError, WorkerTokenError, WorkerVersionError
from ..core.worker.pairing import pair
from ..core.worker.wire import Description
from .fields import FormError, Text, worker_entries
from .forms import Form

WORKER = Form(
    fields={CONF_ADDRESS: Text(), CONF_TOKEN: Text(type="password", autocomplete="off")},
    required=[CONF_ADDRESS],
)
"""Only pairing can tell whether its answer is right."""


async def async_pair(hass: HomeAssistant, answer: dict[str, Any]) -> tuple[Contact, Description]:
    """Pair with the worker that an answer names, or raise FormError."""
    try:
        url = parse_address(answer.get(CONF_ADDRESS, ""))
    except AddressError as error:
        raise FormError(CONF_ADDRESS, "bad_address") from error
    if not (token := clean_token(answer.get(CONF_TOKEN, ""))):
        raise FormError(CONF_TOKEN, "no_token")
    try:
        return await pair(async_get_clientsession(hass), url, token)
    except WorkerTokenError as error:
        raise FormError(CONF_TOKEN, "wrong_token") from error
    except WorkerVersionError as error:
        raise FormError("base", "old_worker" if error.worker_is_older else "old_hub") from error
    except WorkerError as error:
        raise FormError("base", "cannot_connect", address=url, detail=str(error)) from error


def worker_with(hass: HomeAssistant, unique_id: str) -> ConfigEntry | None:
    """Give the entry of the worker with this id, if it has been paired with."""
    return next((entry for entry in worker_entries(hass) if entry.unique_id == unique_id), None)
