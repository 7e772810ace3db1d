"""The apply action, against Home Assistant's own climate component."""

import asyncio

import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

NIGHT = {"until": "2027-01-20T22:00:00+00:00"}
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

    assert await home.apply() == {"reason": "comfort", "written": True, "temperature": 22.5} | NIGHT
    assert await home.apply() == {"reason": "up_to_date", "written": False} | NIGHT
    assert home.thermostat.writes == [22.5]


async def test_t1_fahrenheit_device_gets_72_for_22(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(**FAHRENHEIT_DEVICE)
    await home.add_room(camera=False, usual_winter=22.0)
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
    await home.add_room(camera=False, usual_winter=22.7)

    assert (await home.apply())["temperature"] == 73
    assert home.thermostat.native_target_temperature == 23
    assert (await home.apply())["reason"] == "up_to_date"


async def test_the_devices_own_bounds_hold_though_they_are_shown_rounded(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(min_temp=18.0, precision=1.0, native_target_temperature=21.0)
    await home.add_room(camera=False, usual_winter=17.0)

    assert (await home.apply())["temperature"] == 65


@pytest.mark.parametrize(
    ("attributes", "reason"),
    [
        ({"hvac_mode": "off"}, "off"),
        ({"hvac_mode": "auto"}, "unsupported"),
        ({"hvac_mode": "dry"}, "unsupported"),
        ({"native_target_temperature": None}, "unsupported"),
        ({"available": False}, "unavailable_thermostat"),
        ({"min_temp": 25.0}, "out_of_range"),
    ],
)
async def test_t7_unit_that_is_off_or_unsuited_is_left_alone(home, attributes, reason):
    home.thermostat.set(**attributes)
    await home.add_room(camera=False)

    assert await home.apply() == {"reason": reason, "written": False}
    assert home.thermostat.writes == []


async def test_empty_room_rests_even_across_a_restart(home, vision):
    vision.shows("reading")
    await home.add_room(interval=30)
    await keep_applying(home, 5)
    vision.shows()
    await home.reload()
    await keep_applying(home, 25)
    assert home.thermostat.writes == [22.5]

    await keep_applying(home, 10)
    assert home.thermostat.writes == [22.5, 19.5]


async def test_nothing_is_written_before_the_first_picture(home, vision):
    vision.start = asyncio.Event().wait
    await home.add_room()

    assert await home.apply() == {"reason": "starting", "written": False}


async def test_turning_the_dial_starts_a_hold_with_a_visible_end(home):
    await home.add_room(camera=False)
    await home.apply()
    await home.apply()
    home.thermostat.set(native_target_temperature=24.0)

    assert await home.apply() == {
        "reason": "manual_hold",
        "written": False,
        "until": "2027-01-20T22:00:00+00:00",
    }


async def test_refusal_is_named_spares_other_thermostats_and_is_not_hammered(home):
    home.thermostat.error = OSError("rate limited")
    await home.add_room(camera=False)

    with pytest.raises(HomeAssistantError, match=r"climate\.radiator.*rate limited"):
        await home.apply(thermostats=["climate.radiator", "climate.split"])
    assert home.second_thermostat.writes == [22.5]
    assert (await home.apply())["reason"] == "refused"

    home.thermostat.error = None
    home.freezer.tick(3600)
    assert (await home.apply())["written"]


async def test_bad_calls_name_the_cause(home):
    await home.add_room(camera=False, data={"thermostats": []})

    with pytest.raises(ServiceValidationError, match="Office has no thermostats"):
        await home.apply()
    with pytest.raises(ServiceValidationError, match="nowhere is not a loaded"):
        await home.apply(device_id="nowhere")


async def test_removing_the_room_returns_what_the_action_changed(home):
    entry = await home.add_room(camera=False)
    await home.apply(thermostats=["climate.split"])
    assert home.attributes("control_status")["active"]
    await home.hass.config_entries.async_remove(entry.entry_id)

    assert home.second_thermostat.writes == [22.5, 19.0]
