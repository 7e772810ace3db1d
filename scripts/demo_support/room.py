"""Adding rooms and the demo's automation, through the same flows as a user."""

from dataclasses import dataclass
from typing import Any

from .api import Api
from .configuration import DOMAIN
from .film import FRAME_SECONDS, PERIOD_SECONDS

THERMOMETER = "sensor.studio_temperature"
THERMOSTAT = "climate.studio_thermostat"
AUTOMATION = "automation.keep_the_studio_comfortable"

ENTRIES = "/api/config/config_entries"


@dataclass(frozen=True)
class Room:
    """A room that has been added."""

    entry_id: str
    device_id: str


async def add_room(api: Api, *later: dict[str, Any], **answers: Any) -> Room:
    """Add a room by the answers to its first form, and to any that those bring up."""
    entry = await api.complete_flow(
        f"{ENTRIES}/flow",
        DOMAIN,
        answers,
        *later,
        # No quiet hours, so that the demo is the same at night.
        {"quiet_start": "00:00:00", "quiet_end": "00:00:00"},
    )
    entry_id = entry["entry_id"]
    if answers.keys() & {"camera", "worker"}:
        await api.complete_flow(
            f"{ENTRIES}/options/flow",
            entry_id,
            {"next_step_id": "camera"},
            {"interval": FRAME_SECONDS, "period": PERIOD_SECONDS},
        )
    devices = await api.command("config/device_registry/list")
    (device_id,) = (each["id"] for each in devices if [DOMAIN, entry_id] in each["identifiers"])
    return Room(entry_id, device_id)


async def add_studio(api: Api) -> Room:
    """Add a room named Studio, and the blueprint that moves its thermostat."""
    await api.wait_for(
        "the thermometer", lambda states: float(states[THERMOMETER]["state"]) > 0, 30
    )
    room = await add_room(
        api,
        name="Studio",
        temperature=THERMOMETER,
        camera="camera.studio",
        thermostats=[THERMOSTAT],
    )
    await api.post(
        "/api/config/automation/config/studio",
        {
            "alias": "Keep the studio comfortable",
            "use_blueprint": {
                "path": f"{DOMAIN}/keep_comfortable.yaml",
                "input": {"room": room.device_id, "minutes": "/1"},
            },
        },
    )
    return room
