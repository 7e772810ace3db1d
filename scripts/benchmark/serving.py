"""A contender's end of the pipe: a line of JSON in for each frame, and a line out."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Look = Callable[[bytes, float], dict[str, Any]]
"""From a JPEG and its time to the fields of an Answer."""


def serve(new_take: Callable[[], Look]) -> None:
    """Answer until standard input closes. A take starts at time zero."""
    for line in sys.stdin:
        path, time = json.loads(line)
        if not time:
            look = new_take()
        print(json.dumps(look(Path(path).read_bytes(), time)), flush=True)
