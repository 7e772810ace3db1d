"""Runs the chosen sections, and prints their tables."""

import argparse
import asyncio
import sys
from time import perf_counter

from activity_comfort.cli.loading import fetch_backbone
from activity_comfort.worker.backbone import BackboneError
from activity_comfort.worker.client import WorkerError
from models.folders import BACKBONE_CACHE
from scripts.demo_support import DemoError

from . import BenchError, filmed, frames, hub, rooms, soak, system
from .options import ENGINES, Options
from .report import Report

SECTIONS = {
    "frames": frames.measure_library,
    "worker": frames.measure_worker,
    "cli": frames.measure_command_line,
    "rooms": rooms.measure,
    "soak": soak.measure,
    "home-assistant": hub.measure,
    "system": system.measure,
}


def parse_arguments() -> argparse.Namespace:
    """Return the command line's arguments."""
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Measure CPU time, latency and memory beside MediaPipe Pose. "
        "Frames are made once and kept in .cache/bench: delete it after changing the figure.",
    )
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="default: all")
    parser.add_argument("--engine", choices=ENGINES, help="default: both")
    parser.add_argument("--drawn", action="store_true", help="leave out the data folder's videos")
    parser.add_argument(
        "--soak-frames", type=int, default=50_000, metavar="N", help="default: %(default)s"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of Markdown")
    arguments = parser.parse_args()
    if arguments.soak_frames < soak.PARTS:
        parser.error(f"--soak-frames must be at least {soak.PARTS}")
    return arguments


async def run(arguments: argparse.Namespace, report: Report) -> None:
    """Fill the report."""
    options = Options(
        await fetch_backbone(BACKBONE_CACHE),
        [arguments.engine] if arguments.engine else ENGINES,
        filmed.VIDEOS.is_dir() and not arguments.drawn,
        arguments.soak_frames,
    )
    for name in arguments.sections or SECTIONS:
        start = perf_counter()
        await SECTIONS[name](options, report)
        print(f"{name} took {perf_counter() - start:.0f} s", file=sys.stderr)


def main() -> int:
    """Return the exit status. A missed target is a result, not a failure."""
    arguments, report = parse_arguments(), Report()
    try:
        asyncio.run(run(arguments, report))
    except (BackboneError, BenchError, DemoError, WorkerError) as error:
        print(f"scripts/bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        print(report.json() if arguments.json else report.markdown())
    return 0


if __name__ == "__main__":
    sys.exit(main())
