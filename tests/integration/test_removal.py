"""What goes with the last room, and comes back with the next."""

import asyncio
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.analysis import local_worker
from tests.integration.test_cards_resource import OTHER, dashboards, urls  # noqa: F401
from tests.integration.test_teaching import act, sights

pytestmark = pytest.mark.usefixtures("dashboards")


@pytest.fixture
def downloaded(home):
    folder = local_worker.download_folder(home.hass)
    folder.mkdir(parents=True)
    for name in ("model.safetensors", "model.safetensors.abc.part"):
        (folder / name).touch()
    return folder


def blueprints(home):
    folder = Path(home.hass.config.path("blueprints", "automation", "activity_comfort"))
    return {path.stem for path in folder.iterdir()} if folder.exists() else None


def stores(hass_storage):
    return {key for key in hass_storage if key.startswith("activity_comfort")}


async def remove(home, *entries):
    await asyncio.gather(*(home.hass.config_entries.async_remove(e.entry_id) for e in entries))
    await home.wait()


async def test_all_goes_with_the_last_room_and_returns_with_the_next(
    home, vision, download, downloaded, hass_storage
):
    hall, office = await home.add_room("Hall"), await home.add_room()
    sights(vision, b"a")
    await act(home, "teach", activity="typing")
    await home.wait(40)
    await home.apply()
    everything = blueprints(home), urls(home)
    assert (len(stores(hass_storage)), len(everything[0]), len(everything[1])) == (6, 2, 2)

    await home.hass.config_entries.async_set_disabled_by(hall.entry_id, ConfigEntryDisabler.USER)
    await remove(home, office)
    assert (blueprints(home), urls(home)) == everything
    kept = (hall.entry_id, f"{hall.entry_id}.learnt", "thermostats")
    assert stores(hass_storage) == {f"activity_comfort.{k}" for k in kept}
    assert downloaded.exists()

    await remove(home, hall)
    assert (blueprints(home), urls(home), stores(hass_storage)) == (None, [OTHER["url"]], set())
    assert not downloaded.exists()

    download.reset_mock()
    await home.add_room()
    await home.wait(10)
    await home.apply()
    assert (blueprints(home), urls(home)) == everything
    assert (download.call_count, len(stores(hass_storage))) == (1, 3)


async def test_a_blueprint_in_use_stays(home):
    entry = await home.add_room(camera=False)
    inputs = {"path": "activity_comfort/keep_comfortable.yaml", "input": {"room": home.device_id}}
    await home.automate({"use_blueprint": inputs})
    await remove(home, entry)

    assert blueprints(home) == {"keep_comfortable"}
    await home.automate()


@pytest.mark.parametrize("how", ["another", "the same", "linked"])
async def test_a_folder_that_the_user_chose_stays(home, downloaded, tmp_path, how):
    chosen = downloaded if how == "the same" else downloaded.rename(tmp_path / "models")
    if how == "linked":
        downloaded.symlink_to(chosen)
    options = {} if how == "linked" else {"backbone_folder": str(chosen)}
    with patch.object(local_worker, "find_backbone"):
        await remove(home, await home.add_room(**options))

    assert (chosen / "model.safetensors").exists()


async def test_a_disabled_last_room_takes_all_though_nothing_is_set_up(
    home, downloaded, hass_storage
):
    entry = MockConfigEntry(
        domain="activity_comfort",
        data={"temperature": "sensor.temperature"},
        disabled_by=ConfigEntryDisabler.USER,
    )
    entry.add_to_hass(home.hass)
    hass_storage["activity_comfort.thermostats"] = {"version": 1, "data": {}}
    await remove(home, entry)

    assert (urls(home), stores(hass_storage), downloaded.exists()) == ([OTHER["url"]], set(), False)


async def test_t14_rooms_that_go_together_each_return_their_thermostat(home, hass_storage):
    hall = await home.add_room("Hall", camera=False, data={"thermostats": ["climate.split"]})
    office = await home.add_room(camera=False)
    for room in ("hall", "office"):
        await home.call("turn_on", f"switch.{room}_comfort_control")
    await remove(home, hall, office)

    assert home.thermostat.writes == home.second_thermostat.writes == [22.5, 19]
    assert (home.issues, stores(hass_storage)) == ({}, set())


@pytest.mark.parametrize("fault", ["unavailable", "refusing"])
async def test_t14_a_setpoint_that_cannot_be_returned_is_left_to_the_user(home, fault):
    entry = await home.add_room(camera=False)
    await home.call("turn_on", "switch.office_comfort_control")
    home.thermostat.error = OSError()
    home.thermostat.set(available=fault != "unavailable")
    await remove(home, entry)

    assert home.issues == {"not_returned": "19 °C"}
