"""`activity-comfort analyze`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from tqdm import tqdm

from ..activity import RoomActivity
from ..observation import Frame, Observation, View
from ..vision import Pipeline
from ..vision.picture import why_unreadable
from ..worker.rooms import RoomPipeline
from .drawing import Album
from .errors import UsageError
from .footage import Footage, Shot, open_footage
from .loading import load_networks
from .remote import remote_pipelines
from .report import Result, json_line, summary


def run(arguments: Namespace) -> None:
    """Analyse every path. All arguments are checked before the first picture is."""
    inputs = [open_footage(path, arguments.every) for path in arguments.paths]
    album = Album(arguments.draw, inputs) if arguments.draw else None

    lengths = [footage.length for footage in inputs]
    total = sum(filter(None, lengths)) if all(lengths) else None
    with (
        _pipelines(arguments) as new_pipeline,
        tqdm(total=total, unit="frame", leave=False, disable=None) as bar,
    ):
        for footage in inputs:
            results = _analyse(footage, new_pipeline(), album, bar.update)
            lines = summary(footage, results) if sys.stdout.isatty() else map(json_line, results)
            for line in lines:
                with bar.external_write_mode():
                    print(line, flush=True)


def _pipelines(arguments: Namespace) -> AbstractContextManager[Callable[[], RoomPipeline]]:
    if arguments.worker is None:
        return nullcontext(partial(Pipeline, load_networks(arguments.engine, arguments.backbone)))
    if arguments.engine != "auto":
        raise UsageError("--engine cannot go with --worker, which has an engine of its own")
    return remote_pipelines(arguments.worker)


def watch(pipeline: RoomPipeline, shots: Iterable[Shot]) -> Iterator[tuple[Shot, Observation]]:
    """Play a sequence as a camera would: single pictures, and bursts while they are wanted."""
    wanted = False
    for shot in shots:
        if not (wanted and shot.following):
            observation = pipeline.observe_burst([Frame(shot.picture, shot.time)], View())
            wanted = observation.wants_burst
        if wanted and shot.following:
            observation = pipeline.observe_burst(shot.burst, View())
            wanted = observation.wants_burst
        yield shot, observation


def _analyse(
    footage: Footage, pipeline: RoomPipeline, album: Album | None, advance: Callable[[], object]
) -> Iterator[Result]:
    room = RoomActivity()
    alone = ((shot, pipeline.observe_photo(shot.picture, View())) for shot in footage.shots)
    for shot, observation in watch(pipeline, footage.shots) if footage.is_sequence else alone:
        if isinstance(shot.picture, bytes) and (reason := why_unreadable(shot.picture)):
            tqdm.write(f"{shot.source}: {reason}", sys.stderr)
        if album:
            album.add(footage, shot, observation.people)
        advance()
        yield Result(shot.source, shot.time, observation, room.update(shot.time, observation))
