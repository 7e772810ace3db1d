"""What a room's entities have in common."""

from collections.abc import Iterable

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .automations.orphans import async_report_deleted_entity
from .const import DOMAIN
from .coordinator import RoomConfigEntry, RoomCoordinator


def device_info(entry: RoomConfigEntry) -> DeviceInfo:
    """Describe the device that stands for a room."""
    return DeviceInfo(
        identifiers={(DOMAIN, entry.entry_id)},
        name=entry.title,
        entry_type=DeviceEntryType.SERVICE,
        model="Room",
    )


@callback
def async_remove_other_entities(
    hass: HomeAssistant, entry: RoomConfigEntry, platform: Platform, keep: Iterable["RoomEntity"]
) -> None:
    """Remove what a room no longer has on a platform, as after its camera is taken away."""
    registry, unique_ids = er.async_get(hass), {entity.unique_id for entity in keep}
    for known in er.async_entries_for_config_entry(registry, entry.entry_id):
        if known.domain == platform and known.unique_id not in unique_ids:
            async_report_deleted_entity(hass, known.entity_id)
            registry.async_remove(known.entity_id)


class RoomEntity(CoordinatorEntity[RoomCoordinator]):
    """An entity of a room."""

    _attr_has_entity_name = True

    def __init__(self, room: RoomCoordinator, description: EntityDescription) -> None:
        super().__init__(room)
        self.entity_description = description
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{room.config_entry.entry_id}_{description.key}"
        self._attr_device_info = device_info(room.config_entry)
        self._shown: object = None

    @property
    def suggested_object_id(self) -> str | None:
        """The key, so that ids are those of the manual in every language. The dial has none."""
        return None if self.name is None else self.entity_description.key

    @callback
    def _handle_coordinator_update(self) -> None:
        if self.coordinator.planning.pending:
            # The report that follows would replace this one within milliseconds.
            return
        shown = (self.available, self.state, self.state_attributes, self.extra_state_attributes)
        if shown != self._shown:
            self._shown = shown
            self.async_write_ha_state()
