"""What is remembered across restarts."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback, valid_entity_id
from homeassistant.helpers import device_registry as dr

from ..const import CONF_THERMOSTATS
from ..core.comfort.offset import MAX_FEEDBACK
from ..core.comfort.season import Outdoors
from ..core.control.fan_governor import FanMemory
from ..core.control.memory import Memory
from ..core.control.room import RoomMemory
from ..inputs.last_known import Word
from ..repairs import Issue
from .records import as_json, read_record
from .saved_file import SavedFile, Upgrade, async_get_file
from .upgrades import upgrade_room

Record = TypeVar("Record", Memory, FanMemory)


@dataclass(kw_only=True, slots=True)
class Remembered:
    """What a room remembers. Times are in seconds."""

    camera_analysis: bool = True
    comfort_control: bool = False
    driven: dict[str, bool] = field(default_factory=dict)
    """The thermostats that it has taken over, and whether they go back when its switch is off."""
    taught: dict[str, float] = field(default_factory=dict)
    """The K that feedback has added, by season."""
    nudged: float = 0.0
    """When a change by hand last counted as feedback."""
    asleep_since: float | None = None
    """When the camera saw everyone fall asleep, if they still are."""
    controller: RoomMemory = field(default_factory=RoomMemory)
    outdoors: Outdoors = field(default_factory=Outdoors)
    last_known: dict[str, Word] = field(default_factory=dict)
    registry_ids: dict[str, str] = field(default_factory=dict)
    """Of the entities that the room uses. These outlast a rename."""

    def __post_init__(self) -> None:
        # In version 1, feedback could take the offset from one bound to the other.
        if any(abs(kelvin) > 2 * MAX_FEEDBACK + 0.01 for kelvin in self.taught.values()):
            raise ValueError("Too much feedback")
        if not all(map(valid_entity_id, self.driven)):
            raise ValueError("Not an entity")


class RoomStore:
    """A room's switches and what it has learnt."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self.data = Remembered()
        self._file = async_get_file(hass, entry.entry_id, partial(upgrade_room, as_json(self.data)))

    async def async_load(self) -> None:
        """Read what was saved. Where that is lost, assume what can do no harm."""
        entry, faults = self._entry, list[str]()
        has_run = dr.async_entries_for_config_entry(dr.async_get(self._hass), entry.entry_id)
        saved = await self._file.async_read(faults, expected=bool(has_run))
        if saved is None and not faults:
            # From now on, a missing file is a lost one.
            await self.async_save()
            return
        harmless = Remembered(
            camera_analysis=False,
            # With control off, this has each of them handed back.
            driven=dict.fromkeys(entry.data.get(CONF_THERMOSTATS, ()), True),
        )
        self.data = harmless if saved is None else read_record(harmless, saved, faults)
        if faults:
            salvaged = as_json(self.data)
            await self._file.async_recover(Issue.DAMAGED_ROOM, entry.title, faults, salvaged)

    async def async_save(self) -> None:
        """Write at once."""
        await self._file.async_save(as_json(self.data))

    @callback
    def async_save_soon(self) -> None:
        """Write without being waited for."""
        self._file.async_delay_save(lambda: as_json(self.data))

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._file.async_remove()


class DeviceStore(Generic[Record]):
    """The memory of each device of one kind, whichever rooms it serves."""

    def __init__(
        self, hass: HomeAssistant, name: str, blank: Record, upgrade: Upgrade | None = None
    ) -> None:
        self._hass = hass
        self._name = name
        self._blank: Record = blank
        self._upgrade = upgrade
        self.memories: dict[str, Record] = {}

    @property
    def _file(self) -> SavedFile:
        return async_get_file(self._hass, self._name, self._upgrade)

    async def async_load(self) -> None:
        """Read what was saved, or as much of it as is sound."""
        faults: list[str] = []
        saved = await self._file.async_read(faults)
        if saved is not None and not isinstance(saved, dict):
            faults.append("the content has the wrong shape")
        items = saved.items() if isinstance(saved, dict) else ()
        self.memories = {key: read_record(self._blank, each, faults, key) for key, each in items}
        if faults:
            await self._file.async_recover(Issue.DAMAGED_THERMOSTATS, "", faults, self._as_json())

    async def async_save(self) -> None:
        """Write at once."""
        await self._file.async_save(self._as_json())

    @callback
    def async_remember(self, entity_id: str, memory: Record) -> None:
        """Keep a memory, and save it soon if it differs."""
        if memory != self.memories.get(entity_id, self._blank):
            self._file.async_delay_save(self._as_json)
        self.memories[entity_id] = memory

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Carry a device's memory over to its new entity id."""
        if memory := self.memories.pop(old, None):
            self.async_remember(new, memory)

    async def async_remove(self) -> None:
        """Forget every device, and delete the file."""
        self.memories = {}
        await self._file.async_remove()

    def _as_json(self) -> dict[str, Any]:
        return {key: as_json(memory) for key, memory in self.memories.items()}
