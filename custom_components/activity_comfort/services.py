"""The action that sends a room's recommendation to its thermostats."""

import probatio
from homeassistant.const import ATTR_DEVICE_ID, Platform
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr

from .const import CONF_THERMOSTATS, DOMAIN
from .coordinator import RoomCoordinator

SERVICE_APPLY = "apply"

APPLY_SCHEMA = probatio.Schema(
    {
        probatio.Required(ATTR_DEVICE_ID): cv.string,
        probatio.Optional(CONF_THERMOSTATS): cv.entities_domain(Platform.CLIMATE),
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the integration's actions."""
    hass.services.async_register(
        DOMAIN, SERVICE_APPLY, _async_apply, APPLY_SCHEMA, SupportsResponse.OPTIONAL
    )


async def _async_apply(call: ServiceCall) -> ServiceResponse:
    room = _room(call.hass, call.data[ATTR_DEVICE_ID])
    if not (entity_ids := call.data.get(CONF_THERMOSTATS) or room.settings.thermostats):
        raise ServiceValidationError(
            translation_domain=DOMAIN,
            translation_key="no_thermostats",
            translation_placeholders={"room": room.config_entry.title},
        )
    room.async_reassess()
    return await room.thermostats.async_apply(room.data.demand, entity_ids, call.context)


def _room(hass: HomeAssistant, device_id: str) -> RoomCoordinator:
    device = dr.async_get(hass).async_get(device_id)
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        if device is not None and (DOMAIN, entry.entry_id) in device.identifiers:
            room: RoomCoordinator = entry.runtime_data
            return room
    raise ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key="unknown_room",
        translation_placeholders={"device_id": device_id},
    )
