"""The chart card's day, from the real recorder."""

from datetime import timedelta

import pytest
from homeassistant.components.climate import HVACMode
from homeassistant.helpers import entity_registry as er
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant.components.recorder.common import async_wait_recording_done

from custom_components.activity_comfort.cards.history import SHORTEST_SPAN, SLOTS
from custom_components.activity_comfort.const import DOMAIN

HOUR = SLOTS // 24


@pytest.fixture
def hass_config_dir(recorder_db_url, hass_tmp_config_dir):
    """Have the recorder's database chosen before there is a Home Assistant."""
    return hass_tmp_config_dir


@pytest.fixture
async def recorded(winter_morning, recorder_mock, home):
    await home.add_room(camera=False, band=0.6)
    # From here on the tests write the sensors' states themselves.
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    return home


@pytest.fixture
async def read(recorded, hass_ws_client):
    client = await hass_ws_client(recorded.hass)

    async def read():
        await async_wait_recording_done(recorded.hass)
        await client.send_json_auto_id(
            {"type": f"{DOMAIN}/history", "device_id": recorded.device_id}
        )
        return (await client.receive_json())["result"]

    return read


def spend(home, hours, pmv, activity):
    home.report("sensor.office_pmv", pmv)
    home.report("sensor.office_activity", activity)
    home.freezer.tick(timedelta(hours=hours))


async def test_the_share_in_the_band_is_by_time_and_leaves_out_absence_and_sleep(recorded, read):
    spend(recorded, 5, 2.0, "exercising")
    spend(recorded, 6, -0.6, "typing")
    spend(recorded, 8, "unknown", "vacant")
    spend(recorded, 8, "unknown", "sleeping")
    day = await read()
    assert day["end"] - day["start"] == 24 * 3600
    assert day["in_band"] == pytest.approx(6 / 8)
    assert day["pmv"] == [2.0] * 2 * HOUR + [-0.6] * 6 * HOUR + [None] * 16 * HOUR
    assert [day["activity"][HOUR * hour] for hour in (1, 2, 8, 23)] == [
        "exercising",
        "typing",
        "vacant",
        "sleeping",
    ]
    assert day["activities"] == [
        {"activity": "vacant", "met": 0, "seconds": 8 * 3600},
        {"activity": "sleeping", "met": 0.7, "seconds": 8 * 3600},
        {"activity": "typing", "met": 1.1, "seconds": 6 * 3600},
        {"activity": "exercising", "met": 3.5, "seconds": 2 * 3600},
    ]


async def test_a_slot_has_the_mean_pmv_and_the_longest_activity(recorded, read):
    spend(recorded, 25, 1.0, "typing")
    spend(recorded, 1 / 60, -4.0, "walking")
    day = await read()
    assert (day["pmv"][-1], day["activity"][-1], day["in_band"]) == (0, "typing", 0)


async def test_setpoints_may_be_one_a_range_or_none(recorded, read):
    thermostat = recorded.thermostat
    spend(recorded, 13, 0, "typing")
    thermostat.set(native_target_temperature=21.5)
    spend(recorded, 6, 0, "typing")
    thermostat.set(
        hvac_mode=HVACMode.HEAT_COOL,
        native_target_temperature_low=20,
        native_target_temperature_high=25,
    )
    spend(recorded, 3, 0, "typing")
    thermostat.set(hvac_mode=HVACMode.OFF)
    spend(recorded, 3, 0, "typing")
    day = await read()
    (setpoints,) = day["setpoints"]
    assert day["thermostats"] == ["Radiator"]
    assert [setpoints[HOUR * hour] for hour in (1, 12, 18, 21)] == [[19], [21.5], [20, 25], []]


async def test_a_young_room_is_shown_from_its_beginning(recorded, read):
    day = await read()
    assert (day["end"] - day["start"], day["in_band"]) == (SHORTEST_SPAN, None)
    spend(recorded, 3, 0.1, "reading")
    day = await read()
    assert (day["end"] - day["start"], day["pmv"]) == (3 * 3600, [0.1] * SLOTS)


async def test_a_renamed_sensor_is_found(recorded, read):
    er.async_get(recorded.hass).async_update_entity(
        "sensor.office_pmv", new_entity_id="sensor.mine"
    )
    recorded.report("sensor.mine", 0.3)
    recorded.freezer.tick(timedelta(hours=1))
    assert (await read())["pmv"][-1] == 0.3


async def test_setpoints_from_before_a_change_of_unit_system_are_converted(recorded, read):
    spend(recorded, 13, 0, "typing")
    recorded.hass.config.units = US_CUSTOMARY_SYSTEM
    recorded.thermostat.set(native_target_temperature=20.0)
    spend(recorded, 12, 0, "typing")
    (setpoints,) = (await read())["setpoints"]
    assert (setpoints[HOUR], setpoints[-1]) == ([66.2], [68])
