"""The blueprint, installed by the integration and run by Home Assistant."""

from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_CALL_SERVICE
from pytest_homeassistant.common import async_capture_events

PATH = "activity_comfort/keep_comfortable.yaml"


@pytest.fixture(autouse=True)
async def stop_timers(home):
    yield
    await home.hass.services.async_call(
        "automation", "turn_off", {"entity_id": "all"}, blocking=True
    )


async def automate(home, **inputs):
    config = {"use_blueprint": {"path": PATH, "input": {"room": home.device_id, **inputs}}}
    with patch("homeassistant.config.load_yaml_config_file", return_value={"automation": [config]}):
        await home.hass.services.async_call("automation", "reload", blocking=True)
    assert [state.state for state in home.hass.states.async_all("automation")] == ["on"]


async def test_timer_applies_to_the_chosen_thermostats(home):
    await home.add_room(camera=False)
    await automate(home, thermostats=["climate.split"])
    await home.wait(minutes=6)

    assert home.second_thermostat.writes == [22.5]
    assert home.thermostat.writes == []


async def test_leaving_the_band_applies_at_once(home):
    home.report("sensor.temperature", 22, "°C")
    await home.add_room(camera=False)
    await home.wait()
    await automate(home)
    home.report("sensor.temperature", 21.5, "°C")
    await home.wait()
    assert home.thermostat.writes == []

    home.report("sensor.temperature", 19, "°C")
    await home.wait()
    assert home.thermostat.writes == [22.5]


async def test_changed_recommendation_applies_at_once_for_its_own_room_only(home):
    home.report("input_number.clo", 1.0)
    await home.add_room("Hall", camera=False, sleep_entity="input_boolean.asleep")
    await home.add_room(camera=False, clothing_source="entity", clothing_entity="input_number.clo")
    await home.wait()
    await automate(home)
    calls = async_capture_events(home.hass, EVENT_CALL_SERVICE)
    home.report("input_boolean.asleep", "on")
    await home.wait()
    assert calls == []

    home.report("input_number.clo", 1.3)
    await home.wait()
    assert home.thermostat.writes == [21.0]


async def test_outdated_copy_is_replaced(home):
    copy = Path(home.hass.config.path("blueprints/automation", PATH))
    await home.hass.async_add_executor_job(copy.parent.mkdir, 0o777, True)
    await home.hass.async_add_executor_job(
        copy.write_text, "blueprint: {name: Old, domain: automation}"
    )
    with patch("homeassistant.config.load_yaml_config_file", return_value={}):
        await home.add_room(camera=False)

    assert "activity_comfort.apply" in await home.hass.async_add_executor_job(copy.read_text)
