"""How vendors' thermostats depart from the usual, as their integrations' source has it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from homeassistant.components.climate import ATTR_HVAC_MODE, ATTR_PRESET_MODE, HVACMode
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er


@dataclass(frozen=True, slots=True)
class Action:
    """An action to call on a thermostat."""

    domain: str
    name: str
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Quirks:
    """The default is a thermostat that simply keeps the setpoint that it is given."""

    heats_in_auto: bool = False
    """Its `auto` mode heats, and takes a setpoint."""
    boost_mode: str | None = None
    """The mode that is really a boost."""
    on_programme: Callable[[State], bool] = lambda _state: False
    """Whether it follows its own programme, which a write would suspend."""
    resume: Action | None = None
    """What returns it to that programme."""
    expires: bool = False
    """A write ends by itself after some time."""


QUIRKS = {
    "ecobee": Quirks(
        on_programme=lambda state: state.attributes.get(ATTR_PRESET_MODE) != "temp",
        resume=Action("ecobee", "resume_program", {"resume_all": False}),
    ),
    "netatmo": Quirks(
        heats_in_auto=True,
        boost_mode=HVACMode.HEAT,
        on_programme=lambda state: state.attributes.get(ATTR_PRESET_MODE) == "schedule",
        resume=Action("netatmo", "clear_temperature_setting"),
        expires=True,
    ),
    "tado": Quirks(
        heats_in_auto=True,
        on_programme=lambda state: state.state == HVACMode.AUTO,
        resume=Action("climate", "set_hvac_mode", {ATTR_HVAC_MODE: HVACMode.AUTO}),
        expires=True,
    ),
}
"""By integration. Rounding, ranges in two halves and a setpoint for each mode need no entry."""

NONE = Quirks()


def quirks_of(hass: HomeAssistant, entity_id: str) -> Quirks:
    """Give a thermostat's quirks."""
    entry = er.async_get(hass).async_get(entity_id)
    return QUIRKS.get(entry.platform, NONE) if entry else NONE
