"""Three households, each for four days."""

import pytest
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from tests.integration.building import Building, live, setpoints

SOMEONE = "binary_sensor.someone"

RELEASED_ENERGY = {"valves": 70.66, "valves, sensor": 66.71, "central": 33.59, "floor": 75.39}
"""What version 0.1.0 used in the same days, with the same sensor as its away entity."""


async def start(home, month, thermostats, *, sensor, **options):
    home.hass.loop.set_debug(False)
    home.freezer.move_to(f"2027-{month}-18 00:00:00+00:00")
    home.report("sensor.temperature", 20, "°C")
    for device in (home.thermostat, home.second_thermostat):
        device.set(native_current_temperature=None)
    detect(home, there=False)
    data = {"thermostats": thermostats, "presence": [SOMEONE] * sensor}
    await home.add_room(camera=False, interval=600, data=data, **options)
    await home.call("turn_on", "switch.office_comfort_control")


def detect(home, *, there):
    home.hass.states.async_set(SOMEONE, "on" if there else "off", {"device_class": "occupancy"})


def at_home(hour):
    return 7 <= hour < 8.5 or 17.5 <= hour < 22.5


def long_empty(home, hour):
    """Tell whether the room has been empty for an hour, and is not being made ready."""
    empty = not any(at_home((hour - back) % 24) for back in (0, 0.5, 1))
    return empty and home.state("control_status") != "preheating"


@pytest.mark.parametrize("sensor", [False, True])
async def test_radiator_valves_with_a_schedule(home, sensor):
    valve, schedule = home.thermostat, {6.5: 21.0, 8.5: 16.0, 17: 21.0, 22.5: 16.0}
    valve.set(native_target_temperature=16.0)
    # Version 0.1.0 rested at the schedule's own setback, which is now a setting.
    same = {"usual_winter": 21.0, "vacant_heating": 16.0, "night_heating": 16.0}
    await start(home, "01", ["climate.radiator"], sensor=sensor, **same)
    building = Building({valve: 3.0}, outdoors=2, temperature=17)
    async for hour in live(home, building, 4):
        if not sensor and 8.5 < hour <= 17:
            assert valve.native_target_temperature == 16
        if sensor and long_empty(home, hour) and home.state("control_status") != "manual_hold":
            assert valve.native_target_temperature <= 16
        if 18.5 <= hour < 22:
            assert valve.native_target_temperature >= 20.5
        detect(home, there=at_home(hour))
        if hour in schedule:
            valve.set(native_target_temperature=schedule[hour])

    assert building.energy <= RELEASED_ENERGY["valves, sensor" if sensor else "valves"]


async def test_a_central_thermostat_in_fahrenheit_with_a_tariff_programme(home):
    home.hass.config.units, central = US_CUSTOMARY_SYSTEM, home.thermostat
    central.set(
        hvac_mode="heat_cool",
        native_temperature_unit="°F",
        native_target_temperature_low=68,
        native_target_temperature_high=75,
        min_temp=45,
        max_temp=95,
    )
    await start(home, "07", ["climate.radiator"], sensor=False, usual_winter=20, usual_summer=23.9)
    building = Building({central: 3.0}, outdoors=33, temperature=24)
    async for hour in live(home, building, 4):
        assert central.native_target_temperature_low <= 68
        if 16 < hour <= 21:
            assert central.native_target_temperature_high == 79
        if hour in (16, 21):
            central.set(native_target_temperature_high=79 if hour == 16 else 75)

    assert building.energy <= RELEASED_ENERGY["central"]
    await home.call("turn_off", "switch.office_comfort_control")
    assert setpoints(central) == pytest.approx([20, 23.9], abs=0.1)


async def test_floor_heating_with_an_infrared_split(home):
    floor, split = home.thermostat, home.second_thermostat
    floor.set(hvac_modes=["off", "heat"], native_target_temperature=21.0)
    split.set(native_target_temperature=21.0)
    both = ["climate.radiator", "climate.split"]
    await start(home, "01", both, sensor=True, usual_winter=21.0, infrared=["climate.split"])
    building = Building({floor: 1.2, split: 1.0}, outdoors=2, lag_hours=1.5)
    sent, was_there = 0, False
    async for hour in live(home, building, 4):
        assert was_there or len(split.writes) == sent
        if long_empty(home, hour):
            assert floor.native_target_temperature <= 18
        sent, was_there = len(split.writes), at_home(hour)
        detect(home, there=was_there)

    assert building.energy <= RELEASED_ENERGY["floor"]
