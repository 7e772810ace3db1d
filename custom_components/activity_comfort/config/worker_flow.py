"""Pairing with a worker that was discovered, and pairing with a known one again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import (
    SOURCE_REAUTH,
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
)
from homeassistant.const import (
    CONF_ADDRESS,
    CONF_HOST,
    CONF_ID,
    CONF_NAME,
    CONF_PORT,
    CONF_TOKEN,
    CONF_URL,
)
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from ..analysis.remote_worker import read_contact, write_contact
from ..core.worker.address import format_address
from ..core.worker.client import Contact, WorkerClient, WorkerError
from ..core.worker.wire import Description
from .fields import Draft, FormError, worker_entries
from .forms import async_ask
from .worker_forms import WORKER, async_pair, worker_with


class WorkerFlow(ConfigFlow):
    """The steps for a worker."""

    _found: dict[str, Any]
    """What discovery knows of the answer to the worker's form."""

    async def async_step_import(self, paired: tuple[Contact, Description]) -> ConfigFlowResult:
        """Keep a worker that has been paired with, in its entry if it has one."""
        contact, description = paired
        await self.async_set_unique_id(description.id, raise_on_progress=False)
        if worker_with(self.hass, description.id):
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
        if entry := worker_with(self.hass, said[CONF_ID]):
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

        return await async_ask(self, "pair", WORKER, Draft(self.hass, self._found), user_input, add)

    async def async_step_hassio(self, discovery_info: HassioServiceInfo) -> ConfigFlowResult:
        """Offer the worker in an app. The Supervisor is trusted, and brings the token."""
        said = discovery_info.config
        url = format_address(said[CONF_HOST], said[CONF_PORT])
        self._found = {CONF_ADDRESS: url, CONF_TOKEN: said[CONF_TOKEN]}
        await self.async_set_unique_id(said[CONF_ID])
        # An app that is installed again is a new worker at the old address, and gets its rooms.
        same_place = (entry for entry in worker_entries(self.hass) if entry.data[CONF_URL] == url)
        if entry := worker_with(self.hass, said[CONF_ID]) or next(same_place, None):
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
                errors={"base": error.key},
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
            token = answer.get(CONF_TOKEN, entry.data[CONF_TOKEN])
            contact, description = await async_pair(self.hass, answer | {CONF_TOKEN: token})
            if worker_with(self.hass, description.id) not in (None, entry):
                raise FormError(CONF_ADDRESS, "other_worker")
            return self._update(entry, contact, description, "paired_again")

        stored = Draft(self.hass, {CONF_ADDRESS: entry.data[CONF_URL]})
        return await async_ask(self, "pair_again", WORKER, stored, user_input, update)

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
