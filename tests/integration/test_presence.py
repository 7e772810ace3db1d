"""Who is there: presence entities, a camera that loses sight, a schedule, and the weather."""

import pytest
from homeassistant.components.weather import WeatherEntity, WeatherEntityFeature
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant.common import async_mock_service, setup_test_component_platform

from tests.integration.test_control import control, live

SENSOR = {"presence": ["binary_sensor.someone"]}
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@pytest.fixture(autouse=True)
def quick(home):
    home.hass.loop.set_debug(False)
    home.thermostat.set(native_current_temperature=None)


async def say(home, entity_id, *spells):
    for state, minutes in spells:
        home.report(entity_id, state)
        await home.hass.async_block_till_done()
        for _ in range(max(1, minutes * 60 // home.step)):
            home.report("sensor.temperature", 20, "°C")
            await home.wait()


async def at(home, time):
    home.freezer.move_to(f"2027-{time}:00+00:00")
    home.report("sensor.temperature", 20, "°C")


@pytest.mark.parametrize(
    ("entity_id", "there", "gone"),
    [("binary_sensor.someone", "on", "off"), ("person.a", "home", "Work"), ("zone.home", 2, 0)],
)
async def test_presence_alone_runs_a_room_and_ignores_short_visits(home, entity_id, there, gone):
    home.report(entity_id, gone)
    await control(home, data={"presence": [entity_id]})
    await say(home, entity_id, (there, 2), (gone, 10))
    assert (home.state("occupancy"), home.state("pmv")) == ("off", "unknown")
    assert (home.state("activity"), home.thermostat.writes) == ("vacant", [17])

    await say(home, entity_id, (there, 5), (gone, 20), (there, 1))
    assert (home.state("occupancy"), home.thermostat.writes) == ("on", [17, 21])

    await say(home, entity_id, (gone, 32))
    assert (home.state("control_status"), home.thermostat.writes) == ("vacant", [17, 21, 17])


async def test_a_day_with_nobody_brings_the_away_temperature_and_an_arrival_ends_it(home):
    home.report("binary_sensor.someone", "off")
    await control(home, data=SENSOR)
    home.step = 1800
    await say(home, "binary_sensor.someone", ("off", 25 * 60))
    assert (home.state("control_status"), home.thermostat.writes[-1]) == ("away", 12)

    await say(home, "binary_sensor.someone", ("on", 30))
    assert home.thermostat.writes[-1] == 21


@pytest.mark.parametrize(("sleeps_here", "late"), [(True, 17), (False, 21)])
async def test_a_sensor_keeps_a_late_evening_warm_unless_people_sleep_there(
    home, sleeps_here, late
):
    await at(home, "01-21 03:00")
    home.report("binary_sensor.someone", "on" if sleeps_here else "off")
    await control(home, data=SENSOR)
    home.step = 1800
    await say(home, "binary_sensor.someone", ("on" if sleeps_here else "off", 240), ("on", 16 * 60))

    assert (dt_util.now().hour, home.thermostat.writes[-1]) == (23, late)


@pytest.mark.parametrize(("key", "status"), [("windows", "window_open"), ("away_entity", "away")])
async def test_s8_an_unavailable_input_keeps_its_last_state_also_across_a_restart(
    home, key, status
):
    home.report("input_boolean.it", "on")
    await control(home, **{key: ["input_boolean.it"] if key == "windows" else "input_boolean.it"})
    await say(home, "input_boolean.it", ("unavailable", 2))
    home.hass.states.async_remove("input_boolean.it")
    await home.restart()
    await home.wait(minutes=5)

    assert (home.state("control_status"), len(home.thermostat.writes)) == (status, 1)


async def test_a_window_sensor_that_dies_while_open_does_not_keep_the_heating_off(home):
    home.report("binary_sensor.window", "on")
    await control(home, windows=["binary_sensor.window"])
    home.step = 1800
    await say(home, "binary_sensor.window", ("unavailable", 7 * 60))

    assert home.thermostat.writes == [12, 21]


async def test_s10_too_warm_fires_across_a_gap_and_once_at_the_edge(home):
    notes = async_mock_service(home.hass, "test", "note")
    home.report("sensor.temperature", 22.5, "°C")
    await home.add_room(camera=False, data={"thermostats": []})
    await home.wait()
    trigger = {"trigger": "activity_comfort.became_too_warm"}
    trigger["target"] = {"device_id": home.device_id}
    await home.automate({"triggers": trigger, "actions": {"action": "test.note"}})
    for temperatures, count in (
        (["unavailable", 28], 1),
        (["unavailable", 28], 1),
        ([22.5, *[24.7, 24.8, 24.9] * 4], 2),
    ):
        for temperature in temperatures:
            home.report("sensor.temperature", temperature, "°C")
            await home.wait()
        assert len(notes) == count


async def test_c14_a_room_left_in_the_dark_is_vacant_also_after_a_restart(home, vision):
    vision.shows("reading")
    await control(home, camera=True)
    await live(home, vision, ("reading", 10), ("walking", 1))
    vision.shows(status="too_dark")
    await home.wait(minutes=35)
    await home.restart()
    await home.wait(minutes=10)

    assert (home.state("activity"), home.state("occupancy")) == ("vacant", "off")
    assert (home.state("control_status"), home.thermostat.writes) == ("vacant", [21, 17])


async def test_c15_an_empty_rooms_camera_that_drops_out_causes_no_write(home, vision):
    await control(home, camera=True)
    for _ in range(3):
        await home.wait(minutes=24)
        home.camera.error = OSError()
        await home.wait(minutes=2)
        home.camera.error = None
    assert home.thermostat.writes == [17]

    home.step = 3600
    await say(home, "sensor.other", (0, 24 * 60))
    home.camera.error = OSError()
    await say(home, "sensor.other", (0, 48 * 60))
    assert home.thermostat.writes == [17, 12]


async def test_a_camera_that_stays_dead_leaves_the_room_to_its_quiet_hours(home, vision):
    await control(home, camera=True)
    await home.wait(minutes=5)
    home.camera.error, home.step = OSError(), 1800
    await say(home, "sensor.other", (0, 5 * 60))
    assert home.thermostat.writes == [17]

    await say(home, "sensor.other", (0, 3 * 60))
    assert home.thermostat.writes == [17, 21]
    assert home.attributes("control_status")["use_assumed"]


@pytest.mark.parametrize(("button", "writes"), [("cold", [17, 21.5, 17]), ("warm", [17])])
async def test_feeling_cold_in_quiet_hours_brings_an_hour_of_comfort(home, button, writes):
    await at(home, "01-20 23:00")
    await control(home)
    await home.call("press", f"button.office_too_{button}")
    await home.wait(minutes=65)

    assert home.thermostat.writes == writes


@pytest.mark.parametrize("how", ["away_entity", "presence"])
async def test_t24_leaving_at_night_does_not_raise_the_heating(home, how):
    await at(home, "01-20 23:00")
    home.report("person.a", "home")
    chosen = {"away_entity": "person.a"} if how == "away_entity" else {"presence": ["person.a"]}
    await control(home, night_heating=16.0, vacant_heating=18.0, **chosen)
    await say(home, "person.a", ("not_home", 90))

    assert home.thermostat.writes == [16]


async def test_the_schedule_helper_says_when_a_room_is_in_use_and_ends_holds(home):
    hours = dict.fromkeys(WEEK, [{"from": "09:00", "to": "12:00"}])  # noqa: RUF024
    config = {"schedule": {"office": {"name": "Office", **hours}}}
    assert await async_setup_component(home.hass, "schedule", config)
    await control(home, schedule="schedule.office")
    assert home.attributes("control_status")["summary"] == (
        "Heating to 21 °C while the room is in use. That lasts until 12:00 at most."
    )

    home.thermostat.set(native_target_temperature=24.0)
    home.step = 600
    await home.wait(minutes=130)
    assert (home.state("control_status"), home.thermostat.writes) == ("vacant", [21, 17])
    await home.hass.data["entity_components"]["schedule"].async_remove_entity("schedule.office")


class Sky(WeatherEntity):
    _attr_name = "Sky"
    _attr_should_poll = False
    _attr_condition = "sunny"
    _attr_native_temperature_unit = "°C"
    _attr_supported_features = WeatherEntityFeature.FORECAST_DAILY

    def __init__(self, low, high):
        self.low, self._attr_native_temperature = low, high

    async def async_forecast_daily(self):
        day = {"native_temperature": self.native_temperature, "native_templow": self.low}
        return [day | {"datetime": f"2027-10-{date}T12:00:00+00:00"} for date in (10, 11, 12)]


@pytest.mark.parametrize(("low", "status"), [(16, "warm_weather"), (2, "comfort")])
async def test_t22_heating_rests_on_a_warm_day_but_not_on_a_warm_afternoon(home, low, status):
    await at(home, "10-10 15:00")
    setup_test_component_platform(home.hass, "weather", [Sky(low, 22)])
    assert await async_setup_component(home.hass, "weather", {"weather": {"platform": "test"}})
    await home.add_room(camera=False, data={"weather": "weather.sky"}, usual_winter=21.0)
    await home.wait(minutes=1)
    await home.call("turn_on", "switch.office_comfort_control")

    assert home.state("control_status") == status
    assert home.thermostat.writes == [18 if low == 16 else 21]


@pytest.mark.parametrize(("room", "setpoint"), [(21, 17), (18, 21)])
async def test_t22_without_weather_a_parked_valve_in_july_heats_only_a_cold_room(
    home, room, setpoint
):
    await at(home, "07-20 12:00")
    home.report("sensor.temperature", room, "°C")
    home.thermostat.set(native_target_temperature=12.0)
    await control(home)
    await home.wait(minutes=60)

    assert home.thermostat.writes == [setpoint]


async def test_t22_a_range_in_july_is_not_raised_to_a_summer_temperature(home):
    await at(home, "07-20 12:00")
    home.thermostat.set(
        hvac_mode="heat_cool", native_target_temperature_low=20, native_target_temperature_high=22
    )
    await control(home, usual_winter=20.0, usual_summer=22.0, cooling_min=21.0)

    assert (home.state("control_status"), home.thermostat.writes) == ("comfort", [(17, 22)])
