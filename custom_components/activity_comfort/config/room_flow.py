"""Adding a room and reconfiguring it. Both take the same two screens, with the same checks."""

from typing import Any

from homeassistant.config_entries import (
    SOURCE_IMPORT,
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
)
from homeassistant.const import CONF_NAME
from homeassistant.helpers import area_registry as ar

from .. import const as c
from ..analysis.remote_worker import WorkerLink
from ..core.worker.wire import Description
from .area import find_devices, suggest_weather
from .changes import camera_of, carried_over, needs_confirming
from .checks import check_name
from .fields import Draft, FormError
from .forms import async_ask
from .preview import Preview, async_preview
from .room_forms import CONF_AREA, DEVICES, RECONFIGURE, confirm_form, new_room_form
from .usual import usual_options
from .worker_forms import WORKER, async_pair, worker_with


class RoomFlow(ConfigFlow):
    """The steps for a room. A worker that is typed in is added on the way."""

    _values: dict[str, Any]
    """The room's name, data and options so far."""
    _first_answer: dict[str, Any]
    _from_area = False
    _preview: Preview

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for an area, or else for the room's name and devices."""

        async def take(values: dict[str, Any]) -> ConfigFlowResult:
            self._from_area = CONF_AREA in values
            if self._from_area:
                if not (area := ar.async_get(self.hass).async_get_area(values.pop(CONF_AREA))):
                    raise FormError(CONF_AREA, "unknown_area")
                values = {CONF_NAME: area.name, **find_devices(self.hass, area), **values}
            check_name(self._draft(values))
            return await self._async_take_devices(values)

        self._first_answer = user_input or {}
        form = new_room_form(suggest_weather(self.hass))
        return await async_ask(
            self, "user", form, self._draft({}), user_input, take, last_step=False
        )

    async def async_reconfigure_room(self, user_input: dict[str, Any] | None) -> ConfigFlowResult:
        """Ask for a room's name and devices again."""
        self._first_answer, draft = user_input or {}, self._draft(self._stored)
        return await async_ask(
            self, "reconfigure", RECONFIGURE, draft, user_input, self._async_take_devices
        )

    async def async_step_worker(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Pair with the room's new worker."""

        async def add(answer: dict[str, Any]) -> ConfigFlowResult:
            paired = await async_pair(self.hass, answer)
            # A flow makes one entry, and this one's is the room.
            await self.hass.config_entries.flow.async_init(
                c.DOMAIN, context={"source": SOURCE_IMPORT}, data=paired
            )
            worker = worker_with(self.hass, paired[1].id)
            assert worker is not None
            # As if it had been in the first screen's list, which also shows any refusal.
            again = self._first_answer | {c.CONF_WORKER: worker.entry_id}
            return await (self.async_reconfigure_room if self._entry else self.async_step_user)(
                again
            )

        draft = Draft(self.hass, {})
        return await async_ask(self, "worker", WORKER, draft, user_input, add, last_step=False)

    async def async_step_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Say what will happen, show what the camera gives, and ask for the temperatures."""
        before = self._values
        if user_input is None:
            usual = usual_options(self.hass, before.get(c.CONF_THERMOSTATS, ()))
            self._preview = await async_preview(self.hass, usual | before)

        async def take(values: dict[str, Any]) -> ConfigFlowResult:
            if c.CONF_TEMPERATURE not in values:
                raise FormError(c.CONF_TEMPERATURE, "no_temperature")
            if self._from_area:
                _check_has_camera(await self._async_worker_instead_of_camera(values))
            self._values = carried_over(before, values)
            if needs_confirming(before, values):
                return await self.async_step_confirm()
            return self._save()

        draft, parts = self._draft(before), self._preview.placeholders
        form = confirm_form(
            draft,
            from_area=self._from_area,
            watched=camera_of(before) is not None,
            battery=self._preview.battery,
        )
        return await async_ask(self, "confirm", form, draft, user_input, take, placeholders=parts)

    @property
    def _entry(self) -> ConfigEntry | None:
        return self._get_reconfigure_entry() if self.source == SOURCE_RECONFIGURE else None

    @property
    def _stored(self) -> dict[str, Any]:
        """The room as it is saved, without a worker that has been deleted."""
        if (entry := self._entry) is None:
            return {}
        stored = {**entry.data, **entry.options, CONF_NAME: entry.title}
        if not self.hass.config_entries.async_get_entry(stored.get(c.CONF_WORKER, "")):
            stored.pop(c.CONF_WORKER, None)
        return stored

    def _draft(self, values: dict[str, Any]) -> Draft:
        return Draft(self.hass, values, self._entry.entry_id if self._entry else None)

    async def _async_take_devices(self, values: dict[str, Any]) -> ConfigFlowResult:
        if values.get(c.CONF_WORKER) == c.NEW_WORKER:
            return await self.async_step_worker()
        stored, worker = self._stored, await self._async_worker_instead_of_camera(values)
        same_worker = values.get(c.CONF_WORKER) == stored.get(c.CONF_WORKER)
        cleared = c.CONF_CAMERA in stored and c.CONF_CAMERA not in values
        if cleared and same_worker and not (worker and worker.has_camera):
            # The worker was there for the camera, so it goes too.
            values.pop(c.CONF_WORKER, None)
        elif not self._from_area:
            _check_has_camera(worker)
        self._values = carried_over(stored, values)
        if self._entry and not needs_confirming(stored, values):
            return self._save()
        return await self.async_step_confirm()

    async def _async_worker_instead_of_camera(self, values: dict[str, Any]) -> Description | None:
        """Describe the worker of a room that has no camera entity, if it has one that answers."""
        if c.CONF_CAMERA in values or c.CONF_WORKER not in values:
            return None
        return await WorkerLink(self.hass, values[c.CONF_WORKER]).async_check()

    def _save(self) -> ConfigFlowResult:
        options = dict(self._values)
        title = options.pop(CONF_NAME)
        data = {key: options.pop(key) for key in (*DEVICES, c.CONF_WORKER) if key in options}
        if entry := self._entry:
            return self.async_update_reload_and_abort(
                entry, title=title, data=data, options=options
            )
        return self.async_create_entry(title=title, data=data, options=options)


def _check_has_camera(worker: Description | None) -> None:
    """Refuse a worker that would have nothing to analyse. One that is away may have a camera."""
    if worker and not worker.has_camera:
        raise FormError(c.CONF_CAMERA, "worker_without_camera", worker=worker.name)
