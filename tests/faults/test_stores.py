"""Stores that are damaged, or cannot be written."""

import errno
import json
import os
from pathlib import Path
from unittest.mock import patch

import pytest
from atomicwrites import AtomicWriter
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component

from custom_components.activity_comfort.devices.registry import DEVICES
from tests.integration.test_teaching import act, sights

SAMPLES = Path(__file__).parents[1] / "samples"
FILES = {
    "room": ("room_store_1.json", "activity_comfort.office"),
    "thermostats": ("thermostats_1.json", "activity_comfort.thermostats"),
    "examples": ("examples_1.json", "activity_comfort.office.examples"),
}
CAMERA, CONTROL = "switch.office_camera_analysis", "switch.office_comfort_control"

RUINS = {
    "not JSON": (lambda saved: json.dumps(saved)[:100], "not JSON"),
    "empty": (lambda saved: "", "empty"),
    "an empty object": (lambda saved: "{}", "empty"),
    "a list": (lambda saved: "[1]", "version or its data"),
    "no data": (lambda saved: '{"version": 1}', "version or its data"),
    "data of another shape": (lambda saved: json.dumps(saved | {"data": [1]}), "wrong shape"),
    "newer": (lambda saved: json.dumps(saved | {"version": 3}), "newer release"),
}
ODD_VALUES = (None, "x", -1e300, [["x"]], {"x": "x"})


@pytest.fixture
def saved(home):
    """Give the samples of a room whose camera is off, and that has moved 19 °C to 23."""
    home.freezer.move_to("2027-01-20 12:30:00+00:00")
    home.report("sensor.temperature", 20, "°C")
    home.thermostat.set(native_target_temperature=23.0)
    files = {kind: json.loads((SAMPLES / name).read_text()) for kind, (name, _) in FILES.items()}
    files["room"]["data"]["camera_analysis"] = False
    return files


@pytest.fixture
def write(storage):
    def write(**files):
        for kind, content in files.items():
            text = content if isinstance(content, str) else json.dumps(content)
            (storage / FILES[kind][1]).write_text(text)

    return write


def set_aside(storage):
    return {path.name.partition(".corrupt")[0]: path.read_text() for path in copies(storage)}


def copies(storage):
    return list(storage.glob("*.corrupt.*"))


def values_in(saved, path=()):
    """Yield the path to each field of some JSON, and to each item."""
    if isinstance(saved, dict | list):
        for key in saved if isinstance(saved, dict) else range(len(saved)):
            yield (*path, key)
            yield from values_in(saved[key], (*path, key))


def changed(saved, path, value):
    copy = parent = json.loads(json.dumps(saved))
    for key in ("data", *path[:-1]):
        parent = parent[key]
    parent[path[-1]] = value
    return copy


@pytest.mark.parametrize("ruin", RUINS)
async def test_a_room_loads_and_its_ruined_files_are_set_aside(home, saved, write, storage, ruin):
    damage, cause = RUINS[ruin]
    texts = {kind: damage(content) for kind, content in saved.items()}
    write(**texts)
    await home.add_room(entry_id="office")
    await home.restart()
    await home.wait(30)

    assert home.number("pmv") < 0
    assert (home.state(CAMERA), home.state(CONTROL)) == ("off", "off")
    assert (home.camera.requests, home.thermostat.writes) == (0, [])
    assert set(home.issues) == {f"damaged_{kind}" for kind in FILES}
    assert all(cause in detail for detail in home.issues.values())
    assert set_aside(storage) == {FILES[kind][1]: text for kind, text in texts.items()}
    assert len(copies(storage)) == len(FILES)


@pytest.mark.parametrize("fate", ["ruined", "deleted", "unreadable"])
async def test_a_lost_room_store_leaves_the_camera_off_and_returns_the_setpoint(
    home, saved, write, storage, fate
):
    write(**saved)
    entry = await home.add_room(entry_id="office")
    assert await home.hass.config_entries.async_unload(entry.entry_id)
    await home.settle()
    (path := storage / FILES["room"][1]).unlink()
    if fate == "ruined":
        write(room="\0" * 300)
    elif fate == "unreadable":
        path.mkdir()
    assert await home.hass.config_entries.async_setup(entry.entry_id)
    await home.wait(30)

    assert (home.state(CAMERA), home.camera.requests) == ("off", 0)
    assert home.thermostat.writes[-1] == 19
    assert set(home.issues) == {"damaged_room"}
    assert entry.runtime_data.teaching.counts == {"writing": 1}


async def test_what_is_sound_in_a_damaged_file_stays_in_use(home, saved, write, storage):
    saved["room"]["data"] |= {"camera_analysis": "off", "colour": "blue"}
    saved["thermostats"]["data"]["climate.radiator"] |= {"bias": 3, "colour": "blue"}
    (sound,) = examples = saved["examples"]["data"]["examples"]
    examples += [sound | {"label": "juggling"}, sound | {"values": sound["values"] * 3}, sound]
    write(**saved)
    room = (await home.add_room(entry_id="office")).runtime_data

    assert (home.state(CAMERA), home.state(CONTROL)) == ("off", "on")
    assert (home.feedback, room.teaching.counts) == (1, {"writing": 2})
    assert "colour is unknown; camera_analysis is wrong" in home.issues["damaged_room"]
    assert "climate.radiator: bias is wrong" in home.issues["damaged_thermostats"]
    assert "example 2: label is wrong; example 3: values" in home.issues["damaged_examples"]
    assert {key: json.loads(text) for key, text in set_aside(storage).items()} == {
        FILES[kind][1]: content for kind, content in saved.items()
    }
    await home.call("turn_off", CONTROL)
    assert home.thermostat.writes[-1] == 19


async def test_no_odd_value_in_any_field_stops_the_room_or_is_sent(home, saved, write, caplog):
    home.hass.loop.set_debug(False)
    del saved["thermostats"]["data"]["climate.split"]
    write(**saved)
    entry, entries = await home.add_room(entry_id="office"), home.hass.config_entries
    places = [(kind, path) for kind in FILES for path in values_in(saved[kind]["data"])]
    for number, (kind, path) in enumerate(places):
        await entries.async_unload(entry.entry_id)
        home.thermostat.set(native_target_temperature=23.0)
        await home.settle()
        write(**saved | {kind: changed(saved[kind], path, ODD_VALUES[number % len(ODD_VALUES)])})
        await home.hass.data[DEVICES].store.async_load()
        await entries.async_setup(entry.entry_id)
        await home.settle()
        assert entry.state is ConfigEntryState.LOADED, path
        await home.call("turn_off", CONTROL)

    assert all(17 <= value <= 23 for value in home.thermostat.writes)
    assert home.camera.requests == 0
    assert not [record for record in caplog.records if record.exc_info]


async def test_a_loss_is_told_until_it_is_read_and_its_copy_goes_with_the_room(
    home, saved, write, storage, hass_client
):
    write(**saved | {"examples": "[1]", "room": "[1]"})
    entry = await home.add_room(entry_id="office")
    issue_id = f"damaged_examples_{FILES['examples'][1]}"
    assert ir.async_get(home.hass).async_get_issue("activity_comfort", issue_id).is_persistent
    assert await async_setup_component(home.hass, "repairs", {})
    client, flows = await hass_client(), "/api/repairs/issues/fix"
    flow = await client.post(flows, json={"handler": "activity_comfort", "issue_id": issue_id})
    await client.post(f"{flows}/{(await flow.json())['flow_id']}", json={})
    await home.restart()
    assert set(home.issues) == {"damaged_room"}

    await home.hass.config_entries.async_remove(entry.entry_id)
    await home.wait()
    assert (home.issues, list(storage.glob("activity_comfort*"))) == ({}, [])


async def test_a_full_disk_is_named_and_loses_nothing_once_there_is_room(home, vision, storage):
    await home.add_room(entry_id="office", interval=60)
    sights(vision, b"a")
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with patch.object(AtomicWriter, "sync", side_effect=full):
        await act(home, "teach", activity="typing")
        await home.switch_analysis("turn_off")
        await home.reload()
        assert home.state(CAMERA) == "off"
        assert "No space left" in home.issues["not_saved"]
    await home.wait(minutes=11)

    room, examples = (
        json.loads((storage / FILES[kind][1]).read_text())["data"] for kind in ("room", "examples")
    )
    assert (room["camera_analysis"], len(examples["examples"])) == (False, 1)
    assert home.issues == {}
