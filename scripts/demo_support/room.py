"""Adding rooms, through the same flows as a user."""

from dataclasses import dataclass
from typing import Any

from . import lounge
from .api import Api
from .configuration import DOMAIN, as_shown
from .film import FRAME_SECONDS, PERIOD_SECONDS
from .integration import DOMAIN as DEMO_DOMAIN

THERMOMETER = "sensor.studio_temperature"
THERMOSTAT = "climate.studio_thermostat"
FAN = "fan.studio_fan"

ENTRIES = "/api/config/config_entries"


@dataclass(frozen=True)
class Room:
    """A room that has been added."""

    entry_id: str
    device_id: str


async def add_room(
    api: Api, *later: dict[str, Any], usual: float | None = None, **answers: Any
) -> Room:
    """Add a room by the answers to its first form, and to any that those bring up."""
    entry = await api.complete_flow(
        f"{ENTRIES}/flow",
        DOMAIN,
        answers,
        *later,
        # No quiet hours, so that the demo is the same at night.
        {"quiet_start": "00:00:00", "quiet_end": "00:00:00"}
        | ({"usual_winter": usual} if usual else {}),
    )
    entry_id = entry["entry_id"]
    if answers.keys() & {"camera", "worker"}:
        await set_options(api, entry_id, "camera", interval=FRAME_SECONDS, period=PERIOD_SECONDS)
    devices = await api.command("config/device_registry/list")
    (device_id,) = (each["id"] for each in devices if [DOMAIN, entry_id] in each["identifiers"])
    return Room(entry_id, device_id)


async def set_options(api: Api, entry_id: str, group: str, **answers: Any) -> None:
    """Answer one of a room's option forms. The room then reloads."""
    await api.complete_flow(f"{ENTRIES}/options/flow", entry_id, {"next_step_id": group}, answers)


async def add_studio(api: Api) -> Room:
    """Add the room with the camera, and turn its control on."""
    room = await _add_heated_room(
        api, "Studio", THERMOMETER, THERMOSTAT, camera="camera.studio", fans=[FAN]
    )
    switch = "switch.studio_comfort_control"
    await api.wait_for("the room to load", lambda states: states[switch]["state"] == "off", 60)
    await api.act("turn_on", switch)
    return room


async def add_lounge(api: Api) -> Room:
    """Add the room that has only a presence sensor. Its control stays off."""
    return await _add_heated_room(
        api, "Lounge", lounge.THERMOMETER, lounge.THERMOSTAT, presence=[lounge.PRESENCE]
    )


async def make_up_a_past(api: Api) -> None:
    """Put a fortnight of the lounge into the recorder, for a room that is added afterwards."""
    await api.post(f"/api/services/{DEMO_DOMAIN}/make_up_a_past", {})


async def _add_heated_room(
    api: Api, name: str, thermometer: str, thermostat: str, **answers: Any
) -> Room:
    await api.wait_for(thermometer, lambda states: float(states[thermometer]["state"]) > 0, 30)
    return await add_room(
        api,
        name=name,
        temperature=thermometer,
        thermostats=[thermostat],
        weather=lounge.WEATHER,
        usual=as_shown(lounge.USUAL, fahrenheit=await api.uses_fahrenheit()),
        **answers,
    )
