"""Ending a worker that has hung, so that systemd or Docker starts a new one."""

import asyncio
import faulthandler

from .rooms import Rooms

HUNG_SECONDS = 90.0
"""Longer than any hub waits for an answer."""
PULSES = 9
"""In that time."""


async def keep_watch(rooms: Rooms) -> None:
    """Exit with status 1 if the event loop, the analysis or the camera stops moving."""
    moving = True
    while True:
        if moving:
            # This timer runs in C, so it fires even if native code never releases the interpreter.
            faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        await asyncio.sleep(HUNG_SECONDS / PULSES)
        rooms.forget_abandoned()
        moving = await rooms.pulse()
