"""What rooms share outside their entries. It comes with the first room, and goes with the last."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ..analysis.local_worker import download_folder
from ..blueprints.installer import async_install_blueprints, async_remove_blueprints
from ..cards import async_register_cards, async_remove_cards
from ..const import CONF_BACKBONE_FOLDER, DOMAIN, LOGGER
from ..core.worker.backbone import remove_backbone
from ..devices.registry import DEVICES, Devices
from .settings import is_room


class SharedResources:
    """The blueprints, the cards' resource, the downloaded backbone and the thermostats' store."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._turn = asyncio.Lock()
        self._installed = False
        self._leaving = 0
        self._chosen: set[Path] = set()

    async def async_install(self) -> None:
        """Install what a room needs from the start, unless another has."""
        async with self._turn:
            if not self._installed:
                await async_install_blueprints(self._hass)
                await async_register_cards(self._hass)
                self._installed = True

    @asynccontextmanager
    async def async_leaving(self, entry: ConfigEntry) -> AsyncIterator[None]:
        """Keep everything while an entry is removed, and then remove it if no room is left."""
        if folder := entry.options.get(CONF_BACKBONE_FOLDER):
            self._chosen.add(Path(folder))
        self._leaving += 1
        try:
            yield
        finally:
            self._leaving -= 1
            async with self._turn:
                entries = self._hass.config_entries.async_entries(DOMAIN)
                if not self._leaving and not any(map(is_room, entries)):
                    await self._async_remove()

    async def _async_remove(self) -> None:
        hass, self._installed = self._hass, False
        await (hass.data.get(DEVICES) or Devices(hass)).async_remove()
        await async_remove_cards(hass)
        await async_remove_blueprints(hass)
        await hass.async_add_executor_job(self._remove_download, download_folder(hass))

    def _remove_download(self, folder: Path) -> None:
        # A link, or a room's option, can make the download's folder one of the user's own.
        if folder.is_symlink() or folder.resolve() in {each.resolve() for each in self._chosen}:
            return
        try:
            remove_backbone(folder)
        except OSError as error:
            LOGGER.warning("Cannot delete the vision model: %s", error)


@singleton(f"{DOMAIN}_shared")
@callback
def async_get_shared(hass: HomeAssistant) -> SharedResources:
    """Give what rooms share, even if the integration is not set up."""
    return SharedResources(hass)
