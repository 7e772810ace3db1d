"""A camera that is read on a thread, and is open only while rooms ask for pictures."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

_LOGGER = logging.getLogger(__name__)

_Pictures = TypeVar("_Pictures")

Grab = Callable[[bool], _Pictures | None]
"""Gives the present picture, or for True a burst if it can. None if that is yet to come."""
Feed = Callable[[], Generator[Grab[_Pictures], None, None]]
"""Opens a camera, and yields as its frames come. Raises CameraError."""

PICTURE_SECONDS = 25.0
"""Enough to connect to a camera and to wait for its next key frame."""
BURST_SECONDS = 6.0
"""After waiting this long for a burst, a single picture will do."""
LINGER_SECONDS = 45.0
"""The camera stays open this long after a room's request. Rarer requests open it afresh."""
STUCK_SECONDS = 60.0
"""A feed gives a frame or fails well within this, unless a driver has hung."""
REOPEN_SECONDS = 0.5
CLOSE_SECONDS = 2.0


class CameraError(Exception):
    """The camera gives no picture. The message says why, and holds no part of its address."""


@dataclass(frozen=True, slots=True)
class _Request:
    room: str
    burst_until: float


class Camera(Generic[_Pictures]):
    """Answers each request from the frames that are arriving, so that none is ever stale."""

    def __init__(self, feed: Feed[_Pictures], name: str = "The worker's camera") -> None:
        self._feed = feed
        self._name = name
        self._changed = threading.Condition()
        self._requests: dict[Future[_Pictures], _Request] = {}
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

    async def take(self, room: str, *, burst: bool = False) -> _Pictures:
        """Return a picture or a burst, opening the camera if need be, or raise CameraError."""
        answer: Future[_Pictures] = Future()
        with self._changed:
            now = time.monotonic()
            self._requests[answer] = _Request(room, now + BURST_SECONDS if burst else 0.0)
            self._claims[room] = now + LINGER_SECONDS
            self._changed.notify()
        try:
            async with asyncio.timeout(PICTURE_SECONDS):
                return await asyncio.wrap_future(answer)
        except TimeoutError:
            message = f"{self._name} gave no picture within {PICTURE_SECONDS:g} s"
            self._log(message)
            raise CameraError(message) from None
        finally:
            with self._changed:
                self._requests.pop(answer, None)

    def release(self, room: str) -> None:
        """Close the camera, unless another room has asked lately."""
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
        while self._wait_for_request():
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

    def _wait_for_request(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._requests or self._closed.is_set())
        return not self._closed.is_set()

    def _stream(self) -> None:
        worked = False
        with closing(self._feed()) as frames:
            for grab in frames:
                self._last_sign = now = time.monotonic()
                with self._changed:
                    requests = list(self._requests.values())
                    claimed = max(self._claims.values(), default=0.0) > now
                if self._closed.is_set() or not (claimed or requests):
                    return
                burst = any(request.burst_until > now for request in requests)
                if requests and (pictures := grab(burst)) is not None:
                    if self._trouble is not None:
                        _LOGGER.info("%s works again", self._name)
                    worked, self._trouble = True, None
                    self._answer(pictures)
                    del pictures
        # The end of a stream that worked is no fault yet. The next request opens it again.
        if not worked:
            raise CameraError("it ended without a picture")

    def _fail(self, reason: str) -> None:
        message = f"{self._name} gives no picture: {reason}"
        self._log(message)
        self._answer(CameraError(message))

    def _log(self, trouble: str) -> None:
        if trouble != self._trouble:
            _LOGGER.warning("%s", trouble)
        self._trouble = trouble

    def _answer(self, outcome: _Pictures | CameraError, room: str | None = None) -> None:
        with self._changed:
            for answer, request in list(self._requests.items()):
                if room not in (None, request.room):
                    continue
                del self._requests[answer]
                with suppress(InvalidStateError):
                    if isinstance(outcome, CameraError):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
