"""`activity-comfort analyze`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from tqdm import tqdm

from ..activity import RoomActivity
from ..observation import Frame, View
from ..vision import Pipeline
from ..worker.rooms import RoomPipeline
from .drawing import Album
from .errors import UsageError
from .footage import Footage, open_footage
from .loading import load_networks
from .remote import remote_watchers
from .report import Result, json_line, summary


def run(arguments: Namespace) -> None:
    """Analyse every path. All arguments are checked before the first picture is."""
    inputs = [open_footage(path, arguments.every) for path in arguments.paths]
    album = Album(arguments.draw, inputs) if arguments.draw else None

    lengths = [footage.length for footage in inputs]
    total = sum(filter(None, lengths)) if all(lengths) else None
    with (
        _watchers(arguments) as new_watcher,
        tqdm(total=total, unit="frame", leave=False, disable=None) as bar,
    ):
        for footage in inputs:
            results = _analyse(footage, new_watcher(), album, bar.update)
            lines = summary(footage, results) if sys.stdout.isatty() else map(json_line, results)
            for line in lines:
                with bar.external_write_mode():
                    print(line, flush=True)


def _watchers(arguments: Namespace) -> AbstractContextManager[Callable[[], RoomPipeline]]:
    if arguments.worker is None:
        return nullcontext(partial(Pipeline, load_networks(arguments.engine, arguments.backbone)))
    if arguments.engine != "auto":
        raise UsageError("--engine cannot go with --worker, which has an engine of its own")
    return remote_watchers(arguments.worker)


def _analyse(
    footage: Footage, watcher: RoomPipeline, album: Album | None, advance: Callable[[], object]
) -> Iterator[Result]:
    room = RoomActivity()
    for shot in footage.shots:
        if footage.is_sequence:
            observation = watcher.observe_burst([Frame(shot.picture, shot.time)], View())
        else:
            observation = watcher.observe_photo(shot.picture, View())
        if album:
            album.add(footage, shot, observation.people)
        advance()
        yield Result(shot.source, shot.time, observation, room.update(shot.time, observation))
