"""From other entities' states to PMV."""

import json

import pytest
from homeassistant.util.unit_system import METRIC_SYSTEM, US_CUSTOMARY_SYSTEM
from pythermalcomfort.models import cooling_effect, pmv_ppd_ashrae, pmv_ppd_iso, set_tmp

from activity_comfort.cli import main

either_system = pytest.mark.parametrize(
    "system", [METRIC_SYSTEM, US_CUSTOMARY_SYSTEM], ids=["metric", "us"]
)


def reference(tdb=20, tr=None, vr=0.1, rh=50, met=1.0, clo=1.1):
    """Give the PMV of someone in winter clothes on a padded chair."""
    result = pmv_ppd_iso(tdb, tr or tdb, vr, rh, met, clo, limit_inputs=False, round_output=False)
    return pytest.approx(float(result.pmv), abs=0.015)


@pytest.fixture(autouse=True)
def no_thermostats(home):
    """Leave PMV as the standard has it, which a room with thermostats shifts to its usual."""
    home.thermostats = []


async def test_room_without_a_camera_assumes_its_default_activity(home, vision):
    await home.add_room(camera=False)

    assert home.state("activity") == "seated_quiet"
    assert home.attributes("activity")["source"] == "default"
    assert home.number("metabolic_rate") == 1.0
    assert home.number("clothing") == 1.0
    assert home.number("pmv") == reference()
    assert home.number("pmv_if_occupied") == reference()
    assert home.number("ppd") == pytest.approx(15, abs=2)
    assert home.state("thermal_sensation") == "slightly_cool"
    assert home.state("comfortable") == "off"
    assert reference(tdb=home.number("recommended_temperature")).expected == pytest.approx(
        0, abs=0.02
    )
    assert home.hass.states.async_entity_ids("switch") == []
    assert vision.created == []


@either_system
@pytest.mark.parametrize(("value", "unit"), [(71.6, "°F"), (22, "°C"), (295.15, "K")])
async def test_s1_any_temperature_unit_gives_the_same_pmv(home, system, value, unit):
    home.hass.config.units = system
    home.report("sensor.temperature", value, unit)
    await home.add_room(camera=False)

    assert home.number("pmv") == reference(tdb=22)


async def test_s1_the_offset_converts_as_a_difference(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add_room(camera=False, usual_winter=17.0)

    assert home.attributes("pmv")["personal_offset"] == -10.3
    assert home.number("recommended_temperature") == pytest.approx(62.6)


@either_system
async def test_a_thermostat_serves_as_thermometer_and_hygrometer(home, system):
    home.hass.config.units = system
    home.thermostat.set(native_current_temperature=25.0, current_humidity=70)
    await home.add_room(camera=False, data={"temperature": "climate.radiator", "humidity": None})

    assert home.number("pmv") == reference(tdb=25, rh=70)


@pytest.mark.parametrize(
    ("value", "used"),
    [(30, 30), (101, 100), (150, 50), (0, 50), ("nan", 50), ("unavailable", 50), ("wet", 50)],
)
async def test_s2_unbelievable_humidity_is_replaced_and_flagged(home, value, used):
    home.report("sensor.humidity", value, "%")
    await home.add_room(camera=False)

    assert home.number("pmv") == reference(rh=used)
    assert home.attributes("pmv")["humidity_assumed"] is (used == 50)


@pytest.mark.parametrize(
    ("value", "unit", "used"),
    [
        (1.8, "km/h", 0.5),
        (1.64, "ft/s", 0.5),
        (1.118, "mph", 0.5),
        (0.5, None, 0.5),
        (-1, "m/s", 0.2),
    ],
)
async def test_s3_air_speed_is_converted(home, value, unit, used):
    home.report("sensor.draught", value, unit)
    await home.add_room(camera=False, air_speed_entity="sensor.draught", air_speed=0.2)

    assert home.number("pmv") == reference(vr=used)


@pytest.mark.parametrize("value", ["unavailable", "unknown", -127, 85, "inf"])
async def test_s5_no_temperature_gives_no_pmv_and_no_write_until_it_is_back(home, value):
    home.report("sensor.temperature", value, "°C")
    await home.add_room(camera=False)

    assert home.state("pmv") == home.state("comfortable") == "unavailable"
    assert home.state("activity") == "seated_quiet"
    assert await home.apply(thermostats=["climate.radiator"]) == {
        "reason": "no_temperature",
        "written": False,
    }

    home.report("sensor.temperature", 20, "°C")
    await home.settle()
    assert home.number("pmv") == reference()


async def test_radiant_temperature_counts(home):
    home.report("sensor.globe", 59, "°F")
    await home.add_room(camera=False, radiant="sensor.globe")

    assert home.number("pmv") == reference(tr=15)


async def test_outside_the_standard_there_is_a_value_and_a_flag(home):
    home.report("sensor.temperature", 33, "°C")
    await home.add_room(camera=False)

    assert home.number("pmv") == reference(tdb=33)
    assert home.attributes("pmv")["within_standard"] is False


async def test_met_can_come_from_an_entity(home):
    home.report("input_number.met", 2.0)
    await home.add_room(camera=False, met_entity="input_number.met")

    assert home.number("pmv") == reference(met=2.0, vr=0.4, clo=0.8)
    assert home.attributes("metabolic_rate")["source"] == "entity"
    assert home.number("recommended_temperature") > 22
    await home.wait(minutes=21)
    recommended = home.number("recommended_temperature")
    assert reference(recommended, met=2.0, vr=0.4, clo=0.8).expected == pytest.approx(0, abs=0.02)

    home.report("input_number.met", "unavailable")
    await home.settle()
    assert home.number("pmv") == reference()


@pytest.mark.parametrize(
    ("options", "clo"),
    [
        ({"clothing_source": "fixed", "clothing": 0.0}, 0.0),
        ({"clothing_source": "entity", "clothing_entity": "input_number.clo"}, 0.7),
        ({"clothing_source": "entity", "clothing_entity": "sensor.humidity"}, 1.0),
        ({"clothing_source": "outdoor", "outdoor": "weather.home"}, 0.82),
        ({"clothing_source": "season"}, 1.0),
    ],
)
async def test_clothing_follows_its_source(home, vision, options, clo):
    home.report("input_number.clo", 0.7)
    home.hass.states.async_set(
        "weather.home", "sunny", {"temperature": 32, "temperature_unit": "°F"}
    )
    vision.shows("reading", clo=0.3)
    await home.add_room(**options)
    await home.wait(minutes=5)

    assert home.number("clothing") == clo


async def test_outdoor_clothing_is_chosen_once_each_morning(home):
    home.report("sensor.outdoors", -10, "°C")
    await home.add_room(camera=False, clothing_source="outdoor", outdoor="sensor.outdoors")
    home.report("sensor.outdoors", 0, "°C")
    home.step = 3600
    await home.wait(minutes=19 * 60)
    assert home.number("clothing") == 1.0

    await home.wait(minutes=60)
    assert home.number("clothing") == 0.82


async def test_camera_moves_clothing_part_of_the_way(home, vision):
    vision.shows("reading", clo=0.4)
    await home.add_room(interval=30)
    await home.wait(minutes=30)

    assert 0.4 < home.number("clothing") < 0.95


async def test_p7_usual_temperature_is_comfortable_and_not_raised(home):
    home.thermostat.set(native_target_temperature=20.0)
    await home.add_room(camera=False, usual_winter=20.0)

    assert home.number("pmv") == pytest.approx(0, abs=0.01)
    assert home.attributes("pmv")["standard_pmv"] == reference()
    assert home.state("comfortable") == "on"
    assert not (await home.apply(thermostats=["climate.radiator"]))["written"]


async def test_p5_each_person_has_a_pmv_and_the_sensor_shows_the_worst(home, vision):
    vision.shows("seated_quiet", "exercising", "exercising")
    await home.add_room()
    await home.wait()

    active = reference(met=3.5, vr=0.85, clo=0.6 + 0.4 / 3.5)
    assert home.number("occupants") == 3
    assert home.attributes("pmv")["per_person"] == [reference(), active, active]
    assert home.number("pmv") == active


async def test_recommendation_is_for_what_the_thermostat_does(home):
    home.thermostats = ["climate.radiator"]
    await home.add_room(camera=False, heating_max=21.0)
    assert home.number("recommended_temperature") == 21

    home.thermostat.set(hvac_mode="cool")
    await home.settle()
    assert home.number("recommended_temperature") == 25


async def test_sleep_entity_takes_the_room_out_of_pmv(home):
    home.report("input_boolean.asleep", "on")
    await home.add_room(camera=False, sleep_entity="input_boolean.asleep")

    assert home.state("activity") == home.state("thermal_sensation") == "sleeping"
    assert home.state("pmv") == home.state("recommended_temperature") == "unknown"
    assert (await home.apply(thermostats=["climate.radiator"]))["temperature"] == 17.5


@pytest.mark.parametrize(
    ("state", "percentage", "speed"), [("off", 50, 0.1), ("on", 50, 0.4), ("on", None, 0.8)]
)
async def test_a_fan_supplies_the_air_speed_for_ashrae_55(home, state, percentage, speed):
    home.report("sensor.temperature", 27, "°C")
    home.hass.states.async_set("fan.ceiling", state, {"percentage": percentage})
    await home.add_room(camera=False, air_speed_entity="fan.ceiling", standard="ashrae_55")
    inputs = (27, 27, speed, 50, 1.0, 1.1)

    attributes = home.attributes("pmv")
    assert home.number("pmv") == pytest.approx(pmv_ppd_ashrae(*inputs).pmv, abs=0.015)
    assert attributes["cooling_effect"] == pytest.approx(cooling_effect(*inputs).ce, abs=0.06)
    assert attributes["standard_effective_temperature"] == pytest.approx(
        set_tmp(*inputs).set, abs=0.11
    )


@pytest.mark.parametrize("standard", ["iso_7730", "ashrae_55"])
@pytest.mark.parametrize("activity", ["typing", "cooking"])
async def test_the_command_line_reproduces_pmv_from_its_attributes(
    home, vision, capsys, standard, activity
):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.report("sensor.globe", 66, "°F")
    vision.shows("reading", activity, clo=0.7)
    await home.add_room(standard=standard, radiant="sensor.globe", air_speed=0.3, usual_winter=19.0)
    await home.wait(minutes=2)
    inputs = home.attributes("pmv")["inputs"]
    capsys.readouterr()
    main(["pmv", "--json", *(f"--{key.replace('_', '-')}={each}" for key, each in inputs.items())])

    assert json.loads(capsys.readouterr().out)["pmv"] == pytest.approx(
        home.number("pmv"), abs=0.006
    )
