"""Triggers, conditions, and the action that calculates."""

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from homeassistant.util.unit_system import METRIC_SYSTEM, US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import async_mock_service
from pythermalcomfort.models import pmv_ppd_ashrae, pmv_ppd_iso

from tests.integration.test_config_flow import ROOM, reconfigure

VERDICTS = ("too_warm", "too_cold", "comfortable")


def noting(name, **config):
    return {**config, "actions": [{"action": "test.note", "data": {"name": name}}]}


async def test_triggers_fire_for_their_own_room_even_on_walking_in(home, vision, entity_registry):
    notes = async_mock_service(home.hass, "test", "note")
    await home.add_room("Hall", camera=False)
    await home.add_room()
    entity_registry.async_update_entity("sensor.office_activity", new_entity_id="sensor.mine")
    await home.wait(10)
    target = {"device_id": home.device_id}
    started = {"trigger": "activity_comfort.activity_started", "options": {"activity": "cooking"}}
    await home.automate(
        noting("cooking", triggers=[started | {"target": target}]),
        *(
            noting(
                name, triggers=[{"trigger": f"activity_comfort.became_{name}", "target": target}]
            )
            for name in VERDICTS
        ),
    )
    vision.shows("reading")
    for temperature in (18, 17, 22.5, 22, 28):
        home.report("sensor.temperature", temperature, "°C")
        await home.wait(10)
    vision.shows("cooking")
    await home.wait(minutes=2)

    assert [note.data["name"] for note in notes] == [
        "too_cold",
        "comfortable",
        "too_warm",
        "cooking",
    ]


@pytest.mark.parametrize(
    ("people", "temperature", "passing"),
    [
        (["reading"], 18, {"too_cold", "reading"}),
        (["typing"], 22, {"comfortable"}),
        (["typing"], 28, {"too_warm"}),
        ([], 28, set()),
    ],
)
async def test_conditions_pass_only_when_they_hold(home, vision, people, temperature, passing):
    notes = async_mock_service(home.hass, "test", "note")
    vision.shows(*people)
    home.report("sensor.temperature", temperature, "°C")
    await home.add_room()
    await home.wait(10)
    conditions = {name: {"condition": f"activity_comfort.is_{name}"} for name in VERDICTS}
    conditions["reading"] = {
        "condition": "activity_comfort.is_activity",
        "options": {"activity": ["reading", "writing"]},
    }
    await home.automate(
        *(
            noting(
                name,
                triggers=[{"trigger": "event", "event_type": "check"}],
                conditions=[condition | {"target": {"device_id": home.device_id}}],
            )
            for name, condition in conditions.items()
        )
    )
    home.hass.bus.async_fire("check")
    await home.settle()

    assert {note.data["name"] for note in notes} == passing


@pytest.mark.parametrize("state", ["vacant", "unavailable", "deleted"])
async def test_a_room_without_a_verdict_passes_no_condition_for_all(home, state):
    await home.add_room()
    await home.wait(10)
    target = {"device_id": home.device_id}
    if state == "unavailable":
        home.report("sensor.temperature", "unavailable")
    if state == "deleted":
        await home.hass.config_entries.async_remove(home.entry.entry_id)
    notes = async_mock_service(home.hass, "test", "note")
    check = {"triggers": [{"trigger": "event", "event_type": "check"}]}
    for_all = {"target": target, "options": {"behavior": "all"}}
    await home.automate(
        noting("always", **check),
        *(
            noting(
                name, conditions=[{"condition": f"activity_comfort.is_{name}"} | for_all], **check
            )
            for name in VERDICTS
        ),
    )
    home.hass.bus.async_fire("check")
    await home.settle()

    assert [note.data["name"] for note in notes] == ["always"]


async def test_losing_a_room_or_an_entity_that_is_in_use_is_a_repair(home):
    unused = await home.add_room("Hall", camera=False)
    await home.add_room()
    blueprint = {
        "path": "activity_comfort/keep_comfortable.yaml",
        "input": {"room": home.device_id},
    }
    seen = [{"trigger": "state", "entity_id": "sensor.office_occupants"}]
    await home.automate(
        {"alias": "Keep", "use_blueprint": blueprint}, noting("", alias="Count", triggers=seen)
    )
    press = {"action": "button.press", "target": {"entity_id": "button.office_too_cold"}}
    await async_setup_component(home.hass, "script", {"script": {"cold": {"sequence": [press]}}})
    await home.hass.config_entries.async_remove(unused.entry_id)
    assert home.issues == {}

    await reconfigure(home, ROOM)
    assert home.issues == {"entity_deleted": "automation.count"}
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    assert home.issues["room_deleted"] == "automation.keep, script.cold"
    await home.automate()


async def calculate(home, **data):
    await home.add_room(camera=False)
    return await home.hass.services.async_call(
        "activity_comfort", "calculate_pmv", data, blocking=True, return_response=True
    )


@pytest.mark.parametrize(("system", "degrees"), [(METRIC_SYSTEM, "25"), (US_CUSTOMARY_SYSTEM, 77)])
@pytest.mark.parametrize(
    ("standard", "oracle"), [("iso_7730", pmv_ppd_iso), ("ashrae_55", pmv_ppd_ashrae)]
)
async def test_calculating_matches_pythermalcomfort(home, system, degrees, standard, oracle):
    home.hass.config.units = system
    result = await calculate(
        home, temperature=degrees, met=1, clothing=0.6, air_speed=0.5, standard=standard
    )

    assert result["pmv"] == pytest.approx(oracle(25, 25, 0.5, 50, 1, 0.6).pmv, abs=0.011)
    assert result["neutral_temperature"] > float(degrees) > result["standard_effective_temperature"]


async def test_fahrenheit_on_a_celsius_system_is_named(home):
    with pytest.raises(ServiceValidationError, match="72 °C is not an indoor temperature"):
        await calculate(home, temperature=72, met=1, clothing=0.6)
