"""What a camera is able to show."""

from enum import StrEnum

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er


class CameraKind(StrEnum):
    """How a camera gives its pictures, from the most useful to the least."""

    STREAM = "stream"
    SNAPSHOTS = "snapshots"
    """Fresh pictures, quickly enough for a burst."""
    STILLS = "stills"
    """Fresh pictures, but more than a second apart."""
    BATTERY = "battery"
    """Never streamed or asked for a burst, to spare the battery."""
    CACHED = "cached"
    """The same picture again and again."""
    PLACEHOLDER = "placeholder"
    """A picture that is not of the room."""

    @property
    def shows_movement(self) -> bool:
        """Whether effort can be measured, which tells exercise and walking from standing."""
        return self in (CameraKind.STREAM, CameraKind.SNAPSHOTS)

    @property
    def shows_presence(self) -> bool:
        """Whether a picture shows who is in the room at the time that it is asked for."""
        return self not in (CameraKind.CACHED, CameraKind.PLACEHOLDER)


@callback
def async_has_battery(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell whether an entity's device reports on a battery."""
    registry = er.async_get(hass)
    if (camera := registry.async_get(entity_id)) is None or camera.device_id is None:
        return False
    parts = er.async_entries_for_device(registry, camera.device_id, include_disabled_entities=True)
    return any(part.original_device_class == "battery" for part in parts)
