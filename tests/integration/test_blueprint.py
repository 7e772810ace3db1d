"""The blueprints, installed by the integration and run by Home Assistant."""

import asyncio
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import callback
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


async def hot_room_with_a_fan(home, vision, temperature):
    home.thermostats = []
    home.second_thermostat.set(hvac_mode="off", native_target_temperature=27.0)
    home.report("fan.ceiling", "off")
    for action, state in (("turn_on", "on"), ("turn_off", "off")):
        home.hass.services.async_register(
            "fan", action, callback(lambda _, state=state: home.report("fan.ceiling", state))
        )
    home.report("sensor.temperature", temperature, "°C")
    home.second_thermostat.set(native_current_temperature=temperature)
    await home.add_room(
        interval=30, clothing_source="fixed", clothing=0.5, air_speed_entity="fan.ceiling"
    )
    await home.wait(minutes=1)
    await automate(
        home, "activity_comfort/fan_first.yaml", fan="fan.ceiling", air_conditioner="climate.split"
    )
    vision.shows("reading")
    await home.wait(minutes=5)
    assert (home.state("fan.ceiling"), home.state("climate.split")) == ("on", "off")
    await home.wait(minutes=15)


async def test_a_fan_that_is_enough_spares_the_air_conditioner(home, vision):
    await hot_room_with_a_fan(home, vision, 27.5)

    assert (home.state("comfortable"), home.state("climate.split")) == ("on", "off")


async def test_air_conditioner_follows_the_fan_and_both_stop_in_an_empty_room(home, vision):
    await hot_room_with_a_fan(home, vision, 31)
    assert home.state("climate.split") == "cool"

    vision.shows()
    await home.wait(minutes=16)
    assert (home.state("fan.ceiling"), home.state("climate.split")) == ("off", "off")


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
