"""What a camera costs the whole machine: Home Assistant, its recorder and all its children.

Every contender watches the same cameras at the same time, so that other load hits them alike. A
Home Assistant without a room runs beside them, and its CPU time is taken off theirs.
"""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from ctypes.util import find_library
from dataclasses import dataclass
from itertools import count

from . import BenchError
from .cameras import CAMERAS, SNAPSHOTS, STREAMS, Cameras, Reel, playing
from .footage import INTERVAL, Frame
from .home import Home, booted
from .options import Options
from .report import Report
from .sides import MEDIAPIPE, Side, mediapipe, running
from .usage import family_cpu_seconds

NOBODY = Reel("video/one_by_one", 0, 5, and_back=True)
SEATED = Reel("rooms/upfall_activity8_subject1_trial1cam1", 0, 42, and_back=True)
WALKING = Reel("rooms/upfall_activity6_subject1_trial2cam1", 0, 44)
JUMPING = Reel("rooms/upfall_activity10_subject1_trial1cam1", 0, 18)
"""No multiple of the time between pictures, so that they do not all catch the same moment."""

SETTLE_SECONDS = 70
"""For a room to find that all is quiet, and for the streams of set-up to close."""
COMMIT_SECONDS = 10
RELEASED_LIMIT, DECODING_LIMIT = 0.5, 0.25

Contender = tuple[str, str]
"""What it is, and its camera."""
CONTROL: Contender = ("control", "")


@dataclass(frozen=True)
class Scene:
    """Some minutes of footage, and how soon a sensor has to show how they begin."""

    name: str
    reels: Sequence[Reel]
    expected: tuple[str, str, float] | None = None


EVENING = Scene("seated evening", [SEATED, WALKING, *[SEATED] * 4])
"""Nine tenths seated. An evening has only one arrival, so that is a scene of its own."""
SCENES = (
    Scene("empty room", [NOBODY] * 10),
    Scene("arrival", [SEATED], ("occupants", "1", 15)),
    EVENING,
    Scene("busy", [JUMPING] * 6 + [WALKING] * 2, ("activity", "exercising", 90)),
)


async def measure(options: Options, report: Report) -> None:
    """Play the scenes one after the other, in real time."""
    if not options.filmed:
        raise BenchError("The whole system is measured on the data folder's videos")
    if not find_library("turbojpeg"):
        raise BenchError("Install libturbojpeg. Home Assistant needs it for a stream's stills")
    async with AsyncExitStack() as cleanup:
        enter = cleanup.enter_async_context
        cameras = await enter(playing(NOBODY, (SEATED, WALKING, JUMPING)))
        pids = {CONTROL: (await enter(booted("control", options.backbone, released=False))).pid}
        homes: dict[Contender, Home] = {}
        for key in ((side, camera) for camera in CAMERAS for side in ("now", "released")):
            print(f"starting {' '.join(key)} ...", file=sys.stderr)
            home = await enter(booted("-".join(key), options.backbone, released=key[0] != "now"))
            await home.add_room(cameras.address(key[1]))
            homes[key], pids[key] = home, home.pid
        for stream in STREAMS:
            pids["decoding", stream] = (await enter(running(_decode(cameras.address(stream))))).pid
        rival = mediapipe()
        cleanup.push_async_callback(rival.aclose)
        await rival.begin(0)
        pids[MEDIAPIPE, SNAPSHOTS] = rival.pid
        cleanup.callback(asyncio.create_task(_keep_feeding(rival, cameras)).cancel)
        await asyncio.sleep(SETTLE_SECONDS)

        marks = []
        for beginning in [*(cameras.cue(scene.reels) for scene in SCENES), cameras.cue([NOBODY])]:
            await beginning
            marks.append((time.time(), {key: family_cpu_seconds(pid) for key, pid in pids.items()}))
        await asyncio.sleep(COMMIT_SECONDS)
        for scene, (start, before), (end, after) in zip(SCENES, marks, marks[1:], strict=False):
            load = {key: 1000 * (after[key] - before[key]) / (end - start) for key in pids}
            _report_load(report, scene, load)
            for key, home in homes.items():
                _report_states(report, scene, key, home.recorded(start, end), start, end)


def _decode(address: str) -> list[str]:
    """Return the least that a video recorder does: five raw frames a second, at the same size."""
    source = f"-nostdin -v error -threads 1 -rtsp_transport tcp -i {address}"
    return f"ffmpeg {source} -vf fps=5 -pix_fmt yuv420p -f rawvideo -y /dev/null".split()


async def _keep_feeding(rival: Side, cameras: Cameras) -> None:
    for index in count():
        await asyncio.gather(
            rival.look(Frame(cameras.snapshot, 0, None), index), asyncio.sleep(INTERVAL)
        )


def _report_load(report: Report, scene: Scene, load: Mapping[Contender, float]) -> None:
    for camera in CAMERAS:
        now, released = (load[side, camera] - load[CONTROL] for side in ("now", "released"))
        decoding = load.get(("decoding", camera))
        report.add(
            "The whole system, CPU ms a second",
            {"scene": scene.name, "camera": camera, "now": now, "released": released},
            {"decoding": decoding, MEDIAPIPE: load[MEDIAPIPE, SNAPSHOTS]},
            {"× released": now / released, "× decoding": decoding and now / decoding},
            {"Home Assistant alone": load[CONTROL]},
        )
        if scene is EVENING:
            report.target("An evening, × the release", camera, now / released, RELEASED_LIMIT)
            if decoding:
                report.target("An evening, × decoding", camera, now / decoding, DECODING_LIMIT)


def _report_states(
    report: Report,
    scene: Scene,
    contender: Contender,
    rows: Sequence[tuple[float, str, str]],
    start: float,
    end: float,
) -> None:
    side, camera = contender
    rate, delay = 60 * len(rows) / (end - start), None
    if scene.expected:
        sensor, state, most_seconds = scene.expected
        times = (when for when, *row in rows if row == [f"sensor.room_{sensor}", state])
        delay = next(times, float("inf")) - start
        if side == "now":
            report.target(f"Seconds until {sensor} is {state}", camera, delay, most_seconds)
    busiest = Counter(entity.partition(".room_")[2] for _, entity, _ in rows).most_common(5)

    def states(sensor: str) -> str:
        return " ".join(state for _, entity, state in rows if entity == f"sensor.room_{sensor}")

    report.add(
        "What Home Assistant recorded",
        {"scene": scene.name, "camera": camera, "side": side, "rows a minute": rate},
        {"most rows": ", ".join(f"{entity} {number}" for entity, number in busiest)},
        {"seconds to notice": delay, "activity": states("activity")},
        {"camera status": states("camera_status")},
    )
