"""A room's diagnostics. The hub keeps no picture, and joints are not part of its report."""

from dataclasses import asdict
from typing import Any

from homeassistant.core import HomeAssistant

from .coordinator import RoomConfigEntry
from .dispatcher import DISPATCHER


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: RoomConfigEntry
) -> dict[str, Any]:
    """Give a room's settings, its latest report and what it remembers."""
    room = entry.runtime_data
    worker = room.watcher.worker if room.watcher else None
    memories = hass.data[DISPATCHER].store.memories
    return {
        "data": dict(entry.data),
        "options": dict(entry.options),
        "report": asdict(room.data),
        "remembered": asdict(room.store.data),
        "thermostats": {
            key: asdict(memories[key]) for key in room.store.data.driven if key in memories
        },
        "engine": worker and worker.engine,
        "worker_failure": worker and worker.failure and worker.failure.detail,
    }
