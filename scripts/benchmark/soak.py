"""A worker's memory over a long run with four rooms."""

import asyncio
from contextlib import aclosing
from statistics import median

from . import drawn
from .footage import Take
from .options import Options
from .report import Report
from .rooms import MEMORY_LIMIT
from .sides import Worker
from .usage import peak_mb, resident_mb

ROOMS = 4
INTERVAL = 1.0
"""The shortest that the integration offers. At five seconds, full searches would fill the run."""
PARTS = 10
GROWTH_LIMIT = 2
"""In MB. A leak of 50 bytes a frame would exceed this in 50,000 frames."""


async def measure(options: Options, report: Report) -> None:
    """Soak the engines at the same time, since nothing here is timed."""
    (take,) = drawn.SOAK.takes()
    async with asyncio.TaskGroup() as tasks:
        for engine in options.engines:
            tasks.create_task(_soak(engine, take, options, report))


async def _soak(engine: str, take: Take, options: Options, report: Report) -> None:
    async with aclosing(Worker(engine, options.backbone, INTERVAL)) as worker:
        await worker.begin(options.soak_frames)
        sizes, looked, right = [], 0, 0
        for number in range(options.soak_frames):
            index, room = divmod(number, ROOMS)
            frame = take[(index + room * len(take) // ROOMS) % len(take)]
            answer = await worker.look(frame, index, room)
            looked += not answer.skipped
            right += len(answer.postures) == frame.people
            sizes.append(resident_mb(worker.pid))
        peak = peak_mb(worker.pid)
    # The first tenth is the warm-up.
    part = len(sizes) // PARTS
    early, middle, late = (median(sizes[at * part :][:part]) for at in (1, PARTS // 2, PARTS - 1))
    report.add(
        "Soak: four rooms through the worker, 360p",
        {"side": engine, "frames": len(sizes), "right count": right, "networks ran": looked},
        {"MB, second tenth": early, "sixth": middle, "last": late, "peak MB": peak},
    )
    case = f"{len(sizes):,} frames, {engine}"
    report.target("Worker's MB while serving four rooms", case, max(sizes), MEMORY_LIMIT)
    report.target("Worker's peak MB with loading, four rooms", case, peak, MEMORY_LIMIT)
    report.target("Worker's growth in MB", case, late - early, GROWTH_LIMIT)
