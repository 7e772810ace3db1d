"""`activity-comfort analyze`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator

from tqdm import tqdm

from ..activity import RoomActivity
from ..vision import Networks, Watcher
from .drawing import Album
from .footage import Footage, open_footage
from .loading import load_networks
from .report import Result, json_line, summary


def run(arguments: Namespace) -> None:
    """Analyse every path. All arguments are checked before the first picture is."""
    inputs = [open_footage(path, arguments.every) for path in arguments.paths]
    album = Album(arguments.draw, inputs) if arguments.draw else None
    networks = load_networks(arguments.engine, arguments.backbone)

    lengths = [footage.length for footage in inputs]
    total = sum(filter(None, lengths)) if all(lengths) else None
    with tqdm(total=total, unit="frame", leave=False, disable=None) as bar:
        for footage in inputs:
            results = _analyse(footage, networks, album, bar.update)
            lines = summary(footage, results) if sys.stdout.isatty() else map(json_line, results)
            for line in lines:
                with bar.external_write_mode():
                    print(line, flush=True)


def _analyse(
    footage: Footage, networks: Networks, album: Album | None, advance: Callable[[], object]
) -> Iterator[Result]:
    watcher, room = Watcher(networks), RoomActivity()
    for shot in footage.shots:
        if footage.is_sequence:
            observation = watcher.observe(shot.picture, shot.time)
        else:
            observation = watcher.observe_photo(shot.picture)
        if album:
            album.add(footage, shot, observation.people)
        advance()
        yield Result(shot.source, shot.time, observation, room.update(shot.time, observation))
