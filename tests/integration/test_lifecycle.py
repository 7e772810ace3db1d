"""Loading, unloading, the shared worker, repairs and diagnostics."""

import asyncio
import json
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntryDisabler, ConfigEntryState
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.helpers.json import ExtendedJSONEncoder
from homeassistant.requirements import RequirementsNotFound

from custom_components.activity_comfort.analysis import engine, local_worker
from custom_components.activity_comfort.core.worker.backbone import BackboneError
from custom_components.activity_comfort.core.worker.client import WorkerError
from custom_components.activity_comfort.devices.registry import DEVICES
from custom_components.activity_comfort.diagnostics import async_get_config_entry_diagnostics


async def test_rooms_share_one_worker_until_the_last_unloads(home, vision):
    first = await home.add_room()
    second = await home.add_room("Lounge")
    assert len(vision.created) == 1

    assert await home.hass.config_entries.async_unload(first.entry_id)
    assert first.state is ConfigEntryState.NOT_LOADED
    assert (vision.running, vision.forgotten) == (1, [first.entry_id])

    assert await home.hass.config_entries.async_unload(second.entry_id)
    assert vision.running == 0
    requests = home.camera.requests
    await home.wait(minutes=1)
    assert home.camera.requests == requests


async def test_worker_stops_with_home_assistant(home, vision):
    await home.add_room()
    home.hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await home.settle()

    assert (len(vision.created), vision.running) == (1, 0)


@pytest.mark.parametrize(
    ("abi", "name"),
    [("cpython-314-aarch64-linux-musl", "ncnn"), ("cpython-314-x86_64-linux-gnu", "onnxruntime")],
)
async def test_engine_suits_the_system(home, vision, abi, name):
    with (
        patch.object(engine, "sysconfig", **{"get_config_var.return_value": abi}),
        patch.object(engine, "async_process_requirements") as install,
    ):
        await home.add_room()

    assert vision.created[0][0] == name
    assert install.call_args.args[2][-1].startswith(name)


@pytest.mark.parametrize("issue", ["no_engine", "no_backbone", "no_worker"])
async def test_failed_start_is_a_repair_and_heals_by_itself(home, vision, download, issue):
    vision.shows("typing")
    with patch.object(engine, "async_process_requirements") as install:
        if issue == "no_engine":
            install.side_effect = RequirementsNotFound("activity_comfort", ["the cause"])
        elif issue == "no_backbone":
            download.side_effect = BackboneError("the cause")
        else:
            vision.start_error = WorkerError("the cause")
        await home.add_room()
        await home.wait()
        assert "the cause" in home.issues[issue]
        assert home.state("pmv") == home.state("pmv_if_occupied") != "unavailable"
        assert home.camera.requests == 0

        install.side_effect = download.side_effect = vision.start_error = None
        await home.wait(minutes=1)
        await home.settle()
        await home.wait()

    assert home.state("activity") == "typing"
    assert home.issues == {}


async def test_reloading_one_room_retries_for_all(home, vision, download):
    download.side_effect = BackboneError("offline")
    await home.add_room("Lounge")
    await home.add_room()
    download.side_effect = None
    await home.reload()
    await home.wait()

    assert vision.running == 1
    assert home.state("sensor.lounge_camera_status") == "ok"


async def test_download_shows_its_progress_and_stays_out_of_backups(home, download):
    finish = asyncio.Event()

    async def slowly(session, folder, progress):
        progress(44_000_000, 88_000_000)
        await finish.wait()
        return folder / "model.safetensors"

    download.side_effect = slowly
    await home.add_room()
    await home.wait()
    notifications = persistent_notification._async_get_or_create_notifications(home.hass)
    assert home.state("camera_status") == "downloading"
    assert "50% of 88 MB" in notifications["activity_comfort_download"]["message"]
    assert download.call_args.args[1].is_relative_to(home.hass.config.cache_path())

    finish.set()
    await home.wait(10)
    assert home.state("camera_status") == "ok"
    assert not notifications


async def test_chosen_folder_replaces_the_download(home, vision, download):
    with patch.object(local_worker, "find_backbone", lambda folder: folder / "model.safetensors"):
        await home.add_room(backbone_folder="/share/models")

    assert vision.created[0][1] == Path("/share/models/model.safetensors")
    download.assert_not_called()


async def test_s6_renamed_entities_are_followed(home, entity_registry):
    await home.add_room()
    await home.switch_analysis("turn_off")
    await home.apply()
    entity_registry.async_update_entity("sensor.office_pmv", new_entity_id="sensor.mine")
    entity_registry.async_update_entity("climate.radiator", new_entity_id="climate.renamed")
    await home.settle()
    entity_registry.async_update_entity("camera.office", new_entity_id="camera.renamed")
    await home.wait(minutes=1)

    assert home.entry.data["thermostats"] == ["climate.renamed"]
    assert home.entry.data["camera"] == "camera.renamed"
    assert home.hass.data[DEVICES].store.memories["climate.renamed"].snapshot.setpoint == (19.0,)
    assert home.number("sensor.mine") < 0
    assert home.issues == {}


async def test_s6_entities_renamed_while_the_room_is_disabled_are_followed(home, entity_registry):
    entries = home.hass.config_entries
    await home.add_room(camera=False, data={"temperature": "climate.radiator"})
    await entries.async_set_disabled_by(home.entry.entry_id, ConfigEntryDisabler.USER)
    entity_registry.async_update_entity("climate.radiator", new_entity_id="climate.renamed")
    await home.settle()
    await entries.async_set_disabled_by(home.entry.entry_id, None)
    await home.wait(30)

    assert home.entry.data["thermostats"] == [home.entry.data["temperature"]] == ["climate.renamed"]
    assert (home.number("pmv") < 0, home.issues) == (True, {})


async def test_s6_deleted_source_is_a_repair_until_it_is_back(home):
    await home.add_room(camera=False)
    home.hass.states.async_remove("sensor.humidity")
    await home.wait(30)
    assert home.issues == {"missing_entity": "sensor.humidity"}

    home.report("sensor.humidity", "unavailable")
    await home.wait(30)
    assert home.issues == {}


async def test_removing_a_room_leaves_nothing_behind(home, hass_storage):
    entry = await home.add_room(camera=False, data={"humidity": "sensor.gone"})
    await home.apply()
    await home.wait(30)
    assert hass_storage[f"activity_comfort.{entry.entry_id}"]["version"] == 2
    assert home.issues

    await home.hass.config_entries.async_remove(entry.entry_id)
    assert f"activity_comfort.{entry.entry_id}" not in hass_storage
    assert home.issues == {}


async def test_diagnostics_explain_the_room_without_pictures_or_joints(home, vision):
    vision.shows("typing")
    entry = await home.add_room()
    await home.wait()
    await home.apply()
    diagnostics = await async_get_config_entry_diagnostics(home.hass, entry)
    text = json.dumps(diagnostics, cls=ExtendedJSONEncoder)

    assert diagnostics["report"]["outcome"]["room"]["occupants"][0]["activity"] == "typing"
    assert diagnostics["thermostats"]["climate.radiator"]["snapshots"]["heat"]["setpoint"] == (
        19.0,
    )
    assert "joints" not in text
    assert "a picture" not in text
