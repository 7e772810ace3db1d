"""Adding a room, reconfiguring it, and its options."""

from unittest.mock import patch

import pytest
from homeassistant.data_entry_flow import FlowResultType, InvalidData
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import MockConfigEntry

from custom_components.activity_comfort.config import forms

ROOM = {"name": "Office", "temperature": "sensor.temperature"}


async def answer(home, *answers):
    flows = home.hass.config_entries.flow
    result = await flows.async_init("activity_comfort", context={"source": "user"})
    for values in answers:
        result = await flows.async_configure(result["flow_id"], values)
    await home.settle()
    return result


async def change(home, group, values=None):
    flows = home.hass.config_entries.options
    result = await flows.async_init(home.entry.entry_id)
    result = await flows.async_configure(result["flow_id"], {"next_step_id": group})
    if values is not None:
        result = await flows.async_configure(result["flow_id"], values)
    await home.settle()
    return result


def shown(result):
    return {
        str(key): key.description["suggested_value"]
        for key in result["data_schema"].schema
        if key.description
    }


async def test_name_and_temperature_are_enough(home):
    result = await answer(home, ROOM | {"name": "  Office "}, {})

    assert result["type"] is FlowResultType.CREATE_ENTRY
    assert result["title"] == "Office"
    assert result["options"] == {
        "heating_min": 17,
        "heating_max": 23,
        "cooling_min": 23,
        "cooling_max": 28,
        "quiet_start": "22:00:00",
        "quiet_end": "07:00:00",
    }
    assert home.number("pmv") < 0


async def test_c2_second_screen_shows_what_the_camera_gives(home):
    result = await answer(home, ROOM | {"camera": "camera.office"})

    assert "/api/camera_proxy/camera.office" in result["description_placeholders"]["preview"]


async def test_fahrenheit_is_shown_and_celsius_stored(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    assert shown(await answer(home, ROOM))["heating_max"] == 73

    home.entry = (await answer(home, ROOM, {"usual_winter": 68, "heating_max": 72.5}))["result"]
    assert home.entry.options["usual_winter"] == 20
    assert shown(await change(home, "limits"))["heating_max"] == 72.5


@pytest.mark.parametrize(
    ("values", "errors"),
    [
        ({"name": "  "}, {"name": "no_name"}),
        ({"name": "lounge"}, {"name": "name_taken"}),
        ({"temperature": "sensor.nothing"}, {"temperature": "unknown_entity"}),
        ({"temperature": "sensor.humidity"}, {"temperature": "not_a_temperature"}),
        ({"temperature": "sensor.lounge_recommended_temperature"}, {"temperature": "not_measured"}),
        ({"temperature": "climate.split"}, {"temperature": "no_thermometer"}),
    ],
)
async def test_bad_room_names_the_cause_and_can_be_corrected(home, values, errors):
    await home.add_room("Lounge", camera=False)
    home.second_thermostat.set(native_current_temperature=None)

    assert (await answer(home, ROOM | values))["errors"] == errors
    assert (await answer(home, ROOM | values, ROOM))["step_id"] == "limits"


async def test_fahrenheit_typed_on_a_celsius_system_is_refused(home):
    with pytest.raises(InvalidData):
        await answer(home, ROOM, {"usual_winter": 68})


async def test_reconfigure_renames_and_takes_the_camera_away(home, vision):
    entry = await home.add_room(band=0.7)
    result = await entry.start_reconfigure_flow(home.hass)
    assert shown(result)["camera"] == "camera.office"

    flows = home.hass.config_entries.flow
    result = await flows.async_configure(result["flow_id"], ROOM | {"name": "Study"})
    await home.settle()

    assert result["reason"] == "reconfigure_successful"
    assert (entry.title, entry.options) == ("Study", {"band": 0.7, "usual_winter": 22.5})
    assert vision.running == 0
    assert home.hass.states.get("switch.office_camera_analysis") is None
    assert home.hass.states.get("binary_sensor.office_occupancy") is None
    menu = await home.hass.config_entries.options.async_init(entry.entry_id)
    assert "camera" not in menu["menu_options"]


async def test_options_take_effect_keep_other_groups_and_can_be_emptied(home):
    await home.add_room(camera=False, usual_winter=20.0, met_entity="sensor.humidity")
    await change(home, "people", {"default_activity": "typing"})
    await change(home, "clothing", {"clothing_source": "fixed", "clothing": 0.6})
    await change(home, "air", {"air_speed": 0.3})

    assert home.state("activity") == "typing"
    assert home.number("clothing") == 0.6
    assert home.entry.options["usual_winter"] == 20
    assert "met_entity" not in home.entry.options


@pytest.mark.parametrize(
    ("group", "values", "errors"),
    [
        ("limits", {"heating_min": 24}, {"heating_max": "limits_reversed"}),
        ("limits", {"usual_summer": 21}, {"usual_summer": "usual_outside_limits"}),
        (
            "control",
            {"night_heating": 20, "night_cooling": 18},
            {"night_cooling": "setback_reversed"},
        ),
        ("camera", {"motion": "binary_sensor.office_occupancy"}, {"motion": "own_occupancy"}),
        ("clothing", {"clothing_source": "outdoor"}, {"outdoor": "needed_for_source"}),
        ("clothing", {"clothing": 0.8}, {"clothing": "unused_by_source"}),
        ("air", {"air_speed_entity": "sensor.humidity"}, {"air_speed_entity": "not_a_speed"}),
        (
            "camera",
            {"ignore_zones": [{"left": 50, "top": 0, "right": 20, "bottom": 10}]},
            {"ignore_zones": "empty_zone"},
        ),
        ("camera", {"backbone_folder": "nowhere"}, {"backbone_folder": "bad_backbone"}),
    ],
)
async def test_bad_option_names_the_cause(home, group, values, errors):
    await home.add_room()

    assert (await change(home, group, values))["errors"] == errors
    assert home.entry.options == {"usual_winter": 22.5}


async def test_camera_options_are_stored_clean(home):
    await home.add_room()
    zone = {"left": "5", "top": 0, "right": 20, "bottom": 10}
    with patch.object(forms, "find_backbone"):
        await change(home, "camera", {"ignore_zones": [zone], "backbone_folder": ' "models/" '})

    assert home.entry.options["ignore_zones"] == [zone | {"left": 5}]
    assert home.entry.options["backbone_folder"] == home.hass.config.path("models")


async def test_c5_battery_camera_gets_a_warning_slow_polling_and_a_motion_sensor(
    home, device_registry, entity_registry
):
    maker = MockConfigEntry(domain="test")
    maker.add_to_hass(home.hass)
    device = device_registry.async_get_or_create(
        config_entry_id=maker.entry_id, identifiers={("test", "camera")}
    )
    entity_registry.async_update_entity("camera.office", device_id=device.id)
    entity_registry.async_get_or_create(
        "sensor", "test", "battery", device_id=device.id, original_device_class="battery"
    )
    home.report("binary_sensor.motion", "off")
    room = ROOM | {"camera": "camera.office"}
    assert (await answer(home, room))["step_id"] == "battery"

    options = (await answer(home, room, {"motion": "binary_sensor.motion"}, {}))["options"]
    assert (options["interval"], options["motion"]) == (120, "binary_sensor.motion")


async def test_night_temperature_is_typed_in_the_systems_unit(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add_room(camera=False)
    await change(home, "control", {"night_heating": 59})

    assert home.entry.options["night_heating"] == 15
    assert shown(await change(home, "control"))["night_heating"] == 59
