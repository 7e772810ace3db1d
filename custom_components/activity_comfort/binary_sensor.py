"""Whether a room is occupied, and whether it is comfortable. Whether a worker answers."""

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .analysis.remote_worker import WorkerConfigEntry, worker_device
from .config.settings import is_room
from .const import ATTR_VERDICT, SIGNAL_WORKER
from .core.comfort.room import Verdict
from .entity import RoomEntity, async_remove_other_entities

PARALLEL_UPDATES = 0

COMFORTABLE = BinarySensorEntityDescription(key="comfortable")
OCCUPANCY = BinarySensorEntityDescription(
    key="occupancy", device_class=BinarySensorDeviceClass.OCCUPANCY
)


async def async_setup_entry(
    hass: HomeAssistant, entry: ConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add a room's or a worker's binary sensors."""
    if not is_room(entry):
        async_add_entities([ConnectionSensor(entry)])
        return
    room = entry.runtime_data
    sensors: list[RoomEntity] = [ComfortableSensor(room, COMFORTABLE)]
    if room.poller or room.settings.presence:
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
        """None while nothing can tell."""
        return self.coordinator.data.outcome.occupied


class ConnectionSensor(BinarySensorEntity):
    """On while a worker answers, and accepts this hub."""

    _attr_device_class = BinarySensorDeviceClass.CONNECTIVITY
    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_has_entity_name = True
    _attr_should_poll = False
    _attr_translation_key = "connection"

    def __init__(self, entry: WorkerConfigEntry) -> None:
        self._worker = entry.runtime_data
        self._signal = SIGNAL_WORKER.format(entry.entry_id)
        self._attr_unique_id = f"{entry.entry_id}_connection"
        self._attr_device_info = worker_device(entry)

    @property
    def suggested_object_id(self) -> str | None:
        """The key, so that the id is that of the manual in every language."""
        return self.translation_key

    async def async_added_to_hass(self) -> None:
        """Follow the worker."""
        self.async_on_remove(
            async_dispatcher_connect(self.hass, self._signal, self.async_write_ha_state)
        )

    @property
    def is_on(self) -> bool | None:
        """None until the worker has been asked."""
        return self._worker.connected

    @property
    def extra_state_attributes(self) -> dict[str, str | None]:
        """Why it is off."""
        return {"problem": self._worker.problem}
