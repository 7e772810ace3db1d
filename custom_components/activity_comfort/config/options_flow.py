"""Changing a room's options, one group at a time."""

from typing import Any, cast

import probatio
from homeassistant.config_entries import ConfigEntry, ConfigFlowResult
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.schema_config_entry_flow import (
    SchemaCommonFlowHandler,
    SchemaFlowFormStep,
    SchemaFlowMenuStep,
    SchemaOptionsFlowHandlerWithReload,
)

from ..const import CONF_CLOTHING_ENTITY, CONF_MET_ENTITY, CONF_SLEEP_ENTITY
from .forms import OPTIONS, Form, FormError, shown_values
from .settings import is_watched

FED_BACK = (CONF_CLOTHING_ENTITY, CONF_MET_ENTITY, CONF_SLEEP_ENTITY)
"""Inputs that the room also reports. Given its own sensor, each would keep its value for ever."""


def _step(form: Form) -> SchemaFlowFormStep:
    async def schema(handler: SchemaCommonFlowHandler) -> probatio.Schema:
        return form.schema(handler.parent_handler.hass, handler.options)

    async def suggested(handler: SchemaCommonFlowHandler) -> dict[str, Any]:
        return shown_values(handler.parent_handler.hass, handler.options)

    async def validate(handler: SchemaCommonFlowHandler, answer: dict[str, Any]) -> dict[str, Any]:
        return await cast("RoomOptionsFlow", handler.parent_handler).async_clean(form, answer)

    return SchemaFlowFormStep(schema, validate, suggested_values=suggested)


class RoomOptionsFlow(SchemaOptionsFlowHandlerWithReload):
    """Offers the groups that apply to a room."""

    def __init__(self, entry: ConfigEntry) -> None:
        groups = [group for group in OPTIONS if group != "camera" or is_watched(entry)]
        steps = {group: _step(OPTIONS[group]) for group in groups}
        super().__init__(entry, {"init": SchemaFlowMenuStep(groups), **steps})
        self._error: FormError | None = None

    async def async_clean(self, form: Form, answer: dict[str, Any]) -> dict[str, Any]:
        """Give what is to be stored of an answer, or raise FormError."""
        try:
            changed = await form.clean(self.hass, answer)
            for key in changed.keys() & FED_BACK:
                known = er.async_get(self.hass).async_get(changed[key])
                if known and known.config_entry_id == self.config_entry.entry_id:
                    raise FormError(key, "own_result")
        except FormError as error:
            self._error = error
            raise
        return changed

    def async_show_form(self, **shown: Any) -> ConfigFlowResult:
        """Put an error beside its field, where the schema flow would put it above the form."""
        if error := self._error:
            shown |= {"errors": error.errors, "description_placeholders": error.placeholders}
        self._error = None
        return super().async_show_form(**shown)
