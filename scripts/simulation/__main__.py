"""`scripts/simulate`."""

import argparse
import json
from pathlib import Path

from .homes import draw_homes
from .plot import plot
from .scores import compare, pool, run_all, table

WEEKS = 20


def main() -> None:
    """Print the comparison, or draw a day."""
    parser = argparse.ArgumentParser(
        prog="scripts/simulate", description="Compare control policies in simulated homes."
    )
    parser.add_argument("--json", action="store_true", help="print the pooled figures as JSON")
    parser.add_argument("--seed", type=int, default=0, help="draws the days and the weather")
    parser.add_argument("--weeks", type=int, default=WEEKS, help=f"default: {WEEKS}")
    parser.add_argument(
        "--plot", type=Path, metavar="FILE", help="instead, draw an active day in an office as SVG"
    )
    parser.add_argument(
        "--optimum", action="store_true", help="add the best schedule given full knowledge (slow)"
    )
    arguments = parser.parse_args()
    if arguments.weeks < 1:
        parser.error("--weeks has to be at least 1")

    if arguments.plot:
        homes = draw_homes(arguments.seed, WEEKS)
        home = next(
            h for h in homes if (h.kind, h.system.name) == ("home office", "mini-split, winter")
        )
        weekdays = [day for day in range(len(home.active_days)) if day % 7 < 5]
        day = max(weekdays, key=lambda day: (home.active_days[day], day))
        arguments.plot.write_text(plot(home, run_all(home), day), encoding="utf-8")
        return
    homes = draw_homes(arguments.seed, arguments.weeks)
    results, hopeless = compare(homes, optimum=arguments.optimum)
    if arguments.json:
        print(json.dumps({policy: pool(days) for policy, days in results.items()}, indent=2))
    else:
        print(f"{table(results)}\n\nNo setpoint within the limits could save {hopeless:.1%}.")


if __name__ == "__main__":
    main()
