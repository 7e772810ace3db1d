"""The child worker: loads the networks and serves a Unix socket for as long as its parent lives."""

import os
import sys
import threading
from pathlib import Path

from aiohttp import web

from ..vision import Networks, Watcher
from .process import READY
from .server import create_app


def main(engine: str, backbone: str, socket: str) -> None:
    """Serve until standard input closes."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    networks = Networks(engine, Path(backbone))
    web.run_app(
        create_app(lambda: Watcher(networks)),
        path=socket,
        access_log=None,
        handle_signals=False,
        print=lambda _banner: print(READY, flush=True),
    )


def _exit_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    # There is nothing to save, and an orderly exit would wait for a hung inference.
    os._exit(0)
