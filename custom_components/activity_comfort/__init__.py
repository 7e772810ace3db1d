"""Activity Comfort: thermal comfort that follows what the people in a room are doing."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType

from .analysis.remote_worker import RemoteWorker
from .analysis.teaching import Teaching
from .automations.events import Announcer
from .automations.orphans import async_report_deleted_room
from .cards import async_setup_cards
from .config.migrations import upgrade_room
from .config.references import async_catch_up_on_renames
from .config.settings import is_room
from .config.shared import async_get_shared
from .const import DOMAIN
from .coordinator import RoomConfigEntry, RoomCoordinator
from .devices.control import async_hand_back
from .devices.registry import DEVICES, Devices
from .planning.runner import learnt_file
from .services import async_setup_services
from .storage.store import RoomStore

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

PLATFORMS = [
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CLIMATE,
    Platform.SENSOR,
    Platform.SWITCH,
]
WORKER_PLATFORMS = [Platform.BINARY_SENSOR]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what all rooms share."""
    hass.data[DEVICES] = devices = Devices(hass)
    await devices.async_start()
    async_setup_services(hass)
    await async_setup_cards(hass)
    return True


async def async_migrate_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Bring an entry of version 1 up to date. One from a newer release is refused."""
    if entry.version != 1:
        return False
    data, options = dict(entry.data), dict(entry.options)
    if is_room(entry):
        store = RoomStore(hass, entry)
        await store.async_load()
        memories = hass.data[DEVICES].store.memories
        driven = [key for key in store.data.driven if key in memories]
        data, options = upgrade_room(hass, entry, memories, driven)
    hass.config_entries.async_update_entry(entry, data=data, options=options, version=2)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Set up a room or a worker. Either loads whatever the state of the devices behind it."""
    if is_room(entry):
        await _async_setup_room(hass, entry)
    else:
        entry.runtime_data = worker = RemoteWorker(hass, entry)
        worker.async_start()
        await hass.config_entries.async_forward_entry_setups(entry, WORKER_PLATFORMS)
    return True


async def _async_setup_room(hass: HomeAssistant, entry: RoomConfigEntry) -> None:
    await async_get_shared(hass).async_install()
    store = RoomStore(hass, entry)
    await store.async_load()
    for old, new in async_catch_up_on_renames(hass, entry, store).items():
        hass.data[DEVICES].async_rename(old, new)
    entry.runtime_data = room = RoomCoordinator(hass, entry, store)
    await room.teaching.async_load(entry.title)
    await room.planning.async_load()
    entry.async_on_unload(room.async_stop)
    # The first listener, so that the entities show what it has done.
    entry.async_on_unload(room.async_add_listener(room.control.async_follow))
    entry.async_on_unload(room.async_add_listener(room.planning.async_follow))
    room.async_start()

    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={(DOMAIN, entry.entry_id)}
    )
    announcer = Announcer(hass, device.id, room.data)
    entry.async_on_unload(room.async_add_listener(lambda: announcer.async_compare(room.data)))


async def async_unload_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Unload a room or a worker. A room that is only reloading keeps its setpoints."""
    if not is_room(entry):
        return await hass.config_entries.async_unload_platforms(entry, WORKER_PLATFORMS)
    if entry.disabled_by:
        room = entry.runtime_data
        room.control.async_stop()
        await async_hand_back(hass, entry, room.store.data.driven)
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Remove a room or a worker. Once no room is left, neither is anything that rooms shared."""
    async with async_get_shared(hass).async_leaving(entry):
        if is_room(entry):
            await _async_remove_room(hass, entry)


async def _async_remove_room(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Hand its thermostats back, and delete what it remembered."""
    async_report_deleted_room(hass, entry)
    store = RoomStore(hass, entry)
    await store.async_load()
    # Nothing is set up if every room was disabled, and then they have been handed back already.
    if DEVICES in hass.data:
        await async_hand_back(hass, entry, store.data.driven)
    await store.async_remove()
    await learnt_file(hass, entry.entry_id).async_remove()
    await Teaching(hass, entry.entry_id).async_remove()
