"""Keeping the entity ids in a room's settings true."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

from ..const import ENTITY_KEYS
from ..repairs import Issue, async_report
from ..storage.store import RoomStore
from .changes import in_use


def referenced_entities(entry: ConfigEntry) -> list[str]:
    """Give every entity that a room uses."""
    values = in_use({**entry.data, **entry.options})
    return sorted({item for key in ENTITY_KEYS for item in cv.ensure_list(values.get(key))})


@callback
def async_rename(hass: HomeAssistant, entry: ConfigEntry, old: str, new: str) -> None:
    """Put an entity's new id wherever a room names the old one."""

    def renamed(values: Mapping[str, Any]) -> dict[str, Any]:
        result = dict(values)
        for key in result.keys() & ENTITY_KEYS:
            if isinstance(result[key], list):
                result[key] = [new if item == old else item for item in result[key]]
            elif result[key] == old:
                result[key] = new
        return result

    hass.config_entries.async_update_entry(
        entry, data=renamed(entry.data), options=renamed(entry.options)
    )


@callback
def async_catch_up_on_renames(
    hass: HomeAssistant, entry: ConfigEntry, store: RoomStore
) -> dict[str, str]:
    """Follow the renames that a room missed while it was not loaded. Give the new ids by old."""
    registry, remembered, renamed = er.async_get(hass), store.data, {}
    for old in referenced_entities(entry):
        known = registry.async_get(old) or registry.async_get(remembered.registry_ids.get(old, ""))
        if known and known.entity_id != old and hass.states.get(old) is None:
            renamed[old] = known.entity_id
            async_rename(hass, entry, old, known.entity_id)
    remembered.driven = {renamed.get(key, key): value for key, value in remembered.driven.items()}
    found = filter(None, map(registry.async_get, referenced_entities(entry)))
    if (ids := {known.entity_id: known.id for known in found}) != remembered.registry_ids:
        remembered.registry_ids = ids
        store.async_save_soon()
    return renamed


@callback
def async_report_missing(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Raise an issue for entities that were deleted or disabled, as opposed to unavailable."""
    if hass.state is not CoreState.running:
        return
    registry = er.async_get(hass)
    missing = [
        entity_id
        for entity_id in referenced_entities(entry)
        if hass.states.get(entity_id) is None
        and ((known := registry.async_get(entity_id)) is None or known.disabled)
    ]
    async_report(hass, entry, Issue.MISSING_ENTITY, ", ".join(missing) or None)
