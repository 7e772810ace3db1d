"""Which of a room's entities its triggers and conditions watch."""

from typing import Any

import probatio
from homeassistant.const import ATTR_ENTITY_ID, CONF_OPTIONS, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.automation import DomainSpec
from homeassistant.helpers.typing import ConfigType

from ..const import ATTR_VERDICT, DOMAIN
from ..core.activity.room import VACANT
from ..core.observation import Activity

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


def with_key(hass: HomeAssistant, target: ConfigType, entity_ids: set[str], key: str) -> set[str]:
    """Give the targeted rooms' entities with this translation key, whatever they are named.

    The editor offers a room's other entities too, so one that the target names stands for its room.
    """
    registry = er.async_get(hass)
    named = cv.ensure_list(target.get(ATTR_ENTITY_ID))
    entries = [entry for entry in map(registry.async_get, entity_ids) if entry]
    for room in {e.config_entry_id for e in entries if e.entity_id in named}:
        entries += er.async_entries_for_config_entry(registry, room) if room else ()
    return {e.entity_id for e in entries if (e.platform, e.translation_key) == (DOMAIN, key)}
