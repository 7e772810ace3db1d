"""Pairing with workers, and rooms that use them. The worker's server and TLS are real."""

from ipaddress import ip_address
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryDisabler, ConfigEntryState
from homeassistant.data_entry_flow import FlowResultType
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from homeassistant.loader import async_get_zeroconf

from activity_comfort.worker.announce import service_info
from custom_components.activity_comfort.analysis import health
from custom_components.activity_comfort.config.fields import worker_entries
from custom_components.activity_comfort.const import DOMAIN
from custom_components.activity_comfort.core.worker import wire
from custom_components.activity_comfort.diagnostics import async_get_config_entry_diagnostics
from tests.integration.test_config_flow import (
    ROOM,
    answer,
    change,
    go_on,
    reconfigure,
    said,
    shown,
)
from tests.remote.support import allow_loopback, stand_ins, until

NEW = ROOM | {"camera": "camera.office", "worker": "new_worker"}


@pytest.fixture
def home(devices, vision):
    """Give a home whose clock runs, as it must for real connections."""
    devices.report("sensor.temperature", 20, "°C")
    devices.report("sensor.humidity", 50, "%")
    return devices


@pytest.fixture
async def start(tmp_path, home):
    allow_loopback()
    # In debug mode, the loop reports a handshake that fails on the worker's side as a fault.
    home.hass.loop.set_debug(False)
    async with stand_ins(tmp_path, "pi") as start:
        yield start


@pytest.fixture
async def pi(start):
    return await start()


@pytest.fixture
async def paired(home, pi):
    return (await go_on(home, await announce(home, pi), typed(pi)))["result"]


def typed(worker):
    return {"address": worker.url, "token": worker.token}


async def discover(home, source, data):
    flows = home.hass.config_entries.flow
    return await go_on(home, await flows.async_init(DOMAIN, context={"source": source}, data=data))


async def announce(home, worker, description=None, **changes):
    sent = service_info(description or worker.description, ["127.0.0.1"], worker.port)
    assert sent.type in await async_get_zeroconf(home.hass)
    address = ip_address("127.0.0.1")
    heard = {"port": sent.port, "properties": sent.decoded_properties} | changes
    info = ZeroconfServiceInfo(
        address, [address], hostname=sent.server, type=sent.type, name=sent.name, **heard
    )
    return await discover(home, "zeroconf", info)


async def start_app(home, worker):
    config = {"id": worker.description.id, "host": "127.0.0.1", "port": worker.port}
    info = HassioServiceInfo(config | {"token": worker.token}, "The app", "slug", "uuid")
    return await discover(home, "hassio", info)


async def use(home, paired, title="Office"):
    await home.add_room(title, data={"worker": paired.entry_id}, interval=0.05)
    await status(home, "ok", title.lower())


async def status(home, expected, room="office"):
    await until(lambda: home.state(f"sensor.{room}_camera_status") == expected)


async def reauth(home):
    flows = home.hass.config_entries.flow
    await until(lambda: flows.async_progress_by_handler(DOMAIN))
    (flow,) = flows.async_progress_by_handler(DOMAIN)
    assert (flow["context"]["source"], flow["step_id"]) == ("reauth", "pair_again")
    return flow


async def test_a_worker_is_typed_in_on_the_way_to_its_room(home, pi, vision):
    sloppy = {"address": f" http://127.0.0.1:{pi.port}/ ", "token": f" {pi.token}\n"}
    room = (await answer(home, NEW, sloppy, {}))["result"]
    await status(home, "ok")

    (worker,) = worker_entries(home.hass)
    assert (worker.title, room.data["worker"]) == ("pi", worker.entry_id)
    assert worker.data == {"url": pi.url, "token": pi.token, "fingerprint": pi.fingerprint}
    assert (pi.calls[0][0], vision.created) == (b"a picture", [])
    assert (worker.supports_options, room.supports_options) == (False, True)

    again = (await answer(home, NEW | {"name": "pi"}, typed(pi), {}))["result"]
    assert (worker_entries(home.hass), again.data["worker"]) == ([worker], worker.entry_id)


@pytest.mark.parametrize(
    ("values", "protocol", "errors"),
    [
        ({"address": "my pi"}, 0, {"address": "bad_address"}),
        ({"token": " "}, 0, {"token": "no_token"}),
        ({"token": "wrong"}, 0, {"token": "wrong_token"}),
        ({}, 1, {"base": "old_worker"}),
        ({}, -1, {"base": "old_hub"}),
    ],
)
async def test_a_failed_pairing_names_the_cause_and_can_be_corrected(
    home, pi, values, protocol, errors
):
    with patch.object(wire, "PROTOCOL", wire.PROTOCOL + protocol):
        result = await answer(home, NEW, typed(pi) | values)
    assert (result["errors"], worker_entries(home.hass)) == (errors, [])
    assert (await go_on(home, result, typed(pi)))["step_id"] == "confirm"


async def test_a_worker_that_is_not_running_is_named(home, pi):
    await pi.stop()
    result = await answer(home, NEW, typed(pi))
    assert result["errors"] == {"base": "cannot_connect"}
    assert result["description_placeholders"]["detail"].endswith("Connection refused")


@pytest.mark.parametrize("source", ["user", "reconfigure"])
async def test_a_room_needs_a_camera_if_its_worker_has_none(home, pi, source):
    if source == "user":
        result = await answer(home)
    else:
        result = await (await home.add_room(camera=False)).start_reconfigure_flow(home.hass)
    result = await go_on(home, result, ROOM | {"worker": "new_worker"}, typed(pi))

    assert (result["step_id"], result["errors"]) == (source, {"camera": "worker_without_camera"})
    assert shown(result)["worker"] == worker_entries(home.hass)[0].entry_id


async def test_a_room_from_an_area_needs_a_camera_if_its_worker_has_none(
    home, paired, area_registry
):
    area_registry.async_create("Study")
    form = await answer(home, {"area": "study", "worker": paired.entry_id})
    result = await go_on(home, form, {"devices": {"temperature": "sensor.temperature"}})

    assert result["errors"] == {"devices": "worker_without_camera"}


@pytest.mark.parametrize("running", [True, False])
async def test_clearing_the_camera_leaves_a_room_without_one(home, pi, paired, running):
    await use(home, paired)
    if not running:
        await pi.stop()
    result = await reconfigure(home, ROOM | {"worker": paired.entry_id})

    assert (result["reason"], "worker" in home.entry.data) == ("reconfigure_successful", False)
    assert home.hass.states.get("sensor.office_camera_status") is None


async def test_a_room_moves_between_this_machine_and_a_worker(home, pi, paired, vision):
    room = await home.add_room(interval=0.05)
    stays = ROOM | {"camera": "camera.office"}
    await go_on(home, await room.start_reconfigure_flow(home.hass), stays)
    assert "worker" not in room.data

    moves = stays | {"worker": paired.entry_id}
    await go_on(home, await room.start_reconfigure_flow(home.hass), moves)
    await until(lambda: pi.calls)
    assert vision.running == 0
    await change(home, "camera", {"rotation": "180", "interval": 1})
    await until(lambda: pi.calls[-1][2].rotation == 180)

    returns = stays | {"worker": "this_machine"}
    await go_on(home, await room.start_reconfigure_flow(home.hass), returns)
    assert (vision.running, "worker" in room.data, pi.rooms._rooms) == (1, False, {})


async def test_an_announced_worker_needs_only_its_token_and_is_offered_once(home, pi):
    found = await announce(home, pi)
    assert (found["step_id"], shown(found)) == ("pair", {"address": pi.url})
    assert (await announce(home, pi))["reason"] == "already_in_progress"
    assert not pi.requests

    assert (await go_on(home, found, typed(pi)))["type"] is FlowResultType.CREATE_ENTRY
    assert (await announce(home, pi))["reason"] == "already_configured"
    assert (await start_app(home, pi))["reason"] == "already_configured"
    assert (await announce(home, pi, properties={}))["reason"] == "not_a_worker"


async def test_an_ignored_worker_stays_quiet_but_can_be_typed_in(home, pi):
    await discover(home, "ignore", {"unique_id": pi.description.id, "title": "pi"})
    assert (await announce(home, pi))["reason"] == "already_configured"
    assert (await start_app(home, pi))["reason"] == "already_configured"
    await answer(home, NEW, typed(pi), {})
    await status(home, "ok")


async def test_a_new_address_is_followed_only_to_the_same_certificate(home, pi, paired, start):
    await use(home, paired)
    moved, other, old_url = await start(), await start("other"), pi.url
    await announce(home, moved)
    assert paired.data["url"] == old_url

    await pi.stop()
    await status(home, "no_worker")
    await announce(home, other, pi.description)
    assert (paired.data["url"], other.requests) == (old_url, [])

    await announce(home, moved)
    assert paired.data["url"] == moved.url
    await status(home, "ok")


async def test_a_worker_without_a_certificate_is_never_followed(home, start):
    plain, other = await start(tls=False), await start("other")
    await answer(home, NEW, typed(plain), {})
    await plain.stop()
    await announce(home, other, plain.description)
    assert (worker_entries(home.hass)[0].data["url"], other.requests) == (plain.url, [])


async def test_the_app_needs_one_click_and_keeps_its_rooms_when_installed_again(home, pi, tmp_path):
    found = await start_app(home, pi)
    await pi.stop()
    assert (await go_on(home, found, {}))["errors"] == {"base": "cannot_connect"}
    await pi.start()
    app = (await go_on(home, found, {}))["result"]
    assert app.title == "The app"
    await use(home, app)

    await pi.stop()
    assert (await start_app(home, pi))["reason"] == "already_configured"
    pi.folder = tmp_path / "reinstalled"
    await pi.start()
    await reauth(home)
    await start_app(home, pi)
    await status(home, "ok")
    assert (worker_entries(home.hass), app.unique_id) == ([app], pi.description.id)
    assert not home.hass.config_entries.flow.async_progress()


@pytest.mark.parametrize("lost", ["token", "certificate.pem"])
async def test_a_new_token_or_certificate_asks_to_pair_again(home, pi, paired, lost):
    await use(home, paired)
    await pi.stop()
    (pi.folder / lost).unlink()
    await pi.start()
    flow = await reauth(home)
    await status(home, "no_worker")

    result = await go_on(home, flow, {"address": pi.url})
    if lost == "token":
        assert result["errors"] == {"token": "wrong_token"}
        result = await go_on(home, flow, typed(pi))
    assert result["reason"] == "paired_again"
    await status(home, "ok")


async def test_the_request_to_pair_again_goes_when_the_worker_is_back(home, pi, paired, tmp_path):
    await use(home, paired)
    for folder in (tmp_path / "a stranger", pi.folder):
        await pi.stop()
        pi.folder = folder
        await pi.start()
        await reauth(home)
    await status(home, "ok")
    assert not home.hass.config_entries.flow.async_progress()


async def test_another_machine_can_take_a_workers_place(home, paired, start):
    await use(home, paired)
    taken, spare = await start("taken"), await start("spare")
    await go_on(home, await announce(home, taken), typed(taken))

    context = {"source": "reconfigure", "entry_id": paired.entry_id}
    form = await home.hass.config_entries.flow.async_init(DOMAIN, context=context)
    assert shown(form) == {"address": paired.data["url"]}
    assert (await go_on(home, form, typed(taken)))["errors"] == {"address": "other_worker"}
    assert (await go_on(home, form, typed(spare)))["reason"] == "paired_again"
    await until(lambda: spare.calls)


async def test_only_an_absent_workers_rooms_fall_back_and_they_recover(home, pi, paired, start):
    second = await start("second")
    await use(home, paired)
    await use(home, paired, "Hall")
    await use(
        home, (await go_on(home, await announce(home, second), typed(second)))["result"], "Den"
    )

    with patch.object(health, "ISSUE_AFTER", 0):
        await pi.stop()
        await status(home, "no_worker")
        await status(home, "no_worker", "hall")
    assert home.state("sensor.den_camera_status") == "ok"
    assert home.state("binary_sensor.pi_connection") == "off"
    assert "worker" in home.attributes("binary_sensor.pi_connection")["problem"]

    await pi.start()
    await status(home, "ok")
    await status(home, "ok", "hall")
    assert (home.state("binary_sensor.pi_connection"), home.issues) == ("on", {})


async def test_both_load_while_the_worker_is_away(home, pi, paired):
    await pi.stop()
    assert await home.hass.config_entries.async_reload(paired.entry_id)
    with patch.object(health, "ISSUE_AFTER", 0):
        form = await answer(home, ROOM | {"worker": paired.entry_id})
        assert "The worker does not answer" in said(form)
        room = (await go_on(home, form, {}))["result"]
        await status(home, "no_worker")

    assert room.state is paired.state is ConfigEntryState.LOADED
    assert home.issues["worker_away"].endswith("Connection refused")
    assert home.attributes("activity")["assumed_activity"] == "seated_quiet"
    assert home.state("pmv") == home.state("pmv_if_occupied") != "unknown"


@pytest.mark.parametrize(("ahead", "issue"), [(1, "old_worker"), (-1, "old_hub")])
async def test_a_version_mismatch_names_the_side_to_update(home, paired, ahead, issue):
    worker = paired.runtime_data
    with patch.object(wire, "PROTOCOL", wire.PROTOCOL + ahead):
        await worker.async_check()
    assert list(home.issues) == [issue]
    await worker.async_check()
    assert home.issues == {}


async def test_a_disabled_or_deleted_worker_gets_no_picture_and_nor_does_the_hub(
    home, paired, vision
):
    entries = home.hass.config_entries
    await use(home, paired)
    await entries.async_set_disabled_by(paired.entry_id, ConfigEntryDisabler.USER)
    await status(home, "no_worker")
    assert "disabled" in home.issues["worker_away"]
    await entries.async_set_disabled_by(paired.entry_id, None)
    await status(home, "ok")

    await entries.async_remove(paired.entry_id)
    await until(lambda: "deleted" in home.issues.get("worker_away", ""))
    assert vision.created == []
    form = await home.entry.start_reconfigure_flow(home.hass)
    await go_on(home, form, ROOM | {"camera": "camera.office"})
    assert (vision.running, home.issues) == (1, {})


async def test_a_worker_has_a_device_and_diagnostics_but_is_no_room(home, pi, paired):
    await paired.runtime_data.async_check()
    (device,) = dr.async_entries_for_config_entry(dr.async_get(home.hass), paired.entry_id)
    diagnostics = await async_get_config_entry_diagnostics(home.hass, paired)

    assert (device.model, device.sw_version) == ("Worker", "1.2.3")
    assert diagnostics["description"]["id"] == paired.unique_id
    assert pi.token not in str(diagnostics)
    with pytest.raises(ServiceValidationError, match="not a loaded Activity Comfort room"):
        await home.hass.services.async_call(DOMAIN, "apply", {"device_id": device.id}, True)
