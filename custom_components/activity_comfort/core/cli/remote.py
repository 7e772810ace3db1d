"""A worker on another machine, in the place of local vision."""

import asyncio
import io
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

import aiohttp
from PIL import Image

from ..observation import Frame, Observation, View
from ..worker.address import TOKEN_VARIABLE, AddressError, clean_token, parse_address
from ..worker.client import WorkerClient, WorkerError, WorkerTokenError
from ..worker.pairing import pair
from ..worker.rooms import RoomPipeline
from ..worker.wire import Clip
from .errors import CommandError, UsageError


@contextmanager
def remote_pipelines(address: str) -> Iterator[Callable[[], RoomPipeline]]:
    """Pair with a worker, and give a function that begins a sequence on it."""
    try:
        url = parse_address(address)
    except AddressError as error:
        raise UsageError(f"--worker: {error}") from error
    if not (token := clean_token(os.environ.get(TOKEN_VARIABLE, ""))):
        raise UsageError(f"--worker needs the worker's token in {TOKEN_VARIABLE}")
    with asyncio.Runner() as runner, ExitStack() as cleanup:
        session = runner.run(_open_session())
        cleanup.callback(lambda: runner.run(session.close()))
        try:
            contact, _ = runner.run(pair(session, url, token))
            pipeline = _RemotePipeline(runner, WorkerClient(session, contact))
            cleanup.callback(pipeline.afresh)
            yield pipeline.afresh
        except WorkerTokenError as error:
            raise CommandError(f"{url}: {error}. Check {TOKEN_VARIABLE}") from error
        except WorkerError as error:
            raise CommandError(f"{url}: {error}") from error


async def _open_session() -> aiohttp.ClientSession:
    # The event loop stands still between pictures, so it would not see a kept connection close.
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))


class _RemotePipeline:
    def __init__(self, runner: asyncio.Runner, client: WorkerClient) -> None:
        self._runner = runner
        self._client = client
        self._room: str | None = None

    def afresh(self) -> RoomPipeline:
        """Have the worker forget the sequence so far."""
        if self._room is not None:
            self._runner.run(self._client.forget(self._room))
            self._room = None
        return self

    def observe_burst(self, frames: Sequence[Frame], view: View) -> Observation:
        pictures, times = [_encoded(frame.picture) for frame in frames], [f.time for f in frames]
        sent = Clip.of_pictures(pictures, times) if len(frames) > 1 else pictures[0]
        return self._send(sent, times[-1], view)

    def observe_photo(self, source: bytes | Image.Image, view: View) -> Observation:
        return self._send(_encoded(source), 0.0, view, alone=True)

    def _send(
        self, picture: bytes | Clip, time: float, view: View, *, alone: bool = False
    ) -> Observation:
        self._room = self._room or f"analyze-{secrets.token_hex(8)}"
        return self._runner.run(self._client.observe(self._room, picture, time, view, alone=alone))


def _encoded(picture: bytes | Image.Image) -> bytes:
    if isinstance(picture, bytes):
        return picture
    # Without loss, so that the worker sees the very pixels that local analysis would.
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=1)
    return png.getvalue()
