"""What the cards are told about a room, and what the set-up card may change."""

import asyncio
from dataclasses import replace
from http import HTTPStatus
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.dispatcher import DATA_DISPATCHER
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.const import DOMAIN, SIGNAL_LOOK
from custom_components.activity_comfort.core.comfort import Body, Environment, Standard, predict
from custom_components.activity_comfort.core.comfort.clothing import SEAT_CLO, Seat
from custom_components.activity_comfort.core.observation import Features

ZONE = {"left": 10.0, "top": 20.0, "right": 30.0, "bottom": 70.0}
SETUP_COMMANDS = [
    ("subscribe", {"topics": ["view", "setup"]}),
    ("rotate", {"degrees": 90}),
    ("add_zone", {"zone": ZONE | {"left": 0}}),
    ("remove_zone", {"zone": ZONE}),
]


@pytest.fixture
def snapshot(home, hass_client, hass_access_token):
    async def snapshot(token=hass_access_token, device_id=None):
        client = await hass_client(token)
        return await client.get(f"/api/{DOMAIN}/snapshot/{device_id or home.device_id}")

    return snapshot


def alter(vision, **changes):
    people = tuple(replace(person, **changes) for person in vision.observation.people)
    vision.observation = replace(vision.observation, people=people)


async def test_the_chain_is_the_sensors_own(home, vision, connect):
    vision.shows("typing")
    await home.add_room()
    await home.wait(30)
    comfort = (await (await connect()).follow("comfort"))["comfort"]
    assert comfort["activity"] == home.state("activity") == "typing"
    assert (comfort["met"], comfort["occupants"]) == (1.1, 1)
    assert comfort["pmv"] == home.number("pmv")
    assert comfort["clothing"] == home.number("clothing")
    assert comfort["recommended"] == home.number("recommended_temperature")
    assert (comfort["temperature"], comfort["humidity"], comfort["unit"]) == (20, 50, "°C")


async def test_temperatures_are_in_the_systems_unit(home, connect):
    await home.add_room(camera=False, data={"thermostats": []})
    card = await connect()
    metric = dict(await card.follow("comfort", "zone"))
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.call("press", "button.office_too_cold")
    news = await card.latest()
    assert news["comfort"].items() >= {"temperature": 68, "unit": "°F", "feedback": 0.9}.items()
    expected = [32 + 1.8 * (value + 0.5) for value in metric["zone"]["neutral"]]
    assert news["zone"]["neutral"] == pytest.approx(expected, abs=0.15)


async def test_only_what_has_changed_as_shown_is_sent(home, vision, connect):
    vision.shows("reading")
    await home.add_room()
    await home.wait(10)
    card = await connect()
    await card.follow("comfort", "camera", "view", "zone", "setup")
    card.events.clear()
    alter(vision, box=(0.2, 0.1, 80.3, 200), movement=0.001)
    await home.wait(10)
    await card.latest()
    assert card.events == []
    alter(vision, box=(9, 0, 80, 200))
    await home.wait()
    await card.latest()
    assert [list(event) for event in card.events] == [["view"]]


async def test_a_closed_card_leaves_nothing_to_run(home, connect):
    await home.add_room()

    def hooks():
        on_look = home.hass.data[DATA_DISPATCHER].get(SIGNAL_LOOK.format(home.entry.entry_id), ())
        tasks = [task for task in asyncio.all_tasks() if task.get_name() == f"{DOMAIN} card"]
        return len(on_look), len(tasks), len(home.entry.runtime_data._listeners)

    *_, listeners = hooks()
    card = await connect()
    await card.follow("view")
    assert hooks() == (1, 1, listeners + 1)
    await card.send(type="unsubscribe_events", subscription=card.subscription)
    await home.settle()
    assert hooks() == (0, 0, listeners)


async def test_a_person_comes_with_their_seen_joints_and_nothing_else(home, vision, connect):
    vision.shows("typing")
    alter(vision, joints=((10.4, 20.6, 0.9), (5, 5, 0.1)), features=Features("setup", b"secret"))
    await home.add_room()
    await home.wait()
    person = {"id": 0, "activity": "typing", "box": [0, 0, 80, 200], "joints": [[10, 21], None]}
    card = await connect()
    assert (await card.follow("view"))["view"] == {
        "size": [640, 480],
        "people": [person],
        "far": False,
    }
    alter(vision, box=(0, 0, 30, 70))
    await home.wait()
    assert (await card.latest())["view"]["far"]


async def test_the_privacy_switch_takes_the_figures_away(home, vision, connect):
    vision.shows("typing")
    await home.add_room()
    await home.wait()
    card = await connect()
    await card.follow("camera", "view")
    await home.switch_analysis("turn_off")
    news = await card.latest()
    assert (news["camera"]["status"], news["view"]) == ("off", None)


async def test_a_download_shows_its_progress(home, download, connect):
    async def stall(_session, _folder, progress):
        progress(35, 100)
        await asyncio.Event().wait()

    download.side_effect = stall
    await home.add_room()
    await home.wait()
    news = await (await connect()).follow("camera")
    assert news["camera"] == {"status": "downloading", "downloaded": 35, "limited_kind": None}


async def test_a_room_without_camera_or_thermostat_says_so(home, connect):
    await home.add_room(camera=False, data={"thermostats": []})
    card = await connect()
    news = await card.follow("camera", "view", "setup", "control")
    assert (news["camera"], news["view"], news["setup"]) == (None, None, None)
    assert (news["control"]["status"], news["control"]["thermostat"]) == ("no_thermostat", None)
    assert (await card.ask("rotate", degrees=90))["error"]["code"] == "not_supported"


@pytest.mark.parametrize(
    ("options", "air"),
    [
        ({}, {}),
        ({"band": 0.7, "usual_winter": 21}, {}),
        (
            {"standard": "ashrae_55", "air_speed": 0.8},
            {"standard": Standard.ASHRAE_55, "air_speed": 0.8},
        ),
        ({"radiant": "sensor.walls"}, {"radiant": -3}),
    ],
)
async def test_the_zones_edges_are_where_pmv_leaves_the_band(home, connect, options, air):
    home.report("sensor.walls", 17, "°C")
    await home.add_room(camera=False, **options)
    zone = (await (await connect()).follow("zone"))["zone"]
    body, band = Body(zone["met"], zone["clo"], SEAT_CLO[Seat.PADDED]), options.get("band", 0.5)
    offset = home.entry.runtime_data.data.assessment.offset
    for line, vote in (("cold", -band), ("neutral", 0), ("warm", band)):
        for humidity, temperature in zip(zone["humidities"], zone[line], strict=True):
            there = Environment(0, humidity, **air).warmer_by(temperature - offset)
            assert predict(there, body).pmv == pytest.approx(vote, abs=0.03)


async def test_the_zone_is_the_default_occupants_until_somebody_comes(home, vision, connect):
    await home.add_room()
    await home.wait(minutes=2)
    card = await connect()
    empty = (await card.follow("zone"))["zone"]
    assert (home.state("activity"), empty["assumed"], empty["met"]) == ("vacant", True, 1.0)
    vision.shows("exercising")
    active = (await card.after(minutes=10))["zone"]
    assert not active["assumed"]
    assert max(active["warm"]) < min(empty["neutral"])


async def test_the_zone_needs_no_thermometer(home, connect):
    await home.add_room(camera=False)
    card = await connect()
    zone = (await card.follow("comfort", "zone"))["zone"]
    home.report("sensor.temperature", "unavailable")
    news = await card.after(minutes=20)
    assert (news["comfort"]["temperature"], news["zone"]) == (None, zone)


async def test_a_subscription_lasts_through_reloads_until_the_room_is_deleted(home, connect):
    neighbour = await home.add_room("Hall", camera=False)
    await home.add_room(camera=False)
    entries, entry_id = home.hass.config_entries, home.entry.entry_id
    card = await connect()
    await card.follow("comfort")
    await home.reload()
    await entries.async_remove(neighbour.entry_id)
    home.report("sensor.temperature", 24, "°C")
    assert (await card.latest())["comfort"]["temperature"] == 24
    await entries.async_unload(entry_id)
    assert (await card.latest())["presence"] == "loading"
    await entries.async_set_disabled_by(entry_id, ConfigEntryDisabler.USER)
    assert (await card.latest())["presence"] == "disabled"
    with patch(f"custom_components.{DOMAIN}.async_setup_entry", return_value=False):
        await entries.async_set_disabled_by(entry_id, None)
    assert (await card.latest())["presence"] == "failed"
    await home.reload()
    assert (await card.latest())["presence"] == "ready"
    await entries.async_remove(entry_id)
    assert (await card.latest())["presence"] == "deleted"


async def test_what_is_no_room_is_not_found(home, connect, snapshot):
    await home.add_room()
    other = MockConfigEntry(domain="other", data={"temperature": "sensor.temperature"})
    other.add_to_hass(home.hass)
    device = dr.async_get(home.hass).async_get_or_create(
        config_entry_id=other.entry_id, identifiers={("other", "1")}
    )
    for device_id in ("gone", device.id):
        card = await connect()
        card.device_id = device_id
        assert await card.follow("comfort") == {"presence": "not_found"}
        assert (await card.send(type="unsubscribe_events", subscription=1))["success"]
        assert (await card.ask("history"))["error"]["code"] == "not_found"
        assert (await card.ask("rotate", degrees=90))["error"]["code"] == "not_found"
        assert (await snapshot(device_id=device_id)).status == HTTPStatus.NOT_FOUND


async def test_a_zone_reaches_the_worker_and_can_be_removed(home, vision, connect):
    await home.add_room(band=0.7)
    card = await connect()
    await card.follow("setup")
    other = ZONE | {"right": 100.0}
    for zone in (ZONE, other, ZONE):
        assert (await card.ask("add_zone", zone=zone))["success"]
    assert (await card.latest())["setup"]["zones"] == [ZONE, other]
    await card.ask("remove_zone", zone=other)
    await card.latest()
    await home.wait(10)
    assert vision.seen[-1][1].ignore_zones == ((0.1, 0.2, 0.3, 0.7),)
    assert home.entry.options["band"] == 0.7


async def test_zones_turn_with_the_picture(home, vision, connect):
    await home.add_room(ignore_zones=[ZONE])
    card = await connect()
    await card.follow("setup")
    await card.ask("rotate", degrees=90)
    setup = (await card.latest())["setup"]
    # What was near the left edge is now near the top.
    assert setup["zones"] == [{"left": 30, "top": 10, "right": 80, "bottom": 30}]
    await home.wait(10)
    assert setup["rotation"] == vision.seen[-1][1].rotation == 90
    await card.ask("rotate", degrees=-90)
    assert (await card.latest())["setup"].items() >= {"rotation": 0, "zones": [ZONE]}.items()
    await card.ask("rotate", degrees=-90)
    assert (await card.latest())["setup"]["rotation"] == 270


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("rotate", {"degrees": 45}),
        ("rotate", {"degrees": 90.0}),
        ("add_zone", {"zone": ZONE | {"right": 10}}),
        ("add_zone", {"zone": ZONE | {"bottom": 101}}),
        ("add_zone", {"zone": ZONE | {"top": "nan"}}),
        ("add_zone", {"zone": {"left": 0}}),
        ("subscribe", {"topics": ["pictures"]}),
    ],
)
async def test_nonsense_changes_nothing(home, connect, name, fields):
    await home.add_room()
    answer = await (await connect()).ask(name, **fields)
    assert (answer["error"]["code"], home.entry.options) == (
        "invalid_format",
        {"usual_winter": 22.5},
    )


async def test_examples_are_counted_as_they_are_taught(home, vision, connect):
    vision.shows("reading")
    alter(vision, features=Features("setup", b"a"))
    await home.add_room(profile="office")
    card = await connect()
    setup = (await card.follow("setup"))["setup"]
    assert setup["activities"] == ["seated_quiet", "typing", "standing_relaxed"]
    lesson = {"device_id": home.device_id, "activity": "typing"}
    await home.hass.services.async_call(DOMAIN, "teach", lesson, blocking=True)
    assert (await card.latest())["setup"]["examples"] == {"typing": 1}


@pytest.mark.parametrize(("name", "fields"), SETUP_COMMANDS)
async def test_set_up_is_for_administrators(
    home, connect, hass_read_only_access_token, name, fields
):
    await home.add_room(ignore_zones=[ZONE])
    card = await connect(hass_read_only_access_token)
    assert (await card.ask(name, **fields))["error"]["code"] == "unauthorized"
    assert home.entry.options == {"ignore_zones": [ZONE], "usual_winter": 22.5}
    assert (await card.follow("comfort", "view"))["presence"] == "ready"


async def test_a_user_who_may_not_read_the_room_is_told_nothing(home, connect, hass_admin_user):
    await home.add_room()
    card = await connect()
    hass_admin_user.groups = []
    hass_admin_user.mock_policy({"entities": {"entity_ids": {"sensor.office_pmv": True}}})
    assert (await card.ask("subscribe", topics=["view"]))["error"]["code"] == "unauthorized"
    assert (await card.ask("history"))["error"]["code"] == "unauthorized"


async def test_an_administrator_who_is_demoted_is_told_no_more(home, connect, hass_admin_user):
    await home.add_room()
    setting_up, watching = await connect(), await connect()
    await setting_up.follow("setup")
    await watching.follow("comfort")
    await home.hass.auth.async_update_user(hass_admin_user, group_ids=["system-users"])
    assert (await setting_up.latest())["presence"] == "refused"
    assert (await watching.latest())["presence"] == "ready"
    setting_up.events.clear()
    await home.reload()
    await setting_up.latest()
    assert setting_up.events == []


async def test_there_is_no_history_without_a_recorder(home, connect):
    await home.add_room()
    assert (await (await connect()).ask("history"))["result"] is None


async def test_the_snapshot_is_the_cameras_and_may_not_be_cached(home, snapshot):
    await home.add_room()
    response = await snapshot()
    assert await response.read() == home.camera.picture
    assert response.headers["Cache-Control"] == "no-store"
    assert response.content_type == "application/octet-stream"


async def test_the_snapshot_is_for_administrators(
    home, snapshot, hass_client_no_auth, hass_read_only_access_token
):
    await home.add_room()
    before = home.camera.requests
    assert (await snapshot(hass_read_only_access_token)).status == HTTPStatus.UNAUTHORIZED
    response = await (await hass_client_no_auth()).get(f"/api/{DOMAIN}/snapshot/{home.device_id}")
    assert (response.status, home.camera.requests) == (HTTPStatus.UNAUTHORIZED, before)


async def test_the_camera_is_not_asked_while_the_privacy_switch_is_off(home, snapshot):
    await home.add_room()
    await home.switch_analysis("turn_off")
    before = home.camera.requests
    assert ((await snapshot()).status, home.camera.requests) == (HTTPStatus.NO_CONTENT, before)


async def test_a_picture_that_the_privacy_switch_overtakes_is_dropped(home, snapshot):
    await home.add_room()

    async def overtaken(*_size, **_named):
        await home.entry.runtime_data.async_set_camera_analysis(enabled=False)
        return b"a picture"

    with patch.object(home.camera, "async_camera_image", overtaken):
        assert (await snapshot()).status == HTTPStatus.NO_CONTENT


async def test_a_failing_camera_or_an_unloaded_room_gives_no_snapshot(home, snapshot):
    await home.add_room()
    home.camera.error = OSError()
    assert (await snapshot()).status == HTTPStatus.NO_CONTENT
    home.camera.error = None
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert (await snapshot()).status == HTTPStatus.NO_CONTENT
