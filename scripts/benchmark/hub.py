"""What rooms add to a real Home Assistant's own process.

One instance is measured with its cameras and no room, and again as rooms are added. The cameras
are served over HTTP, as real ones are, so the event loop's time includes fetching each picture.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass
from time import perf_counter

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from scripts.demo_support.api import POLL_SECONDS, Api
from scripts.demo_support.configuration import DOMAIN
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.room import ENTRIES, THERMOMETER

from . import drawn
from .footage import Take
from .options import ROOM_COUNTS, Options
from .report import Report
from .usage import cpu_seconds, main_thread_seconds, resident_mb

MEMORY_LIMIT, LOOP_LIMIT = 20, 2
INTERVAL = 1
"""The shortest that the integration offers, for the most frames in a short run."""
SETTLE_SECONDS, WINDOW_SECONDS, READY_SECONDS = 5, 25, 120


@dataclass(frozen=True)
class Load:
    """Home Assistant over a while. Times are in seconds a second."""

    loop: float
    process: float
    frames_a_second: float
    megabytes: float


async def measure(options: Options, report: Report) -> None:
    """Boot the demo's Home Assistant, which picks the engine itself, and add rooms in stages."""
    (take,) = drawn.EVENING.takes()
    served: Counter[str] = Counter()
    port = claim_port(0)
    url = f"http://127.0.0.1:{port}"
    async with (
        _cameras(take, served) as cameras,
        home_assistant(port, None, options.backbone) as pid,
        aiohttp.ClientSession(url) as session,
    ):
        api = Api(session, url)
        await api.onboard()
        for room in range(max(ROOM_COUNTS)):
            await _add_camera(api, room, str(cameras.make_url(f"/{room}")))
        idle = await _load(pid, served)
        for earlier, count in zip((0, *ROOM_COUNTS), ROOM_COUNTS, strict=False):
            for room in range(earlier, count):
                await _add_room(api, room)
            await _wait_until_watched(api, count)
            _add_rows(report, count, idle, await _load(pid, served))
            await _wait_until_watched(api, count)


def _add_rows(report: Report, rooms: int, idle: Load, load: Load) -> None:
    added = load.megabytes - idle.megabytes
    loop = 1000 * (load.loop - idle.loop) / load.frames_a_second
    report.add(
        "Added to Home Assistant, 1080p",
        {
            "rooms": rooms,
            "seconds between a room's frames": rooms / load.frames_a_second,
            "event-loop ms a frame": loop,
            "all threads": 1000 * (load.process - idle.process) / load.frames_a_second,
            "MB with no room": idle.megabytes,
            "MB added": added,
        },
    )
    report.target("MB added to Home Assistant", f"rooms: {rooms}", added, MEMORY_LIMIT)
    report.target("Event-loop ms a frame, with its fetch", f"rooms: {rooms}", loop, LOOP_LIMIT)


async def _load(pid: int, served: Counter[str]) -> Load:
    def counters() -> tuple[float, ...]:
        return perf_counter(), main_thread_seconds(pid), cpu_seconds(pid), served.total()

    await asyncio.sleep(SETTLE_SECONDS)
    before = counters()
    await asyncio.sleep(WINDOW_SECONDS)
    seconds, loop, process, frames = (b - a for a, b in zip(before, counters(), strict=True))
    return Load(loop / seconds, process / seconds, frames / seconds, resident_mb(pid))


def _cameras(take: Take, served: Counter[str]) -> RawTestServer:
    """Serve cameras that each play the take from a place of their own, and count their frames."""

    async def snapshot(request: web.BaseRequest) -> web.FileResponse:
        room = request.url.name
        served[room] += 1
        return web.FileResponse(take[(served[room] + 7 * int(room)) % len(take)].path)

    return RawTestServer(snapshot)


async def _add_camera(api: Api, room: int, url: str) -> None:
    answer = {"name": f"View {room}", "mjpeg_url": url, "still_image_url": url}
    await api.complete_flow(f"{ENTRIES}/flow", "mjpeg", answer)


async def _add_room(api: Api, room: int) -> None:
    answer = {"name": f"Room {room}", "temperature": THERMOMETER, "camera": f"camera.view_{room}"}
    entry = await api.complete_flow(f"{ENTRIES}/flow", DOMAIN, answer, {})
    await api.complete_flow(
        f"{ENTRIES}/options/flow",
        entry["entry_id"],
        {"next_step_id": "camera"},
        {"interval": INTERVAL},
    )


async def _wait_until_watched(api: Api, rooms: int) -> None:
    """Ask for one state at a time. Asking for all would leave its own mark on the memory."""
    async with asyncio.timeout(READY_SECONDS):
        for room in range(rooms):
            path = f"/api/states/sensor.room_{room}_camera_status"
            while (await api.get(path))["state"] != "ok":  # noqa: ASYNC110 (another process)
                await asyncio.sleep(POLL_SECONDS)
