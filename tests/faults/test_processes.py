"""Home Assistant with its real child worker, the real models and a real download."""

import asyncio
import gc
import io
import logging
import os
import shutil
import signal
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from aiohttp import web
from PIL import Image

from custom_components.activity_comfort.analysis.local_worker import download_folder
from custom_components.activity_comfort.core.worker import backbone as source
from custom_components.activity_comfort.core.worker import client, process
from tests.remote.support import until
from tests.remote.test_hub import sees_the_typist, sees_writing, status, teach_writing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

ALWAYS = {"quiet_start": "00:00:00", "quiet_end": "00:00:00", "interval": 0.05}


@pytest.fixture
def home(live_home, monkeypatch):
    monkeypatch.setattr(process, "FIRST_PAUSE_SECONDS", 0.05)
    return live_home


def child(home):
    return home.entry.runtime_data.poller.worker.process.pid


def socket_folder(pid):
    return Path(Path(f"/proc/{pid}/cmdline").read_text().split("\0")[-2]).parent


def children():
    found = set()
    for thread in Path("/proc/self/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            found.update((thread / "children").read_text().split())
    return found


def descriptors(pid="self"):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def resident(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def our_objects():
    gc.collect()
    kinds = Counter(map(type, gc.get_objects()))
    return sum(n for kind, n in kinds.items() if "activity_comfort" in str(kind.__module__))


async def lose_in_mid_frame(home, pid, *, hangs):
    """Freeze the worker as a picture is sent to it, and then leave it so or kill it."""
    take, frozen = home.camera.async_camera_image, asyncio.Event()
    with pytest.MonkeyPatch.context() as patches:

        async def take_and_freeze(**size):
            if not frozen.is_set():
                os.kill(pid, signal.SIGSTOP)
                patches.setattr(client, "ANSWER_SECONDS", 0.1 if hangs else 60)
                frozen.set()
            return await take(**size)

        patches.setattr(home.camera, "async_camera_image", take_and_freeze)
        await frozen.wait()
        if not hangs:
            os.kill(pid, signal.SIGKILL)
        await status(home, "no_worker")


async def test_c1_a_room_outlives_bad_pictures_and_a_worker_killed_or_hung_in_mid_frame(
    home, backbone, caplog
):
    await home.add_room(backbone_folder=str(backbone.parent), **ALWAYS)
    await sees_the_typist(home)
    await teach_writing(home)
    await home.call("turn_on", "switch.office_comfort_control")
    assert len(home.thermostat.writes) == 1

    sound = home.camera.picture
    # Faults that follow each other closely share one line in the log.
    caplog.clear()
    for bad in (sound[: len(sound) // 2], b"<html>Sign in</html>"):
        home.camera.picture, enough = bad, home.camera.requests + 5
        await until(lambda: home.camera.requests > enough)  # noqa: B023
        assert home.state("camera_status") == "unreadable"
        assert home.state("occupancy") != "off"
        assert len([each for each in caplog.records if each.levelno >= logging.WARNING]) == 1
        home.camera.picture = sound
        await sees_the_typist(home)

    for hangs in (False, True):
        pid = child(home)
        folder = socket_folder(pid)
        await lose_in_mid_frame(home, pid, hangs=hangs)
        await until(lambda: child(home) not in (None, pid) and not folder.exists())  # noqa: B023
        await sees_writing(home)
        await status(home, "ok")
        assert str(pid) not in children()

    assert "did not answer" in caplog.text
    assert len(home.thermostat.writes) == 1


@pytest.fixture
async def host(home, backbone, aiohttp_server, monkeypatch):
    """Serve the backbone on loopback, with a fault that can be changed."""
    host = SimpleNamespace(fault=None)

    async def serve(request):
        if host.fault is None:
            return web.FileResponse(backbone)
        length = source.SIZE if host.fault == "cut off" else 2**20
        response = web.StreamResponse(headers={"Content-Length": str(length)})
        await response.prepare(request)
        await response.write(bytes(2**20))
        request.transport.close()
        return response

    app = web.Application()
    app.router.add_get("/", serve)
    monkeypatch.setattr(source, "URL", str((await aiohttp_server(app)).make_url("/")))
    return host


async def test_a_failed_download_is_named_and_a_lost_backbone_fetched_again(home, host):
    folder = download_folder(home.hass)

    async def is_named(cause):
        await until(lambda: cause in home.issues.get("no_backbone", ""))
        assert home.number("pmv") == home.number("pmv_if_occupied")
        assert (list(folder.iterdir()), home.camera.requests) == ([], 0)

    host.fault = "cut off"
    await home.add_room(**ALWAYS)
    await is_named("cut off")
    host.fault = "corrupt"
    await home.reload()
    await is_named("wrong checksum")
    host.fault = None
    with patch.object(shutil, "disk_usage", return_value=SimpleNamespace(free=source.SIZE)):
        await home.reload()
        await is_named("88 MB free")
    await home.reload()
    await sees_the_typist(home)
    assert home.issues == {}

    shutil.rmtree(folder)
    os.kill(pid := child(home), signal.SIGKILL)
    await until(lambda: child(home) not in (None, pid))
    await sees_the_typist(home)
    assert [path.name for path in folder.iterdir()] == [source.FILE_NAME]
    assert home.thermostat.writes == []

    await home.hass.config_entries.async_remove(home.entry.entry_id)
    assert not folder.exists()


async def test_a_hundred_reloads_leak_nothing(home, backbone, caplog):
    # Records would keep whatever they mention.
    caplog.set_level(logging.ERROR)
    hass, options = home.hass, ALWAYS | {"backbone_folder": str(backbone.parent), "interval": 0.01}
    # In the dark, a picture makes the whole trip and costs no inference.
    Image.new("RGB", (640, 360)).save(night := io.BytesIO(), "JPEG")
    home.camera.picture = night.getvalue()
    others = children()
    hall = await home.add_room("Hall", **options | {"interval": 300})
    office = await home.add_room(**options)
    await home.call("turn_on", "switch.office_comfort_control")

    async def reload(times):
        for _ in range(times):
            assert await hass.config_entries.async_reload(office.entry_id)
            await status(home, "too_dark")
        pid = child(home)
        assert await hass.config_entries.async_unload(office.entry_id)
        await home.settle()
        return pid

    def hub():
        timers = [timer for timer in hass.loop._scheduled if not timer.cancelled()]
        listeners = sum(hass.bus.async_listeners().values())
        return len(asyncio.all_tasks()), len(timers), listeners, descriptors(), our_objects()

    pid = await reload(5)
    before, memory, files = hub(), resident(pid), descriptors(pid)
    assert await reload(100) == pid
    # One timer or connection more or less is a matter of timing. A leak gives a hundred.
    assert all(now <= then + 5 for now, then in zip(hub(), before, strict=True)), (hub(), before)
    assert descriptors(pid) <= files + 5
    assert resident(pid) < memory + 10e6

    # On its own, a room takes the worker with it each time.
    assert await hass.config_entries.async_unload(hall.entry_id)
    files = descriptors()
    for _ in range(2):
        assert await hass.config_entries.async_setup(office.entry_id)
        await status(home, "too_dark")
        folder = socket_folder(child(home))
        assert await hass.config_entries.async_unload(office.entry_id)
        assert not folder.exists()
    await until(lambda: descriptors() <= files)
    assert children() <= others
    assert len(home.thermostat.writes) == 1
    assert not caplog.records
