"""Serving the cards' modules, and having dashboards load them."""

import asyncio
import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from homeassistant.components import frontend
from homeassistant.components.http import StaticPathConfig
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.components.lovelace.resources import ResourceStorageCollection
from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN

FOLDER = Path(__file__).parents[1] / "frontend"
PREFIX = f"/{DOMAIN}/"


@dataclass(frozen=True, slots=True)
class Served:
    """Where the cards are served."""

    url: str
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Rooms load together, and would each add the resource."""


SERVED: HassKey[Served] = HassKey(f"{DOMAIN}_cards")


async def async_serve_cards(hass: HomeAssistant) -> None:
    """Serve the modules under a hash of them all. In the path, it holds for their imports too."""
    base = PREFIX + await hass.async_add_executor_job(_digest, FOLDER)
    await hass.http.async_register_static_paths([StaticPathConfig(base, str(FOLDER))])
    hass.data[SERVED] = Served(f"{base}/cards.js")


async def async_register_cards(hass: HomeAssistant) -> None:
    """Have dashboards load this version of the cards. Doing so again changes nothing."""
    served = hass.data[SERVED]
    async with served.turn:
        if (resources := await _async_stored_resources(hass)) is None:
            if frontend.DATA_EXTRA_MODULE_URL in hass.data:
                frontend.add_extra_js_url(hass, served.url)
            return
        await _async_delete(resources, keep=served.url)
        if not any(item["url"] == served.url for item in resources.async_items()):
            await resources.async_create_item({"res_type": "module", "url": served.url})


async def async_remove_cards(hass: HomeAssistant) -> None:
    """Stop dashboards loading the cards, even if the integration is not set up."""
    if (resources := await _async_stored_resources(hass)) is not None:
        await _async_delete(resources)
    elif modules := hass.data.get(frontend.DATA_EXTRA_MODULE_URL):
        for url in [url for url in modules.urls if url.startswith(PREFIX)]:
            frontend.remove_extra_js_url(hass, url)


async def _async_stored_resources(hass: HomeAssistant) -> ResourceStorageCollection | None:
    """Give the dashboards' resources. None where they are kept in YAML."""
    lovelace = hass.data.get(LOVELACE_DATA)
    if lovelace is None or not isinstance(lovelace.resources, ResourceStorageCollection):
        return None
    # This loads the store, which lists nothing until then.
    await lovelace.resources.async_get_info()
    return lovelace.resources


async def _async_delete(resources: ResourceStorageCollection, keep: str | None = None) -> None:
    for item in resources.async_items():
        if item["url"].startswith(PREFIX) and item["url"] != keep:
            await resources.async_delete_item(item["id"])


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.js")):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
