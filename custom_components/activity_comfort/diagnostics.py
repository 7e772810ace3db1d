"""Diagnostics. The hub keeps no picture, and joints are not part of a room's report."""

from dataclasses import asdict
from typing import Any

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_TOKEN
from homeassistant.core import HomeAssistant

from .analysis.remote_worker import RemoteWorker
from .config.settings import is_room
from .devices.registry import DEVICES


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: ConfigEntry
) -> dict[str, Any]:
    """Give a room's settings, its latest report and what it remembers, or a worker's state."""
    if not is_room(entry):
        paired: RemoteWorker = entry.runtime_data
        return {
            "data": async_redact_data(dict(entry.data), {CONF_TOKEN}),
            "description": paired.description and asdict(paired.description),
            "connected": paired.connected,
            "problem": paired.problem,
        }
    room = entry.runtime_data
    worker = room.poller.worker if room.poller else None
    learnt = room.controller.planner.learnt
    memories = hass.data[DEVICES].store.memories
    return {
        "data": dict(entry.data),
        "options": dict(entry.options),
        "report": asdict(room.data),
        "remembered": asdict(room.store.data),
        "thermostats": {
            key: asdict(memories[key]) for key in room.store.data.driven if key in memories
        },
        # The models and the plan, and not the days from which the routine is learnt.
        "models": {side: asdict(model) for side, model in learnt.models.items()},
        "plan": room.planning.plan and asdict(room.planning.plan),
        "gains": room.planning.gains and asdict(room.planning.gains),
        "fans": {key: asdict(fan.memory) for key, fan in room.control.fans.items()},
        "engine": worker and worker.engine,
        "worker_failure": worker and worker.failure and worker.failure.detail,
    }
