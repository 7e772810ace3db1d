"""A worker as a child process, restarted whenever it dies or hangs."""

import asyncio
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp

from ..observation import Observation, View
from ..threads import ONE_THREAD
from .backbone import BackboneError
from .client import Contact, WorkerClient, WorkerError, WorkerUnreachableError
from .wire import Clip

_LOGGER = logging.getLogger(__name__)

READY = "activity-comfort worker ready"
"""The line that the child prints once it listens."""
START_SECONDS = 120.0
"""Loading takes about a second, but far longer from a cold SD card while the hub boots."""
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 300.0
"""The pause before a restart doubles up to this, until a picture has been analysed again."""

_LAUNCHER = Path(__file__).with_name("launcher.py")
# For glibc; musl ignores them. With one heap, inference reuses what loading has freed. Keeping a
# frame's buffers in that heap saves faulting their pages in afresh, about 1 ms a frame.
_ONE_HEAP = {
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
}


class LocalWorker:
    """A low-priority worker on a private Unix socket, which any number of rooms can share.

    If a restart fails, `mend` gets to replace a backbone that has gone or been damaged since.
    """

    def __init__(
        self, engine: str, backbone: Path, mend: Callable[[], Awaitable[object]] | None = None
    ) -> None:
        self._mend = mend
        self._arguments = (engine, str(backbone))
        self._child: _Child | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._absence = "The worker is not running"
        self._pause = FIRST_PAUSE_SECONDS

    @property
    def pid(self) -> int | None:
        """The child's process id, while it is serving."""
        return self._child.process.pid if self._child else None

    async def start(self) -> None:
        """Start the child and wait for it. If that raises WorkerError, nothing is left running."""
        await self.stop()
        started = asyncio.get_running_loop().create_future()
        self._supervisor = asyncio.create_task(self._supervise(started), name="worker supervisor")
        try:
            await started
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        """End the child, which returns its memory."""
        if supervisor := self._supervisor:
            self._supervisor = None
            supervisor.cancel()
            await asyncio.wait([supervisor])
        self._absence = "The worker is not running"

    async def observe(
        self, room: str, picture: bytes | Clip | None, time: float, view: View
    ) -> Observation:
        """Return the people in a room's next picture, or raise WorkerError."""
        if (child := self._child) is None:
            raise WorkerError(self._absence)
        try:
            observation = await child.client.observe(room, picture, time, view)
        except WorkerUnreachableError as error:
            child.last_words = str(error)
            child.kill()
            raise
        self._pause = FIRST_PAUSE_SECONDS
        return observation

    async def forget(self, room: str) -> None:
        """Drop a room's tracks. This cannot fail: a child that is gone remembers nothing."""
        if self._child is not None:
            await self._child.client.forget(room)

    async def _supervise(self, started: asyncio.Future[None]) -> None:
        served = True
        while True:
            try:
                if self._mend and not served:
                    await self._mend()
                served = False
                async with _spawn(*self._arguments) as child:
                    await child.wait_until_ready()
                    self._child, served = child, True
                    if not started.done():
                        started.set_result(None)
                    try:
                        self._absence = await child.wait_until_dead()
                    finally:
                        self._child = None
            except (BackboneError, WorkerError) as error:
                self._absence = str(error)
            except OSError as error:
                self._absence = f"Cannot start the worker: {error}"
            if not started.done():
                started.set_exception(WorkerError(self._absence))
                return
            _LOGGER.warning("%s. Restarting it in %g s", self._absence, self._pause)
            await asyncio.sleep(self._pause)
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)


class _Child:
    """One life of the child process."""

    def __init__(self, process: asyncio.subprocess.Process, client: WorkerClient) -> None:
        self.process = process
        self.client = client
        self.last_words = ""

    async def wait_until_ready(self) -> None:
        try:
            async with asyncio.timeout(START_SECONDS):
                while (line := await self._read_line()) != READY:
                    if line is None:
                        raise WorkerError(await self.wait_until_dead())
                    _LOGGER.debug("Worker: %s", line)
        except TimeoutError as error:
            raise WorkerError(f"The worker did not start within {START_SECONDS:g} s") from error
        self.last_words = ""

    async def wait_until_dead(self) -> str:
        """Log what the child prints until it ends, and return why it did."""
        while (line := await self._read_line()) is not None:
            _LOGGER.warning("Worker: %s", line)
        code = await self.process.wait()
        how = f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
        return f"The worker {how}: {self.last_words}" if self.last_words else f"The worker {how}"

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()

    async def _read_line(self) -> str | None:
        assert self.process.stdout
        try:
            raw = await self.process.stdout.readline()
        except ValueError:
            return "(a line too long to log)"
        if not raw:
            return None
        line = raw.decode(errors="replace").rstrip()
        self.last_words = line or self.last_words
        return line


@asynccontextmanager
async def _spawn(engine: str, backbone: str) -> AsyncIterator[_Child]:
    async with AsyncExitStack() as cleanup:
        # Only the owner can enter this folder, and its path is short enough for a socket.
        folder = await asyncio.to_thread(tempfile.mkdtemp, prefix="activity-comfort-")
        cleanup.push_async_callback(lambda: asyncio.to_thread(shutil.rmtree, folder, True))
        socket = f"{folder}/socket"
        # The client drops an idle connection long before the server would, so none is found dead.
        session = await cleanup.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.UnixConnector(socket))
        )
        # Home Assistant may have installed the engine in a folder that only its sys.path names.
        path = os.pathsep.join(filter(None, sys.path))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", _LAUNCHER, engine, backbone, socket),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={**os.environ, **ONE_THREAD, **_ONE_HEAP, "PYTHONPATH": path},
            # Ctrl-C in the parent's terminal is for the parent to act on.
            start_new_session=True,
        )
        child = _Child(process, WorkerClient(session, Contact("http://worker")))
        cleanup.push_async_callback(process.communicate, b"")
        cleanup.callback(child.kill)
        yield child
