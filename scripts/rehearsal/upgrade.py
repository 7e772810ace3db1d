"""Use a released commit in a real Home Assistant, then open the same folder with this checkout.

.venv/bin/python -m scripts.rehearsal.upgrade COMMIT
"""

import asyncio
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp

from activity_comfort.observation import Activity
from activity_comfort.worker.backbone import ensure_backbone
from scripts.demo_support import DemoError
from scripts.demo_support.api import POLL_SECONDS, Api, States
from scripts.demo_support.check import check_log
from scripts.demo_support.configuration import DOMAIN, ROOT
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.room import ENTRIES, THERMOMETER, THERMOSTAT, add_room

from .camera import Camera, add_camera

KEPT = (".storage", "blueprints", "automations.yaml", "home-assistant_v2.db")
PATIENCE = 300
TAUGHT = "writing"
ROOMS = ("studio", "den")
OWN_SETPOINT = 16


def _use(tree: Path, kept: Path, folder: Path) -> None:
    """Give a new configuration folder this tree's integration, and what the last one saved."""
    (folder / "custom_components" / DOMAIN).unlink()
    (folder / "custom_components" / DOMAIN).symlink_to(tree / "custom_components" / DOMAIN)
    (folder / "camera.yaml").write_text("[]")
    # Without an initial setpoint, the demo's thermostats keep theirs across a restart.
    home = folder / "configuration.yaml"
    home.write_text(re.sub(r" +target_temp: .*\n", "", home.read_text("utf-8")), "utf-8")
    (folder / "blueprints").mkdir()
    for name in KEPT:
        if (folder / name).exists():
            shutil.move(folder / name, (folder / f"{name}.new") if (kept / name).exists() else kept)
        (folder / name).symlink_to(kept / name)


@asynccontextmanager
async def _worker(tree: Path, state: Path, port: int, backbone: Path) -> AsyncIterator[None]:
    """Run a tree's `activity-comfort serve`."""
    with tempfile.TemporaryDirectory() as path:
        package = Path(path, DOMAIN)
        await asyncio.to_thread(package.symlink_to, tree / "custom_components" / DOMAIN / "core")
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-Pc", "from activity_comfort.cli import main; main()", "serve"),
            *("--state", state, "--backbone", backbone.parent),
            *("--host", "127.0.0.1", "--port", str(port), "--no-announce"),
            env=os.environ | {"PYTHONPATH": path},
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert process.stdout
            await process.stdout.readuntil(b"Serving on")
            yield
        finally:
            process.terminate()
            await process.wait()


async def _until_rooms_show(api: Api, sensor: str, state: str) -> States:
    return await api.wait_for(
        f"each room's {sensor} to be {state}",
        lambda states: all(states[f"sensor.{room}_{sensor}"]["state"] == state for room in ROOMS),
        PATIENCE,
    )


async def _until_setpoint(api: Api, *, own: bool) -> None:
    await api.wait_for(
        "the thermostat to move",
        lambda states: (states[THERMOSTAT]["attributes"]["temperature"] == OWN_SETPOINT) is own,
        PATIENCE,
    )


async def _live_in(api: Api, pairing: dict[str, str]) -> None:
    """Add a room on this machine and one on the worker, teach both, and turn control on."""
    await api.wait_for("a temperature", lambda states: float(states[THERMOMETER]["state"]) > 0, 60)
    await api.act("set_temperature", THERMOSTAT, temperature=OWN_SETPOINT)
    devices: dict[str, Any] = {"temperature": THERMOMETER, "camera": "camera.studio"}
    rooms = [
        await add_room(api, name="Studio", thermostats=[THERMOSTAT], **devices),
        await add_room(api, pairing, name="Den", worker="new_worker", **devices),
    ]
    await _until_rooms_show(api, "activity", Activity.TYPING)
    for room in rooms:
        lesson = {"device_id": room.device_id, "activity": TAUGHT}
        await api.post(f"/api/services/{DOMAIN}/teach", lesson)
    await _until_rooms_show(api, "activity", TAUGHT)
    await api.act("press", "button.studio_too_cold")
    await api.act("turn_on", "switch.studio_comfort_control")
    await _until_setpoint(api, own=False)


async def _record(api: Api) -> dict[str, Any]:
    """Give what an upgrade has to keep."""
    states = await _until_rooms_show(api, "activity", TAUGHT)
    entities = await api.command("config/entity_registry/list")
    entries = await api.get(f"{ENTRIES}/entry?domain={DOMAIN}")
    issues = (await api.command("repairs/list_issues"))["issues"]
    return {
        **{each["entity_id"]: each["id"] for each in entities if each["platform"] == DOMAIN},
        "entries": {entry["title"]: entry["state"] for entry in entries},
        "switches": {key: each["state"] for key, each in states.items() if "switch." in key},
        "feedback": states["sensor.studio_personal_offset"]["attributes"]["from_feedback"],
        "repairs": [issue["issue_id"] for issue in issues if issue["domain"] == DOMAIN],
    }


async def _until_running(api: Api) -> None:
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(aiohttp.ClientConnectionError, DemoError):
                if (await api.get("/api/config"))["state"] == "RUNNING":
                    return
            await asyncio.sleep(POLL_SECONDS)


async def rehearse_upgrade(released: Path, kept: Path) -> None:
    """Raise DemoError unless all that the released tree saved is in use after the upgrade."""
    async with aiohttp.ClientSession(trust_env=True) as session:
        backbone = await ensure_backbone(session, ROOT / ".cache" / "backbone", lambda *_: None)
    port, worker_port = claim_port(0), claim_port(0)
    url = f"http://127.0.0.1:{port}"
    hub = partial(home_assistant, port, None, backbone)
    worker = partial(_worker, state=kept / "worker", port=worker_port, backbone=backbone)
    camera = Camera()
    async with camera.server, aiohttp.ClientSession(url) as session:
        api = Api(session, url)
        async with worker(released), hub(adjust=partial(_use, released, kept)):
            await api.onboard()
            await add_camera(api, camera)
            token = (kept / "worker" / "token").read_text()
            await _live_in(api, {"address": f"127.0.0.1:{worker_port}", "token": token})
            before = await _record(api)
        print("ok  the release has two taught rooms, a worker, feedback and control", flush=True)

        async with hub(adjust=partial(_use, ROOT, kept)):
            await _until_running(api)
            for name, tree in (("released", released), ("new", ROOT)):
                await api.wait_for(
                    "the worker to be missed",
                    lambda states: states["sensor.den_activity"]["state"] == "unknown",
                    PATIENCE,
                )
                async with worker(tree):
                    after = await _record(api)
                if lost := {key: after.get(key) for key in before if after.get(key) != before[key]}:
                    raise DemoError(f"The upgrade changed {lost}")
                print(f"ok  all is in use after the upgrade, with the {name} worker", flush=True)
            await _until_setpoint(api, own=False)
            await api.act("turn_off", "switch.studio_comfort_control")
            await _until_setpoint(api, own=True)
            print("ok  turning control off restores the setpoint from before", flush=True)
            check_log()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as tree, tempfile.TemporaryDirectory() as saved:
        archive = subprocess.check_output(("git", "archive", sys.argv[1]), cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(tree, filter="data")
        try:
            asyncio.run(rehearse_upgrade(Path(tree), Path(saved)))
        except DemoError as error:
            sys.exit(f"scripts.rehearsal.upgrade: {error}")
