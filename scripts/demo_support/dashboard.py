"""The demo's dashboard. It is stored like a user's own, so that its cards can be edited."""

from string import Template
from typing import Any

from homeassistant.util.yaml import parse_yaml

from .api import Api
from .configuration import HERE
from .room import Room

DASHBOARD = "activity-comfort"
CARDS = ("activity-comfort-card", "activity-comfort-chart-card", "activity-comfort-setup-card")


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


async def show_room(api: Api, room: Room) -> None:
    """Fill it with the studio's cards."""
    layout = Template((HERE / "dashboard.yaml").read_text(encoding="utf-8"))
    view = parse_yaml(layout.substitute(room=room.device_id))
    assert isinstance(view, dict)
    await show_view(api, view)
