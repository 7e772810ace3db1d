"""Home Assistant with real workers: nothing is replaced but the camera and the thermometer."""

import asyncio
import io
import json
import logging

import pytest

from custom_components.activity_comfort.diagnostics import async_get_config_entry_diagnostics
from tests.integration.conftest import devices, hass_config_dir, no_complaints  # noqa: F401
from tests.integration.test_config_flow import ROOM, answer, change
from tests.remote.rtsp import PASSWORD
from tests.remote.support import Serve, until


@pytest.fixture
def home(devices, typist):  # noqa: F811
    jpeg = io.BytesIO()
    typist.save(jpeg, "JPEG", quality=90)
    devices.camera.picture = jpeg.getvalue()
    devices.report("sensor.temperature", 20, "°C")
    return devices


async def add_room(home, worker, **room):
    pairing = {"address": f"127.0.0.1:{worker.port}", "token": worker.token}
    result = await answer(home, ROOM | {"worker": "new_worker"} | room, pairing, {})
    home.entry = result["result"]
    await change(home, "camera", {"interval": 1})
    return home.hass.config_entries.async_get_entry(home.entry.data["worker"])


async def status(home, expected):
    await until(lambda: home.state("camera_status") == expected)


async def sees_the_typist(home):
    await until(lambda: (seen := home.entry.runtime_data.observation) and seen.people)
    await status(home, "ok")
    assert [person.posture for person in home.entry.runtime_data.observation.people] == ["seated"]
    assert home.state("occupancy") == "on"


async def teach_writing(home):
    data = {"device_id": home.device_id, "activity": "writing"}
    await home.hass.services.async_call("activity_comfort", "teach", data, blocking=True)
    await sees_writing(home)


async def sees_writing(home):
    def activities():
        seen = home.entry.runtime_data.observation
        return seen and [person.activity for person in seen.people]

    await until(lambda: activities() == ["writing"])


async def survives_a_restart(home, worker):
    worker.kill()
    await status(home, "no_worker")
    await asyncio.to_thread(worker.start)
    await sees_the_typist(home)
    await sees_writing(home)
    assert not home.hass.config_entries.flow.async_progress()


async def test_a_helper_analyses_the_hubs_pictures(home, tmp_path, backbone, caplog):
    with Serve(tmp_path / "state", backbone) as worker:
        paired = await add_room(home, worker, camera="camera.office")
        assert paired.data["url"] == f"https://127.0.0.1:{worker.port}"
        await sees_the_typist(home)
        await teach_writing(home)
        await survives_a_restart(home, worker)
        diagnostics = await async_get_config_entry_diagnostics(home.hass, paired)
        assert await home.hass.config_entries.async_unload(home.entry.entry_id)

    assert diagnostics["connected"]
    assert worker.token.strip() not in json.dumps(diagnostics) + worker.log + caplog.text
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_closed_loop_reads_its_own_stream(home, stream, tmp_path, backbone, caplog):
    with Serve(tmp_path / "state", backbone, "--camera", stream.url) as worker:
        await add_room(home, worker)
        await sees_the_typist(home)
        assert await home.entry.runtime_data.poller.async_preview() is None
        await teach_writing(home)
        await survives_a_restart(home, worker)

        await asyncio.to_thread(stream.stop)
        await status(home, "no_picture")
        stream.start()
        await sees_the_typist(home)

        everywhere = {"left": 0, "top": 0, "right": 100, "bottom": 100}
        await change(
            home, "camera", {"interval": 1, "rotation": "90", "ignore_zones": [everywhere]}
        )
        await status(home, "ok")
        seen = home.entry.runtime_data.observation
        assert (seen.size, seen.people) == ((360, 640), ())

        await home.switch_analysis("turn_off")
        await until(lambda: not stream.viewers)

    assert home.camera.requests == 0
    assert "The worker's camera gives no picture" in worker.log
    assert PASSWORD[:4] not in worker.log + caplog.text
    assert sorted(path.name for path in worker.folder.iterdir()) == ["certificate.pem", "token"]
