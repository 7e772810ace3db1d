"""The repair issues that rooms and workers raise. Each goes away by itself once its cause has."""

from enum import StrEnum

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


@callback
def async_report(hass: HomeAssistant, entry: ConfigEntry, issue: Issue, detail: str | None) -> None:
    """Raise an issue with this detail, or withdraw it if there is none."""
    issue_id = f"{issue}_{entry.entry_id}"
    if detail is None:
        ir.async_delete_issue(hass, DOMAIN, issue_id)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        is_fixable=False,
        severity=ir.IssueSeverity.ERROR,
        translation_key=issue,
        # The detail is shown as Markdown code, which a backtick or a new line would end.
        translation_placeholders={
            "name": entry.title,
            "detail": " ".join(detail.replace("`", "'").split()),
        },
    )
