"""Starts the demo, then checks it or leaves it running."""

import argparse
import asyncio
import os
import signal
import sys
from pathlib import Path

import aiohttp

from activity_comfort.cli.arguments import BACKBONE_VARIABLE
from activity_comfort.cli.errors import CommandError
from activity_comfort.cli.loading import fetch_backbone
from activity_comfort.worker.backbone import BackboneError, find_backbone
from models.folders import BACKBONE_CACHE

from . import DemoError
from .api import Api
from .check import check, check_log, check_lounge, expected_steps
from .dashboard import DASHBOARD, add_dashboard, show_rooms
from .film import assert_playable
from .instance import claim_port, home_assistant
from .room import add_lounge, add_studio, make_up_a_past
from .screenshots import take_screenshots

DEFAULT_PORT = 8123


def parse_arguments() -> argparse.Namespace:
    """Return the command line's arguments."""
    parser = argparse.ArgumentParser(
        prog="scripts/demo", description="Start a Home Assistant with two simulated rooms."
    )
    parser.add_argument(
        "--footage", type=Path, metavar="PATH", help="play this video or folder of frames"
    )
    parser.add_argument("--fahrenheit", action="store_true", help="use US units")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--check", action="store_true", help="verify the path from camera to thermostat, and exit"
    )
    instead.add_argument(
        "--screenshots", type=Path, metavar="FOLDER", help="take the manual's pictures, and exit"
    )
    parser.add_argument(
        "--port", type=int, help=f"default: {DEFAULT_PORT}, or any free port if the demo exits"
    )
    arguments = parser.parse_args()
    if arguments.footage and arguments.screenshots:
        parser.error("the manual's pictures show the drawn figure, not --footage")
    return arguments


async def run(footage: Path | None, port: int, arguments: argparse.Namespace) -> None:
    """Run the demo until it is checked, photographed or stopped."""
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)

    if folder := os.environ.get(BACKBONE_VARIABLE):
        backbone = find_backbone(Path.cwd() / folder)
    else:
        backbone = await fetch_backbone(BACKBONE_CACHE)
    steps = expected_steps(footage, backbone) if arguments.check else []

    print("Starting Home Assistant. The first time, it installs a few packages.", flush=True)
    url = f"http://127.0.0.1:{port}"
    async with (
        home_assistant(port, footage, backbone, fahrenheit=arguments.fahrenheit),
        aiohttp.ClientSession(url) as session,
    ):
        api = Api(session, url)
        await api.onboard()
        await add_dashboard(api)
        await make_up_a_past(api)
        lounge, studio = await add_lounge(api), await add_studio(api)
        await show_rooms(api, studio, lounge)
        if arguments.check:
            await check(api, steps)
            await check_lounge(api, lounge)
            check_log()
            print("The check passed.")
            return
        if arguments.screenshots:
            await take_screenshots(api, studio, lounge, arguments.screenshots)
            return
        print(f"\nOpen {await api.sign_in_link(DASHBOARD)}\n")
        print(f"That link works once. After that: {url}/{DASHBOARD}")
        print(f"User {api.user}, password {api.password}. Ctrl-C stops the demo.", flush=True)
        await asyncio.Event().wait()


def main() -> int:
    """Return the exit status."""
    arguments = parse_arguments()
    footage = arguments.footage and arguments.footage.expanduser().absolute()
    exits = arguments.check or arguments.screenshots
    try:
        if footage:
            assert_playable(footage)
        port = claim_port(arguments.port or (0 if exits else DEFAULT_PORT))
        asyncio.run(run(footage, port, arguments))
    except (BackboneError, CommandError, DemoError) as error:
        print(f"scripts/demo: {error}", file=sys.stderr)
        return 1
    except (asyncio.CancelledError, KeyboardInterrupt):
        return 130 if exits else 0
    return 0


if __name__ == "__main__":
    sys.exit(main())
