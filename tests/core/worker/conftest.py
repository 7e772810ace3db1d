"""Servers on Unix sockets of the tests' own."""

import sys
import tempfile
from contextlib import AsyncExitStack

import aiohttp
import pytest
from aiohttp import web


@pytest.fixture(autouse=True)
def unix_sockets():
    """Allow them under Home Assistant's test plugin, which keeps the network shut off."""
    if guard := sys.modules.get("pytest_socket"):
        guard.socket_allow_hosts(["127.0.0.1"], allow_unix_socket=True)


@pytest.fixture
async def serve():
    """Give a function that serves an application and returns a session connected to it."""
    async with AsyncExitStack() as cleanup:

        async def start(app):
            socket = cleanup.enter_context(tempfile.TemporaryDirectory()) + "/socket"
            runner = web.AppRunner(app, handler_cancellation=True)
            await runner.setup()
            cleanup.push_async_callback(runner.cleanup)
            await web.UnixSite(runner, socket).start()
            session = aiohttp.ClientSession(connector=aiohttp.UnixConnector(socket))
            return await cleanup.enter_async_context(session)

        yield start
