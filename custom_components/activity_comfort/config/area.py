"""Finding a room's devices among the entities of an area."""

from collections.abc import Iterable
from typing import Any

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_ENTITY_ID, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

from .. import const as c
from ..inputs import readings
from .entity_fields import ENTITY_FIELDS
from .fields import Draft, FormError

LIVED_IN = (10.0, 35.0)
"""°C. A thermometer that reads anything else is in a fridge, a pipe or a processor."""


def suggest_weather(hass: HomeAssistant) -> dict[str, Any]:
    """Give the home's weather entity, if it has one."""
    found = _working_first(hass.states.async_all("weather"))
    return {c.CONF_WEATHER: found[0]} if found else {}


def find_devices(hass: HomeAssistant, area: ar.AreaEntry) -> dict[str, Any]:
    """Give the entities for each of a room's fields that the area can fill."""
    members = _members(hass, area.id)
    device_of = {entity_id: entry.device_id for entity_id, entry in members.items()}
    states = list(filter(None, map(hass.states.get, members)))

    def of_kind(domain: str, *classes: str) -> list[str]:
        return _working_first(
            state
            for state in states
            if state.domain == domain
            and (not classes or state.attributes.get(ATTR_DEVICE_CLASS) in classes)
        )

    # A valve's sensors read high, and an air conditioner's or a fan's may be outdoors or in a duct.
    appliances = {device_of[key] for key in (*of_kind("climate"), *of_kind("fan"))} - {None}
    hygrometers = [key for key in of_kind("sensor", "humidity") if device_of[key] not in appliances]
    measuring_air = {device_of[key] for key in hygrometers} - {None}
    thermometers = [
        key
        for key in of_kind("sensor", "temperature")
        if device_of[key] not in appliances and readings.temperature(hass, key, LIVED_IN)
    ]
    thermometers.sort(key=lambda key: device_of[key] not in measuring_air)
    thermostats = _without_members(hass, of_kind("climate"))
    candidates = [area.temperature_entity_id, *thermometers, *thermostats]
    temperature = _first_usable(hass, c.CONF_TEMPERATURE, candidates)
    hygrometers.sort(key=lambda key: device_of[key] != device_of.get(temperature or ""))
    found = {
        c.CONF_TEMPERATURE: temperature,
        c.CONF_HUMIDITY: _first_usable(
            hass, c.CONF_HUMIDITY, [area.humidity_entity_id, *hygrometers]
        ),
        c.CONF_THERMOSTATS: thermostats,
        c.CONF_FANS: _without_members(hass, of_kind("fan")),
        c.CONF_PRESENCE: of_kind("binary_sensor", "occupancy", "presence", "motion"),
        c.CONF_WINDOWS: of_kind("binary_sensor", "window"),
        c.CONF_CAMERA: next(iter(of_kind("camera")), None),
    }
    return {key: value for key, value in found.items() if value} | suggest_weather(hass)


def _members(hass: HomeAssistant, area_id: str) -> dict[str, er.RegistryEntry]:
    """Give the area's main entities. Hidden ones usually stand behind another, such as a group."""
    return {
        entry.entity_id: entry
        for entry in er.async_get(hass).entities.values()
        if er.async_get_effective_area_id(hass, entry) == area_id
        and not (entry.hidden or entry.entity_category or entry.platform == c.DOMAIN)
    }


def _working_first(states: Iterable[State]) -> list[str]:
    ordered = sorted(states, key=lambda state: (state.state == STATE_UNAVAILABLE, state.entity_id))
    return [state.entity_id for state in ordered]


def _without_members(hass: HomeAssistant, entity_ids: list[str]) -> list[str]:
    """Leave out the members of a group, which would otherwise get every command twice."""
    groups = filter(None, map(hass.states.get, entity_ids))
    grouped = {
        key for state in groups for key in cv.ensure_list(state.attributes.get(ATTR_ENTITY_ID))
    }
    return [key for key in entity_ids if key not in grouped]


def _first_usable(hass: HomeAssistant, key: str, candidates: Iterable[str | None]) -> str | None:
    for entity_id in filter(None, candidates):
        try:
            ENTITY_FIELDS[key].check(Draft(hass, {}), key, entity_id)
        except FormError:
            continue
        return entity_id
    return None
