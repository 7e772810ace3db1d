"""The one way to every thermostat, shared by all rooms so that they never fight over one."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from homeassistant.components import climate
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..core.control.demand import Demand, merge
from ..core.control.governor import Decision, govern
from ..core.control.memory import Memory
from ..storage.store import ThermostatStore
from .thermostats import read_thermostat, setpoint_fields

DISPATCHER: HassKey["Dispatcher"] = HassKey(f"{DOMAIN}_dispatcher")

WRITE_TIMEOUT = 60

CLOCK_JUMP = 30.0
"""Seconds by which the clock has to move, against one that cannot be set, to have been set."""


class Dispatcher:
    """Asks the governor about a thermostat, and carries out what it decides."""

    def __init__(self, hass: HomeAssistant, store: ThermostatStore) -> None:
        self._hass = hass
        self.store = store
        self._epoch = dt_util.utcnow().timestamp() - time.monotonic()
        self.rooms: dict[str, Callable[[str], Demand | None]] = {}
        """For each loaded room, what it demands of a thermostat, if it has a say in that one."""

    def others(self, room: str, entity_id: str) -> list[Demand]:
        """Give what the other rooms demand of a thermostat."""
        demands = (ask(entity_id) for other, ask in self.rooms.items() if other != room)
        return [demand for demand in demands if demand is not None]

    def decide(self, room: str, demand: Demand, entity_id: str, *, holds: bool = True) -> Decision:
        """Tell what would be done, without doing it. Holds can be waived."""
        now, thermostat = self._async_now(), read_thermostat(self._hass, entity_id)
        memory = self.store.memories.get(entity_id, Memory())
        if not holds:
            memory = memory.without_hold(now, thermostat)
        decision = govern(now, merge([demand, *self.others(room, entity_id)]), thermostat, memory)
        if entity_id in self.store.sending and decision.memory.command == memory.command:
            # The return to the user's own setpoint may yet be refused.
            return replace(decision, memory=replace(decision.memory, baseline=memory.baseline))
        return decision

    @callback
    def async_commit(self, entity_id: str, decision: Decision) -> None:
        """Remember a decision. If it has a command, that has to be sent next."""
        self.store.async_remember(entity_id, decision.memory)
        if decision.command:
            self.store.sending.append(entity_id)

    async def async_send(self, entity_id: str, decision: Decision, context: Context) -> None:
        """Send the command of a decision that has been committed. A refusal raises."""
        accepted = False
        try:
            # First, so that the user's own setpoint is never lost with the write already made.
            await self.store.async_save()
            async with asyncio.timeout(WRITE_TIMEOUT):
                await self._hass.services.async_call(
                    climate.DOMAIN,
                    climate.SERVICE_SET_TEMPERATURE,
                    {ATTR_ENTITY_ID: entity_id, **setpoint_fields(self._hass, decision.command)},
                    blocking=True,
                    context=context,
                )
            accepted = True
        except Exception as error:
            cause = str(error) or type(error).__name__
            if not decision.memory.refusals:
                LOGGER.warning("%s did not take the setpoint: %s", entity_id, cause)
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="write_failed",
                translation_placeholders={"entity_id": entity_id, "error": cause},
            ) from error
        finally:
            self.store.async_note_answer(entity_id, accepted=accepted)

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Carry a thermostat's memory over to its new entity id."""
        if memory := self.store.memories.pop(old, None):
            self.store.async_remember(new, memory)

    @callback
    def _async_now(self) -> float:
        """Give the time, after moving what is remembered along with a clock that has been set."""
        now = dt_util.utcnow().timestamp()
        jump = now - time.monotonic() - self._epoch
        self._epoch += jump
        if abs(jump) > CLOCK_JUMP:
            for entity_id, memory in self.store.memories.items():
                self.store.async_remember(entity_id, memory.shifted(jump))
        return now
