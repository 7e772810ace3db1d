"""Feedback: too warm, too cold, and forgetting both."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import RoomConfigEntry, RoomCoordinator
from .devices import wishes
from .entity import RoomEntity

PARALLEL_UPDATES = 1


@dataclass(frozen=True, kw_only=True)
class RoomButtonDescription(ButtonEntityDescription):
    """Describes a button of a room."""

    press_fn: Callable[[RoomCoordinator], Awaitable[None]]


BUTTONS = (
    RoomButtonDescription(
        key="too_warm", press_fn=lambda room: wishes.async_take_feedback(room, too_cold=False)
    ),
    RoomButtonDescription(
        key="too_cold", press_fn=lambda room: wishes.async_take_feedback(room, too_cold=True)
    ),
    RoomButtonDescription(
        key="forget_feedback",
        entity_category=EntityCategory.CONFIG,
        press_fn=wishes.async_forget_feedback,
    ),
    RoomButtonDescription(
        key="reset_learning",
        entity_category=EntityCategory.CONFIG,
        press_fn=lambda room: room.planning.async_reset(),
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add a room's buttons."""
    async_add_entities(RoomButton(entry.runtime_data, item) for item in BUTTONS)


class RoomButton(RoomEntity, ButtonEntity):
    """A button of a room."""

    entity_description: RoomButtonDescription

    async def async_press(self) -> None:
        """Tell the room."""
        await self.entity_description.press_fn(self.coordinator)
