"""What is remembered across restarts."""

from dataclasses import asdict, dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.storage import Store

from .const import DOMAIN
from .core.control.bias import Bias
from .core.control.experience import Experience, read_experience
from .core.control.memory import Memory
from .core.control.thermostat import Mode

VERSION = 1


@dataclass(kw_only=True, slots=True)
class Remembered:
    """What a room remembers, as plain JSON."""

    camera_analysis: bool = True
    comfort_control: bool = False
    driven: dict[str, bool] = field(default_factory=dict)
    """The thermostats that it has had a say in, and whether that was through its switch."""
    taught: dict[str, float] = field(default_factory=dict)
    """The K that feedback has added, by season."""
    asleep_since: float | None = None
    """When the camera saw everyone fall asleep, if they still are."""
    experience: Experience = field(default_factory=Experience)


class RoomStore:
    """A room's switches and what it has learnt."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}.{entry_id}", atomic_writes=True
        )
        self.data = Remembered()

    async def async_load(self) -> None:
        """Read what was saved."""
        saved = await self._store.async_load() or {}
        self.data = Remembered(**saved)
        self.data.experience = read_experience(saved.get("experience"))

    async def async_save(self) -> None:
        """Write at once."""
        await self._store.async_save(asdict(self.data))

    @callback
    def async_save_soon(self) -> None:
        """Write without being waited for."""
        self._store.async_delay_save(lambda: asdict(self.data))

    @callback
    def async_learn(self, experience: Experience) -> None:
        """Keep what control has learnt, and save it soon if it differs."""
        changed, self.data.experience = experience != self.data.experience, experience
        if changed:
            self.async_save_soon()

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._store.async_remove()


class ThermostatStore:
    """What was sent to each thermostat, by any room, so that rooms share its budget."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}.thermostats", atomic_writes=True
        )
        self.memories: dict[str, Memory] = {}

    async def async_load(self) -> None:
        """Read what was saved."""
        saved = await self._store.async_load() or {}
        self.memories = {entity_id: _memory(value) for entity_id, value in saved.items()}

    async def async_save(self) -> None:
        """Write at once."""
        await self._store.async_save(self._as_json())

    @callback
    def async_remember(self, entity_id: str, memory: Memory) -> None:
        """Keep a memory, and save it soon if it differs."""
        if memory != self.memories.get(entity_id, Memory()):
            self._store.async_delay_save(self._as_json)
        self.memories[entity_id] = memory

    def _as_json(self) -> dict[str, Any]:
        return {entity_id: asdict(memory) for entity_id, memory in self.memories.items()}


def _memory(saved: dict[str, Any]) -> Memory:
    fields: dict[str, Any] = {
        key: tuple(item) if isinstance(item, list) else item for key, item in saved.items()
    }
    typed: dict[str, Any] = {
        "mode": saved["mode"] and Mode(saved["mode"]),
        "bias": Bias(**saved["bias"]),
    }
    return Memory(**fields | typed)
