"""A room's target as a thermostat of its own."""

from typing import Any

from homeassistant.components.climate import (
    ATTR_HVAC_ACTION,
    ATTR_HVAC_MODE,
    ATTR_TARGET_TEMP_HIGH,
    ATTR_TARGET_TEMP_LOW,
    ClimateEntity,
    ClimateEntityDescription,
    ClimateEntityFeature,
    HVACAction,
    HVACMode,
)
from homeassistant.const import ATTR_TEMPERATURE, Platform, UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import RoomConfigEntry
from .core.control.dial import Preset
from .core.control.targets import Side, Span, Targets
from .core.control.thermostat import Mode
from .devices.wishes import async_dial
from .entity import RoomEntity, async_remove_other_entities

PARALLEL_UPDATES = 1

ROOM = ClimateEntityDescription(key="room", name=None)

ALWAYS = (
    ClimateEntityFeature.TARGET_TEMPERATURE
    | ClimateEntityFeature.PRESET_MODE
    | ClimateEntityFeature.TURN_ON
    | ClimateEntityFeature.TURN_OFF
)


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the climate entity of a room that has thermostats."""
    room = entry.runtime_data
    entities = [RoomClimate(room, ROOM)] if room.settings.thermostats else []
    async_remove_other_entities(hass, entry, Platform.CLIMATE, entities)
    async_add_entities(entities)


class RoomClimate(RoomEntity, ClimateEntity):
    """Shows the room's target. Whatever is set here is a hold, and turns control on."""

    _attr_native_temperature_unit = UnitOfTemperature.CELSIUS
    _attr_preset_modes = [preset.value for preset in Preset]  # noqa: RUF012 (as its base has it)

    @property
    def _side(self) -> Side:
        return self.coordinator.data.outcome.demand.side

    @property
    def _targets(self) -> Targets:
        return self.coordinator.data.outcome.targets

    @property
    def _running_mode(self) -> HVACMode:
        modes = self.coordinator.data.signals.modes
        if Mode.HEAT_COOL in modes or {Mode.HEAT, Mode.COOL} <= modes:
            return HVACMode.HEAT_COOL
        return HVACMode.HEAT if self._side is Side.HEATING else HVACMode.COOL

    @property
    def _ranged(self) -> bool:
        return self._running_mode is HVACMode.HEAT_COOL

    @property
    def supported_features(self) -> ClimateEntityFeature:
        """A range too, while the room's thermostats both heat and cool."""
        return ALWAYS | ClimateEntityFeature.TARGET_TEMPERATURE_RANGE if self._ranged else ALWAYS

    @property
    def hvac_modes(self) -> list[HVACMode]:
        """Off, and what the room's thermostats are set to do."""
        return [HVACMode.OFF, self._running_mode]

    @property
    def hvac_mode(self) -> HVACMode:
        """Off stands for the away temperature, until the room is turned on again."""
        dial = self.coordinator.controller.memory.dial
        return HVACMode.OFF if dial and dial.off else self._running_mode

    @property
    def hvac_action(self) -> HVACAction | None:
        """What the room's thermostats are doing, if they say."""
        states = map(self.hass.states.get, self.coordinator.settings.thermostats)
        actions = {state.attributes.get(ATTR_HVAC_ACTION) for state in states if state}
        shown = (HVACAction.HEATING, HVACAction.COOLING, HVACAction.IDLE)
        return next((action for action in shown if action in actions), None)

    @property
    def preset_mode(self) -> str | None:
        """Which of the room's temperatures is in force."""
        return self.coordinator.data.outcome.preset

    @property
    def native_current_temperature(self) -> float | None:
        """The room's temperature."""
        air = self.coordinator.data.conditions.environment
        return air.temperature if air else None

    @property
    def native_target_temperature(self) -> float | None:
        """The target, unless there is a range."""
        return None if self._ranged else self._targets[self._side]

    @property
    def native_target_temperature_low(self) -> float:
        """The heating target."""
        return self._targets.heating

    @property
    def native_target_temperature_high(self) -> float:
        """The cooling target."""
        return self._targets.cooling

    @property
    def target_temperature_step(self) -> float:
        """In the system's unit, because Home Assistant does not convert it."""
        return 0.5 if self.hass.config.units.temperature_unit == UnitOfTemperature.CELSIUS else 1

    @property
    def min_temp(self) -> float:
        """The lowest that can be dialled."""
        return self._allowed(Side.HEATING if self._ranged else self._side).low

    @property
    def max_temp(self) -> float:
        """The highest that can be dialled."""
        return self._allowed(Side.COOLING if self._ranged else self._side).high

    async def async_set_temperature(self, **kwargs: Any) -> None:
        """Hold the room at a temperature or a range."""
        if kwargs.get(ATTR_HVAC_MODE) == HVACMode.OFF:
            await self.async_turn_off()
            return
        side, targets = self._side, self._targets
        if ATTR_TEMPERATURE in kwargs:
            targets = targets.with_side(side, self._allowed(side).clamp(kwargs[ATTR_TEMPERATURE]))
        else:
            low = self._allowed(Side.HEATING).clamp(kwargs[ATTR_TARGET_TEMP_LOW])
            high = self._allowed(Side.COOLING).clamp(kwargs[ATTR_TARGET_TEMP_HIGH])
            # The end that was moved further has its way.
            further = abs(low - targets.heating) >= abs(high - targets.cooling)
            side, targets = Side.HEATING if further else Side.COOLING, Targets(low, high)
            targets = targets.with_side(side, targets[side])
        await async_dial(self.coordinator, targets=targets)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        """Hold the room at one of its temperatures."""
        await async_dial(self.coordinator, Preset(preset_mode))

    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        """Go to the away temperature, or back to the room's own targets."""
        if hvac_mode == HVACMode.OFF:
            await async_dial(self.coordinator, Preset.AWAY, off=True)
        elif self.hvac_mode is HVACMode.OFF or not self.coordinator.store.data.comfort_control:
            await async_dial(self.coordinator)

    def _allowed(self, side: Side) -> Span:
        """Give the limits, which reach as far as the room's resting temperatures."""
        chosen = self.coordinator.settings.preferences
        span, temperatures = chosen.limits[side], chosen.temperatures
        for targets in (temperatures.vacant, temperatures.night, temperatures.away):
            span = span.including(targets[side])
        return span
