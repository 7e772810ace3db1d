"""Adding and changing rooms and workers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import (
    SOURCE_IMPORT,
    SOURCE_REAUTH,
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
)
from homeassistant.const import (
    ATTR_ENTITY_PICTURE,
    CONF_ADDRESS,
    CONF_HOST,
    CONF_ID,
    CONF_NAME,
    CONF_PORT,
    CONF_TOKEN,
    CONF_URL,
)
from homeassistant.core import callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from .analysis.camera_kind import async_has_battery
from .analysis.remote_worker import WorkerLink, read_contact, write_contact
from .config.forms import BATTERY, LIMITS, ROOM, FormError, async_ask, worker_entries
from .config.options_flow import RoomOptionsFlow
from .config.settings import is_room
from .config.usual import usual_options
from .config.worker_forms import WORKER, async_pair
from .const import (
    CONF_CAMERA,
    CONF_INTERVAL,
    CONF_THERMOSTATS,
    CONF_USUAL_WINTER,
    CONF_WEATHER,
    CONF_WORKER,
    DOMAIN,
    NEW_WORKER,
)
from .core.worker.address import format_address
from .core.worker.client import Contact, WorkerClient, WorkerError
from .core.worker.wire import Description

BATTERY_INTERVAL = 120
"""Seconds between pictures that are offered for a battery camera."""


class ActivityComfortFlow(ConfigFlow, domain=DOMAIN):
    """Adds one room or one worker. A worker that is typed in is added on the way to its room."""

    VERSION = 2

    _room: dict[str, Any]
    _polling: Mapping[str, Any] = {}
    _found: dict[str, Any]
    """What discovery knows of the answer to the worker's form."""

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> RoomOptionsFlow:
        """Give the options flow."""
        return RoomOptionsFlow(config_entry)

    @classmethod
    @callback
    def async_supports_options_flow(cls, config_entry: ConfigEntry) -> bool:
        """Tell that only rooms have options."""
        return is_room(config_entry)

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for the room's name and entities."""
        weather = dict(
            zip([CONF_WEATHER], self.hass.states.async_entity_ids("weather"), strict=False)
        )
        return await async_ask(self, "user", ROOM, weather, user_input, self._async_take_room)

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change the room's name and entities."""
        entry = self._get_reconfigure_entry()
        if not is_room(entry):
            return await self.async_step_pair_again()
        stored = {**entry.data, CONF_NAME: entry.title}
        if not self.hass.config_entries.async_get_entry(stored.get(CONF_WORKER, "")):
            stored.pop(CONF_WORKER, None)
        return await async_ask(self, "reconfigure", ROOM, stored, user_input, self._async_take_room)

    async def async_step_worker(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Pair with the room's new worker."""

        async def add(answer: dict[str, Any]) -> ConfigFlowResult:
            paired = await async_pair(self.hass, answer)
            # A flow makes one entry, and this one's is the room.
            await self.hass.config_entries.flow.async_init(
                DOMAIN, context={"source": SOURCE_IMPORT}, data=paired
            )
            entry = self._worker_with(paired[1].id)
            assert entry is not None
            self._room[CONF_WORKER] = entry.entry_id
            try:
                self._check_camera(paired[1])
            except FormError:
                # The room's form is the place to mend that, and says so.
                if self.source == SOURCE_RECONFIGURE:
                    return await self.async_step_reconfigure(self._room)
                return await self.async_step_user(self._room)
            return await self._async_go_on()

        return await async_ask(self, "worker", WORKER, {}, user_input, add)

    async def async_step_battery(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Warn that pictures drain the camera, and offer fewer of them."""

        async def go_on(polling: dict[str, Any]) -> ConfigFlowResult:
            self._polling = polling
            return await self.async_step_limits()

        slow = {CONF_INTERVAL: BATTERY_INTERVAL}
        return await async_ask(self, "battery", BATTERY, slow, user_input, go_on)

    async def async_step_limits(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show the limits and quiet hours, and what the camera gives."""
        usual = usual_options(self.hass, self._room.get(CONF_THERMOSTATS, ()))
        stored = self._get_reconfigure_entry().options if self.source == SOURCE_RECONFIGURE else {}
        shown = {**usual, **stored}

        async def create(limits: dict[str, Any]) -> ConfigFlowResult:
            title = self._room.pop(CONF_NAME)
            options = {**usual, **limits, **self._polling}
            if self.source == SOURCE_RECONFIGURE:
                entry = self._get_reconfigure_entry()
                return self.async_update_reload_and_abort(
                    entry, title=title, data=self._room, options={**entry.options, **options}
                )
            return self.async_create_entry(title=title, data=self._room, options=options)

        # The browser fetches this from Home Assistant, as it does for any camera card.
        camera = self.hass.states.get(self._room.get(CONF_CAMERA, ""))
        address = camera and camera.attributes.get(ATTR_ENTITY_PICTURE)
        preview = f"![](<{address}>)" if address else ""
        return await async_ask(
            self, "limits", LIMITS, shown, user_input, create, {"preview": preview}
        )

    async def async_step_import(self, paired: tuple[Contact, Description]) -> ConfigFlowResult:
        """Keep a worker that has been paired with, in its entry if it has one."""
        contact, description = paired
        await self.async_set_unique_id(description.id, raise_on_progress=False)
        if self._worker_with(description.id):
            self._abort_if_unique_id_configured(write_contact(contact))
        return self.async_create_entry(
            title=description.name, data=write_contact(contact), description="worker"
        )

    async def async_step_zeroconf(self, discovery_info: ZeroconfServiceInfo) -> ConfigFlowResult:
        """Offer a worker that announces itself, or follow a known one to its new address."""
        said = discovery_info.properties
        if not (said.get(CONF_ID) and discovery_info.port):
            return self.async_abort(reason="not_a_worker")
        urls = [
            format_address(host, discovery_info.port)
            for host in dict.fromkeys([discovery_info.host, *discovery_info.addresses])
        ]
        if entry := self._worker_with(said[CONF_ID]):
            await self._async_follow(entry, urls)
        await self.async_set_unique_id(said[CONF_ID])
        self._abort_if_unique_id_configured()
        self._found = {CONF_ADDRESS: urls[0]}
        self.context["title_placeholders"] = {CONF_NAME: said.get(CONF_NAME) or discovery_info.host}
        return await self.async_step_pair()

    async def async_step_pair(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for the token of a worker that was discovered."""

        async def add(answer: dict[str, Any]) -> ConfigFlowResult:
            return await self.async_step_import(await async_pair(self.hass, answer))

        return await async_ask(self, "pair", WORKER, self._found, user_input, add)

    async def async_step_hassio(self, discovery_info: HassioServiceInfo) -> ConfigFlowResult:
        """Offer the worker in an app. The Supervisor is trusted, and brings the token."""
        said = discovery_info.config
        url = format_address(said[CONF_HOST], said[CONF_PORT])
        self._found = {CONF_ADDRESS: url, CONF_TOKEN: said[CONF_TOKEN]}
        await self.async_set_unique_id(said[CONF_ID])
        # An app that is installed again is a new worker at the old address, and gets its rooms.
        same_place = (entry for entry in worker_entries(self.hass) if entry.data[CONF_URL] == url)
        if entry := self._worker_with(said[CONF_ID]) or next(same_place, None):
            with suppress(FormError):
                return self._update(entry, *await async_pair(self.hass, self._found))
            return self.async_abort(reason="already_configured")
        self._abort_if_unique_id_configured()
        self.context["title_placeholders"] = {CONF_NAME: discovery_info.name}
        return await self.async_step_app()

    async def async_step_app(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Confirm the worker in an app."""
        if user_input is None:
            return self.async_show_form(step_id="app")
        try:
            contact, description = await async_pair(self.hass, self._found)
        except FormError as error:
            return self.async_show_form(
                step_id="app",
                errors=dict.fromkeys(["base"], *error.errors.values()),
                description_placeholders=error.placeholders,
            )
        name = self.context["title_placeholders"][CONF_NAME]
        return await self.async_step_import((contact, replace(description, name=name)))

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        """Pair again with a worker whose token or certificate has changed."""
        return await self.async_step_pair_again()

    async def async_step_pair_again(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change a worker's address or token, or put another worker in its place."""
        reauth = self.source == SOURCE_REAUTH
        entry = self._get_reauth_entry() if reauth else self._get_reconfigure_entry()

        async def update(answer: dict[str, Any]) -> ConfigFlowResult:
            token = answer.get(CONF_TOKEN, "").strip() or entry.data[CONF_TOKEN]
            contact, description = await async_pair(self.hass, answer | {CONF_TOKEN: token})
            if self._worker_with(description.id) not in (None, entry):
                raise FormError(CONF_ADDRESS, "other_worker")
            return self._update(entry, contact, description, "paired_again")

        stored = {CONF_ADDRESS: entry.data[CONF_URL]}
        return await async_ask(self, "pair_again", WORKER, stored, user_input, update)

    async def _async_take_room(self, room: dict[str, Any]) -> ConfigFlowResult:
        own = self._get_reconfigure_entry() if self.source == SOURCE_RECONFIGURE else None
        for entry in filter(is_room, self._async_current_entries()):
            if entry is not own and entry.title.casefold() == room[CONF_NAME].casefold():
                raise FormError(CONF_NAME, "name_taken")
        self._room = room
        if (worker := room.get(CONF_WORKER)) == NEW_WORKER:
            return await self.async_step_worker()
        if worker and CONF_CAMERA not in room:
            self._check_camera(await WorkerLink(self.hass, worker).async_check())
        return await self._async_go_on()

    async def _async_go_on(self) -> ConfigFlowResult:
        if self.source == SOURCE_RECONFIGURE:
            entry = self._get_reconfigure_entry()
            if self._room.get(CONF_THERMOSTATS) and CONF_USUAL_WINTER not in entry.options:
                return await self.async_step_limits()
            title = self._room.pop(CONF_NAME)
            return self.async_update_reload_and_abort(entry, title=title, data=self._room)
        if async_has_battery(self.hass, self._room.get(CONF_CAMERA, "")):
            return await self.async_step_battery()
        return await self.async_step_limits()

    def _check_camera(self, worker: Description | None) -> None:
        """Refuse a room that would have no camera. A worker that is away may have one."""
        if worker and not worker.has_camera and CONF_CAMERA not in self._room:
            raise FormError(CONF_CAMERA, "worker_without_camera")

    def _worker_with(self, unique_id: str) -> ConfigEntry | None:
        entries = worker_entries(self.hass)
        return next((entry for entry in entries if entry.unique_id == unique_id), None)

    async def _async_follow(self, entry: ConfigEntry, urls: list[str]) -> None:
        """Take the first address that shows the pinned certificate, the present one for choice."""
        known = read_contact(entry.data)
        # Anyone can announce anything, so without a certificate there is no following.
        if known.fingerprint is None or known.url in urls[:1]:
            return
        for contact in (known, *(replace(known, url=url) for url in urls)):
            with suppress(WorkerError):
                found = await WorkerClient(async_get_clientsession(self.hass), contact).describe()
                if found.id == entry.unique_id:
                    self._update(entry, contact, found)
                    return

    def _update(
        self,
        entry: ConfigEntry,
        contact: Contact,
        description: Description,
        reason: str = "already_configured",
    ) -> ConfigFlowResult:
        return self.async_update_reload_and_abort(
            entry,
            unique_id=description.id,
            data=write_contact(contact),
            reason=reason,
            reload_even_if_entry_is_unchanged=self.source in (SOURCE_REAUTH, SOURCE_RECONFIGURE),
        )
