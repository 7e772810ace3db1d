"""Adding and changing rooms and workers."""

from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigFlowResult
from homeassistant.core import callback

from .config.options_flow import RoomOptionsFlow
from .config.room_flow import RoomFlow
from .config.settings import is_room
from .config.worker_flow import WorkerFlow
from .const import DOMAIN


class ActivityComfortFlow(RoomFlow, WorkerFlow, domain=DOMAIN):
    """Adds or changes one room or one worker."""

    VERSION = 2

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> RoomOptionsFlow:
        """Give the options flow."""
        return RoomOptionsFlow(config_entry)

    @classmethod
    @callback
    def async_supports_options_flow(cls, config_entry: ConfigEntry) -> bool:
        """Tell that only rooms have options."""
        return is_room(config_entry)

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change a room's devices, or a worker's address and token."""
        if is_room(self._get_reconfigure_entry()):
            return await self.async_reconfigure_room(user_input)
        return await self.async_step_pair_again()
