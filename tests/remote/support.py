"""Workers for tests: the real command, and the real server around a stand-in for vision."""

import asyncio
import os
import subprocess
import sys
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from aiohttp import web

from activity_comfort.observation import Observation, Status
from activity_comfort.worker.identity import load_identity
from activity_comfort.worker.pairing import prove
from activity_comfort.worker.rooms import Rooms
from activity_comfort.worker.server import Credentials, create_app
from activity_comfort.worker.wire import Description

COMMAND = Path(sys.executable).with_name("activity-comfort")
PATIENCE = 90


def allow_loopback():
    """Undo the shutting off of sockets by Home Assistant's test plugin, for loopback only."""
    if guard := sys.modules.get("pytest_socket"):
        guard.enable_socket()
        guard.socket_allow_hosts(["127.0.0.1"], allow_unix_socket=True)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (it waits for another thread or process)
            await asyncio.sleep(0.02)


def environment(**variables):
    """Return this process's variables, less any that would point a worker somewhere."""
    ours = ("ACTIVITY_COMFORT_", "SUPERVISOR_")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | variables


class Serve:
    """`activity-comfort serve`, which keeps its folder and port from one start to the next."""

    def __init__(self, folder, backbone, *arguments, command=(COMMAND,), **variables):
        self._command = [*command, "serve", "--state", folder, "--backbone", backbone.parent]
        self._command += [*arguments] + ["--no-announce"] * ("SUPERVISOR_API" not in variables)
        self._variables = environment(**variables)
        self.folder = folder
        self.port = 0
        self.log = ""
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()

    @property
    def token(self):
        return (self.folder / "token").read_text()

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._variables,
            text=True,
        )
        while not (line := self.process.stdout.readline()).startswith("Serving on"):
            assert line, self.log
            self.log += line
        self.url = line.split()[-1]
        self.port = int(line.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        self.process.wait(PATIENCE)
        if not self.process.stdout.closed:
            with self.process.stdout as rest:
                self.log += rest.read()
        return self.process.returncode


class Counter:
    """Reports, as the picture's width, how many pictures the room has had."""

    moving = False

    def __init__(self, calls, gate):
        self._calls, self._gate, self._count = calls, gate, 0

    def observe_burst(self, frames, view):
        picture, time = frames[-1].picture, frames[-1].time
        self._calls.append((picture, time, view, threading.current_thread(), frames))
        assert self._gate.wait(PATIENCE)
        self._count += 1
        if picture == b"a private picture":
            raise ZeroDivisionError
        return Observation(Status.OK, size=(self._count, 0), wants_burst=self.moving)


class StandIn:
    """The real server in this process, on loopback."""

    def __init__(self, folder, *, tls=True, camera=None):
        self.folder, self.tls, self._camera = folder, tls, camera
        self.calls, self.requests = [], []
        self.gate = threading.Event()
        self.gate.set()
        self.port = 0
        self._runner = None

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}"

    async def start(self):
        identity = await asyncio.to_thread(load_identity, self.folder)
        self.token, self.fingerprint = identity.token, identity.fingerprint if self.tls else None
        self.description = Description(identity.id_on(0), "pi", "1.2.3", bool(self._camera))
        self.rooms = Rooms(lambda: Counter(self.calls, self.gate), self._camera and self._camera())
        credentials = Credentials(self.token, prove(self.token, self.fingerprint), self.description)
        app = create_app(self.rooms, credentials)
        app.on_response_prepare.append(self._record)
        self._runner = web.AppRunner(app, handler_cancellation=True, access_log=None)
        await self._runner.setup()
        tls = identity.tls if self.tls else None
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def stop(self):
        self.gate.set()
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def _record(self, request, _response):
        self.requests.append((request.path, request.headers.get("Authorization")))


@asynccontextmanager
async def stand_ins(folder, usual_name):
    """Give a function that starts a StandIn, and stop them all afterwards."""
    async with AsyncExitStack() as cleanup:

        async def start(name=usual_name, **settings):
            worker = await StandIn(folder / name, **settings).start()
            cleanup.push_async_callback(worker.stop)
            return worker

        yield start
