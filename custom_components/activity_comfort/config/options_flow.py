"""Changing a room's options, one group at a time."""

from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntry, ConfigFlowResult
from homeassistant.helpers.schema_config_entry_flow import (
    SchemaCommonFlowHandler,
    SchemaFlowFormStep,
    SchemaFlowMenuStep,
    SchemaOptionsFlowHandlerWithReload,
)

from .fields import Draft, FormError
from .forms import Form
from .room_forms import OPTION_FORMS, limits_form
from .settings import is_watched


class RoomOptionsFlow(SchemaOptionsFlowHandlerWithReload):
    """Offers the groups that apply to a room."""

    def __init__(self, entry: ConfigEntry) -> None:
        groups = ["limits", *(key for key in OPTION_FORMS if key != "camera" or is_watched(entry))]
        steps = {group: self._step(group) for group in groups}
        super().__init__(entry, {"init": SchemaFlowMenuStep(groups), **steps})
        self._refusal: dict[str, Any] = {}

    def async_show_form(self, **shown: Any) -> ConfigFlowResult:
        """Put an error beside its field, where the schema flow would put it above the form."""
        refusal, self._refusal = self._refusal, {}
        return super().async_show_form(**shown | refusal)

    @property
    def _draft(self) -> Draft:
        entry = self.config_entry
        return Draft(self.hass, {**entry.data, **self.options}, entry.entry_id)

    def _step(self, group: str) -> SchemaFlowFormStep:
        def form() -> Form:
            return OPTION_FORMS.get(group) or limits_form(self._draft)

        async def schema(_handler: SchemaCommonFlowHandler) -> probatio.Schema:
            return form().schema(self._draft)

        async def suggested(_handler: SchemaCommonFlowHandler) -> dict[str, Any]:
            return form().shown(self._draft)

        async def validate(_handler: SchemaCommonFlowHandler, answer: dict[str, Any]) -> Any:
            try:
                values = await form().async_clean(self._draft, answer)
            except FormError as error:
                errors = form().errors(error)
                self._refusal = {"errors": errors, "description_placeholders": error.placeholders}
                raise
            return {key: values[key] for key in form().fields if key in values}

        return SchemaFlowFormStep(schema, validate, suggested_values=suggested)
