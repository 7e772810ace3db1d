"""When a room takes bursts, and what it makes of cameras that cannot give them."""

import asyncio
import logging
from itertools import count
from pathlib import Path

import pytest
from homeassistant import components
from homeassistant.components.camera import CameraEntityFeature
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant.common import MockConfigEntry, async_fire_time_changed_exact

from custom_components.activity_comfort.analysis.source import async_probe_camera
from custom_components.activity_comfort.core.observation import Observation, Status
from custom_components.activity_comfort.core.worker.wire import Clip

NEST_PLACEHOLDER = Path(components.__file__).with_name("nest") / "placeholder.png"
MOVING = Observation(Status.OK, wants_burst=True)


def behave(camera, *, seconds=0, lasts=0, fails=lambda _request: False):
    """Have a camera take a while, keep each picture for a while, and fail some requests."""
    numbers = count()

    async def snapshot(**_size):
        camera.requests += 1
        await asyncio.sleep(seconds)
        if fails(camera.requests):
            raise OSError("http://admin:secret@camera")
        return b"%d" % (asyncio.get_running_loop().time() // lasts if lasts else next(numbers))

    camera.async_camera_image = snapshot


def give_battery(hass):
    entry = MockConfigEntry(domain="test")
    entry.add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "doorbell")}
    )
    entities = er.async_get(hass)
    entities.async_get_or_create(
        "sensor", "test", "battery", device_id=device.id, original_device_class="battery"
    )
    entities.async_update_entity("camera.office", device_id=device.id)


async def watch(home, seconds):
    """Let time pass in small steps, with no timer firing early."""
    for _ in range(round(seconds / 0.1)):
        home.freezer.tick(0.1)
        async_fire_time_changed_exact(home.hass)
        for _ in range(4):
            await asyncio.sleep(0)


def bursts(vision):
    return [picture.layout.shown for picture, _ in vision.seen if isinstance(picture, Clip)]


def kind(home):
    return home.attributes("camera_status")["kind"]


@pytest.mark.parametrize(("lasts", "frames"), [(0, (3,)), (0.5, (2, 3))])
async def test_bursts_begin_at_once_with_movement_and_end_with_it(home, vision, lasts, frames):
    behave(home.camera, lasts=lasts)
    await home.add_room()
    await watch(home, 12)
    assert (home.camera.requests, bursts(vision), kind(home)) == (3, [], "snapshots")

    vision.observation = MOVING
    await watch(home, 5)
    assert (len(vision.seen), len(bursts(vision))) == (5, 1)
    await watch(home, 10)
    assert (len(vision.seen), len(bursts(vision))) == (7, 3)
    assert all(len(shown) in frames and 0.2 < shown[0].age < 1 for shown in bursts(vision))

    vision.observation = Observation(Status.OK)
    await watch(home, 15)
    assert (len(vision.seen), len(bursts(vision))) == (10, 4)


@pytest.mark.parametrize(("interval", "pictures"), [(5, 10), (1, 50), (60, 2)])
async def test_a_still_room_takes_fewer_pictures(home, vision, interval, pictures):
    vision.observation = Observation(Status.OK, quiet=True)
    await home.add_room(interval=interval)
    await watch(home, 1)
    before = home.camera.requests
    await watch(home, 121)
    assert home.camera.requests - before == pytest.approx(pictures, rel=0.1)


async def test_a_camera_that_cannot_give_bursts_is_named_and_spared(home, vision):
    behave(home.camera, lasts=4)
    vision.observation = MOVING
    await home.add_room()
    await watch(home, 40)
    before = home.camera.requests
    await watch(home, 20)
    assert (kind(home), home.camera.requests - before) == ("stills", 4)


async def test_a_battery_camera_is_never_streamed_or_asked_for_a_burst(home, vision):
    behave(home.camera)
    give_battery(home.hass)
    home.camera.supported_features = CameraEntityFeature.STREAM
    home.camera.stream_source = lambda: pytest.fail("It was asked for its stream")
    vision.observation = MOVING
    await home.add_room()
    await watch(home, 12)
    assert (kind(home), home.camera.requests, bursts(vision)) == ("battery", 3, [])
    assert await async_probe_camera(home.hass, "camera.office") == "battery"


async def test_a_stream_can_be_declined(home):
    behave(home.camera)
    home.camera.supported_features = CameraEntityFeature.STREAM
    home.camera.stream_source = lambda: pytest.fail("It was asked for its stream")
    await home.add_room(use_stream=False)
    await watch(home, 12)
    assert (kind(home), home.camera.requests) == ("snapshots", 3)


async def test_c2_cached_stills_are_named_also_when_they_change(home, vision):
    behave(home.camera, lasts=300)
    vision.shows("reading")
    await home.add_room()
    await home.wait(minutes=3)
    for _ in range(12):
        await home.wait(30)
        assert (kind(home), home.state("activity")) == ("cached", "reading")


async def test_c2_a_placeholder_is_named_and_is_no_empty_room(home, vision):
    vision.observation = Observation(Status.FROZEN, blank=True)
    await home.add_room()
    await home.wait(15)
    assert (kind(home), home.state("camera_status")) == ("placeholder", "frozen")
    assert home.state("activity") == "unknown"


@pytest.mark.parametrize(
    ("behaviour", "expected"),
    [
        ({}, "snapshots"),
        ({"seconds": 2}, "stills"),
        ({"seconds": 12}, "stills"),
        ({"lasts": 3.3}, "stills"),
        ({"lasts": 300}, "cached"),
        ({"fails": bool}, None),
        (None, "placeholder"),
    ],
)
async def test_c2_set_up_can_tell_what_a_camera_does(home, behaviour, expected):
    if behaviour is None:
        home.camera.picture = NEST_PLACEHOLDER.read_bytes()
    else:
        behave(home.camera, **behaviour)
    if expected == "stills" and "lasts" in behaviour:
        home.freezer.tick(3.3 - home.hass.loop.time() % 3.3 + 0.1)
    probe = asyncio.ensure_future(async_probe_camera(home.hass, "camera.office"))
    while not probe.done():
        await watch(home, 0.1)
    assert await probe == expected


def warnings(caplog):
    ours = (record for record in caplog.records if "activity_comfort" in record.name)
    return [record.getMessage() for record in ours if record.levelno >= logging.WARNING]


@pytest.mark.parametrize("seconds", [0, 12])
@pytest.mark.parametrize("failing", [0, 1])
async def test_c18_a_slow_or_flaky_camera_works_with_one_log_line(
    home, vision, caplog, seconds, failing
):
    behave(home.camera, seconds=seconds, fails=lambda request: failing and request % 2 == 0)
    vision.shows("typing")
    await home.add_room()
    home.step = 1
    await home.wait(30)
    for _ in range(100):
        await home.wait(7)
        assert (home.state("camera_status"), home.state("activity")) == ("ok", "typing")
    assert (len(warnings(caplog)), home.issues) == (failing, {})
    assert "secret" not in caplog.text


async def test_c18_the_status_names_a_delay_that_the_cameras_integration_gives_up_on(home, caplog):
    behave(home.camera, seconds=10, fails=bool)
    await home.add_room()
    await home.wait(minutes=11)
    assert home.state("camera_status") == "too_slow"
    assert "no picture after 10 s" in home.issues["no_picture"]
    assert len(warnings(caplog)) == 1
