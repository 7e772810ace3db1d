"""The room's own climate entity, and thermostats with habits of their own."""

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import intent
from homeassistant.setup import async_setup_component
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import MockConfigEntry, MockEntityPlatform, async_mock_service

from tests.integration.fakes import FakeThermostat
from tests.integration.test_control import SWITCH, USUAL, control
from tests.integration.test_presence import SENSOR, quick, say  # noqa: F401

ROOM = "climate.office"


async def vendor(home, name, **attributes):
    device = FakeThermostat(name)
    device._attr_supported_features |= 16
    device._attr_preset_modes, device._attr_preset_mode = [], None
    device._attr_hvac_modes = ["off", "auto", "heat"]
    platform = MockEntityPlatform(home.hass, domain="climate", platform_name=name)
    await platform.async_add_entities([device])
    device.set(native_current_temperature=None, **attributes)
    return device


async def test_the_rooms_dial_turns_control_on_and_holds_until_the_room_is_left(home):
    home.report("binary_sensor.someone", "on")
    await home.add_room(camera=False, interval=60, data=SENSOR, **USUAL)
    assert (home.state(ROOM), home.attributes(ROOM)["temperature"]) == ("heat", 21)

    await home.call("set_temperature", ROOM, temperature=22.5)
    await home.call("set_temperature", ROOM, temperature=23)
    await home.restart()
    await home.wait(minutes=5)
    assert (home.state(SWITCH), home.state("control_status")) == ("on", "manual_hold")
    assert home.attributes("personal_offset")["from_feedback"] == 0.5

    await say(home, "binary_sensor.someone", ("off", 32))
    assert (home.attributes(ROOM)["preset_mode"], home.thermostat.writes) == ("eco", [22.5, 23, 17])


async def test_presets_and_off_choose_the_rooms_temperatures(home):
    await control(home, night_heating=18.0)
    for preset in ("eco", "sleep", "away", "comfort"):
        await home.call("set_preset_mode", ROOM, preset_mode=preset)
        assert home.attributes(ROOM)["preset_mode"] == preset
    await home.call("turn_off", ROOM)
    home.step = 3600
    await say(home, "sensor.other", (0, 25 * 60))
    assert home.state(ROOM) == "off"

    await home.call("turn_on", ROOM)
    assert home.thermostat.writes == [21, 17, 18, 12, 21, 12, 21]


async def test_voice_sets_the_dial_in_fahrenheit(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(native_temperature_unit="°F", min_temp=45, max_temp=95)
    assert await async_setup_component(home.hass, "intent", {})
    await home.add_room(camera=False, **USUAL)
    slots = {"name": {"value": "Office"}, "temperature": {"value": 68}}
    await intent.async_handle(home.hass, "test", "HassClimateSetTemperature", slots)
    await home.settle()

    assert (home.attributes(ROOM)["temperature"], home.thermostat.writes) == (68, [68])


async def test_t23_a_radiator_and_an_air_conditioner_stay_two_kelvin_apart(home):
    home.second_thermostat.set(hvac_mode="cool", native_current_temperature=None)
    await control(home, data={"thermostats": ["climate.radiator", "climate.split"]})
    await home.call("set_temperature", ROOM, target_temp_low=21, target_temp_high=23)
    await home.call("set_temperature", ROOM, temperature=23)
    assert (home.thermostat.writes, home.second_thermostat.writes) == ([21, 23], [25, 23, 25])

    home.thermostat.set(native_target_temperature=26.0)
    await home.wait(minutes=65)
    assert home.second_thermostat.writes[-1] == 28


async def test_s9_a_frozen_thermometer_does_not_wind_the_valve_up(home):
    await control(home, heating_max=28.0)
    home.step = 600
    for step in range(30):
        home.report("sensor.temperature", 19, "°C")
        home.thermostat.set(native_current_temperature=min(19 + step / 3, 23))
        await home.wait()

    assert home.thermostat.writes == [21]


async def test_t17_presses_at_the_limit_do_not_pile_up(home):
    await control(home, heating_max=22.0)
    for button in ["too_cold"] * 6 + ["too_warm"]:
        await home.call("press", f"button.office_{button}")

    assert home.thermostat.writes == [21, 21.5, 22, 21.5]


async def test_feedback_ends_a_hold_only_if_that_helps(home):
    await control(home)
    home.thermostat.set(native_target_temperature=25.0)
    await home.call("press", "button.office_too_cold")
    assert home.state("control_status") == "manual_hold"

    await home.call("press", "button.office_too_warm")
    assert home.thermostat.writes == [21, 21]


async def test_t18_a_valve_that_dips_at_an_open_window_starts_no_hold(home):
    home.report("binary_sensor.window", "off")
    await control(home, windows=["binary_sensor.window"])
    home.thermostat.set(native_target_temperature=12.0)
    await say(home, "binary_sensor.window", ("on", 10))
    assert home.state("control_status") == "window_open"

    home.thermostat.set(native_target_temperature=21.0)
    await say(home, "binary_sensor.window", ("off", 1))
    assert home.state("control_status") == "comfort"
    assert home.thermostat.native_target_temperature == 21


async def test_t19_a_thermostat_in_its_away_preset_stays_there(home):
    valve = await vendor(home, "valve")
    await control(home, data={"thermostats": ["climate.valve"]})
    valve.set(preset_mode="away", native_target_temperature=10.0)
    home.step = 3600
    await say(home, "sensor.other", (0, 24 * 60))

    assert (home.state("control_status"), valve.writes) == ("preset", [21])


async def test_t20_a_lost_command_is_sent_again_and_not_claimed_meanwhile(home):
    await control(home)
    home.thermostat.reports_back = False
    await home.call("press", "button.office_too_cold")
    await home.wait(minutes=3)
    assert home.state("control_status") == "unconfirmed"

    home.thermostat.reports_back = True
    await home.wait(minutes=3)
    assert (home.state("control_status"), home.thermostat.writes) == ("comfort", [21, 21.5, 21.5])


async def test_t21_a_range_reported_in_halves_starts_no_hold(home):
    device = home.thermostat
    device.reports_back = False
    device.set(
        hvac_mode="heat_cool", native_target_temperature_low=18, native_target_temperature_high=27
    )
    await control(home)
    device.set(native_target_temperature_low=21)
    await home.wait()
    device.set(native_target_temperature_high=25)
    await home.wait(minutes=10)

    assert (home.state("control_status"), device.writes) == ("comfort", [(21, 25)])


async def test_t14_the_snapshot_returns_soon_after_apply_and_after_changes_of_mode(home):
    await control(home)
    for mode in ("cool", "heat"):
        home.thermostat.set(hvac_mode=mode)
        await home.wait(minutes=3)
    await home.apply()
    await home.call("turn_off", SWITCH)

    assert home.thermostat.writes == [21, 25, 21, 19]


async def test_t14_an_ecobee_resumes_its_programme(home):
    resumed = async_mock_service(home.hass, "ecobee", "resume_program")
    ecobee = await vendor(home, "ecobee", preset_mode="home")
    await control(home, data={"thermostats": ["climate.ecobee"]})
    ecobee.set(preset_mode="temp")
    await home.call("turn_off", SWITCH)
    await home.wait(minutes=20)

    assert ecobee.writes == [21, 19]
    assert [call.data["entity_id"] for call in resumed] == ["climate.ecobee"]


async def test_t26_netatmo_is_driven_in_auto_and_left_alone_in_its_boost(home):
    cleared = async_mock_service(home.hass, "netatmo", "clear_temperature_setting")
    valve = await vendor(home, "netatmo", hvac_mode="auto", preset_mode="schedule")
    await control(home, data={"thermostats": ["climate.netatmo"]})
    valve.set(hvac_mode="heat", preset_mode="manual", native_target_temperature=30.0)
    await home.wait(minutes=10)
    assert home.state("control_status") == "preset"

    valve.set(hvac_mode="auto", native_target_temperature=21.0)
    await home.call("turn_off", SWITCH)
    assert (valve.writes, len(cleared)) == ([21, 19], 1)


async def test_t26_a_tado_overlay_that_expires_is_renewed_and_ends_with_control(home):
    zone = await vendor(home, "tado", hvac_mode="auto")
    home.report("binary_sensor.someone", "on")
    await control(home, data=SENSOR | {"thermostats": ["climate.tado"]})
    zone.set(hvac_mode="heat")
    await home.wait(minutes=30)
    zone.set(hvac_mode="auto", native_target_temperature=16.0)
    await home.wait()
    zone.set(hvac_mode="heat")
    await home.call("turn_off", SWITCH)

    assert (zone.writes, zone.hvac_mode) == ([21, 21, 19], "auto")


async def test_t25_a_thermostat_added_later_waits_for_the_switch(home):
    await control(home)
    entries, data = home.hass.config_entries, home.entry.data
    for thermostats in ([], ["climate.split"]):
        entries.async_update_entry(home.entry, data=data | {"thermostats": thermostats})
        await home.reload()
        await home.wait(minutes=5)

    assert (home.state(SWITCH), home.second_thermostat.writes) == ("off", [])
    assert home.thermostat.writes == [21, 19]


async def test_t27_actions_refuse_an_unknown_entity_and_a_read_only_user(home, hass_read_only_user):
    await home.add_room(camera=False)
    for entity_id in ("climate.typo", ROOM):
        with pytest.raises(ServiceValidationError, match=entity_id):
            await home.apply(thermostats=[entity_id])
    context = Context(user_id=hass_read_only_user.id)
    for action, data in (
        ("apply", {}),
        ("end_hold", {}),
        ("give_feedback", {"feeling": "too_cold"}),
    ):
        with pytest.raises(Unauthorized):
            await home.hass.services.async_call(
                "activity_comfort", action, {"device_id": home.device_id, **data}, True, context
            )

    assert home.thermostat.writes == []


async def test_a_generic_thermostats_preset_at_our_setpoint_does_not_stop_control(home):
    hass = home.hass
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "input_boolean", {"input_boolean": {"heater": {}}})
    options = {"name": "Virtual", "heater": "input_boolean.heater", "ac_mode": False}
    options |= {"target_sensor": "sensor.temperature", "cold_tolerance": 0.3, "hot_tolerance": 0.3}
    entry = MockConfigEntry(
        domain="generic_thermostat",
        title="Virtual",
        options=options | {"eco_temp": 17, "away_temp": 10},
    )
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await home.call("set_temperature", "climate.virtual", temperature=19)
    await home.call("set_hvac_mode", "climate.virtual", hvac_mode="heat")
    home.report("binary_sensor.someone", "off")
    await control(home, data=SENSOR | {"thermostats": ["climate.virtual"]})
    assert home.attributes("climate.virtual")["preset_mode"] == "eco"
    await say(home, "binary_sensor.someone", ("on", 5))
    assert home.attributes("climate.virtual")["temperature"] == 21

    # Leaving a preset restores the last value written, which is ours.
    await home.call("set_preset_mode", "climate.virtual", preset_mode="away")
    await home.call("turn_off", SWITCH)
    await home.wait(minutes=10)
    assert home.attributes("climate.virtual")["temperature"] == 10
    await home.call("set_preset_mode", "climate.virtual", preset_mode="none")
    assert home.attributes("climate.virtual")["temperature"] == 19


async def test_a_climate_group_is_one_thermostat_whose_members_answer_in_turn(home):
    members = [home.thermostat, home.second_thermostat]
    home.second_thermostat.reports_back = False
    ids = [each.entity_id for each in members]
    group = {
        "name": "Both",
        "hvac_modes": "{{ ['heat'] }}",
        "hvac_mode": "heat",
        "set_hvac_mode": [],
        "target_temperature": f"{{{{ {ids} | map('state_attr', 'temperature') | average }}}}",
        "set_temperature": {
            "action": "climate.set_temperature",
            "data": {"entity_id": ids, "temperature": "{{ temperature }}"},
        },
    }
    assert await async_setup_component(home.hass, "template", {"template": {"climate": group}})
    await home.settle()
    await control(home, data={"thermostats": ["climate.both"]})
    await home.wait()
    assert home.state("control_status") == "unconfirmed"
    home.second_thermostat.reports_back = True
    home.second_thermostat.set(native_target_temperature=21.0)
    await home.wait(minutes=20)
    assert (home.state("control_status"), home.attributes("personal_offset")["from_feedback"]) == (
        "comfort",
        0,
    )

    await home.call("turn_off", SWITCH)
    assert [each.writes for each in members] == [[21, 19]] * 2
