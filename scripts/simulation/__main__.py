"""`scripts/simulate`."""

import argparse
import json
from pathlib import Path

from models.folders import DATA

from .buildings import WINTER
from .diaries import REPORTED, SCORED_FROM, TUNING, draw, read
from .plot import plot
from .studies import NEED_DATA, STUDIES, Bench

SHARES = ("wrong side", "outside band", "outside band before", "too cold", "too warm")


def _cell(column: str, value: float) -> str:
    if column in SHARES:
        return f"{value:.1%}"
    return f"{value:.3f}×" if column.endswith("ratio") else f"{value:.3g}"


def main() -> None:
    """Print a table for each study, or draw two days."""
    parser = argparse.ArgumentParser(
        prog="scripts/simulate", description="Compare control policies in simulated homes."
    )
    parser.add_argument("studies", nargs="*", metavar="STUDY", help=", ".join(STUDIES))
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--tuning", action="store_true", help="use the diaries that tuned control")
    parser.add_argument("--seed", type=int, help="draw a diary and the weather, and use no data")
    parser.add_argument("--days", type=int, default=30, help="use no more of each diary")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="instead, draw two days as SVG")
    arguments = parser.parse_args()
    studies = arguments.studies or ["presence"]
    if unknown := set(studies) - STUDIES.keys():
        parser.error(f"no such study: {', '.join(sorted(unknown))}")
    if not SCORED_FROM + 2 <= arguments.days <= 60:
        parser.error(f"--days has to be from {SCORED_FROM + 2} to 60")

    if arguments.seed is None and (DATA / "routines").is_dir():
        names = TUNING if arguments.tuning else REPORTED
        bench = Bench([read(DATA, name).cut(arguments.days) for name in names], DATA)
    elif needy := set(studies) & set(NEED_DATA):
        parser.error(f"{', '.join(sorted(needy))} needs the data sets: set ACTIVITY_COMFORT_DATA")
    else:
        bench = Bench([draw(arguments.seed or 0, arguments.days)], None)

    if arguments.plot:
        arguments.plot.write_text(plot(bench.homes(WINTER[1:2])[-1]), encoding="utf-8")
    elif arguments.json:
        print(json.dumps({name: dict(STUDIES[name](bench)) for name in studies}, indent=2))
    else:
        print("Diaries:", ", ".join(diary.name for diary in bench.diaries))
        for name in studies:
            print(f"\n{STUDIES[name].__doc__}\n")
            for number, (label, row) in enumerate(STUDIES[name](bench)):
                if not number:
                    print("| |", " | ".join(row), "|\n" + "|---" * (len(row) + 1) + "|")
                cells = " | ".join(_cell(column, value) for column, value in row.items())
                print(f"| {label} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
