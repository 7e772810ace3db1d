"""Runs on each platform, and prints a JSON line a frame: probe.py MODE ENGINE BACKBONE FRAMES."""

import asyncio
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from activity_comfort.observation import Observation, View
from activity_comfort.vision import Networks, Pipeline

INTERVAL = 5.0
"""Seconds between frames: the integration's default."""


def _sequence(camera: Path) -> Iterator[tuple[Path, float]]:
    """Yield each frame twice, because the pipeline looks again at someone who has come to rest."""
    for index, frame in enumerate(sorted(2 * list(camera.iterdir()))):
        yield frame, index * INTERVAL


def _report(frame: Path, how: str, observation: Observation) -> None:
    row = {
        "frame": f"{frame.parent.name} {frame.stem}, {how}",
        "status": observation.status,
        "postures": [person.posture for person in observation.people],
    }
    print(json.dumps(row), flush=True)


def run_library(engine: str, backbone: Path, cameras: list[Path]) -> None:
    """Look at the frames as photos, and as each camera's sequence."""
    networks = Networks(engine, backbone)
    for camera in cameras:
        for frame in sorted(camera.iterdir()):
            _report(frame, "photo", Pipeline(networks).observe_photo(frame.read_bytes()))
        pipeline = Pipeline(networks)
        for frame, time in _sequence(camera):
            _report(frame, "sequence", pipeline.observe(frame.read_bytes(), time))


async def run_worker(engine: str, backbone: Path, cameras: list[Path]) -> None:
    """Send the sequences to a child worker, started as the integration starts it."""
    # Only the platforms that try the worker have aiohttp.
    from activity_comfort.worker.process import LocalWorker  # noqa: PLC0415

    worker = LocalWorker(engine, backbone)
    await worker.start()
    try:
        for camera in cameras:
            for frame, time in _sequence(camera):
                observation = await worker.observe(camera.name, frame.read_bytes(), time, View())
                _report(frame, "sequence", observation)
    finally:
        await worker.stop()


if __name__ == "__main__":
    mode, engine, backbone, frames = sys.argv[1:]
    arguments = engine, Path(backbone), sorted(Path(frames).iterdir())
    if mode == "worker":
        asyncio.run(run_worker(*arguments))
    else:
        run_library(*arguments)
