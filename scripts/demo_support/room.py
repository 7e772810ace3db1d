"""Adding the room and its automation, through the same flows as a user."""

from .api import Api
from .configuration import DOMAIN
from .film import FRAME_SECONDS, PERIOD_SECONDS

THERMOMETER = "sensor.studio_temperature"
THERMOSTAT = "climate.studio_thermostat"
AUTOMATION = "automation.keep_the_studio_comfortable"


async def add_room(api: Api) -> None:
    """Add a room named Studio, and the blueprint that moves its thermostat."""
    await api.wait_for(
        "the thermometer", lambda states: float(states[THERMOMETER]["state"]) > 0, 30
    )
    entry = await api.complete_flow(
        "/api/config/config_entries/flow",
        DOMAIN,
        {
            "name": "Studio",
            "temperature": THERMOMETER,
            "camera": "camera.studio",
            "thermostats": [THERMOSTAT],
        },
        # No quiet hours, so that the demo is the same at night.
        {"quiet_start": "00:00:00", "quiet_end": "00:00:00"},
    )
    await api.complete_flow(
        "/api/config/config_entries/options/flow",
        entry["entry_id"],
        {"next_step_id": "camera"},
        {"interval": FRAME_SECONDS, "period": PERIOD_SECONDS},
    )
    (device,) = await api.post(
        "/api/template", {"template": "{{ [device_id('sensor.studio_pmv')] | to_json }}"}
    )
    await api.post(
        "/api/config/automation/config/studio",
        {
            "alias": "Keep the studio comfortable",
            "use_blueprint": {
                "path": f"{DOMAIN}/keep_comfortable.yaml",
                "input": {"room": device, "minutes": "/1"},
            },
        },
    )
