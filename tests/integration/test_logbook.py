"""A write to a thermostat, in Home Assistant's real logbook."""

from datetime import timedelta

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant.components.recorder.common import async_wait_recording_done

from tests.integration.test_cards_history import hass_config_dir  # noqa: F401


async def test_a_write_shows_once_for_the_thermostat_the_room_and_the_home(
    winter_morning, recorder_mock, home, hass_ws_client
):
    assert await async_setup_component(home.hass, "logbook", {})
    start = (dt_util.utcnow() - timedelta(minutes=1)).isoformat()
    await home.add_room(camera=False, usual_winter=21.0)
    await home.call("turn_on", "switch.office_comfort_control")
    await home.wait(10)
    await async_wait_recording_done(home.hass)
    client = await hass_ws_client(home.hass)

    rooms_page = {"device_ids": [home.device_id], "entity_ids": ["climate.office"]}
    for about in ({"entity_ids": ["climate.radiator"]}, rooms_page, {}):
        await client.send_json_auto_id({"type": "logbook/get_events", "start_time": start, **about})
        lines = (await client.receive_json())["result"]
        assert [
            f"{line['name']} {line['message']}"
            for line in lines
            if line.get("domain") == "activity_comfort"
        ] == ["Radiator was set to 21 °C for comfort in Office"]
