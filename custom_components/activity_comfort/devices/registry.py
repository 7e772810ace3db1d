"""The managers of all devices, which outlast the reloads of their rooms."""

from datetime import timedelta

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..storage.store import ThermostatStore
from .manager import ThermostatManager

DEVICES: HassKey["Devices"] = HassKey(f"{DOMAIN}_devices")

RESTORE_INTERVAL = timedelta(minutes=1)
"""For a thermostat that is owed its snapshot, and may have no room left to prompt its manager."""


class Devices:
    """Gives each device its one manager."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._managers: dict[str, ThermostatManager] = {}
        self.store = ThermostatStore(hass)

    async def async_start(self) -> None:
        """Read what was saved, and go on restoring what was not yet restored."""
        await self.store.async_load()
        async_track_time_interval(
            self._hass, self._async_restore, RESTORE_INTERVAL, cancel_on_shutdown=True
        )

    @callback
    def async_thermostat(self, entity_id: str) -> ThermostatManager:
        """Give a thermostat's manager."""
        if entity_id not in self._managers:
            self._managers[entity_id] = ThermostatManager(self._hass, entity_id, self.store)
        return self._managers[entity_id]

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Carry a device's memory over to its new entity id."""
        if manager := self._managers.pop(old, None):
            manager.async_stop()
        if memory := self.store.memories.pop(old, None):
            self.store.async_remember(new, memory)

    async def async_remove(self) -> None:
        """Forget every device, because no room is left."""
        while self._managers:
            self._managers.popitem()[1].async_stop()
        await self.store.async_remove()

    @callback
    def _async_restore(self, _now: object) -> None:
        for entity_id, memory in list(self.store.memories.items()):
            if memory.releasing and self._hass.is_running:
                self.async_thermostat(entity_id).async_update()
