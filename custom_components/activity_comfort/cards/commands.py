"""The websocket commands that the cards use."""

from collections.abc import Callable
from functools import partial
from typing import Any

import probatio
from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import ERR_NOT_FOUND, ERR_NOT_SUPPORTED
from homeassistant.components.websocket_api.decorators import (
    async_response,
    require_admin,
    websocket_command,
)
from homeassistant.const import ATTR_DEVICE_ID
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import entity_registry as er

from ..config.rooms import find_entry
from ..config.settings import is_empty, is_watched
from ..const import DOMAIN, ZONE_EDGES
from ..coordinator import RoomConfigEntry
from .feed import Feed, Presence
from .framing import Framing, Zone
from .history import async_read_history
from .topics import TOPICS

Message = dict[str, Any]


def _not_empty(zone: Zone) -> Zone:
    if is_empty(zone):
        raise probatio.Invalid("the zone is empty")
    return zone


PER_CENT = probatio.All(probatio.Coerce(float), probatio.Range(0, 100))
ZONE = probatio.All({probatio.Required(edge): PER_CENT for edge in ZONE_EDGES}, _not_empty)


def _schema(name: str, **fields: Any) -> dict[Any, Any]:
    every = {"type": f"{DOMAIN}/{name}", ATTR_DEVICE_ID: str, **fields}
    return {probatio.Required(key): value for key, value in every.items()}


@callback
def async_register_commands(hass: HomeAssistant) -> None:
    """Register them all."""
    for command in (_subscribe, _history, _rotate, _add_zone, _remove_zone):
        async_register_command(hass, command)


@websocket_command(_schema("subscribe", topics=[probatio.In(TOPICS)]))
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Follow a room. One that does not exist is no error, but a state that cards show."""
    number, user, entry = msg["id"], connection.user, find_entry(hass, msg[ATTR_DEVICE_ID])
    for_admins = any(TOPICS[name].for_admins for name in msg["topics"])

    def allowed() -> bool:
        return (user.is_admin or not for_admins) and (entry is None or _may_read(hass, user, entry))

    if not allowed():
        raise Unauthorized
    if entry is None:
        connection.subscriptions[number] = lambda: None
        connection.send_result(number)
        connection.send_event(number, {"presence": Presence.NOT_FOUND})
        return
    feed = Feed(
        hass, entry.entry_id, msg["topics"], partial(connection.send_event, number), allowed
    )
    connection.subscriptions[number] = feed.async_close
    connection.send_result(number)


@websocket_command(_schema("history"))
@async_response
async def _history(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    if (entry := find_entry(hass, msg[ATTR_DEVICE_ID])) is None:
        connection.send_error(msg["id"], ERR_NOT_FOUND, "There is no such room.")
    elif _may_read(hass, connection.user, entry):
        connection.send_result(msg["id"], await async_read_history(hass, entry))
    else:
        raise Unauthorized


@require_admin
@websocket_command(_schema("rotate", degrees=probatio.All(int, probatio.In((-90, 90)))))
@callback
def _rotate(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    _reframe(hass, connection, msg, lambda framing: framing.turned(msg["degrees"]))


@require_admin
@websocket_command(_schema("add_zone", zone=ZONE))
@callback
def _add_zone(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    _reframe(hass, connection, msg, lambda framing: framing.with_zone(msg["zone"]))


@require_admin
@websocket_command(_schema("remove_zone", zone=ZONE))
@callback
def _remove_zone(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    _reframe(hass, connection, msg, lambda framing: framing.without_zone(msg["zone"]))


def _reframe(
    hass: HomeAssistant,
    connection: ActiveConnection,
    msg: Message,
    change: Callable[[Framing], Framing],
) -> None:
    """Change the options, which also works while the last change is still reloading the room."""
    if (entry := find_entry(hass, msg[ATTR_DEVICE_ID])) is None:
        connection.send_error(msg["id"], ERR_NOT_FOUND, "There is no such room.")
    elif not is_watched(entry):
        connection.send_error(msg["id"], ERR_NOT_SUPPORTED, "The room has no camera.")
    else:
        change(Framing.from_entry(entry)).async_save(hass, entry)
        connection.send_result(msg["id"])


def _may_read(hass: HomeAssistant, user: User, entry: RoomConfigEntry) -> bool:
    """Tell whether a user may read all of a room's entities, since cards show as much."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return all(user.permissions.check_entity(each.entity_id, POLICY_READ) for each in entities)
