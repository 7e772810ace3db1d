"""Teaching a room: what the hub keeps, and hands to the worker."""

import asyncio
from dataclasses import replace

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized

from custom_components.activity_comfort.analysis import teaching
from custom_components.activity_comfort.const import DOMAIN
from custom_components.activity_comfort.core.observation import Activity, Example, Features


def sights(vision, *values):
    vision.shows(*["reading"] * len(values))
    features = [Features("setup", value) for value in values]
    people = zip(vision.observation.people, features, strict=True)
    vision.observation = replace(
        vision.observation, people=tuple(replace(one, features=made) for one, made in people)
    )
    return features


async def act(home, action, context=None, **data):
    data["device_id"] = home.device_id
    await home.hass.services.async_call(DOMAIN, action, data, blocking=True, context=context)


async def handed(home, vision):
    await home.wait()
    await home.settle()
    view = vision.seen[-1][1]
    assert not view.wants_features
    return view.examples


async def test_an_example_reaches_the_worker_and_survives_a_restart(home, vision):
    await home.add_room()
    (features,) = sights(vision, b"\x00\xff")
    await act(home, "teach", activity="typing")
    assert vision.seen[-1][1].wants_features
    assert await handed(home, vision) == (Example(Activity.TYPING, features),)
    await home.restart()
    assert await handed(home, vision) == (Example(Activity.TYPING, features),)


async def test_among_several_people_one_has_to_be_named_unless_all_are_nobody(home, vision):
    await home.add_room()
    first, second = sights(vision, b"a", b"b")
    with pytest.raises(ServiceValidationError, match="which one is meant: 0, 1"):
        await act(home, "teach", activity="typing")
    await act(home, "teach", activity="typing", person=1)
    taught = Example(Activity.TYPING, second)
    assert await handed(home, vision) == (taught,)
    await act(home, "teach", activity="nobody")
    assert await handed(home, vision) == (taught, Example(None, first), Example(None, second))


async def test_a_refusal_names_its_cause_and_loses_nothing(home, vision, monkeypatch):
    monkeypatch.setattr(teaching, "MAX_EXAMPLES", 1)
    await home.add_room()
    with pytest.raises(ServiceValidationError, match="sees nobody"):
        await act(home, "teach", activity="typing")
    (kept,) = sights(vision, b"a")
    await act(home, "teach", activity="typing")
    sights(vision, b"b")
    with pytest.raises(ServiceValidationError, match="at most 1 examples"):
        await act(home, "teach", activity="writing")
    with pytest.raises(ServiceValidationError, match="no longer seen"):
        await act(home, "teach", activity="writing", person=7)
    vision.shows(status="too_dark")
    with pytest.raises(ServiceValidationError, match="cannot be seen"):
        await act(home, "teach", activity="writing")
    assert await handed(home, vision) == (Example(Activity.TYPING, kept),)


async def test_c13_teaching_takes_no_picture_while_analysis_is_off(home, vision):
    await home.add_room()
    sights(vision, b"a")
    await home.switch_analysis("turn_off")
    before = len(vision.seen)
    with pytest.raises(ServiceValidationError, match="cannot be seen"):
        await act(home, "teach", activity="typing")
    assert len(vision.seen) == before


async def test_c13_a_picture_that_is_at_the_worker_when_analysis_goes_off_teaches_nothing(
    home, vision
):
    entry = await home.add_room()
    await home.wait()
    sights(vision, b"a")
    arrived, answer = asyncio.Event(), asyncio.Event()

    async def slowly(*_request):
        arrived.set()
        await answer.wait()
        return vision.observation

    vision.observe = slowly
    lesson = asyncio.ensure_future(act(home, "teach", activity="typing"))
    await arrived.wait()
    await entry.runtime_data.async_set_camera_analysis(enabled=False)
    answer.set()

    with pytest.raises(ServiceValidationError, match="cannot be seen"):
        await lesson
    assert entry.runtime_data.teaching.examples == ()


async def test_examples_are_forgotten_by_label_or_all_and_go_with_the_room(
    home, vision, hass_storage
):
    entry = await home.add_room()
    for value, label in ((b"a", "typing"), (b"b", "nobody"), (b"c", "reading")):
        sights(vision, value)
        await act(home, "teach", activity=label)
    await act(home, "forget_examples", activity="nobody")
    assert entry.runtime_data.teaching.counts == {"typing": 1, "reading": 1}
    await act(home, "forget_examples")
    await home.restart()
    assert await handed(home, vision) == ()
    await home.hass.config_entries.async_remove(entry.entry_id)
    assert not [key for key in hass_storage if entry.entry_id in key]


@pytest.mark.parametrize("action", ["teach", "forget_examples"])
async def test_only_administrators_teach(home, vision, hass_read_only_user, action):
    await home.add_room()
    sights(vision, b"a")
    with pytest.raises(Unauthorized):
        await act(home, action, Context(user_id=hass_read_only_user.id), activity="typing")


async def test_t5_a_hold_can_be_ended(home):
    await home.add_room(camera=False)
    await home.call("turn_on", "switch.office_comfort_control")
    await home.wait(minutes=10)
    home.thermostat.set(native_target_temperature=18.5)
    await home.wait(minutes=3)
    assert home.state("control_status") == "manual_hold"
    await act(home, "end_hold")
    await home.wait(minutes=16)
    assert home.state("control_status") != "manual_hold"
    assert home.thermostat.native_target_temperature == home.thermostat.writes[-1] > 18.5
