"""Adding a room, reconfiguring it, and its options."""

import io
import json
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.const import EntityCategory
from homeassistant.data_entry_flow import FlowResultType, section
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from PIL import Image
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.analysis.camera_kind import CameraKind
from custom_components.activity_comfort.config import fields

ROOM = {"name": "Office", "temperature": "sensor.temperature"}
HEATED = ROOM | {"thermostats": ["climate.radiator"]}
ZONE = {"left": 5, "top": 0, "right": 20, "bottom": 10}
TEXTS = json.loads((Path(fields.__file__).parents[1] / "translations" / "en.json").read_text())


@pytest.fixture
def real_picture(home):
    Image.new("RGB", (64, 48)).save(file := io.BytesIO(), "JPEG")
    home.camera.picture = file.getvalue()


@pytest.fixture
def study(home, area_registry, device_registry, entity_registry):
    """Give an area, and a way to put a device's entities in it."""
    area, maker = area_registry.async_create("Study"), MockConfigEntry(domain="test")
    maker.add_to_hass(home.hass)

    def put(device, entity_id, state=None, registered=None, /, **attributes):
        found = device_registry.async_get_or_create(
            config_entry_id=maker.entry_id, identifiers={("test", device)}
        )
        device_registry.async_update_device(found.id, area_id=area.id)
        if state is not None:
            domain, name = entity_id.split(".")
            entity_registry.async_get_or_create(domain, "test", name, suggested_object_id=name)
            home.hass.states.async_set(entity_id, state, attributes)
        entity_registry.async_update_entity(entity_id, device_id=found.id, **registered or {})

    return put


async def go_on(home, result, *answers):
    for values in answers:
        result = await home.hass.config_entries.flow.async_configure(result["flow_id"], values)
    await home.settle()
    return result


async def answer(home, *answers):
    flows = home.hass.config_entries.flow
    form = await flows.async_init("activity_comfort", context={"source": "user"})
    return await go_on(home, form, *answers)


async def reconfigure(home, *answers):
    return await go_on(home, await home.entry.start_reconfigure_flow(home.hass), *answers)


async def change(home, group, values=None):
    flows = home.hass.config_entries.options
    result = await flows.async_init(home.entry.entry_id)
    result = await flows.async_configure(result["flow_id"], {"next_step_id": group})
    if values is not None:
        result = await flows.async_configure(result["flow_id"], values)
    await home.settle()
    return result


def shown(result):
    def values(schema):
        return {
            str(key): values(item.schema)
            if isinstance(item, section)
            else key.description["suggested_value"]
            for key, item in schema.schema.items()
            if key.description or isinstance(item, section)
        }

    return values(result["data_schema"])


def said(result):
    return TEXTS["config"]["step"]["confirm"]["description"].format(
        **result["description_placeholders"]
    )


def refusal(result, flow="config"):
    """Give where the form shows its error, and the error as the user reads it."""
    ((field, key),) = result["errors"].items()
    return field, TEXTS[flow]["error"][key].format(**result["description_placeholders"])


async def test_name_and_temperature_are_enough(home):
    result = await answer(home, ROOM | {"name": "  Office "})
    assert "has no thermostat" in said(result)
    result = await go_on(home, result, {})

    assert result["type"] is FlowResultType.CREATE_ENTRY
    assert (result["title"], result["data"]) == ("Office", {"temperature": "sensor.temperature"})
    assert "usual_winter" not in result["options"]
    assert home.number("pmv") < 0


async def test_an_area_fills_in_the_room_and_the_second_screen_says_what_will_happen(home, study):
    celsius = {"device_class": "temperature", "unit_of_measurement": "°C"}
    study("valve", "climate.radiator")
    study("valve", "sensor.a_valve", 24, **celsius)
    study("fridge", "sensor.b_fridge", 4, **celsius)
    study("router", "sensor.c_router", 33, **celsius)
    study("plug", "sensor.d_plug", 25, {"entity_category": EntityCategory.DIAGNOSTIC}, **celsius)
    study("plant", "sensor.a_damp", 70, device_class="moisture")
    study("wall", "sensor.wall", 20, **celsius)
    study("wall", "sensor.wall_humidity", 45, device_class="humidity", unit_of_measurement="%")
    study("radar", "binary_sensor.radar", "on", device_class="occupancy")
    study("window", "binary_sensor.window", "off", device_class="window")
    study("door", "binary_sensor.door", "off", device_class="door")
    study("fan", "fan.left", "off")
    study("fans", "fan.both", "off", entity_id=["fan.left"])
    study("camera", "camera.office")
    home.hass.states.async_set("weather.home", "sunny", {"temperature": 3})
    home.thermostat.set(native_target_temperature=21.0)
    devices = {
        "temperature": "sensor.wall",
        "humidity": "sensor.wall_humidity",
        "thermostats": ["climate.radiator"],
        "fans": ["fan.both"],
        "presence": ["binary_sensor.radar"],
        "weather": "weather.home",
        "camera": "camera.office",
    }

    form = await answer(home, {"area": "study"})
    values = shown(form)
    assert values["devices"] == devices | {"windows": ["binary_sensor.window"]}
    assert (values["usual_winter"], values["usual_summer"]) == (21, 25)
    assert set(values["advanced"]) == {"standard", "seat", "profile", "method", "period"}
    assert form["data_schema"].schema["advanced"].options["collapsed"]
    for words in (
        "heated to about 21 °C",
        "as far as 18 °C",
        "fans: both",
        "from wall",
        "From 22:00 to 07:00",
    ):
        assert words in said(form)

    values["advanced"]["seat"] = "hard"
    result = await go_on(home, form, values | {"usual_winter": 20})
    assert (result["title"], result["data"]) == ("Study", devices)
    assert result["options"].items() >= {"usual_winter": 20, "seat": "hard"}.items()
    assert result["options"]["windows"] == ["binary_sensor.window"]
    assert home.thermostat.writes == []


async def test_an_areas_own_choice_of_thermometer_comes_first_and_a_thermostat_last(
    home, study, area_registry
):
    study("split", "climate.split")
    study("valve", "climate.radiator")
    home.thermostat.set(native_current_temperature=None)
    assert shown(await answer(home, {"area": "study"}))["devices"]["temperature"] == "climate.split"

    home.hass.states.async_set("sensor.chosen", 20, {"device_class": "temperature"})
    area_registry.async_update("study", temperature_entity_id="sensor.chosen")
    assert shown(await answer(home, {"area": "study"}))["devices"]["temperature"] == "sensor.chosen"


async def test_devices_that_are_added_on_the_second_screen_are_confirmed_too(
    home, study, real_picture
):
    form = await answer(home, {"area": "study", "name": "Den"})
    assert "has no thermometer" in said(form)
    assert refusal(await go_on(home, form, {}))[0] == "devices"
    wrong = await go_on(home, form, {"devices": {"temperature": "sensor.humidity"}})
    assert wrong["errors"] == {"devices": "wrong_unit"}

    devices = {"temperature": "sensor.temperature", "thermostats": ["climate.radiator"]}
    form = await go_on(home, form, {"devices": devices})
    assert shown(form)["usual_winter"] == 19
    form = await go_on(home, form, {"devices": devices | {"camera": "camera.office"}})
    assert "/api/camera_proxy/camera.office" in said(form)
    result = await go_on(home, form, {"devices": devices})
    assert (result["title"], result["data"]) == ("Den", devices)


async def test_the_weather_is_suggested_and_can_be_declined(home):
    home.hass.states.async_set("weather.home", "sunny", {"temperature": 22})
    assert shown(await answer(home))["weather"] == "weather.home"
    assert "It is 22 °C outside" in said(await answer(home, HEATED | {"weather": "weather.home"}))
    assert "weather" not in (await answer(home, ROOM, {}))["data"]


@pytest.mark.parametrize(
    ("mode", "setpoint", "usual", "words"),
    [
        ("heat", 21.5, (21.5, 25), "Radiator is set to 21.5 °C now"),
        ("heat", 12, (20.5, 25), "counts as in use outside quiet hours"),
        ("heat", 24, (24, 26), "heated to about 24 °C"),
        ("cool", 23, (20.5, 23), "cooled to about 23 °C"),
        ("off", 19, (20.5, 25), "Radiator is off"),
        ("dry", 19, (20.5, 25), "takes no setpoint"),
    ],
)
async def test_the_usual_temperature_is_prefilled_and_always_stored(
    home, mode, setpoint, usual, words
):
    home.thermostat.set(hvac_mode=mode, native_target_temperature=setpoint)
    form = await answer(home, HEATED)
    assert words in said(form)

    options = (await go_on(home, form, {}))["options"]
    assert (options["usual_winter"], options["usual_summer"]) == usual


async def test_a_devices_name_stays_text(home, entity_registry):
    entity_registry.async_update_entity("climate.radiator", name="![x](//a.b) <b>")
    await home.settle()

    assert not {"[", "<"} & set(said(await answer(home, HEATED)))


@pytest.mark.parametrize("kind", CameraKind)
async def test_c2_second_screen_says_what_the_camera_can_do(home, vision, real_picture, kind):
    vision.probe.return_value = kind
    form = await answer(home, ROOM | {"camera": "camera.office"})

    assert TEXTS["common"][f"setup_camera_{kind}"].format(camera="Office") in said(form)
    assert "/api/camera_proxy/camera.office" in said(form)


@pytest.mark.parametrize(
    ("kind", "error"),
    [(None, OSError()), (CameraKind.BATTERY, OSError()), (CameraKind.CACHED, None)],
)
async def test_a_camera_that_fails_or_gives_no_image_gets_words_and_no_preview(
    home, vision, kind, error
):
    vision.probe.return_value, home.camera.error, home.camera.picture = kind, error, b"<html>Log in"
    form = await answer(home, ROOM | {"camera": "camera.office"})

    assert "Office gives no picture" in said(form)
    assert "camera_proxy" not in said(form)


@pytest.mark.parametrize("adding", [True, False])
async def test_c5_battery_camera_gets_a_warning_slow_polling_and_a_motion_sensor(
    home, vision, real_picture, adding
):
    vision.probe.return_value = CameraKind.BATTERY
    home.report("binary_sensor.motion", "off")
    if not adding:
        await home.add_room(camera=False)
    form = await (answer if adding else reconfigure)(home, ROOM | {"camera": "camera.office"})
    assert "has a battery" in said(form)
    assert "camera_proxy" in said(form)

    await go_on(home, form, {"motion": "binary_sensor.motion"})
    (entry,) = home.hass.config_entries.async_entries("activity_comfort")
    assert (entry.options["interval"], entry.options["motion"]) == (120, "binary_sensor.motion")


async def test_fahrenheit_is_shown_and_celsius_stored(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    home.thermostat.set(native_target_temperature=12.0)
    values = shown(await answer(home, HEATED))
    assert (values["usual_winter"], values["heating_max"]) == (69, 73)

    home.entry = (await answer(home, HEATED, {"usual_winter": 68, "heating_max": 72.5}))["result"]
    assert home.entry.options["usual_winter"] == 20
    assert shown(await change(home, "limits"))["heating_max"] == 72.5
    await change(home, "control", {"night_heating": 59})
    assert home.entry.options["night_heating"] == 15
    assert shown(await change(home, "control"))["night_heating"] == 59


@pytest.mark.parametrize("adding", [True, False])
async def test_a_bad_room_names_the_cause_and_can_be_corrected(home, adding):
    await home.add_room("Lounge")
    if not adding:
        await home.add_room(camera=False)
    home.second_thermostat.set(native_current_temperature=None)
    form = await (answer if adding else reconfigure)(home)
    for values, words in (
        ({"name": "  "}, "Give the room a name"),
        ({"name": "lounge"}, "a room named Lounge"),
        ({"temperature": "sensor.nothing"}, "no entity sensor.nothing"),
        ({"temperature": "sensor.humidity"}, "is in %, so it measures something else"),
        ({"temperature": "sensor.lounge_recommended_temperature"}, "Comfort's own entities"),
        ({"temperature": "climate.split"}, "Split does not measure"),
        ({"humidity": "sensor.temperature"}, "is in °C"),
        ({"humidity": "climate.radiator"}, "does not measure humidity"),
        ({"thermostats": ["climate.lounge"]}, "Comfort's own entities"),
        ({"presence": ["binary_sensor.lounge_occupancy"]}, "Comfort's own entities"),
    ):
        field, message = refusal(await go_on(home, form, ROOM | values))
        assert ([field], words in message) == (list(values), True), message

    assert not (await go_on(home, form, ROOM)).get("errors")


async def test_an_area_that_has_gone_is_refused(home):
    assert (await answer(home, {"area": "gone"}))["errors"] == {"area": "unknown_area"}


@pytest.mark.parametrize("flow", ["config", "options"])
async def test_temperatures_that_cannot_work_are_refused_with_range_and_unit(home, flow):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add_room("Lounge", camera=False)
    crossed = {"heating_min": 80, "heating_max": 85, "cooling_min": 60, "cooling_max": 65}
    for values, field, words in (
        (
            {"usual_winter": 20},
            "usual_winter",
            "20 °F is outside the range that this field takes, 41–95 °F",
        ),
        ({"usual_winter": "nan"}, "usual_winter", "41–95 °F"),
        (crossed, "heating_min", "Heating (80–85 °F) would fight cooling (60–65 °F)"),
        ({"heating_min": 75}, "heating_max", "73 °F, is below the lowest, 75 °F"),
        (
            {"usual_summer": 70},
            "usual_summer",
            "70 °F is outside your limits for that season, 73–82 °F",
        ),
        ({"usual_winter": 72, "usual_summer": 74}, "usual_summer", "at least 3.6 °F above"),
    ):
        sending = (
            answer(home, HEATED, values) if flow == "config" else change(home, "limits", values)
        )
        place, message = refusal(await sending, flow)
        assert (place, words in message) == (field, True), message


async def test_a_bad_option_names_the_cause_and_changes_nothing(home, tmp_path):
    await home.add_room(vacant_heating=19.0)
    before = dict(home.entry.options)
    home.report("sensor.count", 45)
    home.report("sensor.tariff", "peak")
    home.hass.states.async_set("sensor.power", 3, {"device_class": "power"})
    (tmp_path / "model.safetensors").write_text("not the model")
    for group, values, field, words in (
        ("limits", {"usual_winter": 18}, "base", "heated to 19 °C, which is above the usual 18"),
        ("control", {"night_heating": 20, "night_cooling": 18}, "night_cooling", "would fight"),
        ("control", {"away_heating": 24}, "away_heating", "can be 22.5 °C at most"),
        ("control", {"night_heating": 26}, "night_heating", "for heating, 23 °C"),
        ("control", {"infrared": ["climate.split"]}, "infrared", "Split is not one of"),
        ("control", {"switchable": ["climate.split"]}, "switchable", "Split is not one of"),
        ("control", {"price": "sensor.tariff"}, "price", "says “peak”"),
        ("control", {"price": "sensor.power"}, "price", "other than a price"),
        ("control", {"away_entity": "binary_sensor.office_occupancy"}, "away_entity", "itself"),
        ("people", {"met_entity": "sensor.humidity"}, "met_entity", "This field takes: met"),
        ("people", {"met_entity": "sensor.count"}, "met_entity", "45, but this field takes 0.5–10"),
        ("people", {"met_entity": "sensor.office_metabolic_rate"}, "met_entity", "itself"),
        ("people", {"band": 5}, "band", "0.2–1 PMV"),
        ("clothing", {"clothing_entity": "sensor.temperature"}, "clothing_entity", "takes: clo"),
        ("clothing", {"clothing_source": "outdoor"}, "outdoor", "needs this"),
        ("clothing", {"clothing": 0.8}, "clothing", "does not use this"),
        ("air", {"air_speed_entity": "sensor.humidity"}, "air_speed_entity", "takes: m/s"),
        ("camera", {"motion": "binary_sensor.office_occupancy"}, "motion", "itself"),
        ("camera", {"ignore_zones": [ZONE | {"left": 50}]}, "ignore_zones", "Zone 1 is empty"),
        ("camera", {"ignore_zones": [ZONE | {"right": 640}]}, "ignore_zones", "0–100 %"),
        ("camera", {"backbone_folder": "nowhere"}, "backbone_folder", "not a folder with"),
        ("camera", {"backbone_folder": str(tmp_path)}, "backbone_folder", "is damaged"),
    ):
        place, message = refusal(await change(home, group, values), "options")
        assert (place, words in message) == (field, True), message
    assert home.entry.options == before


async def test_a_night_may_be_cooler_than_the_day_in_summer_but_an_empty_room_not(home):
    await home.add_room(camera=False, usual_summer=25.0)
    refused = await change(home, "control", {"vacant_cooling": 22})
    assert "have to be at least 25 °C" in refusal(refused, "options")[1]

    assert (await change(home, "control", {"night_cooling": 22}))["data"]["night_cooling"] == 22


async def test_options_take_effect_keep_other_groups_and_can_be_emptied(home):
    await home.add_room(camera=False, usual_winter=20.0, met_entity="sensor.humidity")
    home.report("sensor.price", 31.5, "ct/kWh")
    await change(home, "people", {"default_activity": "typing"})
    await change(home, "clothing", {"clothing_source": "fixed", "clothing": 0.6})
    await change(home, "control", {"price": "sensor.price", "switchable": home.thermostats})
    await change(home, "air", {"air_speed": 0.3})

    settings = home.entry.runtime_data.settings
    assert (settings.price, settings.switchable) == ("sensor.price", ("climate.radiator",))
    assert (home.state("activity"), home.number("clothing")) == ("typing", 0.6)
    assert home.entry.options["usual_winter"] == 20
    assert "met_entity" not in home.entry.options


async def test_camera_options_are_stored_clean(home):
    await home.add_room()
    typed = {"ignore_zones": [ZONE | {"left": "5"}], "backbone_folder": ' "models/" '}
    with patch.object(fields, "find_backbone"):
        await change(home, "camera", typed)
    assert home.entry.options["ignore_zones"] == [ZONE]
    assert home.entry.options["backbone_folder"] == home.hass.config.path("models")

    await change(home, "camera", {"backbone_folder": " "})
    assert "backbone_folder" not in home.entry.options


async def test_reconfigure_renames_and_takes_devices_away_with_their_settings(home, vision):
    home.report("binary_sensor.motion", "off")
    entry = await home.add_room(band=0.7, motion="binary_sensor.motion", infrared=home.thermostats)
    assert shown(await reconfigure(home))["camera"] == "camera.office"

    result = await reconfigure(home, ROOM | {"name": "Study"})
    home.hass.states.async_remove("binary_sensor.motion")
    await home.wait(30)

    assert result["reason"] == "reconfigure_successful"
    assert entry.title == "Study"
    assert entry.options == {"band": 0.7, "usual_winter": 22.5, "infrared": []}
    assert (vision.running, home.issues) == (0, {})
    assert home.hass.states.get("switch.office_camera_analysis") is None
    assert home.hass.states.get("binary_sensor.office_occupancy") is None
    menu = await home.hass.config_entries.options.async_init(entry.entry_id)
    assert "camera" not in menu["menu_options"]


async def test_a_motion_sensor_left_over_from_a_camera_is_no_repair(home):
    await home.add_room(camera=False, motion="binary_sensor.deleted")
    await home.wait(30)

    assert home.issues == {}


async def test_only_another_camera_starts_with_fresh_settings(home, vision):
    old = {"rotation": "90", "ignore_zones": [ZONE], "interval": 120, "profile": "office"}
    entry = await home.add_room(**old)
    await reconfigure(home, HEATED | {"camera": "camera.office"})
    assert entry.options.items() >= old.items()

    await reconfigure(home, HEATED | {"camera": "image.office"}, {})
    camera = entry.runtime_data.settings.camera
    assert (camera.view.rotation, camera.view.ignore_zones, camera.interval) == (0, (), 5)
    assert (entry.options["profile"], entry.options["usual_winter"]) == ("office", 22.5)


async def test_a_room_that_gets_its_first_thermostat_is_asked_for_its_usual_temperature(home):
    home.thermostats = []
    entry = await home.add_room(camera=False, quiet_start="07:00:00")
    form = await reconfigure(home, HEATED)
    assert (shown(form)["usual_winter"], shown(form)["quiet_start"]) == (19, "07:00:00")
    assert "night" not in said(form)

    await go_on(home, form, {"usual_winter": 20})
    assert (entry.data["thermostats"], entry.options["usual_winter"]) == (["climate.radiator"], 20)
