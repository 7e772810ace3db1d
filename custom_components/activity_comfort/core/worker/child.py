"""The child worker: loads the networks and serves a Unix socket for as long as its parent lives."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from ..vision import Networks, Pipeline
from .process import READY
from .rooms import Rooms
from .server import create_app


def main(engine: str, backbone: str, socket: str) -> None:
    """Serve until standard input closes."""
    threading.Thread(target=_exit_with_parent, args=(Path(socket),), daemon=True).start()
    networks = Networks(engine, Path(backbone))
    web.run_app(
        create_app(Rooms(lambda: Pipeline(networks))),
        path=socket,
        access_log=None,
        handle_signals=False,
        handler_cancellation=True,
        print=lambda _banner: print(READY, flush=True),
    )


def _exit_with_parent(socket: Path) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    with suppress(OSError):
        socket.unlink(missing_ok=True)
        socket.parent.rmdir()
    # There is nothing to save, and an orderly exit would wait for a hung inference.
    os._exit(0)
