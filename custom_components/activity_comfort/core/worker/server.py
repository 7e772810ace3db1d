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
from .rooms import AnalysisError, BusyError, Rooms, UnknownExamplesError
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
    UnknownExamplesError: wire.UNKNOWN_EXAMPLES,
    CameraError: wire.NO_PICTURE,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
    AnalysisError: HTTPStatus.INTERNAL_SERVER_ERROR,
}


@dataclass(frozen=True, slots=True)
class Credentials:
    """What a worker needs when others can reach it. The hub's child has a private socket."""

    token: str = field(repr=False)
    proof: str
    description: wire.Description


def create_app(rooms: Rooms, credentials: Credentials | None = None) -> web.Application:
    """Return the server."""
    server = _Server(rooms, credentials)
    app = web.Application(
        middlewares=[server.admit],
        handler_args={
            "auto_decompress": False,
            "keepalive_timeout": IDLE_SECONDS,
            "logger": _LOGGER,
            "max_field_size": wire.MAX_HEADER_BYTES,
        },
    )
    app.router.add_get(wire.HEALTH, server.health)
    app.router.add_post(wire.OBSERVE, server.observe)
    app.router.add_post(wire.OWN_CAMERA, server.observe_own_camera)
    app.router.add_post(wire.EXAMPLES, server.teach)
    app.router.add_post(wire.FORGET, server.forget)
    if credentials:
        app.router.add_get(wire.DESCRIBE, server.describe)
    app.on_response_prepare.append(_state_protocol)
    app.on_cleanup.append(lambda _app: rooms.close())
    return app


async def _state_protocol(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers[wire.PROTOCOL_HEADER] = str(wire.PROTOCOL)


class _Server:
    def __init__(self, rooms: Rooms, credentials: Credentials | None) -> None:
        self._rooms = rooms
        self._credentials = credentials
        self._uploads = Uploads()

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self._credentials and request.path != wire.HEALTH:
            shown = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(shown, f"Bearer {self._credentials.token}".encode()):
                raise web.HTTPUnauthorized(
                    text="The token is missing or wrong",
                    headers={
                        "WWW-Authenticate": "Bearer",
                        wire.PROOF_HEADER: self._credentials.proof,
                    },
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
        assert self._credentials
        return web.json_response(text=wire.encode(self._credentials.description))

    async def observe(self, request: web.Request) -> web.Response:
        asked, header = _asked(request), request.headers.get(wire.LAYOUT_HEADER)
        layout = None if header is None else wire.decode(wire.Layout, header)
        body = await self._uploads.read(request, MAX_PICTURE_BYTES)
        picture = body if layout is None else wire.Clip(layout, body)
        observation = await self._rooms.observe(request.remote, asked, picture)
        return web.json_response(text=wire.encode(observation))

    async def observe_own_camera(self, request: web.Request) -> web.Response:
        observation = await self._rooms.observe(request.remote, _asked(request), None)
        return web.json_response(text=wire.encode(observation))

    async def teach(self, request: web.Request) -> web.Response:
        body = await self._uploads.read(request, wire.MAX_MESSAGE_BYTES)
        self._rooms.teach(wire.decode(wire.ExampleSet, body))
        return web.json_response({})

    async def forget(self, request: web.Request) -> web.Response:
        body = await self._uploads.read(request, wire.MAX_HEADER_BYTES)
        self._rooms.forget(wire.decode(wire.RoomId, body).room)
        return web.json_response({})


def _asked(request: web.Request) -> wire.Request:
    if wire.REQUEST_HEADER not in request.headers:
        raise wire.WireError(f"The request has no {wire.REQUEST_HEADER} header")
    return wire.decode(wire.Request, request.headers[wire.REQUEST_HEADER])
