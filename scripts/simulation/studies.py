"""The comparisons that `scripts/simulate` makes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from activity_comfort.control.room import Strategy

from .buildings import FLOOR_AND_SPLIT, SUMMER, WINTER, System
from .diaries import Diary, made_active
from .homes import Home, make_home
from .measured import prediction_errors
from .ours import Setup
from .scores import Score, pool, score

Row = tuple[str, dict[str, float]]

COMFORT = ("wrong side", "wrong side ratio", "energy ratio", "writes a day", "most writes")
BAND = (
    "outside band",
    "outside band ratio",
    "too cold",
    "too warm",
    "energy ratio",
    "writes a day",
)

FEWER = (WINTER[2], SUMMER[0])
"""The weak heat pump and central cooling, for the side questions."""

CAMERA = Setup(sensor=False, camera=True)
BOTH = Setup(camera=True)


class Bench(NamedTuple):
    """The diaries that are simulated, and the data folder if there is one."""

    diaries: Sequence[Diary]
    data: Path | None

    def homes(self, systems: Sequence[System] = WINTER + SUMMER) -> list[Home]:
        """Put each household into each building."""
        return [_home(diary, system, self.data) for diary in self.diaries for system in systems]


_home = cache(make_home)
_score = cache(score)


def _scores(homes: Sequence[Home], policy: str | Setup) -> list[Score]:
    return [_score(home, policy) for home in homes]


def _compare(
    homes: Sequence[Home], policy: str | Setup, against: str | Setup, columns: Sequence[str]
) -> dict[str, float]:
    pooled = pool(_scores(homes, policy), _scores(homes, against))
    return {column: pooled[column] for column in columns}


def presence(bench: Bench) -> Iterator[Row]:
    """Compare with `schedule`, in rooms with only a presence sensor."""
    policies: dict[str, str | Setup] = {name: name for name in ("constant", "presence", "schedule")}
    policies |= {"Activity Comfort": Setup(), "economy": Setup(strategy=Strategy.ECONOMY)}
    for name, policy in policies.items():
        yield name, _compare(bench.homes(), policy, "schedule", COMFORT)


def buildings(bench: Bench) -> Iterator[Row]:
    """Compare with `schedule` in each building, and for each diary."""
    for system in WINTER + SUMMER:
        yield system.name, _compare(bench.homes([system]), Setup(), "schedule", COMFORT)
    for diary in bench.diaries:
        homes = bench._replace(diaries=[diary]).homes()
        yield diary.name, _compare(homes, Setup(), "schedule", COMFORT)


def camera(bench: Bench) -> Iterator[Row]:
    """Compare with `schedule` by each person's PMV."""
    policies: dict[str, str | Setup] = {x: x for x in ("constant", "papers", "schedule")}
    policies |= {"presence sensor": Setup(), "camera": CAMERA}
    for name, policy in policies.items():
        yield name, _compare(bench.homes(), policy, "schedule", BAND)


def both(bench: Bench) -> Iterator[Row]:
    """Add a camera to a presence sensor, in two buildings."""
    for name, setup in (("presence sensor", Setup()), ("camera and sensor", BOTH)):
        yield name, _compare(bench.homes(FEWER), setup, Setup(), BAND)


def curve(bench: Bench) -> Iterator[Row]:
    """Try other weights, less information and more, in two buildings, against `schedule`."""
    for name, setup in {
        "weight 8": Setup(weight=8),
        "default": Setup(),
        "weight 100": Setup(weight=100),
        "no weather, no action": Setup(informed=False),
        "oracle": Setup(oracle=True),
    }.items():
        yield name, _compare(bench.homes(FEWER), setup, "schedule", COMFORT)


def prices(bench: Bench) -> Iterator[Row]:
    """Compare with the same planner without prices, in two buildings."""
    columns = ("cost ratio", "outside band", "outside band before", "energy ratio", "writes a day")
    homes = bench.homes(FEWER)
    for name in ("peak", "day-ahead"):
        pooled = pool(_scores(homes, Setup(tariff=name)), before := _scores(homes, Setup()))
        pooled["cost ratio"] = pooled[f"{name} cost ratio"]
        pooled["outside band before"] = pool(before, before)["outside band"]
        yield name, {column: pooled[column] for column in columns}


def fan(bench: Bench) -> Iterator[Row]:
    """Add a fan to rooms with a camera and a sensor."""
    active = bench._replace(diaries=[made_active(diary) for diary in bench.diaries])
    columns = ("outside band", "too cold", "too warm", "energy ratio", "fan changes a day")
    for name, homes in (
        ("central cooling", bench.homes(SUMMER[:1])),
        ("active, radiators", active.homes(WINTER[1:2])),
        ("active, central cooling", active.homes(SUMMER[:1])),
    ):
        yield f"{name}, no fan", _compare(homes, BOTH, BOTH, columns)
        yield f"{name}, fan", _compare(homes, Setup(camera=True, fan=True), BOTH, columns)


def sources(bench: Bench) -> Iterator[Row]:
    """Put a split beside the floor, in a room with a camera and a sensor."""
    alone = _scores(bench.homes(WINTER[3:]), BOTH)
    for name, scores in (
        ("floor", alone),
        ("floor and split", _scores(bench.homes([FLOOR_AND_SPLIT]), BOTH)),
    ):
        pooled = pool(scores, alone)
        yield name, {key: pooled[key] for key in ("wrong side", "too cold", "too warm")}


def gains(bench: Bench) -> Iterator[Row]:
    """Compare the last week's estimated saving with the true one, in per cent."""
    for name, setup, homes in (
        ("control on", Setup(), bench.homes()),
        ("no weather, no action", Setup(informed=False), bench.homes(FEWER)),
        ("control off", Setup(control=False), bench.homes(FEWER)),
    ):
        truth = _scores(homes, setup if setup.control else Setup())
        true = [
            100 * (1 - ours.last_week_kwh / usual.last_week_kwh)
            for ours, usual in zip(truth, _scores(homes, "constant"), strict=True)
        ]
        told = [100 * (1 - (each.estimate or 1)) for each in _scores(homes, setup)]
        errors = [abs(one - other) for one, other in zip(told, true, strict=True)]
        row = {"true saving": fmean(true), "estimate": fmean(told), "mean error": fmean(errors)}
        within = sum(error <= 5 for error in errors)
        yield name, row | {"worst error": max(errors), "within 5": within, "homes": len(homes)}


def ochre(bench: Bench) -> Iterator[Row]:
    """Compare with `schedule` in OCHRE's houses, with only a presence sensor."""
    from .ochre_houses import HOUSES, ochre_homes  # noqa: PLC0415

    assert bench.data is not None
    homes = [home for diary in bench.diaries for home in ochre_homes(diary, bench.data)]
    yield "schedule", _compare(homes, "schedule", "schedule", COMFORT)
    yield "Activity Comfort", _compare(homes, Setup(), "schedule", COMFORT)
    for number, name in enumerate(HOUSES):
        yield name, _compare(homes[number :: len(HOUSES)], Setup(), "schedule", COMFORT)


def model(bench: Bench) -> Iterator[Row]:
    """Give the error in K of two-hour predictions on measured buildings."""
    assert bench.data is not None
    yield from prediction_errors(bench.data).items()


STUDIES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    study.__name__: study
    for study in (
        presence,
        buildings,
        camera,
        both,
        curve,
        prices,
        fan,
        sources,
        gains,
        ochre,
        model,
    )
}
NEED_DATA = ("ochre", "model")
