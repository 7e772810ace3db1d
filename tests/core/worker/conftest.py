"""Servers on Unix sockets and loopback ports of the tests' own."""

import tempfile
from contextlib import AsyncExitStack

import aiohttp
import pytest
from aiohttp import web

from tests.remote.support import allow_loopback, stand_ins


@pytest.fixture(autouse=True)
def loopback():
    allow_loopback()


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def stand_in(tmp_path):
    """Give a function that starts the real server around a stand-in for vision."""
    async with stand_ins(tmp_path, "worker") as start:
        yield start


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
