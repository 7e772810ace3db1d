"""Climate entities to the governor and back."""

import asyncio
from collections.abc import Iterable
from typing import Any

from homeassistant.components import climate
from homeassistant.components.climate import ClimateEntityFeature, HVACMode
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_ENTITY_ID,
    ATTR_SUPPORTED_FEATURES,
    ATTR_TEMPERATURE,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfTemperature,
)
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .core.control.demand import Demand, Reason
from .core.control.governor import Memory, govern
from .core.control.recommendation import Span
from .core.control.thermostat import Grid, Mode, Setpoint, Thermostat
from .readings import as_number
from .store import RoomStore
from .units import from_celsius, to_celsius

MODES: dict[str, Mode] = {
    HVACMode.HEAT: Mode.HEAT,
    HVACMode.COOL: Mode.COOL,
    HVACMode.HEAT_COOL: Mode.HEAT_COOL,
    HVACMode.OFF: Mode.OFF,
    STATE_UNAVAILABLE: Mode.UNAVAILABLE,
    STATE_UNKNOWN: Mode.UNAVAILABLE,
}

FIELDS = {
    1: (ATTR_TEMPERATURE,),
    2: (climate.ATTR_TARGET_TEMP_LOW, climate.ATTR_TARGET_TEMP_HIGH),
}
"""A setpoint's attributes, by its length."""

USUAL_STEP = 0.5
"""°C, for a device that states none."""

WRITE_TIMEOUT = 60


def read_thermostat(hass: HomeAssistant, entity_id: str) -> Thermostat:
    """Give what a climate entity reports, in °C."""
    state = hass.states.get(entity_id) or State(entity_id, STATE_UNAVAILABLE)
    return Thermostat(
        mode=MODES.get(state.state, Mode.OTHER),
        setpoint=_setpoint(hass, state),
        grid=_grid(hass, state),
        one_way=bool(state.attributes.get(ATTR_ASSUMED_STATE)),
    )


def _setpoint(hass: HomeAssistant, state: State) -> Setpoint:
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0)
    kinds = [
        (ClimateEntityFeature.TARGET_TEMPERATURE, FIELDS[1]),
        (ClimateEntityFeature.TARGET_TEMPERATURE_RANGE, FIELDS[2]),
    ]
    for feature, fields in reversed(kinds) if state.state == HVACMode.HEAT_COOL else kinds:
        numbers = (as_number(state.attributes.get(field)) for field in fields)
        values = tuple(to_celsius(hass, number) for number in numbers if number is not None)
        if features & feature and len(values) == len(fields):
            return values
    return ()


def _grid(hass: HomeAssistant, state: State) -> Grid:
    step = as_number(state.attributes.get(climate.ATTR_TARGET_TEMP_STEP)) or USUAL_STEP
    margin = 0.0
    if hass.config.units.temperature_unit == UnitOfTemperature.FAHRENHEIT:
        # The step is in the device's own unit, which the state does not name, so whole degrees
        # it is. The bounds are rounded, and may lie up to half a degree outside the true ones.
        step, margin = max(round(step), 1), 0.5
    low = as_number(state.attributes.get(climate.ATTR_MIN_TEMP))
    high = as_number(state.attributes.get(climate.ATTR_MAX_TEMP))
    bounds = Span(
        climate.DEFAULT_MIN_TEMP if low is None else to_celsius(hass, low + margin),
        climate.DEFAULT_MAX_TEMP if high is None else to_celsius(hass, high - margin),
    )
    origin = to_celsius(hass, 0)
    return Grid(bounds, to_celsius(hass, abs(step)) - origin, origin)


class Thermostats:
    """Sends a room's demand to climate entities, as far as the governor lets it."""

    def __init__(self, hass: HomeAssistant, store: RoomStore) -> None:
        self._hass = hass
        self._store = store
        self._turn = asyncio.Lock()

    async def async_apply(
        self, demand: Demand, entity_ids: Iterable[str], context: Context
    ) -> dict[str, Any]:
        """Give the outcome for each entity. One that refuses raises, after the rest are served."""
        outcomes: dict[str, Any] = {}
        refusals: list[HomeAssistantError] = []
        async with self._turn:
            for entity_id in dict.fromkeys(entity_ids):
                try:
                    outcomes[entity_id] = await self._async_apply(demand, entity_id, context)
                except HomeAssistantError as error:
                    refusals.append(error)
        if refusals:
            raise refusals[0]
        return outcomes

    async def async_rename(self, old: str, new: str) -> None:
        """Carry a thermostat's memory over to its new entity id."""
        if memory := self._store.thermostats.pop(old, None):
            await self._async_remember(new, memory)

    async def _async_apply(
        self, demand: Demand, entity_id: str, context: Context
    ) -> dict[str, Any]:
        hass = self._hass
        memory = self._store.thermostats.get(entity_id, Memory())
        now = dt_util.utcnow().timestamp()
        decision = govern(now, demand, read_thermostat(hass, entity_id), memory)
        # Saved first, so that the user's own setpoint is never lost with the write already made.
        await self._async_remember(entity_id, decision.memory)
        outcome: dict[str, Any] = {
            "reason": decision.reason.value,
            "written": bool(decision.command),
        }
        if decision.reason is Reason.MANUAL_HOLD:
            outcome["until"] = dt_util.utc_from_timestamp(decision.memory.hold_until).isoformat()
        if not decision.command:
            return outcome

        values = (from_celsius(hass, value, digits=2) for value in decision.command)
        data = dict(zip(FIELDS[len(decision.command)], values, strict=True))
        try:
            async with asyncio.timeout(WRITE_TIMEOUT):
                await hass.services.async_call(
                    climate.DOMAIN,
                    climate.SERVICE_SET_TEMPERATURE,
                    {ATTR_ENTITY_ID: entity_id, **data},
                    blocking=True,
                    context=context,
                )
        except Exception as error:
            assert decision.memory_if_refused is not None
            await self._async_remember(entity_id, decision.memory_if_refused)
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="write_failed",
                translation_placeholders={
                    "entity_id": entity_id,
                    "error": str(error) or type(error).__name__,
                },
            ) from error
        return outcome | data

    async def _async_remember(self, entity_id: str, memory: Memory) -> None:
        if memory != self._store.thermostats.get(entity_id, Memory()):
            self._store.thermostats[entity_id] = memory
            await self._store.async_save()
