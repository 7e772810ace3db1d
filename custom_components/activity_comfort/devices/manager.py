"""The one manager of a thermostat. Rooms hand it demands, and only it writes to the device."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from homeassistant.components import climate
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_track_state_change_event

from ..automations.events import async_announce_write
from ..const import DOMAIN, LOGGER
from ..core.control.demand import Demand, Reason, merge
from ..core.control.governor import govern, observe
from ..core.control.memory import Memory
from ..core.control.restoring import restore
from ..core.control.thermostat import Mode, Thermostat
from ..core.control.writes import Decision
from ..inputs.clock import async_get_clock
from ..inputs.quirks import Action, quirks_of
from ..inputs.thermostats import read_thermostat, setpoint_fields
from ..inputs.units import format_temperatures
from ..repairs import Issue, async_raise, async_withdraw
from ..storage.store import DeviceStore

WRITE_TIMEOUT = 60


@dataclass(frozen=True, kw_only=True, slots=True)
class Claim:
    """A room's interest in a thermostat."""

    demand: Demand
    counts: bool
    """Whether the demand is to be followed, and not only shown."""
    continuous: bool
    """Whether it is followed at all times, and not only when the apply action is called."""
    infrared: bool
    switchable: bool
    on_change: Callable[[], None]
    on_nudge: Callable[[float], None]
    """Takes the K of a change by hand that counts as feedback."""


class ThermostatManager:
    """Asks the governor about one thermostat whenever anything changes, and carries that out."""

    def __init__(self, hass: HomeAssistant, entity_id: str, store: DeviceStore[Memory]) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self._store = store
        self._clock = async_get_clock(hass)
        self._claims: dict[str, Claim] = {}
        self._last_claim: tuple[str, Claim] | None = None
        """Says whether anyone is there, for restoring the snapshot after the last room has gone."""
        self._sending = asyncio.Lock()
        self._queued = 0
        self._decision = Decision(Reason.STARTING, self.memory)
        self.async_stop = async_track_state_change_event(hass, entity_id, self.async_update)

    @property
    def memory(self) -> Memory:
        """What is remembered about the thermostat."""
        return self._store.memories.get(self._entity_id) or Memory()

    @property
    def thermostat(self) -> Thermostat:
        """What it reports."""
        claims = self._interested().values()
        return read_thermostat(
            self._hass,
            self._entity_id,
            infrared=any(claim.infrared for claim in claims),
            switchable=any(claim.switchable for claim in claims) or self.memory.power.owed,
        )

    @property
    def mode(self) -> Mode:
        """What it is set to do. A unit that control has switched off keeps the mode that it had."""
        mode, memory = self.thermostat.mode, self.memory
        return memory.mode if mode is Mode.OFF and memory.power.parked and memory.mode else mode

    @property
    def applied_bias(self) -> float:
        """The K that its present setpoint has been given on top of the room's target."""
        memory = self.memory
        return 0.0 if memory.reason is None or memory.resting else memory.bias.applied

    def serves_others(self, room: str) -> bool:
        """Tell whether it follows any room but this one."""
        return bool(self._counting().keys() - {room})

    def decision_for(self, room: str) -> Decision:
        """Give what is being done, or what would be if this room's control were switched on."""
        claim = self._claims.get(room)
        if claim is None or claim.counts:
            return self._decision
        demands = [claim.demand, *(each.demand for each in self._counting().values())]
        return govern(self._clock.now(), merge(demands), self.thermostat, self.memory.taken_over())

    @callback
    def async_claim(self, room: str, claim: Claim | None) -> None:
        """Take a room's latest demand, or let the room go. Nothing is sent before an update."""
        if claim is not None:
            self._claims[room] = claim
        elif last := self._claims.pop(room, None):
            self._last_claim = room, last

    @callback
    def async_change(self, change: Callable[[Memory], Memory]) -> None:
        """Do to the memory what somebody has asked for, after taking in the latest report."""
        seen = observe(self._clock.now(), self._demand(), self.thermostat, self.memory)
        self._store.async_remember(self._entity_id, change(seen.memory))

    @callback
    def async_update(self, _cause: object = None) -> None:
        """Decide anew, and send what is due."""
        if self._queued:
            return
        continuous = any(claim.continuous for claim in self._claims.values())
        decision = self._async_decide(act=continuous)
        if decision.sends and (continuous or not self._counting()):
            self._queued += 1
            sending = self._async_send_quietly(decision)
            self._hass.async_create_task(sending, f"{DOMAIN} write", eager_start=False)

    async def async_apply(self, context: Context) -> Decision:
        """Decide and send once, and wait for the result. A refusal raises."""
        async with self._sending:
            pass
        decision = self._async_decide(act=True)
        if decision.sends:
            self._queued += 1
            await self._async_send(decision, context)
        return decision

    async def async_hand_back(self) -> None:
        """Restore the snapshot now, because the last room is going. Say so if that fails."""
        self.async_change(Memory.released)
        with suppress(HomeAssistantError):
            # A unit that control has switched takes a second command.
            if (await self.async_apply(Context())).sends:
                await self.async_apply(Context())
        if owed := self.memory.owed:
            detail = format_temperatures(self._hass, owed)
            async_raise(self._hass, Issue.NOT_RETURNED, self._entity_id, self._entity_id, detail)

    def _counting(self) -> dict[str, Claim]:
        return {room: claim for room, claim in self._claims.items() if claim.counts}

    def _interested(self) -> dict[str, Claim]:
        return self._claims or dict([self._last_claim] if self._last_claim else [])

    def _demand(self) -> Demand:
        claims = self._counting() or self._interested()
        demands = [claim.demand for claim in claims.values()]
        return merge(demands) if demands else Demand(Reason.STARTING)

    @callback
    def _async_decide(self, *, act: bool) -> Decision:
        """Decide, and remember it. Without `act`, a command for a room is only shown."""
        now, demand, thermostat = self._clock.now(), self._demand(), self.thermostat
        memory, counting = self.memory, self._counting()
        if counting:
            memory = memory.taken_over() if memory.releasing else memory
            decision = govern(now, demand, thermostat, memory)
        else:
            decision = (restore if memory.releasing else observe)(now, demand, thermostat, memory)
        kept = decision.memory
        if counting and decision.sends and not act:
            kept = observe(now, demand, thermostat, memory).memory
        self._store.async_remember(self._entity_id, kept)
        for claim in counting.values():
            if decision.feedback and claim.demand.situation.attended:
                claim.on_nudge(decision.feedback)
        self._async_show(decision)
        return decision

    @callback
    def _async_show(self, decision: Decision) -> None:
        before, self._decision = self._decision, decision
        if replace(before, memory=decision.memory) != decision:
            for claim in list(self._claims.values()):
                claim.on_change()

    async def _async_send_quietly(self, decision: Decision) -> None:
        # The refusal has been logged, and the status shows it.
        with suppress(HomeAssistantError):
            await self._async_send(decision, Context())

    async def _async_send(self, decision: Decision, context: Context) -> None:
        hass, entity_id, accepted = self._hass, self._entity_id, False
        fields = setpoint_fields(hass, decision.command)
        actions = [Action(climate.DOMAIN, climate.SERVICE_SET_TEMPERATURE, fields)]
        if decision.switch_to:
            mode = {climate.ATTR_HVAC_MODE: decision.switch_to.value}
            actions = [Action(climate.DOMAIN, climate.SERVICE_SET_HVAC_MODE, mode)]
        if decision.resume and (resume := quirks_of(hass, entity_id).resume):
            actions.append(resume)
        room = self._leading_room()
        try:
            async with self._sending, asyncio.timeout(WRITE_TIMEOUT):
                # First, so that the snapshot is never lost with the write already made.
                await self._store.async_save()
                for action in actions:
                    data = {ATTR_ENTITY_ID: entity_id, **action.data}
                    await hass.services.async_call(action.domain, action.name, data, True, context)
            accepted = True
        except Exception as error:
            cause = str(error) or type(error).__name__
            if not decision.memory.refused:
                LOGGER.warning("%s did not take the setpoint: %s", entity_id, cause)
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="write_failed",
                translation_placeholders={"entity_id": entity_id, "error": cause},
            ) from error
        finally:
            self._queued -= 1
            if entity_id in self._store.memories:
                self._store.async_remember(entity_id, self.memory.answered(accepted=accepted))
                self.async_update()
        async_withdraw(hass, Issue.NOT_RETURNED, entity_id)
        async_announce_write(hass, room, entity_id, decision, context)

    def _leading_room(self) -> str | None:
        """Give the room in whose name the thermostat is written to."""
        claims, reason = self._counting() or self._interested(), self._demand().reason
        return max(claims, key=lambda room: claims[room].demand.reason is reason, default=None)
