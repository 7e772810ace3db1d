"""The worker's HTTP server. No answer holds a picture."""

import hmac
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from ..observation import MAX_PICTURE_BYTES
from . import wire
from .camera import CameraError
from .rooms import AnalysisError, BusyError, Rooms, UnknownLessonError
from .uploads import Uploads

_LOGGER = logging.getLogger(__name__)
# aiohttp would quote a request that it cannot parse, which may be a token or part of a picture.
_LOGGER.addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
)

IDLE_SECONDS = 75.0
"""A connection is closed after this long without a request. Clients drop theirs far sooner."""

_STATUSES: Mapping[type[Exception], int] = {
    wire.WireError: HTTPStatus.BAD_REQUEST,
    UnknownLessonError: wire.UNKNOWN_EXAMPLES,
    CameraError: wire.NO_PICTURE,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
    AnalysisError: HTTPStatus.INTERNAL_SERVER_ERROR,
}


@dataclass(frozen=True, slots=True)
class Door:
    """What a worker needs when others can reach it. The hub's child has a private socket."""

    token: str = field(repr=False)
    proof: str
    description: wire.Description


def create_app(rooms: Rooms, door: Door | None = None) -> web.Application:
    """Return the server."""
    server = _Server(rooms, door)
    app = web.Application(
        middlewares=[server.admit],
        handler_args={
            "auto_decompress": False,
            "keepalive_timeout": IDLE_SECONDS,
            "logger": _LOGGER,
            "max_field_size": wire.MAX_FRAME_BYTES,
        },
    )
    app.router.add_get(wire.HEALTH, server.health)
    app.router.add_post(wire.OBSERVE, server.observe)
    app.router.add_post(wire.LOOK, server.look)
    app.router.add_post(wire.EXAMPLES, server.teach)
    app.router.add_post(wire.FORGET, server.forget)
    if door:
        app.router.add_get(wire.DESCRIBE, server.describe)
    app.on_response_prepare.append(_state_protocol)
    app.on_cleanup.append(lambda _app: rooms.close())
    return app


async def _state_protocol(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers[wire.PROTOCOL_HEADER] = str(wire.PROTOCOL)


class _Server:
    def __init__(self, rooms: Rooms, door: Door | None) -> None:
        self._rooms = rooms
        self._door = door
        self._uploads = Uploads()

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self._door and request.path != wire.HEALTH:
            shown = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(shown, f"Bearer {self._door.token}".encode()):
                raise web.HTTPUnauthorized(
                    text="The token is missing or wrong",
                    headers={"WWW-Authenticate": "Bearer", wire.PROOF_HEADER: self._door.proof},
                )
        if request.headers.get(wire.PROTOCOL_HEADER) not in (None, str(wire.PROTOCOL)):
            raise web.HTTPBadRequest(text=f"This worker speaks protocol {wire.PROTOCOL}")
        try:
            return await handler(request)
        except tuple(_STATUSES) as error:
            # The reason can quote what was sent, which need not be valid text.
            reason = str(error)[:200].encode(errors="replace").decode()
            return web.Response(status=_STATUSES[type(error)], text=reason)

    async def health(self, _request: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def describe(self, _request: web.Request) -> web.Response:
        assert self._door
        return web.json_response(text=wire.encode(self._door.description))

    async def observe(self, request: web.Request) -> web.Response:
        frame = _frame(request)
        picture = await self._uploads.read(request, MAX_PICTURE_BYTES)
        observation = await self._rooms.observe(request.remote, frame, picture)
        return web.json_response(text=wire.encode(observation))

    async def look(self, request: web.Request) -> web.Response:
        observation = await self._rooms.observe(request.remote, _frame(request), None)
        return web.json_response(text=wire.encode(observation))

    async def teach(self, request: web.Request) -> web.Response:
        body = await self._uploads.read(request, wire.MAX_MESSAGE_BYTES)
        self._rooms.teach(wire.decode_lesson(body))
        return web.json_response({})

    async def forget(self, request: web.Request) -> web.Response:
        body = await self._uploads.read(request, wire.MAX_FRAME_BYTES)
        self._rooms.forget(wire.decode_room(body))
        return web.json_response({})


def _frame(request: web.Request) -> wire.Frame:
    if wire.FRAME_HEADER not in request.headers:
        raise wire.WireError(f"The request has no {wire.FRAME_HEADER} header")
    return wire.decode_frame(request.headers[wire.FRAME_HEADER])
