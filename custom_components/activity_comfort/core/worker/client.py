"""The hub's side of a conversation with a worker."""

import io
from typing import Any

import aiohttp

from ..observation import MAX_PICTURE_BYTES, Observation, Status, View
from . import wire

ANSWER_SECONDS = 60.0
"""Far more than a crowded picture takes at low priority on a busy Raspberry Pi."""


class WorkerError(Exception):
    """The worker gave no observation. The message says why."""


class WorkerUnreachableError(WorkerError):
    """The worker is dead or hung, as opposed to refusing one request."""


class WorkerClient:
    """Sends pictures to a worker and returns its observations."""

    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url

    async def observe(self, room: str, picture: bytes, time: float, view: View) -> Observation:
        """Return the people in a room's next picture."""
        if len(picture) > MAX_PICTURE_BYTES:
            return Observation(Status.TOO_LARGE)
        upload = wire.encode_upload(wire.Frame(room, time, view), picture)
        body = aiohttp.BytesIOPayload(io.BytesIO(upload), content_type=wire.UPLOAD_TYPE)
        try:
            return wire.decode_observation(await self._post(wire.OBSERVE, data=body))
        except wire.WireError as error:
            raise WorkerError(str(error)) from error

    async def forget(self, room: str) -> None:
        """Have the worker drop all that it remembers of a room."""
        await self._post(wire.FORGET, json={"room": room})

    async def _post(self, path: str, **body: Any) -> bytes:
        timeout = aiohttp.ClientTimeout(total=ANSWER_SECONDS)
        try:
            # A redirect would send the picture somewhere that the user did not choose.
            async with self._session.post(
                self._url + path, timeout=timeout, allow_redirects=False, **body
            ) as response:
                answer = await response.read()
        except TimeoutError as error:
            message = f"The worker did not answer within {ANSWER_SECONDS:g} s"
            raise WorkerUnreachableError(message) from error
        except aiohttp.ClientError as error:
            raise WorkerUnreachableError(f"Lost contact with the worker: {error}") from error
        if response.status >= 300:
            reason = answer[:200].decode(errors="replace")
            raise WorkerError(f"The worker answered {response.status}: {reason}")
        return answer
