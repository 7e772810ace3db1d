"""The apply action, against Home Assistant's own climate component."""

import asyncio

import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

FAHRENHEIT_DEVICE = {
    "native_temperature_unit": "°F",
    "native_target_temperature": 65,
    "min_temp": 45,
    "max_temp": 95,
}


async def keep_applying(home, minutes):
    for _ in range(minutes):
        await home.wait(minutes=1)
        await home.apply()


async def test_sends_the_recommendation_once(home):
    await home.add_room(camera=False)

    assert await home.apply() == {"reason": "comfort", "written": True, "temperature": 22.5}
    assert await home.apply() == {"reason": "up_to_date", "written": False}
    assert home.thermostat.writes == [22.5]


async def test_t1_fahrenheit_device_gets_72_for_22(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(**FAHRENHEIT_DEVICE)
    await home.add_room(camera=False, clothing_source="fixed", clothing=1.12)
    assert home.number("recommended_temperature") == pytest.approx(71.6, abs=0.4)

    await home.apply()
    assert home.thermostat.writes == [72]


async def test_rounding_never_crosses_a_limit(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(**FAHRENHEIT_DEVICE)
    await home.add_room(camera=False, heating_max=22.0)

    await home.apply()
    assert home.thermostat.writes == [71]


async def test_t16_celsius_device_on_a_fahrenheit_system_echoes_without_a_hold(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(target_temperature_step=0.5)
    await home.add_room(camera=False)

    assert (await home.apply())["temperature"] == 73
    assert home.thermostat.native_target_temperature == 23
    assert (await home.apply())["reason"] == "up_to_date"


async def test_the_devices_own_bounds_hold_though_they_are_shown_rounded(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(min_temp=18.0, precision=1.0, native_target_temperature=21.0)
    await home.add_room(camera=False, clothing_source="fixed", clothing=2.0)

    assert (await home.apply())["temperature"] == 65


async def test_t2_wobbling_between_two_whole_degrees_writes_once(home):
    home.thermostat.set(target_temperature_step=1, hvac_mode="cool", native_target_temperature=27.0)
    home.report("input_number.clo", 0.85)
    await home.add_room(camera=False, clothing_source="entity", clothing_entity="input_number.clo")
    ideals = set()
    for clo in (0.85, 0.885) * 6:
        home.report("input_number.clo", clo)
        await home.wait(minutes=10)
        ideals.add(round(home.number("recommended_temperature")))
        await home.apply()

    assert ideals == {23, 24}
    assert len(home.thermostat.writes) == 1


async def test_t3_range_keeps_its_gap(home):
    home.thermostat.set(
        hvac_mode="heat_cool",
        native_target_temperature_low=19.0,
        native_target_temperature_high=23.0,
    )
    await home.add_room(camera=False)

    await home.apply()
    assert home.thermostat.writes == [(22.5, 26.5)]


@pytest.mark.parametrize(
    ("attributes", "reason"),
    [
        ({"hvac_mode": "off"}, "off"),
        ({"hvac_mode": "auto"}, "unsupported"),
        ({"hvac_mode": "dry"}, "unsupported"),
        ({"native_target_temperature": None}, "unsupported"),
        ({"available": False}, "unavailable"),
        ({"min_temp": 25.0}, "out_of_range"),
    ],
)
async def test_t7_unit_that_is_off_or_unsuited_is_left_alone(home, attributes, reason):
    home.thermostat.set(**attributes)
    await home.add_room(camera=False)

    assert await home.apply() == {"reason": reason, "written": False}
    assert home.thermostat.writes == []


async def test_t7_open_window_stops_writes(home):
    home.report("binary_sensor.window", "on")
    await home.add_room(camera=False, windows=["binary_sensor.window"])
    assert await home.apply() == {"reason": "window_open", "written": False}

    home.report("binary_sensor.window", "off")
    assert (await home.apply())["written"]


async def test_t8_infrared_unit_gets_no_repeat_and_nothing_in_an_empty_room(home, vision):
    home.thermostat.reports_back = False
    home.thermostat.set(assumed_state=True)
    vision.shows("reading")
    await home.add_room(interval=30)
    await keep_applying(home, 30)
    await home.reload()
    await keep_applying(home, 5)
    vision.shows()
    await keep_applying(home, 60)

    assert home.thermostat.writes == [22.5]


async def test_empty_room_returns_to_the_users_setpoint_even_across_a_restart(home, vision):
    vision.shows("reading")
    await home.add_room(interval=30)
    await keep_applying(home, 5)
    vision.shows()
    await home.reload()
    await keep_applying(home, 25)
    assert home.thermostat.writes == [22.5]

    await keep_applying(home, 10)
    assert home.thermostat.writes == [22.5, 19.0]


async def test_nothing_is_written_before_the_first_picture(home, vision):
    vision.start = asyncio.Event().wait
    await home.add_room()

    assert await home.apply() == {"reason": "starting", "written": False}


async def test_p1_fetching_coffee_writes_nothing_in_either_room(home, vision):
    await home.add_room()
    await keep_applying(home, 2)
    vision.shows("walking")
    await keep_applying(home, 1)
    vision.shows()
    await keep_applying(home, 5)
    assert home.thermostat.writes == []

    vision.shows("typing")
    await keep_applying(home, 30)
    writes = list(home.thermostat.writes)
    for activities, minutes in ((["walking"], 1), ([], 3), (["walking"], 1), (["typing"], 25)):
        vision.shows(*activities)
        await keep_applying(home, minutes)
    assert home.thermostat.writes == writes != []


async def test_p2_exercise_lowers_the_setpoint_and_rest_brings_it_back(home, vision):
    home.thermostat.set(native_target_temperature=22.5)
    await home.add_room(interval=30)
    for activity, minutes in (("reading", 30), ("exercising", 40), ("reading", 30)):
        vision.shows(activity)
        await keep_applying(home, minutes)

    assert home.thermostat.writes == [19.0, 22.5]


async def test_p3_no_night_writes_for_a_sleeper_or_a_bathroom_trip(home, vision):
    home.freezer.move_to("2027-01-21 02:00:00+00:00")
    home.report("sensor.temperature", 18, "°C")
    await home.add_room(interval=30)
    night = ((["sleeping"], 60), (["walking"], 1), ([], 6), (["walking"], 1), (["sleeping"], 60))
    for activities, minutes in night:
        vision.shows(*activities)
        await keep_applying(home, minutes)

    assert home.state("activity") == "sleeping"
    assert home.thermostat.writes == []


async def test_p4_film_on_the_sofa_gets_the_setpoint_for_sitting(home, vision):
    await home.add_room(interval=30)
    for activity, minutes in (("seated_quiet", 10), ("reclining", 45), ("sleeping", 45)):
        vision.shows(activity)
        await keep_applying(home, minutes)

    assert home.thermostat.writes == [22.5]


@pytest.mark.parametrize("camera", [True, False])
async def test_p6_quiet_hours_heat_for_no_assumed_occupant(home, vision, camera):
    home.freezer.move_to("2027-01-20 21:00:00+00:00")
    home.report("sensor.temperature", 19, "°C")
    vision.shows("reading")
    await home.add_room(camera=camera, interval=30)
    await keep_applying(home, 90)
    assert home.thermostat.writes == ([22.5] if camera else [22.5, 19.0])

    vision.shows(status="too_dark")
    await keep_applying(home, 60)
    assert home.thermostat.writes == [22.5, 19.0]
    assert (await home.apply())["reason"] == "quiet_hours"


async def test_turning_the_dial_starts_a_hold_with_a_visible_end(home):
    await home.add_room(camera=False)
    await home.apply()
    await home.apply()
    home.thermostat.set(native_target_temperature=22.0)

    assert await home.apply() == {
        "reason": "manual_hold",
        "written": False,
        "until": "2027-01-20T12:00:00+00:00",
    }


async def test_silent_thermometer_stops_control_until_it_reports_again(home):
    await home.add_room(camera=False)
    home.freezer.tick(6 * 3600)
    assert (await home.apply())["reason"] == "no_temperature"

    home.report("sensor.temperature", 20, "°C")
    assert (await home.apply())["written"]


async def test_refusal_is_named_spares_other_thermostats_and_is_not_hammered(home):
    home.thermostat.error = OSError("rate limited")
    await home.add_room(camera=False)

    for _ in range(2):
        with pytest.raises(HomeAssistantError, match=r"climate\.radiator.*rate limited"):
            await home.apply(thermostats=["climate.radiator", "climate.split"])
    assert home.second_thermostat.writes == [22.5]
    assert (await home.apply())["reason"] == "write_limit"

    home.thermostat.error = None
    home.freezer.tick(3600)
    assert (await home.apply())["written"]


async def test_bad_calls_name_the_cause(home):
    await home.add_room(camera=False, data={"thermostats": []})

    with pytest.raises(ServiceValidationError, match="Office has no thermostats"):
        await home.apply()
    with pytest.raises(ServiceValidationError, match="nowhere is not a loaded"):
        await home.apply(device_id="nowhere")
