"""What an office in °F, a living room with valves and a bedroom without a camera run into."""

import pytest
from homeassistant.util.unit_system import METRIC_SYSTEM, US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import async_mock_service

from tests.integration.test_config_flow import ROOM, answer, change


@pytest.mark.parametrize(
    ("assumed", "errors"), [(True, {"temperature": "no_thermometer"}), (False, None)]
)
async def test_a_unit_that_is_off_is_no_thermometer_if_it_is_infrared(home, assumed, errors):
    unit = home.second_thermostat
    unit.set(hvac_mode="off", native_current_temperature=None, assumed_state=assumed)

    assert (await answer(home, ROOM | {"temperature": "climate.split"}))["errors"] == errors


async def test_degrees_fahrenheit_read_as_they_were_typed(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add_room(camera=False)
    await change(home, "limits", {"usual_winter": 70})

    assert home.state("recommended_temperature") == "70.0"
    assert home.attributes("recommended_temperature")["unit_of_measurement"] == "°F"
    assert home.number("personal_offset") == home.attributes("pmv")["personal_offset"] < 0


@pytest.mark.parametrize("device_class", ["presence", "occupancy", "motion", "connectivity"])
async def test_a_sensor_that_detects_someone_does_not_mean_away(home, device_class):
    await home.add_room(camera=False, away_entity="binary_sensor.someone")
    for state, status in (("on", "comfort"), ("off", "away")):
        home.hass.states.async_set("binary_sensor.someone", state, {"device_class": device_class})
        await home.settle()
        assert home.attributes("control_status")["reason"] == status


async def test_any_entity_that_the_editor_offers_stands_for_its_room(home, vision):
    notes = async_mock_service(home.hass, "test", "note")
    await home.add_room("Hall", camera=False)
    await home.add_room()
    await home.wait(10)
    await home.automate(
        {
            "triggers": {
                "trigger": "activity_comfort.activity_started",
                "target": {"entity_id": "sensor.office_thermal_sensation"},
                "options": {"activity": "reading"},
            },
            "conditions": {
                "condition": "activity_comfort.is_too_cold",
                "target": {"entity_id": "binary_sensor.office_occupancy"},
            },
            "actions": {"action": "test.note"},
        }
    )
    vision.shows("reading")
    await home.wait(20)

    assert len(notes) == 1


async def test_the_setpoint_of_an_ended_hold_is_not_the_snapshot(home):
    await home.add_room(camera=False, interval=30)
    await home.call("turn_on", "switch.office_comfort_control")
    await home.wait(minutes=20)
    home.thermostat.set(native_target_temperature=20.5)
    await home.wait(minutes=2)
    assert home.state("control_status") == "manual_hold"

    room = {"device_id": home.device_id}
    await home.hass.services.async_call("activity_comfort", "end_hold", room, blocking=True)
    await home.wait()
    assert home.thermostat.writes == [22.5, 22.5]

    await home.call("turn_off", "switch.office_comfort_control")
    assert home.thermostat.writes[-1] == 19


async def test_a_change_of_unit_system_is_not_taken_for_a_new_setpoint(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(native_target_temperature=20.0)
    await home.add_room(camera=False, interval=30)
    await home.call("turn_on", "switch.office_comfort_control")
    await home.wait(minutes=20)

    # The thermostat's state still says 72 or so.
    home.hass.config.units = METRIC_SYSTEM
    await home.wait(minutes=1)
    assert home.state("control_status") == "comfort"

    await home.call("turn_off", "switch.office_comfort_control")
    assert home.thermostat.writes[1:] == [20]


@pytest.mark.parametrize(
    ("group", "values", "key", "sensor"),
    [
        ("people", {}, "sleep_entity", "activity"),
        ("people", {}, "met_entity", "metabolic_rate"),
        ("clothing", {"clothing_source": "entity"}, "clothing_entity", "clothing"),
    ],
)
async def test_a_room_cannot_follow_its_own_result_but_can_anothers(
    home, group, values, key, sensor
):
    await home.add_room("Hall", camera=False)
    await home.add_room(camera=False)
    result = await change(home, group, values | {key: f"sensor.office_{sensor}"})
    assert result["errors"] == {key: "own_result"}

    await change(home, group, values | {key: f"sensor.hall_{sensor}"})
    assert home.entry.options[key] == f"sensor.hall_{sensor}"


@pytest.mark.parametrize("own", [19.5, 20.0, 20.5])
async def test_a_setpoint_that_is_rounded_after_a_change_to_fahrenheit_starts_no_hold(home, own):
    home.thermostat.set(native_target_temperature=own)
    await home.add_room(camera=False, interval=30)
    await home.call("turn_on", "switch.office_comfort_control")
    await home.wait(minutes=20)

    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set()
    await home.wait(minutes=1)
    assert home.state("control_status") == "comfort"

    await home.call("turn_off", "switch.office_comfort_control")
    assert home.thermostat.writes[-1] == pytest.approx(own, abs=0.3)
