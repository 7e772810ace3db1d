"""`activity-comfort serve`."""

import asyncio
import faulthandler
import logging
import os
import resource
import signal
import socket
import ssl
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from aiohttp import web

from ..vision import Pipeline
from ..worker import announce
from ..worker.address import DEFAULT_PORT, TOKEN_VARIABLE, clean_token, format_address, is_loopback
from ..worker.camera import Camera, CameraError
from ..worker.feeds import find_feed
from ..worker.identity import TOKEN_FILE, IdentityError, load_identity
from ..worker.pairing import prove
from ..worker.rooms import Rooms
from ..worker.server import Credentials, create_app
from ..worker.watchdog import keep_watch
from ..worker.wire import Description
from .errors import CommandError, UsageError
from .loading import load_networks

_LOGGER = logging.getLogger(__name__)

SHORT_TOKEN = 16
"""Fewer characters than this can be guessed from the proof that pairing gives to anyone."""
STOP_SECONDS = 1.0
"""For the requests that are under way."""

Job = Callable[[], Coroutine[Any, Any, None]]


def run(arguments: Namespace) -> None:
    """Serve until terminated. All arguments are checked before the networks load."""
    # A core dump would put the last pictures and the token on disk. A stack trace holds neither.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    folder = arguments.state or _state_folder()
    given = clean_token(os.environ.get(TOKEN_VARIABLE, ""))
    try:
        feed = None if arguments.camera is None else find_feed(arguments.camera)
        identity = load_identity(folder, given)
    except CameraError as error:
        raise UsageError(f"--camera: {error}") from error
    except IdentityError as error:
        raise CommandError(f"{error}. --state chooses another folder") from error

    with _listen(arguments.host, arguments.port) as listener:
        host, port = listener.getsockname()[:2]
        plain = is_loopback(host)
        networks = load_networks(arguments.engine, arguments.backbone)
        rooms = Rooms(partial(Pipeline, networks), Camera(feed) if feed else None)
        description = Description(
            id=identity.id_on(arguments.port),
            name=socket.gethostname() + ("" if port == DEFAULT_PORT else f":{port}"),
            version=version("activity-comfort"),
            has_camera=feed is not None,
        )
        proof = prove(identity.token, None if plain else identity.fingerprint)
        app = create_app(rooms, Credentials(identity.token, proof, description))
        jobs: list[Job] = [partial(keep_watch, rooms)]
        if not (plain or arguments.no_announce):
            jobs.append(_announcer(description, host, port, identity.token))
        if not plain and len(identity.token) < SHORT_TOKEN:
            _LOGGER.warning("The token can be guessed: use %d characters or more", SHORT_TOKEN)
        place = f"${TOKEN_VARIABLE}" if given else str(folder / TOKEN_FILE)
        _greet(host, port, identity.token, place)
        try:
            asyncio.run(_serve(app, listener, None if plain else identity.tls, jobs))
        finally:
            faulthandler.cancel_dump_traceback_later()


async def _serve(
    app: web.Application, listener: socket.socket, tls: ssl.SSLContext | None, jobs: list[Job]
) -> None:
    runner = web.AppRunner(
        app, access_log=None, handler_cancellation=True, shutdown_timeout=STOP_SECONDS
    )
    await runner.setup()
    terminated = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminated.set)
    try:
        await web.SockSite(runner, listener, ssl_context=tls).start()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job()) for job in jobs]
            await terminated.wait()
            for task in tasks:
                task.cancel()
    finally:
        await runner.cleanup()


def _listen(host: str, port: int) -> socket.socket:
    host = host.strip().strip("[]")
    try:
        if host in ("", "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        # Of a name's addresses, the IPv4 one sorts first.
        family, *_, address = min(socket.getaddrinfo(host or "0.0.0.0", port))
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise UsageError(f"--host: {host!r} is no address or name of this machine") from error
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(
            f"cannot listen on {host or 'any host'}, port {port}: {reason}"
        ) from error


def _announcer(description: Description, host: str, port: int, token: str) -> Job:
    if os.environ.get(announce.SUPERVISOR_TOKEN_VARIABLE):
        return partial(announce.announce_to_supervisor, description, port, token)
    return partial(announce.announce_by_zeroconf, description, host, port)


def _greet(host: str, port: int, token: str, place: str) -> None:
    shown = socket.gethostname() if host in ("::", "0.0.0.0") else host
    print(f"Serving on {format_address(shown, port, plain=is_loopback(host))}")
    # Anything but a terminal is likely to be a log.
    print(f"Token: {token}" if sys.stdout.isatty() else f"The token is in {place}", flush=True)


def _state_folder() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(home) / "activity-comfort"
