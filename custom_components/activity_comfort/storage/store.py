"""What is remembered across restarts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr

from ..const import CONF_THERMOSTATS
from ..core.comfort.offset import MAX_OFFSET
from ..core.control.bias import MAX_BIAS, Bias
from ..core.control.experience import Experience, read_experience
from ..core.control.memory import Memory
from ..core.control.thermostat import Mode
from ..repairs import Issue
from .saved_file import Checks, SavedFile, async_get_file, sift

THERMOSTATS = "thermostats"


def _number(most: float = 1e11) -> Callable[[Any], Any]:
    """Check for a number within plus or minus this. Times end in the year 5000."""
    return probatio.All(probatio.Any(float, int), probatio.Range(-most, most))


FLAG = probatio.Schema(bool)
SETPOINT = probatio.All([_number()], probatio.Length(max=2), probatio.Coerce(tuple))

ROOM: Checks = {
    "camera_analysis": FLAG,
    "comfort_control": FLAG,
    "driven": probatio.Schema({cv.entity_domain("climate"): bool}),
    # Feedback can take the offset from one bound to the other, give or take rounding.
    "taught": probatio.Schema({probatio.In(("winter", "summer")): _number(2 * MAX_OFFSET + 0.01)}),
    "asleep_since": probatio.Any(None, _number()),
    "experience": read_experience,
}
BIAS = probatio.Schema(
    {
        "applied": _number(MAX_BIAS + 0.01),
        "mean": _number(MAX_BIAS + 0.01),
        "evidence": probatio.All(_number(), probatio.Range(min=0)),
        "time": probatio.Any(None, _number()),
    },
    required=True,
)
MEMORY: Checks = {
    "mode": lambda saved: None if saved is None else Mode(saved),
    "reported": SETPOINT,
    "command": SETPOINT,
    "raised": FLAG,
    "for_comfort": FLAG,
    "echoed": FLAG,
    "refusals": probatio.All(int, probatio.Range(min=0)),
    "baseline": SETPOINT,
    "hold_until": _number(),
    "writes": probatio.All([_number()], lambda times: tuple(sorted(times))),
    "bias": lambda saved: Bias(**BIAS(saved)),
}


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

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._file = async_get_file(hass, entry.entry_id)
        self.data = Remembered()

    async def async_load(self) -> None:
        """Read what was saved. Where that is lost, assume what can do no harm."""
        entry, faults = self._entry, list[str]()
        has_run = dr.async_entries_for_config_entry(dr.async_get(self._hass), entry.entry_id)
        saved = await self._file.async_read(faults, expected=bool(has_run))
        if saved is None and not faults:
            # From now on, a missing file is a lost one.
            await self.async_save()
            return
        if isinstance(saved, dict):
            # The first release learnt nothing.
            saved.setdefault("experience", None)
        harmless = Remembered(
            camera_analysis=False,
            # With control off, this has each of them handed back.
            driven=dict.fromkeys(entry.data.get(CONF_THERMOSTATS, ()), True),
        )
        self.data = harmless if saved is None else replace(harmless, **sift(saved, ROOM, faults))
        if faults:
            await self._file.async_recover(
                Issue.DAMAGED_ROOM, entry.title, faults, asdict(self.data)
            )

    async def async_save(self) -> None:
        """Write at once."""
        await self._file.async_save(asdict(self.data))

    @callback
    def async_save_soon(self) -> None:
        """Write without being waited for."""
        self._file.async_delay_save(lambda: asdict(self.data))

    @callback
    def async_learn(self, experience: Experience) -> None:
        """Keep what control has learnt, and save it soon if it differs."""
        changed, self.data.experience = experience != self.data.experience, experience
        if changed:
            self.async_save_soon()

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._file.async_remove()


class ThermostatStore:
    """What was sent to each thermostat, by any room, so that rooms share its budget."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self.memories: dict[str, Memory] = {}
        self.sending: list[str] = []
        """The thermostats that have yet to take a command."""

    @property
    def _file(self) -> SavedFile:
        return async_get_file(self._hass, THERMOSTATS)

    async def async_load(self) -> None:
        """Read what was saved, or as much of it as is sound."""
        faults: list[str] = []
        saved = await self._file.async_read(faults)
        keys = saved if isinstance(saved, dict) else ()
        checks = {key: partial(_memory, faults, key) for key in keys}
        self.memories = {} if saved is None else sift(saved, checks, faults)
        if faults:
            await self._file.async_recover(Issue.DAMAGED_THERMOSTATS, "", faults, self._as_json())

    async def async_save(self) -> None:
        """Write at once."""
        await self._file.async_save(self._as_json())

    @callback
    def async_remember(self, entity_id: str, memory: Memory) -> None:
        """Keep a memory, and save it soon if it differs."""
        if memory != self.memories.get(entity_id, Memory()):
            self._file.async_delay_save(self._as_json)
        self.memories[entity_id] = memory

    @callback
    def async_note_answer(self, entity_id: str, *, accepted: bool) -> None:
        """Take in what became of a command, and save that soon."""
        if entity_id in self.sending:
            self.sending.remove(entity_id)
        if memory := self.memories.get(entity_id):
            self.memories[entity_id] = memory.answered(accepted=accepted)
            self._file.async_delay_save(self._as_json)

    async def async_remove(self) -> None:
        """Forget every thermostat, and delete the file."""
        self.memories = {}
        await self._file.async_remove()

    def _as_json(self) -> dict[str, Any]:
        # After a crash, nobody knows whether a command that was under way has arrived.
        return {
            key: asdict(memory.answered(accepted=False) if key in self.sending else memory)
            for key, memory in self.memories.items()
        }


def _memory(faults: list[str], entity_id: str, saved: object) -> Memory:
    return Memory(**sift(saved, MEMORY, faults, entity_id))
