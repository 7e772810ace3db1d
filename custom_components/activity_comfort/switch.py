"""The privacy switch, and the one for built-in control."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import RoomConfigEntry, RoomCoordinator
from .devices import wishes
from .entity import RoomEntity, async_remove_other_entities

PARALLEL_UPDATES = 1


@dataclass(frozen=True, kw_only=True)
class RoomSwitchDescription(SwitchEntityDescription):
    """Describes a switch of a room."""

    exists_fn: Callable[[RoomCoordinator], bool]
    is_on_fn: Callable[[RoomCoordinator], bool]
    set_fn: Callable[[RoomCoordinator, bool], Awaitable[None]]


SWITCHES = (
    RoomSwitchDescription(
        key="camera_analysis",
        exists_fn=lambda room: room.poller is not None,
        is_on_fn=lambda room: room.store.data.camera_analysis,
        set_fn=lambda room, on: room.async_set_camera_analysis(enabled=on),
    ),
    RoomSwitchDescription(
        key="comfort_control",
        exists_fn=lambda room: room.settings.controls_devices,
        is_on_fn=lambda room: room.store.data.comfort_control,
        set_fn=lambda room, on: wishes.async_switch(room, enabled=on),
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switches for what a room has."""
    room = entry.runtime_data
    switches = [RoomSwitch(room, item) for item in SWITCHES if item.exists_fn(room)]
    async_remove_other_entities(hass, entry, Platform.SWITCH, switches)
    async_add_entities(switches)


class RoomSwitch(RoomEntity, SwitchEntity):
    """A switch of a room."""

    entity_description: RoomSwitchDescription

    @property
    def is_on(self) -> bool:
        """Whether it is on."""
        return self.entity_description.is_on_fn(self.coordinator)

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Turn it on."""
        await self.entity_description.set_fn(self.coordinator, True)
        self.async_write_ha_state()

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Turn it off."""
        await self.entity_description.set_fn(self.coordinator, False)
        self.async_write_ha_state()
