"""The hub's side of a conversation with a worker, wherever that runs."""

import asyncio
import io
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import Any

import aiohttp

from ..observation import MAX_PICTURE_BYTES, Observation, Status, View
from . import wire

ANSWER_SECONDS = 60.0
"""Far more than a crowded picture takes at low priority on a busy Raspberry Pi."""
BRIEF_SECONDS = 10.0
"""For an answer that needs no analysis."""
CONNECT_SECONDS = 5.0
FORGET_SECONDS = 3.0
"""Someone is waiting for a switch, and a worker also forgets by itself."""
WHOLE_BYTES = 2**20
"""A longer body is written in pieces, so as not to hold up the event loop."""


class WorkerError(Exception):
    """The worker gave no observation. The message says why."""


class WorkerUnreachableError(WorkerError):
    """The worker is dead, hung or gone from its address, as opposed to refusing one request."""


class WorkerCameraError(WorkerError):
    """The worker is well, but has no picture from a camera of its own."""


class WorkerVersionError(WorkerError):
    """The two sides speak different versions of the protocol. The message names the older."""

    def __init__(self, theirs: int) -> None:
        self.worker_is_older = theirs < wire.PROTOCOL
        side = "the worker" if self.worker_is_older else "this machine"
        super().__init__(
            f"Update Activity Comfort on {side}: the worker speaks protocol {theirs}, "
            f"and this machine {wire.PROTOCOL}"
        )


class WorkerTrustError(WorkerError):
    """The two sides are not paired, or no longer."""


class WorkerTokenError(WorkerTrustError):
    """The worker wants another token."""

    def __init__(self, proof: str) -> None:
        super().__init__("The token is not this worker's")
        self.proof = proof


class WorkerCertificateError(WorkerTrustError):
    """Another certificate than the pinned one was shown, so nothing was sent."""

    def __init__(self, fingerprint: str) -> None:
        super().__init__("The worker's certificate is not the one that it was paired with")
        self.fingerprint = fingerprint


class _UnknownExamplesError(WorkerError):
    """The worker has lost a room's examples, as by a restart."""


_REFUSALS: Mapping[int, type[WorkerError]] = {
    wire.UNKNOWN_EXAMPLES: _UnknownExamplesError,
    wire.NO_PICTURE: WorkerCameraError,
}


@dataclass(frozen=True, slots=True)
class Contact:
    """Where a worker is, and how the two sides know each other."""

    url: str
    token: str | None = field(default=None, repr=False)
    fingerprint: str | None = None
    """The SHA-256 of the worker's certificate, in hexadecimal. None for plain HTTP."""


class WorkerClient:
    """Sends pictures to a worker and returns its observations."""

    def __init__(self, session: aiohttp.ClientSession, contact: Contact) -> None:
        self.contact = contact
        self._session = session
        self._headers = {wire.PROTOCOL_HEADER: str(wire.PROTOCOL)}
        if contact.token:
            self._headers["Authorization"] = f"Bearer {contact.token}"
        pin = contact.fingerprint
        self._ssl = aiohttp.Fingerprint(bytes.fromhex(pin)) if pin else True
        self._taught: dict[str, wire.ExampleSet] = {}
        # One picture at a time, so that waiting behind other rooms is never taken for a hang.
        self._turn = asyncio.Lock()
        self._loss: WorkerUnreachableError | None = None

    async def describe(self) -> wire.Description:
        """Return what the worker says of itself."""
        answer = await self._request("GET", wire.DESCRIBE, BRIEF_SECONDS)
        try:
            return wire.decode(wire.Description, answer)
        except wire.WireError as error:
            raise WorkerError(str(error)) from error

    async def observe(
        self,
        room: str,
        picture: bytes | wire.Clip | None,
        time: float,
        view: View,
        *,
        alone: bool = False,
    ) -> Observation:
        """Return the people in a room's next picture or clip. None means the worker's camera."""
        request = wire.Request(room, time, view, alone=alone)
        if picture is None:
            # Out of turn, because a camera that is slow to open must hold up no other room.
            return await self._observe(request, None)
        if len(_body(picture)) > MAX_PICTURE_BYTES:
            return Observation(Status.TOO_LARGE, skipped=True)
        earlier = self._loss
        async with self._turn:
            if self._loss is not earlier:
                # Otherwise each waiting room would sit out a time limit of its own.
                raise WorkerUnreachableError(str(self._loss))
            try:
                return await self._observe(request, picture)
            except WorkerUnreachableError as error:
                # A copy, because the traceback holds the picture.
                self._loss = WorkerUnreachableError(str(error))
                raise

    async def forget(self, room: str) -> None:
        """Have the worker drop all that it remembers of a room, if it can be reached."""
        self._taught.pop(room, None)
        with suppress(WorkerError):
            await self._request("POST", wire.FORGET, FORGET_SECONDS, json={"room": room})

    async def _observe(
        self, request: wire.Request, picture: bytes | wire.Clip | None
    ) -> Observation:
        if not (examples := request.view.examples):
            return await self._send(request, picture)
        taught = self._taught.get(request.room)
        # Tuples compare their items by identity first, so unchanged examples are not read.
        if taught is None or taught.examples != examples:
            taught = wire.ExampleSet(request.room, secrets.token_hex(8), examples)
            await self._teach(taught)
        request = replace(request, view=replace(request.view, examples=()), lesson=taught.tag)
        try:
            return await self._send(request, picture)
        except _UnknownExamplesError:
            await self._teach(taught)
            return await self._send(request, picture)

    async def _teach(self, taught: wire.ExampleSet) -> None:
        body = io.BytesIO(wire.encode(taught).encode())
        await self._request("POST", wire.EXAMPLES, ANSWER_SECONDS, data=body)
        self._taught[taught.room] = taught

    async def _send(self, request: wire.Request, picture: bytes | wire.Clip | None) -> Observation:
        headers, body = {wire.REQUEST_HEADER: wire.encode(request)}, _body(picture)
        if isinstance(picture, wire.Clip):
            headers[wire.LAYOUT_HEADER] = wire.encode(picture.layout)
        answer = await self._request(
            "POST",
            wire.OWN_CAMERA if picture is None else wire.OBSERVE,
            ANSWER_SECONDS,
            headers,
            data=io.BytesIO(body) if len(body) > WHOLE_BYTES else body,
        )
        try:
            return wire.decode(Observation, answer)
        except wire.WireError as error:
            raise WorkerError(str(error)) from error

    async def _request(
        self,
        method: str,
        path: str,
        seconds: float,
        headers: dict[str, str] | None = None,
        **body: Any,
    ) -> bytes:
        try:
            async with self._session.request(
                method,
                self.contact.url + path,
                headers=self._headers | (headers or {}),
                ssl=self._ssl,
                timeout=aiohttp.ClientTimeout(total=seconds, connect=CONNECT_SECONDS),
                # A redirect would send the picture somewhere that the user did not choose.
                allow_redirects=False,
                # The limit on an answer's length would not hold for what that unpacks to.
                auto_decompress=False,
                **body,
            ) as response:
                _check_speaker(response)
                answer = await response.read()
        except aiohttp.ServerFingerprintMismatch as error:
            raise WorkerCertificateError(error.got.hex()) from None
        except (TimeoutError, aiohttp.ClientError) as error:
            # Without the cause, which can hold the request's headers, and so the token.
            raise WorkerUnreachableError(_explain(error, seconds)) from None
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise WorkerTokenError(response.headers.get(wire.PROOF_HEADER, ""))
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            reason = answer[:200].decode(errors="replace")
            if kind := _REFUSALS.get(response.status):
                raise kind(reason)
            raise WorkerError(f"The worker answered {response.status}: {reason}")
        return answer


def _body(picture: bytes | wire.Clip | None) -> bytes:
    return picture.data if isinstance(picture, wire.Clip) else picture or b""


def _check_speaker(response: aiohttp.ClientResponse) -> None:
    theirs = response.headers.get(wire.PROTOCOL_HEADER, "")
    if not theirs.isdecimal():
        message = f"Something other than a worker answered, with status {response.status}"
        raise WorkerUnreachableError(message)
    if theirs != str(wire.PROTOCOL):
        raise WorkerVersionError(int(theirs[:9]))
    if response.content_length is None or response.content_length > wire.MAX_MESSAGE_BYTES:
        raise WorkerError("The worker's answer is too long")


def _explain(error: Exception, seconds: float) -> str:
    match error:
        case aiohttp.ConnectionTimeoutError():
            return f"Cannot connect to the worker within {CONNECT_SECONDS:g} s"
        case TimeoutError():
            return f"The worker did not answer within {seconds:g} s"
        case aiohttp.ClientSSLError():
            return "Cannot connect to the worker: what answers there does not speak TLS"
        case aiohttp.ClientConnectorDNSError():
            return f"Cannot connect to the worker: no machine is named {error.host}"
        case aiohttp.ClientConnectorError() if error.errno:
            return f"Cannot connect to the worker: {os.strerror(error.errno)}"
    return f"Lost contact with the worker ({type(error).__name__})"
