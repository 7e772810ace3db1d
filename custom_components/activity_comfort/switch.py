"""The privacy switch."""

from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import RoomConfigEntry
from .entity import RoomEntity, async_remove_other_entities

PARALLEL_UPDATES = 1

CAMERA_ANALYSIS = SwitchEntityDescription(key="camera_analysis")


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switch to a room with a camera."""
    room = entry.runtime_data
    switches = [CameraAnalysisSwitch(room, CAMERA_ANALYSIS)] if room.watcher else []
    async_remove_other_entities(hass, entry, Platform.SWITCH, switches)
    async_add_entities(switches)


class CameraAnalysisSwitch(RoomEntity, SwitchEntity):
    """While it is off, the camera is not asked for a single picture."""

    @property
    def is_on(self) -> bool:
        """Whether the camera is used."""
        return self.coordinator.store.camera_analysis

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Use the camera."""
        await self.coordinator.async_set_camera_analysis(enabled=True)
        self.async_write_ha_state()

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Leave the camera alone."""
        await self.coordinator.async_set_camera_analysis(enabled=False)
        self.async_write_ha_state()
