"""Hands each report's demand to the managers of a room's devices."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, CoreState, HomeAssistant, callback

from ..const import CONF_FANS
from ..core.activity.occupancy import DAY
from ..core.control.demand import Demand, Reason
from ..core.control.fan import Fan
from ..core.control.holds import is_nudge
from ..core.control.memory import Memory
from ..core.control.targets import GAP, Side, Targets
from ..core.control.thermostat import SAME, SIDES
from ..core.control.writes import Decision
from ..inputs.clock import async_get_clock
from ..inputs.sources import Equipment
from ..inputs.surroundings import quick_sources
from .fans import FanClaim
from .manager import Claim, ThermostatManager
from .registry import DEVICES

if TYPE_CHECKING:
    from ..coordinator import Report, RoomCoordinator

APPLIED_FOR = 20 * 60.0
"""Seconds for which the apply action makes a room's demand count: more than a blueprint's timer."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The decision about one thermostat, and whether it is acted on or only shown."""

    decision: Decision
    active: bool


class RoomControl:
    """Listens to a room's coordinator, and is all that connects the room to its devices."""

    def __init__(self, hass: HomeAssistant, room: "RoomCoordinator") -> None:
        self._hass = hass
        self._room = room
        self._id: str = room.config_entry.entry_id
        self._devices = hass.data[DEVICES]
        self._clock = async_get_clock(hass)
        self._applied: dict[str, float] = {}
        self._managers: dict[str, ThermostatManager] = {}
        self.fans = {key: self._devices.async_fan(key) for key in room.settings.fans}
        self._quick: set[str] = set()
        self._report: Report | None = None
        self._outcomes: dict[str, Outcome] | None = None
        self._stopped = False

    @property
    def outcomes(self) -> dict[str, Outcome]:
        """What is, or would be, done to each thermostat."""
        if self._outcomes is None:
            self._outcomes = {
                key: Outcome(manager.decision_for(self._id), self._counts(key))
                for key, manager in self._managers.items()
                if key in self._room.settings.thermostats or key in self._applied
            }
        return self._outcomes

    def equipment(self) -> Equipment:
        """Give what the room's next report has to know about its devices."""
        settings, on = self._room.settings, self._room.store.data.comfort_control
        managers = {key: self._devices.async_thermostat(key) for key in settings.thermostats}
        modes = {key: manager.mode for key, manager in managers.items()}
        self._quick = quick_sources(self._hass, settings, modes)
        fan, fans = None, self.fans.values()
        if fans:
            usable = [each for each in fans if each.share is not None and each.controlled]
            share = max(each.share or 0.0 for each in fans)
            fan = Fan(min(each.speeds for each in fans), share, on and bool(usable))
        return Equipment(
            modes=frozenset(modes.values()),
            biases={
                key: manager.applied_bias
                for key, manager in managers.items()
                if key not in self._quick
            },
            two_sources=bool(self._quick),
            fan=fan,
            controlling=any(map(self._counts, settings.thermostats)),
        )

    @callback
    def async_follow(self) -> None:
        """Hand the latest report's demand to each manager, unless they have it."""
        self._outcomes = None
        # A demand from an outdated plan would cost a write, and delay the right one.
        if self._stopped or self._room.data is self._report or self._room.planning.pending:
            return
        self._report = self._room.data
        self._async_claim()
        for manager in list(self._managers.values()):
            manager.async_update()
        outcome, on = self._report.outcome, self._room.store.data.comfort_control
        for fan in self.fans.values() if outcome.demand.reason is not Reason.STARTING else ():
            fan.async_claim(
                self._id, FanClaim(outcome.fan if on else None, outcome.demand.situation)
            )
            fan.async_update()
        self._outcomes = None

    @callback
    def async_stop(self) -> None:
        """Withdraw the room's demands, and leave the setpoints where they are."""
        self._stopped = True
        for manager in self._managers.values():
            manager.async_claim(self._id, None)
        for fan in self.fans.values():
            fan.async_claim(self._id, None)

    @callback
    def async_release_applied(self) -> None:
        """Have what the apply action took over go back with what the switch did."""
        self._applied.clear()
        remembered = self._room.store.data
        remembered.driven = dict.fromkeys(remembered.driven, True)

    def limit_in_the_way(self, *, too_cold: bool) -> bool:
        """Tell whether the limits would keep one more complaint from changing anything."""
        outcome, settings = self._room.data.outcome, self._room.settings
        side, managers = outcome.demand.side, self._managers.values()
        biases = [each.memory.bias.applied for each in managers] or [0.0]
        limit = settings.preferences.limits[side]
        if not settings.thermostats:
            return False
        if too_cold:
            return outcome.comfort[side] + max(min(biases), 0) > limit.high - SAME
        return outcome.comfort[side] + min(max(biases), 0) < limit.low + SAME

    async def async_apply(self, entity_ids: Iterable[str], context: Context) -> dict[str, Decision]:
        """Act once. A thermostat that refuses raises, after the rest have been served."""
        keys = list(dict.fromkeys(entity_ids))
        self._room.async_reassess()
        self._applied |= dict.fromkeys(keys, self._clock.now())
        self._async_claim()
        applying = (self._managers[key].async_apply(context) for key in keys)
        decisions = {}
        results = await asyncio.gather(*applying, return_exceptions=True)
        self._room.async_update_listeners()
        for key, result in zip(keys, results, strict=True):
            if isinstance(result, BaseException):
                raise result
            decisions[key] = result
        return decisions

    @callback
    def async_rename(self, old: str, new: str) -> None:
        """Follow a thermostat to its new entity id."""
        driven = self._room.store.data.driven
        if old in driven:
            driven[new] = driven.pop(old)
        # Until the room has reloaded, its settings still hold the old id.
        self.async_stop()
        self._devices.async_rename(old, new)

    def _switched_on(self, entity_id: str) -> bool:
        room = self._room
        return room.store.data.comfort_control and entity_id in room.settings.thermostats

    def _counts(self, entity_id: str) -> bool:
        applied = self._applied.get(entity_id)
        recently = applied is not None and self._clock.now() - applied < APPLIED_FOR
        return recently or self._switched_on(entity_id)

    @callback
    def _async_claim(self) -> None:
        """Tell each manager what the room wants, and take over or release as the switch says."""
        room, driven = self._room, self._room.store.data.driven
        before = dict(driven)
        for key in dict.fromkeys((*room.settings.thermostats, *self._applied, *driven)):
            self._managers[key] = self._devices.async_thermostat(key)
        outcome = room.data.outcome
        for key, manager in self._managers.items():
            demand = outcome.quick_demand if key in self._quick else outcome.demand
            continuous, counts = self._switched_on(key), self._counts(key)
            claim = Claim(
                demand=self._apart_from_holds(demand),
                counts=counts,
                continuous=continuous,
                infrared=key in room.settings.infrared,
                switchable=key in room.settings.switchable,
                on_change=room.async_update_listeners,
                on_nudge=self.async_on_nudge,
            )
            manager.async_claim(self._id, claim)
            if counts:
                if key not in driven or (continuous and not driven[key]):
                    manager.async_change(Memory.taken_over)
                driven[key] = continuous
            elif driven.get(key) and self._hass.state is CoreState.running:
                # It stays listed until it is restored, so that no crash can lose the debt.
                if manager.serves_others(self._id):
                    del driven[key]
                    continue
                if not manager.memory.releasing:
                    manager.async_change(Memory.released)
                if manager.memory.snapshot is None:
                    del driven[key]
        if driven != before:
            room.store.async_save_soon()

    def _apart_from_holds(self, demand: Demand) -> Demand:
        """Keep a cooler from fighting a heater that somebody has turned up, and the reverse."""
        if (targets := demand.targets) is None:
            return demand
        for memory in (manager.memory for manager in self._managers.values()):
            if memory.hold and memory.mode in SIDES:
                held, side = memory.hold.setpoint[0], SIDES[memory.mode]
                other = Targets(targets.heating, held + GAP)
                if side is Side.COOLING:
                    other = Targets(held - GAP, targets.cooling)
                targets = targets.thriftier(other)
        return replace(demand, targets=targets)

    @callback
    def async_end_holds(self) -> None:
        """End the holds on the room's devices."""
        self.async_change(Memory.without_hold)
        for fan in self.fans.values():
            fan.async_end_hold()

    @callback
    def async_change(self, change: Callable[[Memory], Memory]) -> None:
        """Change the memory of each thermostat that follows the room."""
        for key, manager in self._managers.items():
            if self._counts(key):
                manager.async_change(change)

    @callback
    def async_on_nudge(self, kelvin: float) -> None:
        """Count a small change by hand as feedback, at most once a day."""
        remembered, now = self._room.store.data, self._clock.now()
        due = is_nudge(kelvin) and abs(now - remembered.nudged) >= DAY
        if due and not self.limit_in_the_way(too_cold=kelvin > 0):
            remembered.nudged = now
            self._room.async_learn_feedback(too_cold=kelvin > 0)


async def async_hand_back(
    hass: HomeAssistant, entry: ConfigEntry, entity_ids: Iterable[str]
) -> None:
    """Restore the devices of a room that is going for good, unless they serve another."""
    room = entry.entry_id
    for entity_id in {**entry.data, **entry.options}.get(CONF_FANS, ()):
        hass.data[DEVICES].async_fan(entity_id).async_update()
    for entity_id in entity_ids:
        manager = hass.data[DEVICES].async_thermostat(entity_id)
        manager.async_claim(room, None)
        if not manager.serves_others(room):
            await manager.async_hand_back()
