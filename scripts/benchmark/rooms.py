"""One worker for 1, 4 and 40 rooms. All rooms play the same take, so only their number differs."""

import math
from collections.abc import Iterator

from . import drawn
from .options import ROOM_COUNTS, Options
from .race import Recorder, mean_cpu, summary
from .report import Report
from .sides import Worker, closing_all
from .usage import resident_mb

MEMORY_LIMIT = 200
SCALING_LIMIT = 1.05
"""No more CPU a frame, give or take the scatter between two workers that do the same."""
LEAST_PLAYS = 8
"""A worker with fewer rooms than this plays the take again, for a steadier mean."""


async def measure(options: Options, report: Report) -> None:
    """Run a worker for each number of rooms, with their frames interleaved."""
    (take,) = drawn.GETTING_UP.takes()
    turns = sorted(turn for count in ROOM_COUNTS for turn in _turns(count, len(take)))
    for engine in options.engines:
        recorders = {count: Recorder(Worker(engine, options.backbone)) for count in ROOM_COUNTS}
        async with closing_all([recorder.side for recorder in recorders.values()]):
            for _, count, index, room in turns:
                if not index:
                    await recorders[count].side.begin(len(take), room)
                await recorders[count].look(take[index], index, room)
            resident = {count: resident_mb(each.side.pid) for count, each in recorders.items()}
            for count, recorder in recorders.items():
                report.add(
                    "By rooms, through the worker, 1080p",
                    {"rooms": count, "side": engine, **summary(recorder.samples)},
                    {"resident MB": resident[count]},
                )
        four, forty = recorders[4].samples, recorders[40].samples
        case, peak = f"1080p, {engine}", four[-1].peak_mb
        report.target("Worker's MB while serving four rooms", case, resident[4], MEMORY_LIMIT)
        report.target("Worker's peak MB with loading, four rooms", case, peak, MEMORY_LIMIT)
        ratio = mean_cpu(forty) / mean_cpu(four)
        report.target("Forty rooms, × the CPU a frame of four", engine, ratio, SCALING_LIMIT)


def _turns(count: int, frames: int) -> Iterator[tuple[float, int, int, int]]:
    """Yield how far through the run each look comes, then the rooms, the frame and the room."""
    looks = math.ceil(LEAST_PLAYS / count) * frames * count
    for look in range(looks):
        yield look / looks, count, look // count % frames, look % count
