"""Adding a room, changing its entities, and its options."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from homeassistant.config_entries import (
    ConfigEntry,
    ConfigEntryBaseFlow,
    ConfigFlow,
    ConfigFlowResult,
    OptionsFlowWithReload,
)
from homeassistant.const import ATTR_ENTITY_PICTURE, CONF_NAME
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .const import CONF_CAMERA, CONF_INTERVAL, DOMAIN
from .forms import BATTERY, LIMITS, OPTIONS, ROOM, Form, FormError, shown_values

BATTERY_INTERVAL = 120
"""Seconds between pictures that are offered for a battery camera."""


def _has_battery(hass: HomeAssistant, entity_id: str) -> bool:
    registry = er.async_get(hass)
    if (camera := registry.async_get(entity_id)) is None or camera.device_id is None:
        return False
    parts = er.async_entries_for_device(registry, camera.device_id, include_disabled_entities=True)
    return any(part.original_device_class == "battery" for part in parts)


async def _async_ask(
    flow: ConfigEntryBaseFlow,
    step_id: str,
    form: Form,
    stored: Mapping[str, Any],
    answer: dict[str, Any] | None,
    on_answer: Callable[[dict[str, Any]], Awaitable[ConfigFlowResult]],
    placeholders: Mapping[str, str] | None = None,
) -> ConfigFlowResult:
    """Show a form until its answer is usable, then pass that on."""
    errors, details = None, {}
    if answer is not None:
        try:
            return await on_answer(await form.clean(flow.hass, answer))
        except FormError as error:
            errors, details = error.errors, error.placeholders
    return flow.async_show_form(
        step_id=step_id,
        data_schema=flow.add_suggested_values_to_schema(
            form.schema(flow.hass, stored), answer or shown_values(flow.hass, stored)
        ),
        errors=errors,
        description_placeholders={**(placeholders or {}), **details},
        last_step=step_id not in ("user", "battery"),
    )


class RoomConfigFlow(ConfigFlow, domain=DOMAIN):
    """Adds one room."""

    VERSION = 1

    _room: dict[str, Any]
    _polling: Mapping[str, Any] = {}

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> "RoomOptionsFlow":
        """Give the options flow."""
        return RoomOptionsFlow()

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for the room's name and entities."""

        async def go_on(room: dict[str, Any]) -> ConfigFlowResult:
            self._check_name(room[CONF_NAME])
            self._room = room
            if _has_battery(self.hass, room.get(CONF_CAMERA, "")):
                return await self.async_step_battery()
            return await self.async_step_limits()

        return await _async_ask(self, "user", ROOM, {}, user_input, go_on)

    async def async_step_battery(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Warn that pictures drain the camera, and offer fewer of them."""

        async def go_on(polling: dict[str, Any]) -> ConfigFlowResult:
            self._polling = polling
            return await self.async_step_limits()

        slow = {CONF_INTERVAL: BATTERY_INTERVAL}
        return await _async_ask(self, "battery", BATTERY, slow, user_input, go_on)

    async def async_step_limits(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show the limits and quiet hours, and what the camera gives."""

        async def create(limits: dict[str, Any]) -> ConfigFlowResult:
            title = self._room.pop(CONF_NAME)
            options = {**limits, **self._polling}
            return self.async_create_entry(title=title, data=self._room, options=options)

        # The browser fetches this from Home Assistant, as it does for any camera card.
        camera = self.hass.states.get(self._room.get(CONF_CAMERA, ""))
        address = camera and camera.attributes.get(ATTR_ENTITY_PICTURE)
        preview = f"![](<{address}>)" if address else ""
        return await _async_ask(
            self, "limits", LIMITS, {}, user_input, create, {"preview": preview}
        )

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change the room's name and entities."""
        entry = self._get_reconfigure_entry()

        async def update(room: dict[str, Any]) -> ConfigFlowResult:
            title = room.pop(CONF_NAME)
            self._check_name(title, entry)
            return self.async_update_reload_and_abort(entry, title=title, data=room)

        stored = {**entry.data, CONF_NAME: entry.title}
        return await _async_ask(self, "reconfigure", ROOM, stored, user_input, update)

    def _check_name(self, name: str, own: ConfigEntry | None = None) -> None:
        for entry in self._async_current_entries():
            if entry is not own and entry.title.casefold() == name.casefold():
                raise FormError(CONF_NAME, "name_taken")


class RoomOptionsFlow(OptionsFlowWithReload):
    """Changes one group of a room's options."""

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Offer the groups that apply to this room."""
        has_camera = CONF_CAMERA in self.config_entry.data
        groups = [group for group in OPTIONS if has_camera or group != "camera"]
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
            # A field that was emptied is absent from the answer.
            others = options.keys() - form.fields(self.hass)
            return self.async_create_entry(data={key: options[key] for key in others} | changed)

        return await _async_ask(self, group, form, options, answer, save)
