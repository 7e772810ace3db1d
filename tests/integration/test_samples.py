"""What released versions have stored opens whole. Add samples, and never change one."""

import json
from dataclasses import asdict
from datetime import time
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import CoreState
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.analysis import local_worker, remote_worker
from custom_components.activity_comfort.config.references import referenced_entities
from custom_components.activity_comfort.config.room_forms import OPTION_FORMS
from custom_components.activity_comfort.core.activity import PROFILES, Profile
from custom_components.activity_comfort.core.activity.occupancy import QuietHours
from custom_components.activity_comfort.core.control.targets import (
    Limits,
    Span,
    Targets,
    Temperatures,
)
from custom_components.activity_comfort.core.observation import View
from custom_components.activity_comfort.core.worker.client import Contact
from custom_components.activity_comfort.core.worker.wire import Description
from custom_components.activity_comfort.devices.registry import DEVICES
from custom_components.activity_comfort.storage.records import as_json
from tests.integration.test_config_flow import change, shown

KEPT = ("entry_id", "domain", "title", "data", "options", "unique_id", "version", "minor_version")


def sample(name):
    return json.loads((Path(__file__).parents[1] / "samples" / f"{name}.json").read_text())


def plain(value):
    return json.loads(json.dumps(asdict(value)))


async def open_entry(home, saved):
    home.entry = entry = MockConfigEntry(**{key: saved[key] for key in KEPT})
    entry.add_to_hass(home.hass)
    for entity_id in referenced_entities(entry):
        if home.hass.states.get(entity_id) is None:
            home.report(entity_id, "off")
    with patch.object(local_worker, "find_backbone"):
        await home.hass.config_entries.async_setup(entry.entry_id)
        await home.settle()
    assert entry.state is ConfigEntryState.LOADED
    return entry


async def test_every_option_of_a_room_is_shown_and_used(home):
    settings = []
    for saved in sample("room_entries_1"):
        settings.append((await open_entry(home, saved)).runtime_data.settings)
        offered = {}
        lacking = set() if "camera" in saved["data"] else {"camera"}
        for group in {"limits", *OPTION_FORMS} - lacking:
            offered |= shown(await change(home, group))
        assert saved["options"].items() <= offered.items()
    office, bedroom, hall = settings

    assert (bedroom.clothing, hall.clothing_entity) == (0.6, "input_number.clo")
    assert office.preferences.limits == Limits(Span(16, 24), Span(24, 29))
    assert office.preferences.quiet_hours == QuietHours(time(23, 30), time(6, 15))
    assert office.preferences.temperatures == Temperatures(
        Targets(21, 25), Targets(16.5, 28.5), Targets(17, 27)
    )
    assert office.camera.view == View(90, PROFILES[Profile.HOME], ((0.1, 0.2, 0.5, 0.75),))
    used = {
        key: value
        for part in (office, office.camera, office.preferences, office.preferences.habits)
        for key, value in asdict(part).items()
        if key not in ("camera", "limits", "view", "air_speed")
    } | {"camera": office.camera.entity_id, "air_speed": office.air_speed}
    saved = sample("room_entries_1")[0]
    for key, value in (saved["data"] | saved["options"]).items():
        if not key.startswith(("heating", "cooling", "quiet", "night", "vacant")):
            in_view = key in ("rotation", "profile", "ignore_zones")
            assert in_view or used[key] == (tuple(value) if isinstance(value, list) else value)


@pytest.mark.parametrize("name", ["room_store_1", "room_store_1_experienced"])
async def test_the_stores_open_whole(home, hass_storage, name):
    entry = sample("room_entries_1")[0]
    key = f"activity_comfort.{entry['entry_id']}"
    room, thermostats = sample(name), sample("thermostats_1")
    entry["data"]["thermostats"] = list(room["data"]["driven"])
    hass_storage |= {
        key: room,
        f"{key}.examples": sample("examples_1"),
        "activity_comfort.thermostats": thermostats,
    }
    home.freezer.move_to("2027-01-20 11:10:00+00:00")
    home.thermostat.set(native_target_temperature=23.0, native_current_temperature=None)
    home.second_thermostat.set(
        hvac_mode="heat_cool", native_target_temperature_low=19, native_target_temperature_high=26
    )
    opened = (await open_entry(home, entry)).runtime_data

    radiator, split = map(home.hass.data[DEVICES].store.memories.get, thermostats["data"])
    room["data"].pop("experience", None)
    assert room["data"].items() <= plain(opened.store.data).items()
    assert (radiator.snapshot.setpoint, radiator.bias.applied) == ((19,), 1.5)
    assert list(radiator.writes) == thermostats["data"]["climate.radiator"]["writes"]
    assert split.hold.setpoint == (19, 26)
    assert opened.teaching.counts == {"writing": 1}
    assert (home.issues, home.thermostat.writes, home.second_thermostat.writes) == ({}, [], [])

    await home.call("turn_off", "switch.office_comfort_control")
    await home.wait(minutes=1)
    assert (home.thermostat.writes, home.second_thermostat.writes) == ([19], [])
    await home.wait()
    assert (home.entry.version, hass_storage[key]["version"]) == (2, 2)


@pytest.mark.parametrize(("given", "usual"), [({}, 19), ({"usual_winter": 21.0}, 21)])
async def test_missing_temperatures_come_from_the_remembered_setpoint(
    home, hass_storage, entity_registry, given, usual
):
    saved = sample("room_entries_1")[1]
    sensor = entity_registry.async_get_or_create(
        "binary_sensor", "test", "someone", original_device_class="occupancy"
    )
    saved["data"]["thermostats"] = ["climate.radiator"]
    saved["options"] |= given | {"away_entity": sensor.entity_id}
    hass_storage[f"activity_comfort.{saved['entry_id']}"] = sample("room_store_1")
    hass_storage["activity_comfort.thermostats"] = sample("thermostats_1")
    settings = (await open_entry(home, saved)).runtime_data.settings

    chosen = settings.preferences.temperatures
    assert (chosen.usual.heating, chosen.vacant.heating, chosen.night.heating) == (usual, 19, 19)
    assert (settings.presence, settings.away_entity) == ((sensor.entity_id,), None)


async def test_version_2_opens_whole(home, hass_storage):
    saved = sample("room_2")
    hass_storage |= sample("room_2")["stores"]
    entry = MockConfigEntry(domain="activity_comfort", entry_id="office", **saved["entry"])
    entry.add_to_hass(home.hass)
    # Nothing is sent or planned while Home Assistant starts.
    home.hass.set_state(CoreState.starting)
    home.freezer.move_to("2027-01-20 10:55:00+00:00")
    home.thermostat.set(native_target_temperature=25.0)
    assert await home.hass.config_entries.async_setup("office")
    room, devices = entry.runtime_data, home.hass.data[DEVICES]
    stores = {key.rpartition(".")[2]: each["data"] for key, each in saved["stores"].items()}

    assert home.issues == {}
    assert as_json(devices.fan_store.memories["fan.ceiling"]) == stores["fans"]["fan.ceiling"]
    assert devices.store.memories["climate.radiator"].hold.setpoint == (25,)
    assert devices.store.memories["climate.radiator"].snapshot.setpoint == (19,)
    assert room.controller.memory.dial.targets.heating == 22
    assert room.store.data.comfort_control
    assert room.controller.planner.learnt.history.use.last


async def test_a_worker_is_contacted_as_it_was_paired(home):
    saved = sample("worker_entry_1")
    with patch.object(remote_worker, "WorkerClient", autospec=True) as client:
        client.return_value.describe.return_value = Description(saved["unique_id"], "pi", "1", True)
        await open_entry(home, saved)

    assert client.call_args.args[1] == Contact(**saved["data"])
    assert home.state("binary_sensor.pi_connection") == "on"
