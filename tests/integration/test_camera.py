"""From the camera to activity, and what happens when it cannot see."""

import asyncio
import logging
import random
from collections import Counter

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback

from custom_components.activity_comfort.core.observation import Observation, Status
from custom_components.activity_comfort.core.worker.client import WorkerError


def assert_falls_back(home, status):
    assert home.state("camera_status") == status
    assert home.state("activity") == home.state("occupancy") == home.state("occupants") == "unknown"
    assert home.attributes("activity")["assumed_activity"] == "seated_quiet"
    assert home.number("metabolic_rate") == 1.0
    assert home.state("pmv") == home.state("pmv_if_occupied")


async def test_activity_met_and_pmv_follow_the_camera(home, vision):
    vision.shows("typing")
    await home.add_room()
    await home.wait(minutes=2)
    assert home.state("activity") == "typing"
    assert home.number("metabolic_rate") == 1.1
    assert home.state("occupancy") == "on"
    typing = home.number("pmv")

    vision.shows("cleaning")
    await home.wait(minutes=2)
    assert home.state("activity") == "cleaning"
    assert 1.1 < home.number("metabolic_rate") < 2.7
    assert home.number("pmv") > typing


async def test_vacant_room_has_no_pmv_but_one_if_occupied(home):
    await home.add_room()
    await home.wait()

    assert home.state("activity") == "vacant"
    assert home.state("occupancy") == "off"
    assert home.number("occupants") == 0
    for name in ("pmv", "ppd", "metabolic_rate", "comfortable", "recommended_temperature"):
        assert home.state(name) == "unknown"
    assert home.number("pmv_if_occupied") < 0


async def test_view_settings_reach_the_worker_with_an_image_entitys_picture(home, vision):
    zone = {"left": 10, "top": 20, "right": 50, "bottom": 100}
    await home.add_room(
        data={"camera": "image.office"}, rotation="90", profile="office", ignore_zones=[zone]
    )
    await home.wait()

    picture, view = vision.seen[-1]
    assert picture == b"a still"
    assert view.rotation == 90
    assert view.activities == {"seated_quiet", "typing", "standing_relaxed"}
    assert view.ignore_zones == ((0.1, 0.2, 0.5, 1.0),)
    assert view.seasonal_clo == 1.0


async def test_pictures_are_taken_at_the_chosen_interval(home):
    await home.add_room(interval=60)
    home.step = 5
    await home.wait()
    assert home.camera.requests == 1

    await home.wait(minutes=10)
    assert home.camera.requests == 11


@pytest.mark.parametrize(
    "fault", [{"hangs": True}, {"error": OSError("rtsp://admin:secret@camera")}, {"picture": None}]
)
async def test_c1_failing_camera_is_unknown_logged_once_and_recovers(home, vision, caplog, fault):
    vision.shows("typing")
    await home.add_room()
    await home.wait()
    healthy = {key: getattr(home.camera, key) for key in fault}
    vars(home.camera).update(fault)
    caplog.clear()

    await home.wait(minutes=2)
    assert_falls_back(home, "no_picture")
    assert home.issues == {}
    await home.wait(minutes=9)
    assert "camera.office" in home.issues["no_picture"]
    ours = [
        r for r in caplog.records if "activity_comfort" in r.name and r.levelno >= logging.WARNING
    ]
    assert len(ours) == 1
    assert "secret" not in caplog.text + str(home.issues)

    requests = home.camera.requests
    vars(home.camera).update(healthy)
    await home.wait(15)
    assert home.state("activity") == "typing"
    assert home.camera.requests - requests <= 3
    assert home.issues == {}


@pytest.mark.parametrize("status", ["frozen", "unreadable", "too_large", "too_dark"])
async def test_c2_unusable_pictures_are_unknown_not_vacant(home, vision, status):
    vision.shows("reading")
    await home.add_room(interval=30)
    await home.wait()
    vision.shows(status=status)
    await home.wait(minutes=11)

    assert_falls_back(home, status)
    assert ("no_picture" in home.issues) is (status != "too_dark")


async def test_dead_worker_falls_back_and_recovers(home, vision):
    vision.shows("typing")
    await home.add_room(interval=30)
    vision.error = WorkerError("The worker was ended by signal 9")
    await home.wait(minutes=11)
    assert_falls_back(home, "no_worker")
    assert "signal 9" in home.issues["no_worker"]

    vision.error = None
    await home.wait()
    assert home.state("activity") == "typing"
    assert home.issues == {}


async def test_c3_sleeper_stays_asleep_in_the_dark(home, vision):
    vision.shows("sleeping")
    await home.add_room(interval=30)
    await home.wait(minutes=19)
    assert home.state("activity") == "reclining"
    await home.wait(minutes=2)
    vision.shows(status="too_dark")
    await home.wait(minutes=60)

    assert home.state("activity") == home.state("thermal_sensation") == "sleeping"
    assert home.state("pmv") == "unknown"
    assert home.state("occupancy") == "on"


async def test_c13_switched_off_camera_is_never_asked_even_after_a_restart(home, vision):
    vision.shows("typing")
    await home.add_room()
    await home.wait()
    await home.switch_analysis("turn_off")
    requests = home.camera.requests
    assert_falls_back(home, "off")
    assert vision.running == 0

    await home.wait(minutes=1)
    await home.reload()
    await home.wait(minutes=1)
    assert home.state("switch.office_camera_analysis") == "off"
    assert home.camera.requests == requests

    await home.switch_analysis("turn_on")
    await home.wait()
    assert home.state("activity") == "typing"


async def test_c13_a_sample_under_way_is_dropped_when_analysis_is_switched_off(home, vision):
    await home.add_room()
    await home.wait()
    poller, answer = home.entry.runtime_data.poller, asyncio.Future()
    home.camera.async_camera_image = lambda **_size: asyncio.shield(answer)
    sample = asyncio.ensure_future(poller.async_sample())
    await home.switch_analysis("turn_off")
    analysed = len(vision.seen)
    answer.set_result(b"a late picture")

    assert (await sample, len(vision.seen), poller.status) == (None, analysed, "off")


async def test_the_first_picture_after_switching_back_on_shows_at_once(home, vision):
    # The other room keeps the worker running, so nothing is reported between off and on.
    vision.shows("typing")
    await home.add_room("Study")
    await home.add_room()
    await home.wait(10)
    await home.switch_analysis("turn_off")

    await home.switch_analysis("turn_on")
    await home.wait(10)

    assert home.state("camera_status") == "ok"
    assert home.state("activity") == "typing"


@pytest.mark.parametrize(
    ("doings", "most"),
    [
        (["reading", "typing"], 2500),
        (["typing", "walking", "cooking", "cleaning", "reading"], 5000),
    ],
    ids=["seated", "busy"],
)
async def test_s7_a_day_records_few_rows_and_no_joints(home, vision, doings, most):
    await home.add_room(interval=20)
    home.hass.loop.set_debug(False)
    rows, attributes = Counter(), set()

    @callback
    def record(event):
        if ".office" in event.data["entity_id"]:
            rows[event.data["entity_id"]] += 1
            attributes.update(event.data["new_state"].attributes)

    home.hass.bus.async_listen(EVENT_STATE_CHANGED, record)
    rng = random.Random(7)
    for minute in range(24 * 60):
        if minute % 10 == 0:
            doing = rng.choice(doings)
        if minute % 5 == 0:
            home.report("sensor.temperature", round(rng.gauss(21, 0.2), 1), "°C")
            home.report("sensor.humidity", rng.randint(44, 47), "%")
        for _ in range(3):
            # Somebody is there for 16 hours, and one label in ten is wrong.
            labels = [doing if rng.random() < 0.9 else rng.choice(doings)] * (minute < 16 * 60)
            vision.shows(*labels, clo=rng.gauss(0.8, 0.15))
            await home.wait()

    assert 1000 < rows.total() <= most, rows
    assert max(rows.values()) <= 24 * 60
    assert not attributes & {"joints", "box", "people"}


async def test_motion_sensor_spares_an_empty_room_and_wakes_it_at_once(home, vision):
    home.report("binary_sensor.motion", "off")
    await home.add_room(motion="binary_sensor.motion")
    await home.wait(minutes=2)
    before = home.camera.requests
    await home.wait(minutes=45)
    assert home.camera.requests - before == 3
    assert home.state("activity") == "vacant"

    vision.shows("reading")
    home.report("binary_sensor.motion", "on")
    await home.settle()
    assert home.state("activity") == "reading"

    # Somebody who sits still is no longer seen by the sensor.
    home.report("binary_sensor.motion", "off")
    before = home.camera.requests
    await home.wait(minutes=5)
    assert home.camera.requests - before == 60


async def test_no_picture_is_taken_while_presence_sensors_and_the_camera_see_nobody(home, vision):
    home.report("binary_sensor.radar", "off")
    home.report("person.ann", "not_home")
    await home.add_room(data={"presence": ["binary_sensor.radar", "person.ann"]})
    await home.wait(minutes=2)
    before = home.camera.requests
    await home.wait(minutes=40)
    assert (home.camera.requests - before, home.state("activity")) == (0, "vacant")

    vision.shows("reading")
    home.report("binary_sensor.radar", "on")
    await home.settle()
    assert home.camera.requests == before + 1
    home.report("binary_sensor.radar", "off")
    await home.wait(minutes=5)
    assert (home.camera.requests - before, home.state("activity")) == (61, "reading")


@pytest.mark.parametrize(
    "states",
    [{"person.ann": "not_home"}, {"binary_sensor.a": "off", "binary_sensor.b": "unavailable"}],
)
async def test_trackers_and_dead_sensors_do_not_let_the_camera_rest(home, states):
    for entity_id, state in states.items():
        home.report(entity_id, state)
    await home.add_room(data={"presence": list(states)})
    await home.wait(minutes=3)
    assert home.camera.requests >= 36


async def test_a_dead_motion_sensor_does_not_blind_the_room(home):
    home.report("binary_sensor.motion", "unavailable")
    await home.add_room(motion="binary_sensor.motion")
    await home.wait(minutes=5)

    assert home.camera.requests >= 60


@pytest.mark.usefixtures("all_entities")
async def test_a_slow_worker_stretches_the_interval_and_the_sensors_say_so(home, vision):
    vision.observation = Observation(Status.OK, seconds=10.0)
    await home.add_room()
    await home.wait(minutes=6)
    before = home.camera.requests
    await home.wait(minutes=5)
    assert home.camera.requests - before == 15
    assert home.number("time_per_frame") == 10_000
    assert home.attributes("time_per_frame")["interval"] == pytest.approx(20, abs=1)
    assert home.number("frames_skipped") == 0

    vision.observation = Observation(Status.OK, skipped=True, seconds=0.002)
    await home.wait(minutes=11)
    assert (home.number("time_per_frame"), home.number("frames_skipped")) == (2, 100)
    assert home.attributes("time_per_frame")["interval"] == 5


async def test_rooms_take_their_pictures_at_different_moments(home):
    for name in ("Hall", "Lounge", "Study", "Office"):
        await home.add_room(name)
    home.step = 0.5
    await home.wait(10)
    counts = []
    for _ in range(20):
        before = home.camera.requests
        await home.wait()
        counts.append(home.camera.requests - before)

    assert (sum(counts), max(counts)) == (8, 1)
