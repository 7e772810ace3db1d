"""Reading request bodies within limits, such that slow senders keep nobody else out."""

import asyncio

from aiohttp import web

from ..observation import MAX_PICTURE_BYTES

UPLOAD_SECONDS = 30.0
"""Enough for the largest picture at 10 Mbit/s."""
MAX_UPLOADS = 32
MAX_UPLOAD_BYTES = 4 * MAX_PICTURE_BYTES


class Uploads:
    """The bodies that are arriving. When there are too many, the oldest gives way."""

    def __init__(self) -> None:
        self._sizes: dict[asyncio.Timeout, int] = {}

    async def read(self, request: web.Request, limit: int) -> bytes:
        """Return a request's body, or raise the refusal."""
        if not request.body_exists:
            return b""
        if (size := request.content_length) is None:
            raise web.HTTPLengthRequired(text="The request has no Content-Length")
        if size > limit:
            raise web.HTTPRequestEntityTooLarge(limit, size)
        try:
            async with asyncio.timeout(UPLOAD_SECONDS) as deadline:
                self._make_way(size)
                self._sizes[deadline] = size
                try:
                    return await request.content.readexactly(size)
                finally:
                    self._sizes.pop(deadline, None)
        except TimeoutError:
            raise web.HTTPRequestTimeout(text="The body arrived too slowly") from None
        except (asyncio.IncompleteReadError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="The body was cut short") from None

    def _make_way(self, size: int) -> None:
        sizes = self._sizes
        while len(sizes) >= MAX_UPLOADS or sum(sizes.values()) + size > MAX_UPLOAD_BYTES:
            oldest = next(iter(sizes))
            del sizes[oldest]
            if not oldest.expired():
                oldest.reschedule(0)
