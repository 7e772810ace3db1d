"""Home Assistant's own Generic and MJPEG cameras, on real servers, with a real paired worker."""

import asyncio
import io
import logging
from itertools import count, pairwise

import pytest
from aiohttp import web
from homeassistant.components.camera import get_camera_from_entity_id
from PIL import Image
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.analysis import entity_stream
from custom_components.activity_comfort.analysis.source import async_probe_camera
from custom_components.activity_comfort.core.worker.client import WorkerClient
from tests.core.worker.test_camera import level, numbered
from tests.integration.conftest import (  # noqa: F401
    devices,
    download,
    hass_config_dir,
    no_complaints,
    vision,
)
from tests.integration.test_workers import home, paired, pi, start, status  # noqa: F401
from tests.remote.rtsp import PASSWORD, RtspCamera
from tests.remote.support import Counter, until

# ruff: noqa: F811 (the imported fixtures)


@pytest.fixture
def stream(home, loopback):
    camera = RtspCamera(numbered(60), group=6)
    yield camera
    camera.stop()


@pytest.fixture
async def web_camera(aiohttp_server):
    """Serve a live snapshot, a cached one and MJPEG. Each picture is wider than the last."""
    widths = count(100)

    def jpeg(width):
        Image.effect_noise((width, 1000), 50).save(file := io.BytesIO(), "JPEG")
        return file.getvalue()

    cached = jpeg(40)

    async def answer(request):
        if request.path == "/mjpeg":
            kind = "multipart/x-mixed-replace; boundary=frame"
            await (response := web.StreamResponse(headers={"Content-Type": kind})).prepare(request)
            while True:
                await response.write(b"--frame\r\n\r\n" + jpeg(next(widths)) + b"\r\n")
                await asyncio.sleep(0.05)
        picture = cached if request.path == "/cached" else jpeg(next(widths))
        return web.Response(body=picture, content_type="image/jpeg")

    app = web.Application()
    app.router.add_get("/{path}", answer)
    return str((await aiohttp_server(app)).make_url("/"))


async def add_camera(home, domain, **options):
    usual = {
        "generic": {"content_type": "image/jpeg", "advanced": {"framerate": 2, "verify_ssl": True}},
        "mjpeg": {"authentication": "basic", "password": "", "verify_ssl": True},
    }
    entry = MockConfigEntry(
        domain=domain,
        title="Gym",
        version=1 + (domain == "generic"),
        options=usual[domain] | options,
    )
    entry.add_to_hass(home.hass)
    assert await home.hass.config_entries.async_setup(entry.entry_id)
    await home.hass.async_block_till_done()
    return entry


async def add_room(home, paired):
    await home.add_room(data={"worker": paired.entry_id, "camera": "camera.gym"}, interval=0.2)
    await status(home, "ok")


async def kind(home, expected):
    await until(lambda: home.attributes("camera_status")["kind"] == expected)


async def next_burst(pi, monkeypatch):
    assert {len(call[4]) for call in pi.calls} == {1}
    monkeypatch.setattr(Counter, "moving", True)
    await until(lambda: len(pi.calls[-1][4]) > 1)
    return pi.calls[-1][4]


async def test_c2_a_stream_cures_cached_stills_and_its_password_stays_on_the_hub(
    home, pi, paired, stream, web_camera, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG, "custom_components")
    monkeypatch.setattr(entity_stream, "FIRST_RETRY", 0.1)
    sent, request = [], WorkerClient._request
    monkeypatch.setattr(
        WorkerClient,
        "_request",
        lambda *args, **body: sent.append(repr((args, body))) or request(*args, **body),
    )
    source = f"rtsp://127.0.0.1:{stream.port}/room"
    login = {"username": "admin", "password": PASSWORD}
    await add_camera(
        home, "generic", still_image_url=f"{web_camera}cached", stream_source=source, **login
    )
    assert await async_probe_camera(home.hass, "camera.gym") == "stream"
    await add_room(home, paired)
    await kind(home, "stream")

    frames = await next_burst(pi, monkeypatch)
    assert [round(later.time - earlier.time, 2) for earlier, later in pairwise(frames)] == [0.2] * 2
    assert level(frames[2].picture) - level(frames[0].picture) == pytest.approx(16, abs=2)
    preview = await home.entry.runtime_data.poller.async_preview()
    assert Image.open(io.BytesIO(preview)).size == (64, 48)
    await until(lambda: stream.viewers == 1)

    await asyncio.to_thread(stream.stop)
    await until(lambda: isinstance(pi.calls[-1][0], bytes))
    stream.start()
    await until(lambda: not isinstance(pi.calls[-1][0], bytes))
    assert home.state("camera_status") == "ok"

    camera = get_camera_from_entity_id(home.hass, "camera.gym")
    camera._attr_is_on = False
    await until(lambda: not stream.viewers)
    camera._attr_is_on = True
    await until(lambda: stream.viewers)
    await home.switch_analysis("turn_off")
    await until(lambda: not stream.viewers)

    assert caplog.text.count("The stream of camera.gym gives no picture") == 1
    for secret in (PASSWORD[:4], "p%40ss", "rtsp://"):
        assert secret not in caplog.text + "".join(sent)


async def test_a_worker_that_cannot_decode_the_stream_gets_snapshots(
    home, pi, paired, stream, web_camera, monkeypatch, caplog
):
    monkeypatch.setattr("activity_comfort.worker.decoder.MAX_VIDEO_PIXELS", 100)
    source = stream.url.replace(PASSWORD, "p%40ss%2Fw%23rd%3F")
    await add_camera(home, "generic", still_image_url=f"{web_camera}live", stream_source=source)
    await add_room(home, paired)
    await kind(home, "snapshots")
    await until(lambda: not stream.viewers)
    assert caplog.text.count("cannot decode the stream") == 1
    assert "cannot be analysed" not in caplog.text
    await home.switch_analysis("turn_off")


@pytest.mark.parametrize(
    ("domain", "key", "path", "gaps"),
    [("generic", "still_image_url", "live", (0.4, 1)), ("mjpeg", "mjpeg_url", "mjpeg", (0.19, 1))],
)
async def test_a_camera_without_a_stream_gives_a_burst_of_snapshots(
    home, pi, paired, web_camera, monkeypatch, domain, key, path, gaps
):
    await add_camera(home, domain, **{key: web_camera + path})
    assert await async_probe_camera(home.hass, "camera.gym") == "snapshots"
    await add_room(home, paired)
    await kind(home, "snapshots")

    for earlier, later in pairwise(await next_burst(pi, monkeypatch)):
        assert gaps[0] <= later.time - earlier.time <= gaps[1]
        widths = [Image.open(io.BytesIO(frame.picture)).width for frame in (earlier, later)]
        assert widths[0] < widths[1]
    await home.switch_analysis("turn_off")
