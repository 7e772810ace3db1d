"""The sections that race MediaPipe: the library alone, the worker and the command line."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from time import perf_counter

from . import drawn, filmed
from .footage import Scene
from .options import ENGINES, Options
from .race import Sample, mean_cpu, race, ratio_while_looking, summary
from .report import Report, Row
from .sides import MEDIAPIPE, CommandLine, Side, Worker, closing_all, mediapipe, pipeline
from .usage import cpu_seconds

BUSY_LIMIT, EVENING_LIMIT, CROWD_LIMIT, NCNN_LIMIT = 0.5, 0.15, 1.2, 1.5
BUSY_TITLE, EVENING_TITLE = "One person who moves, 1080p", "An evening, 90% seated, 1080p"
CHANGE_AT = 2
"""The frame of a take that first shows the change."""


async def measure_library(options: Options, report: Report) -> None:
    """Measure vision alone, on every scene."""
    sides = _sides(pipeline, options)
    async with closing_all(sides):
        await _start_up("library", sides, report)
        for scene in drawn.BUSY + (filmed.BUSY if options.filmed else ()):
            results = await _compare(BUSY_TITLE, scene, sides, report)
            _compare_engines(scene, results, report)
        evenings = (drawn.MOTIONLESS_EVENING, drawn.EVENING)
        for scene in evenings + ((filmed.EVENING,) if options.filmed else ()):
            results = await _compare(EVENING_TITLE, scene, sides, report)
            _compare_engines(scene, results, report)
        for scene in drawn.CHANGES + (filmed.CHANGES if options.filmed else ()):
            await _notice(scene, sides[1:], report)
        for scene in drawn.BY_PEOPLE:
            await _compare("By people, 1080p", scene, sides, report)
        # Last, because a peak of memory stands for the rest of a process's life.
        for scene in drawn.BY_SIZE:
            await _compare("By picture size", scene, sides, report)


async def measure_worker(options: Options, report: Report) -> None:
    """Measure the worker's process, HTTP and all. MediaPipe gets only a burst's newest frame."""
    sides = _sides(Worker, options)
    busy = drawn.BUSY + (filmed.BUSY if options.filmed else ())
    evenings = (drawn.EVENING, filmed.EVENING) if options.filmed else (drawn.EVENING,)
    cases = [
        *(
            (BUSY_TITLE, BUSY_LIMIT, each)
            for scene in busy
            for each in (scene, scene.with_bursts())
        ),
        *(
            (EVENING_TITLE, EVENING_LIMIT, each)
            for scene in evenings
            for each in (scene, scene.with_bursts())
        ),
        ("Four people who move, 1080p", CROWD_LIMIT, drawn.FOUR_MOVERS),
    ]
    async with closing_all(sides):
        await _start_up("worker", sides, report)
        for title, limit, scene in cases:
            results = await _compare(f"Through the worker. {title}", scene, sides, report)
            for engine in options.engines:
                ours, theirs = results[engine], results[MEDIAPIPE]
                ratio = mean_cpu(ours) / mean_cpu(theirs)
                if title == BUSY_TITLE:
                    # A frame in which the person happened to keep still must not flatter us.
                    ratio = max(ratio, ratio_while_looking(ours, theirs))
                report.target(f"{title}, × MediaPipe", f"{scene.name}, {engine}", ratio, limit)


async def measure_command_line(options: Options, report: Report) -> None:
    """Measure `activity-comfort analyze`."""
    sides = _sides(CommandLine, options)
    async with closing_all(sides):
        await _start_up("command line", sides, report)
        for scene in (drawn.WALKING, drawn.EVENING):
            await _compare("Through the command line, 1080p", scene, sides, report)


def _sides(ours: Callable[[str, Path], Side], options: Options) -> list[Side]:
    return [mediapipe(), *(ours(engine, options.backbone) for engine in options.engines)]


async def _start_up(route: str, sides: Sequence[Side], report: Report) -> None:
    frame = drawn.WALKING.takes()[0][0]
    for side in sides:
        start = perf_counter()
        await side.begin(1)
        await side.look(frame, 0)
        report.add(
            "From launch to the first answer",
            {"route": route, "side": side.name},
            {"seconds": perf_counter() - start, "CPU seconds": cpu_seconds(side.pid)},
        )


async def _compare(
    title: str, scene: Scene, sides: Sequence[Side], report: Report
) -> dict[str, list[Sample]]:
    results = await race(scene.takes(), sides)
    rival = results[MEDIAPIPE]
    kilobytes = round(fmean(sample.frame.path.stat().st_size for sample in rival) / 1000)
    for name, samples in results.items():
        ratio = mean_cpu(samples) / mean_cpu(rival)
        row: Row = {"scene": scene.name, "JPEG kB": kilobytes, "side": name}
        report.add(title, row, {"× MediaPipe": ratio}, summary(samples))
    return results


def _compare_engines(scene: Scene, results: dict[str, list[Sample]], report: Report) -> None:
    if set(ENGINES) <= results.keys():
        ratio = mean_cpu(results["ncnn"]) / mean_cpu(results["onnxruntime"])
        report.target("ncnn, × onnxruntime", scene.name, ratio, NCNN_LIMIT)


async def _notice(scene: Scene, sides: Sequence[Side], report: Report) -> None:
    """Count the changes that are reported rightly. The frame after tells late from mistaken."""
    for engine, samples in (await race(scene.takes(), sides)).items():
        at_once, later = (
            sum(sample.all_right for sample in samples if sample.index == index)
            for index in (CHANGE_AT, CHANGE_AT + 1)
        )
        changes = len(scene.shots)
        report.add(
            "Noticing a change",
            {"scene": scene.name, "side": engine, "changes": changes},
            {"right in the next frame": at_once, "right in the frame after": later},
        )
        case = f"{scene.name}, {engine}"
        report.target("Changes not right in the next frame", case, changes - at_once, 0)
