"""The fields that name entities: which ones are offered, and which ones cannot work."""

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_UNIT_OF_MEASUREMENT,
    PERCENTAGE,
    STATE_OFF,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
)
from homeassistant.core import State
from homeassistant.helpers import entity_registry as er

from .. import const as c
from ..inputs import readings
from .fields import Draft, Entities, EntityCheck, FormError

NUMBERS = {"domain": ["sensor", "number", "input_number"]}
THERMOMETERS = {"domain": "sensor", "device_class": "temperature"}
HYGROMETERS = {"domain": "sensor", "device_class": "humidity"}
CLIMATE = {"domain": "climate"}
ON_OR_OFF = {"domain": ["binary_sensor", "input_boolean"]}
SWITCHES = {"domain": ["binary_sensor", "input_boolean", "schedule", "switch"]}
MODES = {"domain": ["alarm_control_panel", "input_select", "select", "sensor"]}
WHEREABOUTS = {"domain": ["device_tracker", "group", "person", "zone"]}


def _not_a_rooms(draft: Draft, key: str, state: State) -> None:
    """Refuse any room's entity, because two rooms could keep each other's value for ever."""
    known = er.async_get(draft.hass).async_get(state.entity_id)
    if known and known.platform == c.DOMAIN:
        raise FormError(key, "own_entity", entity=state.name)


def _has_number(_draft: Draft, key: str, state: State) -> None:
    silent = state.state in (STATE_UNAVAILABLE, STATE_UNKNOWN)
    if state.domain in NUMBERS["domain"] and not silent and readings.as_number(state.state) is None:
        raise FormError(key, "not_a_number", entity=state.name, value=state.state)


def _unit(state: State) -> str:
    return str(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "")


def _wrong_unit(key: str, state: State, expected: str) -> FormError:
    return FormError(key, "wrong_unit", entity=state.name, unit=_unit(state), expected=expected)


def _is_temperature(draft: Draft, key: str, state: State) -> None:
    if readings.temperature_unit(draft.hass, state) is None:
        raise _wrong_unit(key, state, "°C, °F, K")
    if readings.lacks_thermometer(state):
        raise FormError(key, "no_thermometer", entity=state.name)


def _is_humidity(_draft: Draft, key: str, state: State) -> None:
    if _unit(state) and PERCENTAGE not in _unit(state):
        raise _wrong_unit(key, state, PERCENTAGE)
    running = state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN, STATE_OFF)
    if state.domain == "climate" and running and "current_humidity" not in state.attributes:
        raise FormError(key, "no_hygrometer", entity=state.name)


def _is_speed(_draft: Draft, key: str, state: State) -> None:
    if readings.speed_unit(state) is None:
        raise _wrong_unit(key, state, "m/s, km/h, ft/s, mph")


def _is_price(_draft: Draft, key: str, state: State) -> None:
    # Any currency will do, so only a sensor that says that it measures something else is refused.
    measures = state.attributes.get(ATTR_DEVICE_CLASS) not in (None, "monetary")
    if measures and "/" not in _unit(state):
        raise FormError(key, "not_a_price", entity=state.name)


def _is_in(unit: str, valid: tuple[float, float]) -> EntityCheck:
    def check(_draft: Draft, key: str, state: State) -> None:
        if _unit(state).casefold().removesuffix("s") not in ("", unit):
            raise _wrong_unit(key, state, unit)
        # Templates commonly give 0 while they have no value.
        if (value := readings.as_number(state.state)) and not valid[0] <= value <= valid[1]:
            allowed = f"{valid[0]:g}–{valid[1]:g} {unit}"
            raise FormError(
                key, "entity_out_of_range", entity=state.name, value=f"{value:g}", range=allowed
            )

    return check


def _is_a_thermostat_of_the_room(draft: Draft, key: str, state: State) -> None:
    if state.entity_id not in draft.values.get(c.CONF_THERMOSTATS, ()):
        raise FormError(key, "not_its_thermostat", entity=state.name)


MEASURED = (_not_a_rooms, _is_temperature, _has_number)
ITS_THERMOSTATS = Entities(CLIMATE, checks=[_is_a_thermostat_of_the_room], several=True)

ENTITY_FIELDS = {
    c.CONF_TEMPERATURE: Entities(THERMOMETERS, CLIMATE, checks=MEASURED),
    c.CONF_RADIANT: Entities(THERMOMETERS, checks=MEASURED),
    c.CONF_OUTDOOR: Entities(THERMOMETERS, {"domain": "weather"}, checks=MEASURED),
    c.CONF_HUMIDITY: Entities(HYGROMETERS, CLIMATE, checks=[_not_a_rooms, _is_humidity]),
    c.CONF_THERMOSTATS: Entities(CLIMATE, checks=[_not_a_rooms], several=True),
    c.CONF_INFRARED: ITS_THERMOSTATS,
    c.CONF_SWITCHABLE: ITS_THERMOSTATS,
    c.CONF_FANS: Entities({"domain": "fan"}, several=True),
    c.CONF_PRESENCE: Entities(ON_OR_OFF, WHEREABOUTS, checks=[_not_a_rooms], several=True),
    c.CONF_MOTION: Entities(ON_OR_OFF, checks=[_not_a_rooms]),
    c.CONF_WINDOWS: Entities(ON_OR_OFF, checks=[_not_a_rooms], several=True),
    c.CONF_CAMERA: Entities({"domain": ["camera", "image"]}),
    c.CONF_WEATHER: Entities({"domain": "weather"}),
    c.CONF_SCHEDULE: Entities({"domain": "schedule"}),
    c.CONF_AWAY_ENTITY: Entities(SWITCHES, MODES, WHEREABOUTS),
    c.CONF_SLEEP_ENTITY: Entities(SWITCHES, MODES),
    c.CONF_PRICE: Entities(NUMBERS, checks=[_not_a_rooms, _is_price, _has_number]),
    c.CONF_MET_ENTITY: Entities(NUMBERS, checks=[_is_in("met", readings.MET), _has_number]),
    c.CONF_CLOTHING_ENTITY: Entities(NUMBERS, checks=[_is_in("clo", readings.CLO), _has_number]),
    c.CONF_AIR_SPEED_ENTITY: Entities(
        NUMBERS, {"domain": "fan"}, checks=[_not_a_rooms, _is_speed, _has_number]
    ),
}
