"""A burst from a camera that gives one picture at a time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ..observation import BURST_GAP, LONGEST_BURST_GAP

RETRY_SECONDS = 0.1
"""Before asking again for a picture that was repeated. The repeat came from a cache, at no cost."""

_Picture = TypeVar("_Picture")


async def next_picture(
    take: Callable[[], Awaitable[_Picture]], last: _Picture, taken: float
) -> tuple[_Picture, float] | None:
    """Return a picture that follows the last one closely enough for a burst, and its time.

    Times are those of the requests, on the monotonic clock. None if the camera is too slow, or
    only repeats itself. A request is never cut short, since a camera may take that badly.
    """
    await asyncio.sleep(taken + BURST_GAP - time.monotonic())
    while (asked := time.monotonic()) <= taken + LONGEST_BURST_GAP:
        if (picture := await take()) != last:
            return picture, asked
        await asyncio.sleep(RETRY_SECONDS)
    return None
