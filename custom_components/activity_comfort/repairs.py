"""Repair issues. Each goes away by itself once its cause has, unless it tells of a loss."""

from enum import StrEnum
from typing import Any

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN


class Issue(StrEnum):
    """A kind of issue, named by its translation key."""

    MISSING_ENTITY = "missing_entity"
    NO_ENGINE = "no_engine"
    NO_BACKBONE = "no_backbone"
    NO_WORKER = "no_worker"
    NO_PICTURE = "no_picture"
    WORKER_AWAY = "worker_away"
    OLD_WORKER = "old_worker"
    OLD_HUB = "old_hub"
    NOT_SAVED = "not_saved"
    DAMAGED_ROOM = "damaged_room"
    DAMAGED_EXAMPLES = "damaged_examples"
    DAMAGED_LEARNT = "damaged_learnt"
    DAMAGED_THERMOSTATS = "damaged_thermostats"
    NOT_RETURNED = "not_returned"
    ROOM_DELETED = "room_deleted"
    ENTITY_DELETED = "entity_deleted"


LOSSES = {
    Issue.DAMAGED_ROOM,
    Issue.DAMAGED_EXAMPLES,
    Issue.DAMAGED_LEARNT,
    Issue.DAMAGED_THERMOSTATS,
    Issue.NOT_RETURNED,
    Issue.ROOM_DELETED,
    Issue.ENTITY_DELETED,
}
"""These stay, also across restarts, until the user has read them."""


@callback
def async_report(hass: HomeAssistant, entry: ConfigEntry, issue: Issue, detail: str | None) -> None:
    """Raise an issue with this detail, or withdraw it if there is none."""
    if detail is None:
        async_withdraw(hass, issue, entry.entry_id)
    else:
        async_raise(hass, issue, entry.entry_id, entry.title, detail)


@callback
def async_raise(hass: HomeAssistant, issue: Issue, subject: str, name: str, detail: str) -> None:
    """Raise an issue about the subject with this id and name."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        f"{issue}_{subject}",
        is_fixable=issue in LOSSES,
        is_persistent=issue in LOSSES,
        severity=ir.IssueSeverity.ERROR,
        translation_key=issue,
        # The detail is shown as Markdown code, which a backtick or a new line would end.
        translation_placeholders={
            "name": name,
            "detail": " ".join(detail.replace("`", "'").split()),
        },
    )


@callback
def async_withdraw(hass: HomeAssistant, issue: Issue, subject: str) -> None:
    """Withdraw an issue, if it was raised."""
    ir.async_delete_issue(hass, DOMAIN, f"{issue}_{subject}")


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Give the flow for an issue that tells of a loss, which only has to be read."""
    return ConfirmRepairFlow()
