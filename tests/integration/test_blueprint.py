"""The blueprints, installed by the integration and run by Home Assistant."""

import asyncio
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.setup import async_setup_component
from pytest_homeassistant.common import (
    MockConfigEntry,
    async_capture_events,
    async_fire_time_changed,
    async_mock_service,
)

PATH = "activity_comfort/keep_comfortable.yaml"


@pytest.fixture(autouse=True)
async def stop_timers(home):
    yield
    await home.hass.services.async_call(
        "automation", "turn_off", {"entity_id": "all"}, blocking=True
    )


async def automate(home, path=PATH, **inputs):
    await home.automate(
        {"use_blueprint": {"path": path, "input": {"room": home.device_id, **inputs}}}
    )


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


async def test_a_changed_target_applies_at_once_for_its_own_room_only(home):
    await home.add_room("Hall", camera=False, sleep_entity="input_boolean.asleep")
    await home.add_room(camera=False, away_entity="input_boolean.away", vacant_heating=17.0)
    await home.wait()
    await automate(home)
    calls = async_capture_events(home.hass, EVENT_CALL_SERVICE)
    home.report("input_boolean.asleep", "on")
    await home.wait()
    assert calls == []

    home.report("input_boolean.away", "on")
    await home.wait()
    assert home.thermostat.writes == [17.0]


async def test_outdated_copy_is_replaced(home):
    copy = Path(home.hass.config.path("blueprints/automation", PATH))
    await home.hass.async_add_executor_job(copy.parent.mkdir, 0o777, True)
    await home.hass.async_add_executor_job(
        copy.write_text, "blueprint: {name: Old, domain: automation}"
    )
    with patch("homeassistant.config.load_yaml_config_file", return_value={}):
        await home.add_room(camera=False)

    assert "activity_comfort.apply" in await home.hass.async_add_executor_job(copy.read_text)


@pytest.mark.parametrize("in_use", [True, False])
async def test_the_retired_fan_blueprint_goes_unless_an_automation_uses_it(home, in_use):
    path = "activity_comfort/fan_first.yaml"
    copy = Path(home.hass.config.path("blueprints/automation", path))
    text = "blueprint: {name: Fan, domain: automation}\ntriggers: []\nactions: []"
    await home.hass.async_add_executor_job(copy.parent.mkdir, 0o777, True)
    await home.hass.async_add_executor_job(copy.write_text, text)
    automations = [{"use_blueprint": {"path": path}}] * in_use
    assert await async_setup_component(home.hass, "automation", {"automation": automations})
    await home.add_room(camera=False)

    assert await home.hass.async_add_executor_job(copy.exists) is in_use


@pytest.mark.parametrize(("answer", "offset"), [(0, 0.5), (1, 0), (2, -0.5)])
async def test_an_answer_on_the_phone_teaches_the_offset(home, device_registry, answer, offset):
    app = MockConfigEntry(domain="mobile_app")
    app.add_to_hass(home.hass)
    phone = device_registry.async_get_or_create(
        config_entry_id=app.entry_id, identifiers={("mobile_app", "1")}, name="Zoë's Phone"
    )
    sent = async_mock_service(home.hass, "notify", "mobile_app_zoe_s_phone")
    home.report("sensor.temperature", 22, "°C")
    await home.add_room(camera=False)
    await automate(home, "activity_comfort/ask_for_feedback.yaml", phone=phone.id, at="10:45:00")

    async def pass_time(minutes):
        # The automation is waiting, so the loop cannot be waited on to go idle.
        home.freezer.tick(60 * minutes)
        async_fire_time_changed(home.hass)
        for _ in range(50):
            await asyncio.sleep(0)

    await pass_time(45)
    assert sent[0].data["message"] == "How does Office feel?"
    for action in ("ask_earlier:too_cold", sent[0].data["data"]["actions"][answer]["action"]):
        home.hass.bus.async_fire("mobile_app_notification_action", {"action": action})
    await pass_time(0)
    await pass_time(31)
    await home.settle()
    assert home.feedback == offset
