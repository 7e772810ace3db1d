"""From the device that an action or a card names to its room."""

from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr

from ..const import DOMAIN
from ..coordinator import RoomConfigEntry, RoomCoordinator
from .settings import is_room


def find_entry(hass: HomeAssistant, device_id: str) -> RoomConfigEntry | None:
    """Give a room's entry, whether it is loaded or not."""
    _, entry = dr.async_get_device_and_config_entry_for_domain(hass, device_id, domain=DOMAIN)
    return entry if entry and is_room(entry) else None


def running(entry: RoomConfigEntry | None) -> RoomCoordinator | None:
    """Give an entry's room while it is loaded."""
    return entry.runtime_data if entry and entry.state is ConfigEntryState.LOADED else None
