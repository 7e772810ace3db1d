"""The forms that pair with a worker."""

from typing import Any

from homeassistant.const import CONF_ADDRESS, CONF_TOKEN
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.selector import selector

from ..core.worker.address import AddressError, clean_token, parse_address
from ..core.worker.client import Contact, WorkerError, WorkerTokenError, WorkerVersionError
from ..core.worker.pairing import pair
from ..core.worker.wire import Description
from .forms import Form, FormError


async def async_pair(hass: HomeAssistant, answer: dict[str, Any]) -> tuple[Contact, Description]:
    """Pair with the worker that an answer names, or raise FormError."""
    try:
        url = parse_address(answer[CONF_ADDRESS])
    except AddressError as error:
        raise FormError(CONF_ADDRESS, "bad_address", str(error)) from error
    if not (token := clean_token(answer.get(CONF_TOKEN, ""))):
        raise FormError(CONF_TOKEN, "no_token")
    try:
        return await pair(async_get_clientsession(hass), url, token)
    except WorkerTokenError as error:
        raise FormError(CONF_TOKEN, "wrong_token") from error
    except WorkerVersionError as error:
        raise FormError("base", "old_worker" if error.worker_is_older else "old_hub") from error
    except WorkerError as error:
        raise FormError("base", "cannot_connect", f"{url}: {error}") from error


def _fields(_hass: HomeAssistant) -> dict[str, Any]:
    return {
        CONF_ADDRESS: selector({"text": {}}),
        CONF_TOKEN: selector({"text": {"type": "password", "autocomplete": "off"}}),
    }


async def _as_typed(_hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    return answer


WORKER = Form(_fields, _as_typed)
"""Only pairing can tell whether its answer is right."""
