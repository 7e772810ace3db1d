"""The worker's HTTP server. It keeps each room's tracks in memory, and nothing on disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from aiohttp import web

from ..observation import Observation, View
from . import wire

_LOGGER = logging.getLogger(__name__)


class RoomWatcher(Protocol):
    """Follows the people in one room."""

    def observe(self, picture: bytes, time: float, view: View) -> Observation:
        """Return the people in the room's next picture."""


def create_app(new_watcher: Callable[[], RoomWatcher]) -> web.Application:
    """Return the server, which gives each room a watcher of its own."""
    rooms = _Rooms(new_watcher)
    app = web.Application(client_max_size=wire.MAX_BODY_BYTES)
    app.router.add_post(wire.OBSERVE, rooms.observe)
    app.router.add_post(wire.FORGET, rooms.forget)
    app.on_cleanup.append(rooms.close)
    return app


class _Rooms:
    def __init__(self, new_watcher: Callable[[], RoomWatcher]) -> None:
        self._new_watcher = new_watcher
        self._watchers: dict[str, RoomWatcher] = {}
        # One thread: the networks are shared, and the machine has other work to do.
        self._inference = ThreadPoolExecutor(1, "inference")

    async def observe(self, request: web.Request) -> web.Response:
        frame, picture = await _read_upload(request)
        if frame.room not in self._watchers:
            if len(self._watchers) >= wire.MAX_ROOMS:
                raise web.HTTPTooManyRequests(
                    text=f"A worker serves {wire.MAX_ROOMS} rooms at most"
                )
            self._watchers[frame.room] = self._new_watcher()
        try:
            observation = await asyncio.get_running_loop().run_in_executor(
                self._inference, self._watchers[frame.room].observe, picture, frame.time, frame.view
            )
        except Exception as error:
            _LOGGER.exception("Analysis failed")
            # Tracks left half updated could fail on every later picture too.
            self._watchers.pop(frame.room, None)
            reason = f"Analysis failed: {type(error).__name__}"
            raise web.HTTPInternalServerError(text=reason) from error
        return web.json_response(text=wire.encode(observation))

    async def forget(self, request: web.Request) -> web.Response:
        try:
            self._watchers.pop(wire.decode_room(await request.read()), None)
        except wire.WireError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        return web.Response(status=web.HTTPNoContent.status_code)

    async def close(self, _app: web.Application) -> None:
        await asyncio.to_thread(self._inference.shutdown, cancel_futures=True)


async def _read_upload(request: web.Request) -> tuple[wire.Frame, bytes]:
    if request.content_length is None:
        raise web.HTTPLengthRequired(text="The request has no Content-Length")
    if request.content_length > wire.MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(wire.MAX_BODY_BYTES, request.content_length)
    if request.content_type != wire.UPLOAD_TYPE:
        raise web.HTTPUnsupportedMediaType(text=f"The body is not {wire.UPLOAD_TYPE}")
    try:
        return wire.decode_upload(await request.read())
    except wire.WireError as error:
        raise web.HTTPBadRequest(text=str(error)) from error
