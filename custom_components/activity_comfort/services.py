"""The integration's actions."""

from collections.abc import Iterable
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.const import ATTR_DEVICE_ID, Platform
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.service import async_register_admin_service

from . import const as c
from .analysis.teaching import LABELS
from .automations.targets import CONF_ACTIVITY
from .config.rooms import find_entry, running
from .coordinator import RoomCoordinator
from .core.comfort import Body, Environment, Standard, predict
from .core.comfort.model import STILL_AIR, TYPICAL_HUMIDITY, effective_temperature
from .core.comfort.room import Verdict
from .core.comfort.solver import temperature_for
from .devices import status, wishes
from .inputs import readings
from .inputs.units import difference_from_celsius, from_celsius, to_celsius

CONF_FEELING = "feeling"
CONF_MET = "met"
CONF_PERSON = "person"


def _between(valid: tuple[float, float]) -> Any:
    return probatio.All(probatio.Coerce(float), probatio.Range(*valid))


ROOM = probatio.Schema({probatio.Required(ATTR_DEVICE_ID): cv.string})
APPLY = ROOM.extend({probatio.Optional(c.CONF_THERMOSTATS): cv.entities_domain(Platform.CLIMATE)})
FEEDBACK = ROOM.extend(
    {probatio.Required(CONF_FEELING): probatio.In([Verdict.TOO_WARM.value, Verdict.TOO_COLD.value])}
)
TEACH = ROOM.extend(
    {
        probatio.Required(CONF_ACTIVITY): probatio.In(LABELS),
        probatio.Optional(CONF_PERSON): cv.positive_int,
    }
)
FORGET = ROOM.extend({probatio.Optional(CONF_ACTIVITY): probatio.In(LABELS)})
CALCULATE = probatio.Schema(
    {
        probatio.Required(c.CONF_TEMPERATURE): probatio.Coerce(float),
        probatio.Required(CONF_MET): _between(readings.MET),
        probatio.Required(c.CONF_CLOTHING): _between(readings.CLO),
        probatio.Optional(c.CONF_HUMIDITY, default=TYPICAL_HUMIDITY): _between((0, 100)),
        probatio.Optional(c.CONF_AIR_SPEED, default=STILL_AIR): _between(readings.AIR_SPEED),
        probatio.Optional(c.CONF_RADIANT): probatio.Coerce(float),
        probatio.Optional(c.CONF_STANDARD, default=Standard.ISO_7730): probatio.Coerce(Standard),
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the integration's actions."""
    register = hass.services.async_register
    register(c.DOMAIN, "apply", _async_apply, APPLY, SupportsResponse.OPTIONAL)
    register(c.DOMAIN, "give_feedback", _async_give_feedback, FEEDBACK)
    register(c.DOMAIN, "calculate_pmv", _calculate_pmv, CALCULATE, SupportsResponse.ONLY)
    register(c.DOMAIN, "end_hold", _async_end_hold, ROOM)
    async_register_admin_service(hass, c.DOMAIN, "teach", _async_teach, TEACH)
    async_register_admin_service(hass, c.DOMAIN, "forget_examples", _async_forget, FORGET)


async def _async_apply(call: ServiceCall) -> ServiceResponse:
    room = await _async_room_to_control(call)
    if not (entity_ids := call.data.get(c.CONF_THERMOSTATS) or room.settings.thermostats):
        raise ServiceValidationError(
            translation_domain=c.DOMAIN,
            translation_key="no_thermostats",
            translation_placeholders={"room": room.config_entry.title},
        )
    registry = er.async_get(call.hass)
    for entity_id in call.data.get(c.CONF_THERMOSTATS, ()):
        known = registry.async_get(entity_id)
        # One that is still loading is skipped, like any that is unavailable.
        missing = known is None and call.hass.states.get(entity_id) is None
        if missing or (known and known.platform == c.DOMAIN):
            raise ServiceValidationError(
                translation_domain=c.DOMAIN,
                translation_key="not_a_thermostat",
                translation_placeholders={"entity_id": entity_id},
            )
    await _async_check_permission(call, entity_ids)
    decisions = await room.control.async_apply(entity_ids, call.context)
    return {
        entity_id: status.describe(call.hass, decision) | {"written": decision.sends}
        for entity_id, decision in decisions.items()
    }


async def _async_give_feedback(call: ServiceCall) -> None:
    room = await _async_room_to_control(call)
    await wishes.async_take_feedback(room, too_cold=call.data[CONF_FEELING] == Verdict.TOO_COLD)


async def _async_end_hold(call: ServiceCall) -> None:
    room = await _async_room_to_control(call)
    await wishes.async_end_holds(room)


async def _async_teach(call: ServiceCall) -> None:
    await _room(call).async_teach(call.data[CONF_ACTIVITY], call.data.get(CONF_PERSON))


async def _async_forget(call: ServiceCall) -> None:
    await _room(call).async_forget_examples(call.data.get(CONF_ACTIVITY))


def _calculate_pmv(call: ServiceCall) -> ServiceResponse:
    """Run in a thread, being no coroutine: ASHRAE 55 takes some milliseconds."""
    hass, data = call.hass, call.data
    environment = Environment(
        temperature=_indoor_celsius(hass, data[c.CONF_TEMPERATURE]),
        humidity=data[c.CONF_HUMIDITY],
        air_speed=data[c.CONF_AIR_SPEED],
        radiant=_indoor_celsius(hass, data[c.CONF_RADIANT]) if c.CONF_RADIANT in data else None,
        standard=data[c.CONF_STANDARD],
    )
    body = Body(data[CONF_MET], data[c.CONF_CLOTHING])
    comfort = predict(environment, body)
    return {
        "pmv": round(comfort.pmv, 2) + 0.0,
        "ppd": round(comfort.ppd, 1),
        "sensation": comfort.sensation.value,
        "within_standard": comfort.in_range,
        "neutral_temperature": from_celsius(hass, temperature_for(environment, [body])),
        "standard_effective_temperature": from_celsius(
            hass, effective_temperature(environment, body)
        ),
        "cooling_effect": difference_from_celsius(hass, comfort.cooling_effect),
    }


def _indoor_celsius(hass: HomeAssistant, value: float) -> float:
    low, high = (from_celsius(hass, bound) for bound in readings.INDOORS)
    if not low <= value <= high:
        unit = hass.config.units.temperature_unit
        raise ServiceValidationError(
            translation_domain=c.DOMAIN,
            translation_key="not_indoors",
            translation_placeholders={
                "value": f"{value:g} {unit}",
                "range": f"{low:g} to {high:g} {unit}",
            },
        )
    return to_celsius(hass, value)


async def _async_room_to_control(call: ServiceCall) -> RoomCoordinator:
    """Give the room, if the caller may press its buttons."""
    room = _room(call)
    entities = er.async_entries_for_config_entry(
        er.async_get(call.hass), room.config_entry.entry_id
    )
    buttons = [each.entity_id for each in entities if each.domain == Platform.BUTTON]
    await _async_check_permission(call, buttons)
    return room


async def _async_check_permission(call: ServiceCall, entity_ids: Iterable[str]) -> None:
    if (user_id := call.context.user_id) is None:
        return
    if (user := await call.hass.auth.async_get_user(user_id)) is None:
        raise UnknownUser(context=call.context, user_id=user_id)
    for entity_id in entity_ids:
        if not user.permissions.check_entity(entity_id, POLICY_CONTROL):
            raise Unauthorized(context=call.context, entity_id=entity_id, permission=POLICY_CONTROL)


def _room(call: ServiceCall) -> RoomCoordinator:
    device_id = call.data[ATTR_DEVICE_ID]
    if room := running(find_entry(call.hass, device_id)):
        return room
    raise ServiceValidationError(
        translation_domain=c.DOMAIN,
        translation_key="unknown_room",
        translation_placeholders={"device_id": device_id},
    )
