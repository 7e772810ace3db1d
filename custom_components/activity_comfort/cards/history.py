"""A room's last day, from the recorder, cut down to what a chart can show."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar, cast

from homeassistant.components.climate import HVACMode
from homeassistant.components.recorder import history
from homeassistant.components.recorder.const import DOMAIN as RECORDER
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ..config.settings import Settings
from ..const import DOMAIN
from ..coordinator import RoomConfigEntry
from ..core.activity import MET
from ..core.activity.room import VACANT
from ..inputs.readings import as_number, setpoint
from ..inputs.units import from_celsius

SPAN = timedelta(hours=24)
SHORTEST_SPAN = 120.0
"""Seconds. A room with less than a day behind it is shown from its beginning."""
SLOTS = 288
"""Five minutes each in a whole day, and about a pixel on a phone."""

METS = {str(activity): met for activity, met in MET.items()} | {VACANT: 0.0}
"""The states of the activity sensor that the chart has a bar for."""

T = TypeVar("T")
Row = dict[str, Any]
"""A recorded state in the recorder's short form: `s`, `a` and `lu` for its time."""


async def async_read_history(hass: HomeAssistant, entry: RoomConfigEntry) -> dict[str, Any] | None:
    """Give PMV, activity and setpoints in equal slots of time. None without a recorder."""
    if RECORDER not in hass.config.components:
        return None
    registry = er.async_get(hass)
    pmv, activity = (
        registry.async_get_entity_id(Platform.SENSOR, DOMAIN, f"{entry.entry_id}_{key}")
        for key in ("pmv", "activity")
    )
    settings = Settings.from_entry(entry)
    day = await get_instance(hass).async_add_executor_job(
        _read, hass, pmv, activity, settings, dt_util.utcnow()
    )
    return day | {
        "activity_assumed": settings.camera is None,
        "thermostats": [
            state.name if (state := hass.states.get(key)) else key for key in settings.thermostats
        ],
    }


def _read(
    hass: HomeAssistant, pmv: str | None, activity: str | None, settings: Settings, now: datetime
) -> dict[str, Any]:
    def rows(entity_id: str | None, *, attributes: bool = False) -> list[Row]:
        found = entity_id and history.get_significant_states(
            hass,
            now - SPAN,
            now,
            [entity_id],
            minimal_response=not attributes,
            no_attributes=not attributes,
            compressed_state_format=True,
        ).get(entity_id)
        return cast("list[Row]", found or [])

    def setpoints(entity_id: str) -> list[tuple[float, ...]]:
        def value(row: Row) -> tuple[float, ...] | None:
            return _setpoint(hass, State(entity_id, row["s"], row.get("a")))

        return [_longest(slot) or () for slot in day.slots(rows(entity_id, attributes=True), value)]

    votes, doings, end = rows(pmv), rows(activity), now.timestamp()
    first = min((each[0]["lu"] for each in (votes, doings) if each), default=end)
    day = Day(min(max(first, end - SPAN.total_seconds()), end - SHORTEST_SPAN), end)
    band = settings.preferences.habits.band
    felt, done = day.slots(votes, _vote), day.slots(doings, _activity)
    rated, seconds = _totals(felt), _totals(done)
    inside = sum(time for vote, time in rated.items() if abs(vote) <= band)
    return {
        "start": day.start,
        "end": day.end,
        "band": band,
        "in_band": inside / sum(rated.values()) if rated else None,
        "pmv": [_mean(slot) for slot in felt],
        "activity": [_longest(slot) for slot in done],
        "activities": [
            {"activity": name, "met": METS[name], "seconds": round(seconds[name])}
            for name in sorted(seconds, key=seconds.__getitem__, reverse=True)
        ],
        "setpoints": [setpoints(entity_id) for entity_id in settings.thermostats],
    }


class Day:
    """A stretch of time in equal slots."""

    def __init__(self, start: float, end: float) -> None:
        self.start, self.end = start, end
        self._step = (end - start) / SLOTS

    def slots(self, rows: Sequence[Row], value: Callable[[Row], T | None]) -> list[dict[T, float]]:
        """Give for each slot the seconds that each value held in it."""
        slots: list[dict[T, float]] = [defaultdict(float) for _ in range(SLOTS)]
        times = [max(row["lu"], self.start) for row in rows] + [self.end]
        for row, since, until in zip(rows, times, times[1:], strict=False):
            if (held := value(row)) is not None:
                for index, seconds in self._overlaps(since - self.start, until - self.start):
                    slots[index][held] += seconds
        return slots

    def _overlaps(self, since: float, until: float) -> Iterator[tuple[int, float]]:
        step = self._step
        for index in range(int(since / step), min(int(until / step) + 1, SLOTS)):
            if (seconds := min(until, (index + 1) * step) - max(since, index * step)) > 0:
                yield index, seconds


def _vote(row: Row) -> float | None:
    return as_number(row["s"])


def _activity(row: Row) -> str | None:
    return row["s"] if row["s"] in METS else None


def _setpoint(hass: HomeAssistant, state: State) -> tuple[float, ...] | None:
    """Give a setpoint in the system's present unit. None while the thermostat is off."""
    values = () if state.state == HVACMode.OFF else setpoint(hass, state)
    return tuple(from_celsius(hass, value, digits=2) for value in values) or None


def _totals(slots: list[dict[T, float]]) -> dict[T, float]:
    totals: dict[T, float] = defaultdict(float)
    for slot in slots:
        for value, seconds in slot.items():
            totals[value] += seconds
    return totals


def _mean(slot: dict[float, float]) -> float | None:
    if not slot:
        return None
    return round(sum(value * seconds for value, seconds in slot.items()) / sum(slot.values()), 2)


def _longest(slot: dict[T, float]) -> T | None:
    return max(slot, key=slot.__getitem__, default=None)
