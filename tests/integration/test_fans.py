"""Fans, and units that control may switch on and off."""

import pytest
from homeassistant.components.fan import FanEntity, FanEntityFeature
from homeassistant.setup import async_setup_component
from pytest_homeassistant.common import setup_test_component_platform

from tests.integration.test_control import SWITCH, control, live
from tests.integration.test_presence import SENSOR, at, quick, say  # noqa: F401

FAN = {"fans": ["fan.ceiling"]}
SOMEONE = "binary_sensor.someone"


class CeilingFan(FanEntity):
    _attr_name = "Ceiling"
    _attr_should_poll = False
    _attr_speed_count = 3
    _attr_percentage = 0
    _attr_supported_features = (
        FanEntityFeature.SET_SPEED | FanEntityFeature.TURN_ON | FanEntityFeature.TURN_OFF
    )

    def __init__(self):
        self.commands = []

    def by_hand(self, percentage):
        self._attr_percentage = percentage
        self.async_write_ha_state()

    async def async_turn_on(self, percentage=None, preset_mode=None, **kwargs):
        self.commands.append(percentage)
        self.by_hand(percentage)

    async def async_turn_off(self, **kwargs):
        await self.async_turn_on(0)


@pytest.fixture
async def fan(home):
    setup_test_component_platform(home.hass, "fan", [fan := CeilingFan()])
    assert await async_setup_component(home.hass, "fan", {"fan": {"platform": "test"}})
    await home.hass.async_block_till_done()
    home.report("sensor.temperature", 21, "°C")
    return fan


async def workout(home, vision, **options):
    vision.shows("reading")
    await home.add_room(interval=20, usual_winter=21.0, data=FAN | options)
    await home.call("turn_on", SWITCH)
    await live(home, vision, ("reading", 10), ("exercising", 3))


@pytest.mark.parametrize("thermostats", [[], ["climate.radiator"]])
async def test_a_fan_starts_for_a_workout_in_winter_and_stops_when_the_room_empties(
    home, vision, fan, thermostats
):
    await workout(home, vision, thermostats=thermostats)
    assert fan.percentage in (33, 66, 100)

    await home.restart()
    await live(home, vision, ("exercising", 5), ("", 5))
    assert fan.percentage == 0


async def test_a_fan_never_chills_the_least_active_person(home, vision, fan):
    vision.shows("reading")
    await control(home, camera=True, data=FAN)
    home.report("sensor.temperature", 20, "°C")
    await live(home, vision, ("reading exercising", 15))

    assert fan.commands == []


async def test_a_fan_that_somebody_started_is_never_touched(home, vision, fan):
    fan.by_hand(33)
    await workout(home, vision)
    await live(home, vision, ("", 40))
    await home.call("turn_off", SWITCH)

    assert fan.commands == []


async def test_a_fan_that_is_stopped_by_hand_stays_off_until_the_hold_ends(home, vision, fan):
    await workout(home, vision)
    fan.by_hand(0)
    await live(home, vision, ("exercising", 10))
    assert fan.percentage == 0

    room = {"device_id": home.device_id}
    await home.hass.services.async_call("activity_comfort", "end_hold", room, blocking=True)
    await home.wait()
    assert fan.percentage


@pytest.mark.parametrize("how", ["switch", "remove"])
async def test_stopping_control_stops_the_fan_that_it_started(home, vision, fan, how):
    await workout(home, vision)
    if how == "switch":
        await home.call("turn_off", SWITCH)
    else:
        await home.hass.config_entries.async_remove(home.entry.entry_id)
    await home.settle()

    assert (bool(fan.commands[0]), fan.percentage) == (True, 0)


async def test_in_summer_the_fan_comes_before_the_air_conditioner(home, fan):
    await at(home, "07-20 12:00")
    home.report("sensor.temperature", 26.5, "°C")
    home.thermostat.set(hvac_mode="cool", native_target_temperature=25.0)
    home.report(SOMEONE, "on")
    await control(home, data=SENSOR | FAN)
    await home.wait(minutes=5)

    assert fan.percentage
    assert home.thermostat.native_target_temperature >= 26


async def split_in_use(home, mode, **options):
    await at(home, "01-20 12:00")
    home.thermostat.set(hvac_mode=mode)
    home.report(SOMEONE, "on")
    unit = ["climate.radiator"]
    await control(home, data=SENSOR, switchable=unit, infrared=unit, **options)
    await home.wait(minutes=5)


async def test_a_switchable_split_stops_in_an_empty_room_and_starts_again(home):
    await split_in_use(home, "heat")
    await say(home, SOMEONE, ("off", 32))
    assert (home.thermostat.hvac_mode, home.state("control_status")) == ("off", "vacant")

    await home.restart()
    await say(home, SOMEONE, ("on", 4))
    assert home.thermostat.hvac_mode == "off"
    await say(home, SOMEONE, ("on", 5))
    assert (home.thermostat.hvac_mode, home.thermostat.writes) == ("heat", [21])


async def test_a_stopped_unit_keeps_an_empty_room_from_drifting_past_its_vacant_temperature(home):
    await split_in_use(home, "heat")
    await say(home, SOMEONE, ("off", 50))
    home.report("sensor.temperature", 16, "°C")
    await home.wait(minutes=2)

    assert (home.thermostat.hvac_mode, home.thermostat.writes) == ("heat", [21, 17])


async def test_a_unit_that_is_switched_off_by_hand_stays_off_until_the_next_transition(home):
    await split_in_use(home, "heat")
    home.thermostat.set(hvac_mode="off")
    await say(home, SOMEONE, ("on", 60))
    assert (home.thermostat.hvac_mode, home.state("control_status")) == ("off", "off")

    await say(home, SOMEONE, ("off", 35), ("on", 5))
    assert home.thermostat.hvac_mode == "heat"


@pytest.mark.parametrize("found", ["off", "heat"])
async def test_stopping_control_leaves_a_switchable_unit_as_it_was_found(home, found):
    home.report("binary_sensor.window", "off")
    await split_in_use(home, found, windows=["binary_sensor.window"])
    assert (home.thermostat.hvac_mode, home.thermostat.writes) == ("heat", [21])
    if found == "heat":
        await say(home, "binary_sensor.window", ("on", 5))
        assert home.thermostat.hvac_mode == "off"
        home.report("binary_sensor.window", "off")
    await home.call("turn_off", SWITCH)
    await home.wait(minutes=15)

    assert (home.thermostat.hvac_mode, home.thermostat.writes) == (found, [21, 19])
