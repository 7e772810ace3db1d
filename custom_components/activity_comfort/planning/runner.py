"""Makes a room's plans and weekly estimates in a thread, and keeps what its planner has learnt."""

import math
import time
from collections.abc import Coroutine
from datetime import timedelta
from statistics import fmean
from typing import TYPE_CHECKING

from homeassistant.components.recorder.const import DOMAIN as RECORDER
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, LOGGER
from ..core.control.gains import Gains, estimate_gains
from ..core.control.plan import Plan, make_plan
from ..core.control.planner import Learnt
from ..core.control.room import learn_from
from ..core.series import SLOT, SLOTS_A_DAY
from ..repairs import Issue
from ..storage.records import as_json, read_record
from ..storage.saved_file import SavedFile, async_get_file
from .seed import read_recorded, replay

if TYPE_CHECKING:
    from ..coordinator import RoomCoordinator

SAVE_INTERVAL = 3600.0
"""Seconds between saves of what has been learnt, and between estimates of the week."""

WEEK = timedelta(days=7)


def learnt_file(hass: HomeAssistant, entry_id: str) -> SavedFile:
    """Give the file with a room's routine and thermal model."""
    return async_get_file(hass, f"{entry_id}.learnt")


class Planning:
    """Listens to a room's coordinator, and has it report anew when there is a new plan."""

    def __init__(self, hass: HomeAssistant, room: "RoomCoordinator") -> None:
        self._hass = hass
        self._room = room
        self._planner = room.controller.planner
        self._file = learnt_file(hass, room.config_entry.entry_id)
        self._unseeded = False
        self._busy = self._planning = self._failing = self._stopped = False
        self._save_due = 0.0
        self.gains: Gains | None = None
        """The last week, as of the last hour."""

    @property
    def plan(self) -> Plan | None:
        """The next twelve hours, also while control is off."""
        return self._planner.plan

    @property
    def pending(self) -> bool:
        """Whether a new plan, and with it a new report, is only moments away."""
        if self._stopped or self._failing or self._unseeded or self._room.data.signals.starting:
            return False
        return self._planning if self._busy else self._planner.due

    def day_mean(self, now: float) -> float | None:
        """Give the room's mean °C over the last day, as far as that is known."""
        slot = math.floor(now / SLOT) + 1
        air = self._planner.learnt.history.air.between(slot - SLOTS_A_DAY, slot)
        known = [value for value in air.tolist() if not math.isnan(value)]
        return fmean(known) if known else None

    async def async_load(self) -> None:
        """Read what was learnt before. A room without any is seeded once Home Assistant runs."""
        faults: list[str] = []
        saved = await self._file.async_read(faults)
        learnt = Learnt() if saved is None else read_record(Learnt(), saved, faults)
        self._planner.reset(learnt)
        self._unseeded = saved is None
        if faults:
            title = self._room.config_entry.title
            await self._file.async_recover(Issue.DAMAGED_LEARNT, title, faults, as_json(learnt))

    async def async_stop(self) -> None:
        """Save what has been learnt, and plan no more."""
        self._stopped = True
        if not self._unseeded:
            await self._async_save()

    async def async_reset(self) -> None:
        """Forget the routine and the thermal model. The recorder is not asked again."""
        self._planner.reset()
        self._unseeded, self.gains = False, None
        self._room.async_reassess()
        await self._async_save()

    @callback
    def async_follow(self) -> None:
        """Start whatever is due after a report."""
        if self._busy or self._stopped or self._room.data.signals.starting:
            return
        if self._unseeded:
            self._async_run(self._async_seed())
        elif self._planner.due:
            self._planning = True
            self._async_run(self._async_plan())

    @callback
    def _async_run(self, job: Coroutine[None, None, None]) -> None:
        async def run() -> None:
            try:
                await job
            except Exception:  # noqa: BLE001 (without a plan, the room still reacts)
                if not self._failing:
                    LOGGER.exception("Cannot plan for %s", self._room.config_entry.title)
                repeated, self._failing = self._failing, True
            else:
                repeated = self._failing = False
            finally:
                self._busy = self._planning = False
            if not self._stopped and not repeated:
                self._room.async_reassess()

        self._busy = True
        self._room.config_entry.async_create_task(self._hass, run(), "plan", eager_start=False)

    async def _async_plan(self) -> None:
        hass, request = self._hass, self._planner.request()
        self._planner.accept(request, await hass.async_add_executor_job(make_plan, request))
        if time.monotonic() < self._save_due:
            return
        self._save_due = time.monotonic() + SAVE_INTERVAL
        if week := self._planner.gains_request(self._room.settings.preferences.habits.band):
            self.gains = await hass.async_add_executor_job(estimate_gains, week)
        self._file.async_delay_save(lambda: as_json(self._planner.learnt))

    async def _async_seed(self) -> None:
        try:
            await self._async_learn_from_recorder()
        finally:
            # Only now, so that a room that is reloaded meanwhile saves nothing and starts again.
            self._unseeded = False
        if not self._stopped:
            await self._async_plan()

    async def _async_learn_from_recorder(self) -> None:
        hass, settings, entry = self._hass, self._room.settings, self._room.config_entry
        blank = self._planner.learnt
        if RECORDER in hass.config.components:
            # A room that has had a camera for a while has recorded what that saw.
            own = er.async_get(hass).async_get_entity_id(
                Platform.BINARY_SENSOR, DOMAIN, f"{entry.entry_id}_occupancy"
            )
            presence = [*settings.presence, *([own] if own and settings.camera else [])]
            singles = (settings.temperature, settings.weather, settings.outdoor, settings.price)
            others = (*singles, settings.away_entity, settings.sleep_entity)
            wanted = [*filter(None, others), *presence, *settings.thermostats, *settings.windows]
            end = dt_util.utcnow()
            recorded = await get_instance(hass).async_add_executor_job(
                read_recorded, hass, wanted, end
            )
            past = replay(hass, settings, presence, recorded, end)
            learnt = await hass.async_add_executor_job(
                learn_from, settings.preferences, past, end - WEEK
            )
            if self._planner.learnt is blank and not self._stopped:
                self._planner.reset(learnt)
                self._room.async_reassess()

    async def _async_save(self) -> None:
        await self._file.async_save(as_json(self._planner.learnt))
