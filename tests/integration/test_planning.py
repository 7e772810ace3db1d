"""Learning a routine and a room, planning ahead, and prices, through Home Assistant."""

import json
from datetime import timedelta

import pytest
from homeassistant.core import SupportsResponse
from homeassistant.helpers.json import ExtendedJSONEncoder
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant.common import MockConfigEntry
from pytest_homeassistant.components.recorder.common import async_wait_recording_done

from custom_components.activity_comfort.diagnostics import async_get_config_entry_diagnostics
from tests.integration.building import Building, live
from tests.integration.test_control import USUAL, control
from tests.integration.test_presence import SENSOR, WEEK, at

SOMEONE = "binary_sensor.someone"


@pytest.fixture
def hass_config_dir(recorder_db_url, hass_tmp_config_dir):
    """Have the recorder's database chosen before there is a Home Assistant."""
    return hass_tmp_config_dir


async def evenings(home, building, days, *, programmed=False):
    """Live through days on which somebody is there from 17:30 to 21:30."""
    home.step = 900
    home.hass.loop.set_debug(False)
    home.thermostat.set(native_current_temperature=None)
    async for hour in live(home, building, days):
        home.report(SOMEONE, "on" if 17.5 <= hour < 21.5 else "off")
        if programmed:
            home.thermostat.set(native_target_temperature=21.0 if 7 <= hour < 22 else 16.0)


def assert_expected_at_half_past_five(home):
    usual = dt_util.parse_datetime("2027-01-21T17:30:00+00:00")
    assert abs(dt_util.parse_datetime(home.state("next_use")) - usual) <= timedelta(minutes=15)


async def test_a_room_is_warm_when_its_people_come_unless_they_are_away(home):
    await at(home, "01-18 00:00")
    home.report(SOMEONE, "off")
    home.report("input_boolean.away", "off")
    await control(home, data=SENSOR, away_entity="input_boolean.away")
    building = Building({home.thermostat: 2.0}, outdoors=2, temperature=17)
    await evenings(home, building, 3.5)
    await home.restart()
    await evenings(home, building, 5 / 24)
    assert home.state("control_status") == "preheating"
    assert "expected at 17:" in home.attributes("control_status")["summary"]
    assert_expected_at_half_past_five(home)
    await evenings(home, building, 0.5 / 24)
    assert building.temperature > 20
    assert 0 < home.number("comfortable_share") <= 100

    await evenings(home, building, 18.5 / 24)
    home.report("input_boolean.away", "on")
    count = len(home.thermostat.writes)
    await evenings(home, building, 5 / 24)
    assert all(value <= 17 for value in home.thermostat.writes[count:])
    assert home.thermostat.native_target_temperature <= 17


async def test_a_new_room_learns_from_the_recorder_with_control_off_and_can_forget(
    winter_morning, recorder_mock, home
):
    await at(home, "01-18 00:00")
    building = Building({home.thermostat: 2.0}, outdoors=2, temperature=19)
    await evenings(home, building, 3.5, programmed=True)
    await async_wait_recording_done(home.hass)
    await home.add_room(camera=False, data=SENSOR, **USUAL)
    await home.wait()
    assert_expected_at_half_past_five(home)
    diagnostics = await async_get_config_entry_diagnostics(home.hass, home.entry)
    assert json.loads(json.dumps(diagnostics, cls=ExtendedJSONEncoder))["models"]["heating"]
    assert max(diagnostics["plan"]["courses"]["heating"]["setpoints"]) >= 20.5

    await home.call("press", "button.office_reset_learning")
    await home.restart()
    await home.wait()
    assert (home.state("next_use"), home.thermostat.writes) == ("unknown", [])


async def test_a_schedule_takes_the_routines_place_from_the_first_day(home):
    hours = {day: [{"from": "14:00", "to": "24:00:00"}] for day in WEEK}
    config = {"schedule": {"office": {"name": "Office", **hours}}}
    assert await async_setup_component(home.hass, "schedule", config)
    await control(home, schedule="schedule.office")
    building, home.step = Building({home.thermostat: 2.0}, outdoors=2, temperature=17), 900
    async for _ in live(home, building, 3.75 / 24):
        pass

    assert home.state("next_use") == "2027-01-20T14:00:00+00:00"
    assert (home.state("control_status"), building.temperature > 18.5) == ("preheating", True)
    await home.hass.data["entity_components"]["schedule"].async_remove_entity("schedule.office")


async def test_nord_pools_published_prices_reach_the_plan_in_the_sensors_unit(
    home, entity_registry
):
    market = MockConfigEntry(domain="nordpool")
    market.add_to_hass(home.hass)
    sensor = entity_registry.async_get_or_create(
        "sensor", "nordpool", "SE3-current_price", config_entry=market
    )
    home.report(sensor.entity_id, 0.1, "EUR/kWh")
    start = dt_util.utcnow()

    def prices(call):
        assert (call.data["config_entry"], call.data["areas"]) == (market.entry_id, ["SE3"])
        peak = {"start": start + timedelta(hours=3), "end": start + timedelta(hours=6)}
        return {"SE3": [{key: time.isoformat() for key, time in peak.items()} | {"price": 500}]}

    home.hass.services.async_register(
        "nordpool", "get_prices_for_date", prices, supports_response=SupportsResponse.ONLY
    )
    await control(home, price=sensor.entity_id)
    await home.wait(minutes=35)
    room = home.entry.runtime_data

    assert {price.value for price in room.data.signals.around.published} == {0.5}
    setpoints = room.planning.plan.courses["heating"].setpoints
    assert max(setpoints[:5]) > min(setpoints[5:10])


@pytest.mark.parametrize("price", [0, -0.2, "unavailable", "cheap"])
async def test_a_price_that_is_zero_negative_or_missing_is_safe(home, price):
    home.report("sensor.price", price)
    home.thermostat.set(native_current_temperature=None)
    await control(home, price="sensor.price")
    await home.wait(minutes=90)

    assert home.thermostat.writes
    assert all(20 <= value <= 22.5 for value in home.thermostat.writes)
