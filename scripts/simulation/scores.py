"""Comfort, energy and writes of each policy, day by day and pooled."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .homes import Home
from .policies import Run, run_optimum, run_ours, run_rivals
from .rooms import DAY

OURS = "activity_comfort"
OPTIMUM = "optimum"
EXTREMES = ("coldest", "warmest")


@dataclass(frozen=True)
class Tally:
    """One policy on one day."""

    kind: str
    system: str
    active: bool
    awake: int
    comfortable: int
    """Person-minutes."""
    kwh: float
    writes: int


def tally(home: Home, run: Run) -> list[Tally]:
    """Score each day of a run against the true clothing and met."""
    felt, low, high = run.felt[:, None], home.bands[..., 0], home.bands[..., 1]
    days = len(home.active_days)
    awake = (~np.isnan(low)).reshape(days, -1).sum(axis=1)
    comfortable = ((low <= felt) & (felt <= high)).reshape(days, -1).sum(axis=1)
    writes = (np.diff(run.setpoints, prepend=run.setpoints[0]) != 0).reshape(days, DAY).sum(axis=1)
    columns = (column.tolist() for column in (awake, comfortable, run.kwh, writes))
    return [
        Tally(home.kind, home.system.name, *row)
        for row in zip(home.active_days, *columns, strict=True)
    ]


def run_all(home: Home, *, optimum: bool = False) -> dict[str, Run]:
    """Run every policy in a home. The best constant is chosen in hindsight."""
    ours, intents = run_ours(home)
    rivals, constants = run_rivals(home, intents)
    best = max(constants, key=lambda run: sum(day.comfortable for day in tally(home, run)))
    foreseen = {OPTIMUM: run_optimum(home, intents)} if optimum else {}
    extremes = dict(zip(EXTREMES, (constants[0], constants[-1]), strict=True))
    return {OURS: ours, **rivals, "best_fixed": best, **foreseen, **extremes}


def compare(
    homes: Iterable[Home], *, optimum: bool = False
) -> tuple[dict[str, list[Tally]], float]:
    """Give each policy's days in all these homes, and the share of time that none could save."""
    days: dict[str, list[Tally]] = {}
    hopeless = 0
    for home in homes:
        runs = run_all(home, optimum=optimum)
        # The room never leaves the span between its lowest and its highest constant setpoint.
        coldest, warmest = (runs.pop(name).felt[:, None] for name in EXTREMES)
        hopeless += int(((home.bands[..., 0] > warmest) | (home.bands[..., 1] < coldest)).sum())
        for policy, run in runs.items():
            days.setdefault(policy, []).extend(tally(home, run))
    return days, hopeless / sum(day.awake for day in days[OURS])


def in_band(days: Sequence[Tally]) -> float | None:
    """Give the share of awake person-minutes within the band, if there were any."""
    awake = sum(day.awake for day in days)
    return round(sum(day.comfortable for day in days) / awake, 4) if awake else None


def pool(days: Sequence[Tally]) -> dict[str, float | None]:
    """Give one policy's headline figures."""
    return {
        "in_band": in_band(days),
        "in_band_active": in_band([day for day in days if day.active]),
        "energy_kwh": round(sum(day.kwh for day in days), 1),
        "writes_per_day": round(sum(day.writes for day in days) / len(days), 2),
    }


def table(results: Mapping[str, Sequence[Tally]]) -> str:
    """Give a Markdown table of time in the band and energy, by kind of day."""
    groups: dict[str, list[int]] = {"All days": [], "Active days": [], "Other days": []}
    for position, day in enumerate(results[OURS]):
        effort = "Active days" if day.active else "Other days"
        for name in ("All days", effort, day.kind.capitalize(), day.system.capitalize()):
            groups.setdefault(name, []).append(position)
    systems = {day.system.capitalize() for day in results[OURS]}
    rows = [
        ["In band, kWh a day", *(f"`{name}`" for name in results)],
        ["---"] * (len(results) + 1),
    ]
    rows += [
        [name, *(_cell([days[n] for n in groups[name]]) for days in results.values())]
        for name in sorted(groups, key=lambda name: name in systems)
        if groups[name]
    ]
    rows.append(
        ["Writes a day", *(f"{pool(days)['writes_per_day']:.1f}" for days in results.values())]
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(days: Sequence[Tally]) -> str:
    return f"{in_band(days) or 0:.1%}, {sum(day.kwh for day in days) / len(days):.2f}"
