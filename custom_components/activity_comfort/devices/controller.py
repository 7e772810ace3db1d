"""One room's say in its thermostats: through its switch, or through the apply action."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError

from ..automations.events import async_announce_write
from ..core.control.demand import Demand, Intent, Reason, release
from ..core.control.governor import Decision
from ..inputs.units import from_celsius
from ..repairs import Issue, async_raise, async_withdraw
from ..storage.store import RoomStore
from .dispatcher import DISPATCHER
from .thermostats import read_thermostat

APPLIED_FOR = 20 * 60.0
"""Seconds for which the apply action gives a room a say: more than the blueprint's timer."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The decision about one thermostat, and whether it is acted on or only shown."""

    decision: Decision
    active: bool


class Controller:
    """Takes a room's demand to the dispatcher, and hands thermostats back when that ends."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        store: RoomStore,
        thermostats: tuple[str, ...],
        on_sent: Callable[[], None],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._store = store
        self._thermostats = thermostats
        self._on_sent = on_sent
        self._dispatcher = hass.data[DISPATCHER]
        self._demand = Demand(Intent.KEEP, Reason.STARTING)
        self._applied: dict[str, float] = {}
        self._stopped = False
        self._dispatcher.rooms[entry.entry_id] = self._demand_on

    @callback
    def async_stop(self) -> None:
        """Give up the room's say, and leave the setpoints where they are."""
        self._stopped = True
        self._dispatcher.rooms.pop(self._entry.entry_id, None)

    @callback
    def async_follow(self, demand: Demand) -> dict[str, Outcome]:
        """Act on a demand if the switch is on, and give the outcome for each thermostat."""
        self._demand = demand
        self._async_release_leftovers()
        outcomes = {}
        for entity_id in dict.fromkeys((*self._thermostats, *self._applied)):
            active = self._demand_on(entity_id) is not None
            decision = self._decide(demand, entity_id, holds=active)
            if self._switched_on(entity_id) and self._async_commit(entity_id, decision):
                self._async_send_soon(entity_id, decision)
            outcomes[entity_id] = Outcome(decision, active)
        return outcomes

    async def async_switch(self, *, enabled: bool) -> None:
        """Start or stop built-in control. Starting ends any hold: it is the later wish."""
        self._store.data.comfort_control = enabled
        if enabled:
            self.async_end_holds()
        await self._store.async_save()

    @callback
    def async_end_holds(self) -> None:
        """End the holds on the thermostats that the room has a say in."""
        for entity_id in {*self._thermostats, *self._applied}:
            waived = self._decide(Demand(Intent.KEEP, Reason.STARTING), entity_id, holds=False)
            if self._demand_on(entity_id) is not None and not waived.command:
                self._async_commit(entity_id, waived)

    async def async_apply(self, entity_ids: Iterable[str], context: Context) -> dict[str, Decision]:
        """Act once. A thermostat that refuses raises, after the rest have been served."""
        decisions, sending = {}, []
        for entity_id in dict.fromkeys(entity_ids):
            self._applied[entity_id] = time.monotonic()
            decisions[entity_id] = decision = self._decide(self._demand, entity_id)
            if self._async_commit(entity_id, decision):
                sending.append(self._async_send(entity_id, decision, context))
        for result in await asyncio.gather(*sending, return_exceptions=True):
            if result is not None:
                raise result
        return decisions

    async def async_release(self) -> None:
        """Hand every thermostat back, because the room is going for good."""
        self.async_stop()
        for entity_id in self._store.data.driven:
            decision = self._decide(release(self._demand), entity_id)
            self._dispatcher.async_commit(entity_id, decision)
            if decision.command:
                await self._async_send_quietly(entity_id, decision)
            self._async_report_owed(entity_id)

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Follow a thermostat to its new entity id."""
        driven = self._store.data.driven
        if old in driven:
            driven[new] = driven.pop(old)
        # Until the room has reloaded, its settings still hold the old id.
        self.async_stop()
        self._dispatcher.async_rename(old, new)

    def _switched_on(self, entity_id: str) -> bool:
        enabled = self._store.data.comfort_control and not self._stopped
        return enabled and entity_id in self._thermostats

    def _demand_on(self, entity_id: str) -> Demand | None:
        applied = self._applied.get(entity_id)
        recently = applied is not None and time.monotonic() - applied < APPLIED_FOR
        return self._demand if recently or self._switched_on(entity_id) else None

    def _decide(self, demand: Demand, entity_id: str, *, holds: bool = True) -> Decision:
        return self._dispatcher.decide(self._entry.entry_id, demand, entity_id, holds=holds)

    def _must_wait(self, entity_id: str) -> bool:
        """Tell whether a command could start an infrared unit in a room that is empty or open."""
        unsure = self._demand.reason in (Reason.STARTING, Reason.WINDOW_OPEN)
        return unsure and read_thermostat(self._hass, entity_id).one_way

    @callback
    def _async_report_owed(self, entity_id: str) -> None:
        """Tell the user of a thermostat that no room is left to hand back."""
        hass, owed = self._hass, self._dispatcher.store.memories[entity_id].owed
        if not owed or self._dispatcher.others(self._entry.entry_id, entity_id):
            async_withdraw(hass, Issue.NOT_RETURNED, entity_id)
            return
        values = "–".join(f"{from_celsius(hass, value):g}" for value in owed)
        detail = f"{values} {hass.config.units.temperature_unit}"
        async_raise(hass, Issue.NOT_RETURNED, entity_id, entity_id, detail)

    @callback
    def _async_release_leftovers(self) -> None:
        """Return what the switch no longer drives, however long the device takes to listen."""
        driven = self._store.data.driven
        for entity_id in [key for key, by_switch in driven.items() if by_switch]:
            if self._stopped or self._switched_on(entity_id) or self._must_wait(entity_id):
                continue
            others = self._dispatcher.others(self._entry.entry_id, entity_id)
            if not others and self._demand_on(entity_id) is None:
                decision = self._decide(release(self._demand), entity_id)
                self._dispatcher.async_commit(entity_id, decision)
                if decision.command:
                    self._async_send_soon(entity_id, decision)
                if decision.memory.baseline:
                    continue
            del driven[entity_id]
            self._store.async_save_soon()

    @callback
    def _async_commit(self, entity_id: str, decision: Decision) -> bool:
        """Remember a decision, and tell whether it has something to send."""
        self._dispatcher.async_commit(entity_id, decision)
        driven, by_switch = self._store.data.driven, self._switched_on(entity_id)
        if driven.get(entity_id) != by_switch:
            driven[entity_id] = by_switch
            self._store.async_save_soon()
        return bool(decision.command)

    @callback
    def _async_send_soon(self, entity_id: str, decision: Decision) -> None:
        sending = self._async_send_quietly(entity_id, decision)
        self._entry.async_create_task(self._hass, sending, "send", eager_start=False)

    async def _async_send_quietly(self, entity_id: str, decision: Decision) -> None:
        # The dispatcher has logged the refusal, and the status shows it.
        with suppress(HomeAssistantError):
            await self._async_send(entity_id, decision, Context())

    async def _async_send(self, entity_id: str, decision: Decision, context: Context) -> None:
        try:
            await self._dispatcher.async_send(entity_id, decision, context)
            async_announce_write(self._hass, self._entry, entity_id, decision, context)
        finally:
            if not self._stopped:
                self._on_sent()
