"""What the planner needs to know of a room's devices and the weather, from live or old states."""

from collections.abc import Callable, Mapping

from homeassistant.components.climate import ATTR_HVAC_ACTION, HVACAction
from homeassistant.core import HomeAssistant, State

from ..config.settings import Settings
from ..config.usual import by_side
from ..core.control.history import Surroundings
from ..core.control.targets import Side
from ..core.control.thermostat import UNWRITABLE, Mode
from ..core.control.weather import Place
from . import readings
from .thermostats import mode_of, moves_air
from .weather import cloud_cover

States = Callable[[str], State | None]

ACTIONS = {HVACAction.HEATING: 1, HVACAction.COOLING: -1}
BOTH = (Mode.HEAT_COOL, 1)


def quick_sources(hass: HomeAssistant, settings: Settings, modes: Mapping[str, Mode]) -> set[str]:
    """Give the quick heaters of a room that also has a slow one, and otherwise none."""
    heaters = {key for key, mode in modes.items() if mode in (Mode.HEAT, Mode.HEAT_COOL)}
    quick = {key for key in heaters if key in settings.infrared or moves_air(hass, key)}
    return set() if quick == heaters else quick


def read_surroundings(
    hass: HomeAssistant, settings: Settings, states: States, biases: Mapping[str, float]
) -> Surroundings:
    """Read the thermostats that `biases` names, each less its bias, the weather and the price."""
    setpoints, actions = [], set()
    for entity_id, bias in biases.items():
        if (state := states(entity_id)) and (mode := mode_of(hass, state)) not in UNWRITABLE:
            setpoint = tuple(value - bias for value in readings.setpoint(hass, state))
            # One setpoint for both is a range of no width.
            setpoints.append((mode, setpoint * 2 if (mode, len(setpoint)) == BOTH else setpoint))
            actions.add(state.attributes.get(ATTR_HVAC_ACTION))
    found = by_side(setpoints)
    working = [sign for action, sign in ACTIONS.items() if action in actions]
    sky, outdoor, price = (
        states(key or "") for key in (settings.weather, settings.outdoor, settings.price)
    )
    outdoors = (readings.temperature_of(hass, each, readings.OUTDOORS) for each in (sky, outdoor))
    return Surroundings(
        place=Place(hass.config.latitude, hass.config.longitude),
        outdoors=next((each for each in outdoors if each is not None), None),
        cloud_cover=cloud_cover(sky.state, sky.attributes) if sky else None,
        heating=max(found[Side.HEATING], default=None),
        cooling=min(found[Side.COOLING], default=None),
        action=working[0] if working else None if None in actions or not actions else 0,
        price=readings.as_number(price.state) if price else None,
    )
