"""The Lovelace cards' back end."""

from homeassistant.core import HomeAssistant

from .commands import async_register_commands
from .resource import async_register_cards, async_remove_cards, async_serve_cards
from .snapshot import SnapshotView

__all__ = ["async_register_cards", "async_remove_cards", "async_setup_cards"]


async def async_setup_cards(hass: HomeAssistant) -> None:
    """Serve the cards, and answer them."""
    async_register_commands(hass)
    hass.http.register_view(SnapshotView())
    await async_serve_cards(hass)
