"""The demo's dashboard. It is stored like a user's own, so that its cards can be edited."""

from string import Template
from typing import Any

from homeassistant.util.yaml import parse_yaml

from .api import Api
from .configuration import HERE
from .room import Room

DASHBOARD = "activity-comfort"
CARDS = ("activity-comfort-card", "activity-comfort-chart-card", "activity-comfort-setup-card")
"""Those that show one room."""
GAINS = "activity-comfort-gains-card"


async def add_dashboard(api: Api) -> None:
    """Add it, empty."""
    await api.command(
        "lovelace/dashboards/create",
        url_path=DASHBOARD,
        title="Activity Comfort",
        icon="mdi:home-thermometer",
    )


async def show_view(api: Api, view: dict[str, Any]) -> None:
    """Make this its only view."""
    await api.command("lovelace/config/save", url_path=DASHBOARD, config={"views": [view]})


async def show_rooms(api: Api, studio: Room, lounge: Room) -> None:
    """Give it a view for each of the demo's rooms."""
    layout = Template((HERE / "dashboard.yaml").read_text(encoding="utf-8"))
    config = parse_yaml(layout.substitute(studio=studio.device_id, lounge=lounge.device_id))
    await api.command("lovelace/config/save", url_path=DASHBOARD, config=config)
