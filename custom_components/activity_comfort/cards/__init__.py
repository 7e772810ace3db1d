"""The Lovelace cards' back end."""

from homeassistant.core import HomeAssistant


async def async_setup_cards(hass: HomeAssistant) -> None:
    """Serve the cards, and answer them."""
