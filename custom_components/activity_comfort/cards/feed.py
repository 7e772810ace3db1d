"""One card's subscription. Until there is one, nothing here runs."""

import asyncio
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from homeassistant.auth import EVENT_USER_UPDATED
from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    ConfigEntry,
    ConfigEntryChange,
    ConfigEntryState,
)
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..config.rooms import running
from ..const import DOMAIN, SIGNAL_LOOK
from ..coordinator import RoomCoordinator
from .topics import TOPICS


class Presence(StrEnum):
    """Whether a room has anything to show."""

    READY = "ready"
    LOADING = "loading"
    DISABLED = "disabled"
    FAILED = "failed"
    DELETED = "deleted"
    NOT_FOUND = "not_found"
    REFUSED = "refused"
    """The user has lost the right to see it since they subscribed."""


class Feed:
    """Sends the topics that have changed, across the room's reloads."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry_id: str,
        topics: Iterable[str],
        send: Callable[[dict[str, Any]], None],
        allowed: Callable[[], bool],
    ) -> None:
        self._hass = hass
        self._entry_id = entry_id
        self._topics = {name: TOPICS[name] for name in topics}
        self._send = send
        self._allowed = allowed
        self._refused = False
        self._read: dict[str, Any] = {}
        self._sent: dict[str, Any] = {}
        self._stale = asyncio.Event()
        self._room: RoomCoordinator | None = None
        self._leave_room: CALLBACK_TYPE | None = None
        self._listeners = (
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._async_on_entry),
            async_dispatcher_connect(hass, SIGNAL_LOOK.format(entry_id), self._async_on_change),
            hass.bus.async_listen(EVENT_USER_UPDATED, self._async_on_user),
        )
        self._task = hass.async_create_background_task(
            self._async_run(), f"{DOMAIN} card", eager_start=False
        )

    @callback
    def async_close(self) -> None:
        """End the subscription."""
        self._task.cancel()
        self._async_listen_to(None)
        for stop in self._listeners:
            stop()

    async def _async_run(self) -> None:
        while True:
            self._stale.clear()
            now = await self._async_gather()
            if changed := {k: v for k, v in now.items() if (k, v) not in self._sent.items()}:
                self._sent |= changed
                self._send(changed)
            await self._stale.wait()

    async def _async_gather(self) -> dict[str, Any]:
        entry = self._hass.config_entries.async_get_entry(self._entry_id)
        self._async_listen_to(room := running(entry))
        if self._refused:
            return {"presence": Presence.REFUSED}
        if room is None:
            return {"presence": _absence(entry)}
        read = {name: topic.read(room) for name, topic in self._topics.items()}
        before, self._read = self._read, read
        gathered: dict[str, Any] = {"presence": Presence.READY}
        for name, topic in self._topics.items():
            if topic.work_out is None:
                gathered[name] = read[name]
            elif read[name] != before.get(name):
                gathered[name] = await self._hass.async_add_executor_job(
                    topic.work_out, self._hass, read[name]
                )
        return gathered

    @callback
    def _async_listen_to(self, room: RoomCoordinator | None) -> None:
        if room is self._room:
            return
        if self._leave_room:
            self._leave_room()
        self._room = room
        self._leave_room = room.async_add_listener(self._async_on_change) if room else None

    @callback
    def _async_on_entry(self, _change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.entry_id == self._entry_id:
            self._stale.set()

    @callback
    def _async_on_user(self, _event: Event) -> None:
        self._refused = not self._allowed()
        self._stale.set()

    @callback
    def _async_on_change(self) -> None:
        self._stale.set()


def _absence(entry: ConfigEntry | None) -> Presence:
    if entry is None:
        return Presence.DELETED
    if entry.disabled_by:
        return Presence.DISABLED
    failed = (ConfigEntryState.SETUP_ERROR, ConfigEntryState.MIGRATION_ERROR)
    return Presence.FAILED if entry.state in failed else Presence.LOADING
