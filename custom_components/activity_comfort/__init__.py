"""Activity Comfort: thermal comfort that follows what the people in a room are doing."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType

from .blueprint_installer import async_install_blueprints
from .const import DOMAIN
from .coordinator import RoomConfigEntry, RoomCoordinator
from .entity import device_info
from .events import Announcer
from .services import async_setup_services
from .store import RoomStore

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

PLATFORMS = [Platform.BINARY_SENSOR, Platform.SENSOR, Platform.SWITCH]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what all rooms share."""
    async_setup_services(hass)
    await async_install_blueprints(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: RoomConfigEntry) -> bool:
    """Set up a room. It loads whatever the state of its sensors and camera."""
    store = RoomStore(hass, entry.entry_id)
    await store.async_load()
    entry.runtime_data = room = RoomCoordinator(hass, entry, store)
    entry.async_on_unload(room.async_stop)
    room.async_start()

    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, **device_info(entry)
    )
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    entry.async_on_unload(room.async_add_listener(Announcer(room, device.id).async_on_report))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: RoomConfigEntry) -> bool:
    """Unload a room."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: RoomConfigEntry) -> None:
    """Delete what a removed room remembered."""
    await RoomStore(hass, entry.entry_id).async_remove()
