"""Telling the user which automations and scripts stop working when a room's entities go."""

from collections.abc import Iterable

from homeassistant.components import automation, script
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..repairs import Issue, async_raise


@callback
def async_report_deleted_room(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Raise an issue if anything uses a room's device or entities, before they are deleted."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    users = _users(hass, (each.entity_id for each in entities))
    for device in dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id):
        users.update(automation.automations_with_device(hass, device.id))
        users.update(script.scripts_with_device(hass, device.id))
    if users:
        async_raise(hass, Issue.ROOM_DELETED, entry.entry_id, entry.title, ", ".join(sorted(users)))


@callback
def async_report_deleted_entity(hass: HomeAssistant, entity_id: str) -> None:
    """Raise an issue if anything uses an entity that a room loses with one of its devices."""
    if users := _users(hass, [entity_id]):
        async_raise(hass, Issue.ENTITY_DELETED, entity_id, entity_id, ", ".join(sorted(users)))


def _users(hass: HomeAssistant, entity_ids: Iterable[str]) -> set[str]:
    finders = (automation.automations_with_entity, script.scripts_with_entity)
    return {user for key in entity_ids for find in finders for user in find(hass, key)}
