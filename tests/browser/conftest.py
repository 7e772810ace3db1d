"""One Home Assistant and one Chromium for each file, whose tests pytest-xdist keeps together."""

import asyncio

import pytest
import pytest_asyncio
import pytest_socket
from playwright.async_api import expect

from scripts.demo_support.browser import PATIENCE_MS, chromium, find_chromium
from tests.browser.rig import booted, scene


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(backbone, tmp_path_factory):
    find_chromium()
    pytest_socket.enable_socket()
    expect.set_options(timeout=PATIENCE_MS)
    ready, done = asyncio.Future(), asyncio.Event()

    # A fixture starts and ends in different tasks, which the instance's task group cannot.
    async def run():
        async with booted(tmp_path_factory.mktemp("home"), backbone) as home:
            # This room stays, or the worker would be started anew for each test and each reload.
            await (await home.add_room(scene(None))).until("camera_status", "ok")
            home.rooms.clear()
            async with chromium() as home.browser:
                ready.set_result(home)
                await done.wait()

    task = asyncio.create_task(run())
    await asyncio.wait([ready, task], return_when=asyncio.FIRST_COMPLETED)
    yield task.result() if task.done() else ready.result()
    done.set()
    await task


@pytest_asyncio.fixture(loop_scope="module")
async def home(running, socket_enabled):
    running.errors.clear()
    yield running
    await running.tidy()
    if running.errors:
        pytest.fail("\n".join(running.errors))
