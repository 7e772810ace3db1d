"""A worker's own camera. It is open only while rooms ask for pictures."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_LOGGER = logging.getLogger(__name__)

Develop = Callable[[], "Image | None"]
"""Makes a picture of the frame that has just come, if it can. Only this costs much."""
Feed = Callable[[], Generator[Develop, None, None]]
"""Opens a camera, and yields for each frame as it comes. Raises CameraError."""

PICTURE_SECONDS = 25.0
"""Enough to connect to a camera and to wait for its next key frame."""
LINGER_SECONDS = 45.0
"""The camera stays open this long after a room's look. Rarer looks open it afresh."""
STUCK_SECONDS = 60.0
"""A feed gives a frame or fails well within this, unless a driver has hung."""
REOPEN_SECONDS = 0.5
CLOSE_SECONDS = 2.0


class CameraError(Exception):
    """The camera gives no picture. The message says why, and holds no part of its address."""


class Camera:
    """Gives each look the first frame that comes after it, so that none is ever stale."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._changed = threading.Condition()
        self._looks: dict[Future[Image], str] = {}
        self._claims: dict[str, float] = {}
        self._closed = threading.Event()
        self._last_sign: float | None = None
        self._trouble: str | None = None
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def stuck(self) -> bool:
        """Whether the camera is open, and has neither given a frame nor failed for too long."""
        since = self._last_sign
        return since is not None and time.monotonic() - since > STUCK_SECONDS

    async def take(self, room: str) -> "Image":
        """Return the next picture, opening the camera if need be, or raise CameraError."""
        look: Future[Image] = Future()
        with self._changed:
            self._looks[look] = room
            self._claims[room] = time.monotonic() + LINGER_SECONDS
            self._changed.notify()
        try:
            async with asyncio.timeout(PICTURE_SECONDS):
                return await asyncio.wrap_future(look)
        except TimeoutError:
            message = f"The worker's camera gave no picture within {PICTURE_SECONDS:g} s"
            raise CameraError(message) from None
        finally:
            with self._changed:
                self._looks.pop(look, None)

    def release(self, room: str) -> None:
        """Close the camera, unless another room has looked lately."""
        with self._changed:
            self._claims.pop(room, None)
        self._answer(CameraError("The room has let go of the camera"), room)

    def close(self) -> None:
        """Close the camera for good. This blocks."""
        with self._changed:
            self._closed.set()
            self._changed.notify()
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while self._wait_for_look():
            self._last_sign = time.monotonic()
            try:
                self._stream()
            except CameraError as error:
                self._fail(str(error))
            except Exception as error:  # noqa: BLE001 (drivers raise their own kinds)
                # Only the kind: the message may hold the camera's address and password.
                self._fail(type(error).__name__)
            self._last_sign = None
            self._closed.wait(REOPEN_SECONDS)

    def _wait_for_look(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._looks or self._closed.is_set())
        return not self._closed.is_set()

    def _stream(self) -> None:
        worked = False
        with closing(self._feed()) as frames:
            for develop in frames:
                self._last_sign = time.monotonic()
                if not self._wanted():
                    return
                if self._looks and (picture := develop()) is not None:
                    if self._trouble is not None:
                        _LOGGER.info("The camera works again")
                    worked, self._trouble = True, None
                    self._answer(picture)
                    del picture
        # The end of a stream that worked is no fault yet. The next look opens it again.
        if not worked:
            raise CameraError("it ended without a picture")

    def _wanted(self) -> bool:
        with self._changed:
            claimed = max(self._claims.values(), default=0.0) > time.monotonic()
            return (claimed or bool(self._looks)) and not self._closed.is_set()

    def _fail(self, reason: str) -> None:
        message = f"The worker's camera gives no picture: {reason}"
        if message != self._trouble:
            _LOGGER.warning("%s", message)
        self._trouble = message
        self._answer(CameraError(message))

    def _answer(self, outcome: "Image | CameraError", room: str | None = None) -> None:
        with self._changed:
            for look in [look for look, asker in self._looks.items() if room in (None, asker)]:
                del self._looks[look]
                with suppress(InvalidStateError):
                    if isinstance(outcome, CameraError):
                        look.set_exception(outcome)
                    else:
                        look.set_result(outcome)
