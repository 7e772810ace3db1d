"""The managers of all devices, which outlast the reloads of their rooms."""

from datetime import timedelta
from functools import partial

from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..core.control.fan_governor import FanMemory
from ..core.control.memory import Memory
from ..storage.records import as_json
from ..storage.store import DeviceStore
from ..storage.upgrades import upgrade_thermostats
from .fans import FanManager
from .manager import ThermostatManager

DEVICES: HassKey["Devices"] = HassKey(f"{DOMAIN}_devices")

RESTORE_INTERVAL = timedelta(minutes=1)
"""For a device that is still to be restored, and may have no room left to prompt its manager."""


class Devices:
    """Gives each device its one manager."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._managers: dict[str, ThermostatManager] = {}
        self._fans: dict[str, FanManager] = {}
        upgrade = partial(upgrade_thermostats, as_json(Memory()))
        self.store = DeviceStore(hass, "thermostats", Memory(), upgrade)
        self.fan_store = DeviceStore(hass, "fans", FanMemory())

    async def async_start(self) -> None:
        """Read what was saved, and go on restoring what was not yet restored."""
        await self.store.async_load()
        await self.fan_store.async_load()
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
    def async_fan(self, entity_id: str) -> FanManager:
        """Give a fan's manager."""
        if entity_id not in self._fans:
            self._fans[entity_id] = FanManager(self._hass, entity_id, self.fan_store)
        return self._fans[entity_id]

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Carry a device's memory over to its new entity id."""
        if manager := self._managers.pop(old, None):
            manager.async_stop()
        self._fans.pop(old, None)
        self.store.async_rename(old, new)
        self.fan_store.async_rename(old, new)

    async def async_remove(self) -> None:
        """Forget every device, because no room is left."""
        while self._managers:
            self._managers.popitem()[1].async_stop()
        self._fans.clear()
        await self.store.async_remove()
        await self.fan_store.async_remove()

    @callback
    def _async_restore(self, _now: object) -> None:
        if self._hass.state is not CoreState.running:
            return
        for entity_id, fan in list(self.fan_store.memories.items()):
            if fan.started:
                self.async_fan(entity_id).async_update()
        for entity_id, memory in list(self.store.memories.items()):
            if memory.releasing:
                self.async_thermostat(entity_id).async_update()
