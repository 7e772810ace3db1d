"""What a room remembers across restarts."""

from dataclasses import asdict
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from .const import DOMAIN
from .core.control.governor import Memory
from .core.control.thermostat import Mode

VERSION = 1


class RoomStore:
    """The privacy switch, and what was sent to each thermostat."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}.{entry_id}", atomic_writes=True
        )
        self.camera_analysis = True
        self.thermostats: dict[str, Memory] = {}

    async def async_load(self) -> None:
        """Read what was saved."""
        if data := await self._store.async_load():
            self.camera_analysis = data["camera_analysis"]
            self.thermostats = {key: _memory(value) for key, value in data["thermostats"].items()}

    async def async_save(self) -> None:
        """Write at once: changes are few, and each one matters after a power cut."""
        thermostats = {key: asdict(memory) for key, memory in self.thermostats.items()}
        await self._store.async_save(
            {"camera_analysis": self.camera_analysis, "thermostats": thermostats}
        )

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._store.async_remove()


def _memory(saved: dict[str, Any]) -> Memory:
    return Memory(
        mode=saved["mode"] and Mode(saved["mode"]),
        reported=tuple(saved["reported"]),
        command=tuple(saved["command"]),
        echoed=saved["echoed"],
        baseline=tuple(saved["baseline"]),
        hold_until=saved["hold_until"],
        writes=tuple(saved["writes"]),
    )
