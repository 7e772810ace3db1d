"""Whether a room is occupied, and whether it is comfortable."""

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import ATTR_VERDICT
from .coordinator import RoomConfigEntry
from .core.comfort.room import Verdict
from .entity import RoomEntity, async_remove_other_entities

PARALLEL_UPDATES = 0

COMFORTABLE = BinarySensorEntityDescription(key="comfortable")
OCCUPANCY = BinarySensorEntityDescription(
    key="occupancy", device_class=BinarySensorDeviceClass.OCCUPANCY
)


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add a room's binary sensors."""
    room = entry.runtime_data
    sensors: list[RoomEntity] = [ComfortableSensor(room, COMFORTABLE)]
    if room.watcher:
        sensors.append(OccupancySensor(room, OCCUPANCY))
    async_remove_other_entities(hass, entry, Platform.BINARY_SENSOR, sensors)
    async_add_entities(sensors)


class ComfortableSensor(RoomEntity, BinarySensorEntity):
    """On while everyone's PMV is within the band."""

    @property
    def available(self) -> bool:
        """Whether there is a temperature."""
        return self.coordinator.data.conditions.environment is not None

    @property
    def is_on(self) -> bool | None:
        """None while nobody is there or awake."""
        verdict = self.coordinator.data.assessment.verdict
        return None if verdict is None else verdict is Verdict.COMFORTABLE

    @property
    def extra_state_attributes(self) -> dict[str, Verdict | None]:
        """Which way it is uncomfortable."""
        return {ATTR_VERDICT: self.coordinator.data.assessment.verdict}


class OccupancySensor(RoomEntity, BinarySensorEntity):
    """On while somebody is in the room."""

    @property
    def is_on(self) -> bool | None:
        """None while the camera cannot tell."""
        return self.coordinator.data.room.occupied
