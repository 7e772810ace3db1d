"""Changing a room's options."""

from typing import Any

from homeassistant.config_entries import ConfigFlowResult, OptionsFlowWithReload
from homeassistant.helpers import entity_registry as er

from ..const import CONF_CLOTHING_ENTITY, CONF_MET_ENTITY, CONF_SLEEP_ENTITY
from .forms import OPTIONS, FormError, async_ask
from .settings import is_watched

FED_BACK = (CONF_CLOTHING_ENTITY, CONF_MET_ENTITY, CONF_SLEEP_ENTITY)
"""Inputs that the room also reports. Given its own sensor, each would keep its value for ever."""


class RoomOptionsFlow(OptionsFlowWithReload):
    """Changes one group of a room's options."""

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Offer the groups that apply to this room."""
        groups = [group for group in OPTIONS if group != "camera" or is_watched(self.config_entry)]
        return self.async_show_menu(step_id="init", menu_options=groups)

    async def async_step_limits(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Change the temperature limits and quiet hours."""
        return await self._async_change("limits", user_input)

    async def async_step_control(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change the strategy, and what happens at night, in an empty room and when away."""
        return await self._async_change("control", user_input)

    async def async_step_people(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Change what is assumed about the occupants."""
        return await self._async_change("people", user_input)

    async def async_step_clothing(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change where clothing comes from."""
        return await self._async_change("clothing", user_input)

    async def async_step_air(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Change radiant temperature, air speed and windows."""
        return await self._async_change("air", user_input)

    async def async_step_camera(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Change how the camera is used."""
        return await self._async_change("camera", user_input)

    async def _async_change(self, group: str, answer: dict[str, Any] | None) -> ConfigFlowResult:
        form, options = OPTIONS[group], self.config_entry.options

        async def save(changed: dict[str, Any]) -> ConfigFlowResult:
            for key in changed.keys() & FED_BACK:
                known = er.async_get(self.hass).async_get(changed[key])
                if known and known.config_entry_id == self.config_entry.entry_id:
                    raise FormError(key, "own_result")
            # A field that was emptied is absent from the answer.
            others = options.keys() - form.fields(self.hass)
            return self.async_create_entry(data={key: options[key] for key in others} | changed)

        return await async_ask(self, group, form, options, answer, save)
