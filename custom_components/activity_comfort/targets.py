"""Which of a room's entities its triggers and conditions watch."""

from typing import Any

import probatio
from homeassistant.const import CONF_OPTIONS, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.automation import DomainSpec

from .const import ATTR_VERDICT, DOMAIN
from .core.activity.room import VACANT
from .core.observation import Activity

CONF_ACTIVITY = "activity"

VERDICT_SPECS: dict[str, DomainSpec] = {
    Platform.BINARY_SENSOR: DomainSpec(value_source=ATTR_VERDICT)
}
ACTIVITY_SPECS: dict[str, DomainSpec] = {Platform.SENSOR: DomainSpec()}

ACTIVITY_OPTION: dict[Any, Any] = {
    probatio.Required(CONF_OPTIONS): {
        probatio.Required(CONF_ACTIVITY): probatio.All(
            probatio.EnsureList(), probatio.NonEmpty(), [probatio.In([*map(str, Activity), VACANT])]
        )
    }
}


def with_key(hass: HomeAssistant, entity_ids: set[str], key: str) -> set[str]:
    """Keep those that are a room's entity with this translation key, whatever they are named."""
    entries = map(er.async_get(hass).async_get, entity_ids)
    return {e.entity_id for e in entries if e and (e.platform, e.translation_key) == (DOMAIN, key)}
