"""Playing the same frames to several sides in turn, so that load on the machine hits them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from time import perf_counter

import numpy as np

from .footage import Frame, Take
from .report import Row
from .sides import Answer, Side
from .usage import cpu_seconds, peak_mb


@dataclass(frozen=True)
class Sample:
    """One side's work on one frame. Times are in seconds."""

    index: int
    frame: Frame
    answer: Answer
    cpu: float
    """Since the side's previous answer, so that threads which spin between frames count."""
    latency: float
    peak_mb: float

    @property
    def counted_right(self) -> bool:
        """Whether the side found as many people as there are."""
        return len(self.answer.postures) == self.frame.people

    @property
    def all_right(self) -> bool:
        """Whether the posture is right too, where it is known."""
        return self.counted_right and self.frame.posture in (None, *self.answer.postures)


class Recorder:
    """Times one side. A take's first frame is its warm-up, and is left out."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.samples: list[Sample] = []
        self._cpu = 0.0

    async def look(self, frame: Frame, index: int, room: int = 0) -> None:
        """Show the side a frame."""
        start = perf_counter()
        answer = await self.side.look(frame, index, room)
        latency = perf_counter() - start
        before, self._cpu = self._cpu, cpu_seconds(self.side.pid)
        if index:
            peak = peak_mb(self.side.pid)
            self.samples.append(Sample(index, frame, answer, self._cpu - before, latency, peak))


async def race(takes: Sequence[Take], sides: Sequence[Side]) -> dict[str, list[Sample]]:
    """Return each side's samples by its name."""
    recorders = [Recorder(side) for side in sides]
    for take in takes:
        for side in sides:
            await side.begin(len(take))
        for index, frame in enumerate(take):
            for recorder in recorders:
                await recorder.look(frame, index)
    return {recorder.side.name: recorder.samples for recorder in recorders}


def mean_cpu(samples: Sequence[Sample]) -> float:
    """Return the CPU seconds a frame."""
    return fmean(sample.cpu for sample in samples)


def ratio_while_looking(ours: Sequence[Sample], theirs: Sequence[Sample]) -> float:
    """Return our CPU time over theirs, on the frames that we did not skip."""
    pairs = [pair for pair in zip(ours, theirs, strict=True) if not pair[0].answer.skipped]
    return sum(our.cpu for our, _ in pairs) / (sum(their.cpu for _, their in pairs) or 1)


def summary(samples: Sequence[Sample]) -> Row:
    """Return the columns that every table of timings has."""
    median, slow = np.percentile([sample.latency for sample in samples], (50, 95)).tolist()
    skipped = [sample.answer.skipped for sample in samples]
    return {
        "CPU ms": 1000 * mean_cpu(samples),
        "latency ms": 1000 * median,
        "95th percentile": 1000 * slow,
        "frames": len(samples),
        "right count": sum(sample.counted_right for sample in samples),
        "skipped": None if None in skipped else skipped.count(True),
        "peak MB": max(sample.peak_mb for sample in samples),
    }
