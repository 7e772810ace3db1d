"""The contenders. Each is a process of its own, which is measured from outside."""

import asyncio
import json
import os
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from activity_comfort.observation import BURST_GAP, View
from activity_comfort.threads import ONE_THREAD
from activity_comfort.worker.process import LocalWorker
from activity_comfort.worker.wire import Clip
from models.folders import ROOT

from . import BenchError
from .footage import CACHE, INTERVAL, Frame

MEDIAPIPE = "MediaPipe"
LOG = CACHE / "contenders.log"


@dataclass(frozen=True)
class Answer:
    """What a side makes of a frame."""

    postures: Sequence[str]
    """One for each person."""
    skipped: bool | None = None
    """Whether no network ran, if the side tells."""


class Side(ABC):
    """A contender. It runs from its first take until it is closed."""

    pid: int

    def __init__(self, name: str) -> None:
        self.name = name
        self._cleanup = AsyncExitStack()

    @abstractmethod
    async def begin(self, frames: int, room: int = 0) -> None:
        """Get ready for a take of this length, with no memory of the one before."""

    @abstractmethod
    async def look(self, frame: Frame, index: int, room: int = 0) -> Answer:
        """Analyse a take's next frame."""

    async def aclose(self) -> None:
        """End the process."""
        await self._cleanup.aclose()


class _Piped(Side):
    """A side that prints a line of JSON for each frame."""

    _process: asyncio.subprocess.Process | None = None

    async def _start(self, *command: str | Path) -> None:
        self._process = await self._cleanup.enter_async_context(running(command))
        self.pid = self._process.pid

    async def _read(self) -> Any:
        assert self._process
        assert self._process.stdout
        if not (line := await self._process.stdout.readline()):
            raise BenchError(f"{self.name} has exited: see {LOG}")
        return json.loads(line)


class Library(_Piped):
    """One of the `run_` modules. Neither side pays for numpy's spinning threads."""

    def __init__(self, name: str, python: str | Path, module: str, *arguments: str | Path) -> None:
        super().__init__(name)
        settings = (f"{variable}={value}" for variable, value in ONE_THREAD.items())
        self._command = ("env", *settings, python, "-m", f"{__package__}.{module}", *arguments)

    async def begin(self, frames: int, room: int = 0) -> None:
        """Start the process, the first time."""
        if self._process is None:
            await self._start(*self._command)

    async def look(self, frame: Frame, index: int, room: int = 0) -> Answer:
        """Name the frame's file, and wait for the answer."""
        assert self._process
        assert self._process.stdin
        self._process.stdin.write(f"{json.dumps([str(frame.path), index * INTERVAL])}\n".encode())
        return Answer(**await self._read())


class CommandLine(_Piped):
    """`activity-comfort analyze` on a folder of named pipes, so that it waits for each frame."""

    def __init__(self, engine: str, backbone: Path) -> None:
        super().__init__(engine)
        self._options = (f"--engine={engine}", f"--backbone={backbone.parent}")

    async def begin(self, frames: int, room: int = 0) -> None:
        """Start the command anew. A spare pipe keeps it alive to be measured."""
        await self.aclose()
        self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
        for index in range(frames + 1):
            os.mkfifo(self._folder / f"{index}.jpg")
        program = Path(sys.executable).with_name("activity-comfort")
        await self._start(program, "analyze", f"--every={INTERVAL}", *self._options, self._folder)

    async def look(self, frame: Frame, index: int, room: int = 0) -> Answer:
        """Write the frame into its pipe, and wait for its line."""
        # A process can be killed if the command never opens the pipe, which a thread cannot.
        async with running(("cp", frame.path, self._folder / f"{index}.jpg")):
            return Answer([person["posture"] for person in (await self._read())["people"]])


class Worker(Side):
    """The child process that the integration starts, through the integration's client."""

    def __init__(self, engine: str, backbone: Path, interval: float = INTERVAL) -> None:
        super().__init__(engine)
        self._worker = LocalWorker(engine, backbone)
        self._interval = interval
        self._wants_burst = False
        self._cleanup.push_async_callback(self._worker.stop)

    async def begin(self, frames: int, room: int = 0) -> None:
        """Start the worker, the first time, and have it forget the room."""
        if self._worker.pid is None:
            await self._worker.start()
        assert self._worker.pid
        self.pid = self._worker.pid
        await self._worker.forget(str(room))
        self._wants_burst = False

    async def look(self, frame: Frame, index: int, room: int = 0) -> Answer:
        """Send the frame as one room's next picture, and bursts when the integration would."""
        jpeg, time = frame.path.read_bytes(), index * self._interval
        if not (frame.lead_up and self._wants_burst):
            seen = await self._worker.observe(str(room), jpeg, time, View())
            self._wants_burst = seen.wants_burst
        if frame.lead_up and self._wants_burst:
            jpegs = [*(path.read_bytes() for path in frame.lead_up()), jpeg]
            burst = Clip.of_pictures(jpegs, [BURST_GAP * n for n in range(len(jpegs))])
            seen = await self._worker.observe(
                str(room), burst, time + BURST_GAP * len(jpegs), View()
            )
            self._wants_burst = seen.wants_burst
        return Answer([person.posture for person in seen.people], seen.skipped)


def mediapipe() -> Side:
    """Return MediaPipe Pose, in the environment that `scripts/setup rival` makes."""
    return Library(MEDIAPIPE, ROOT / ".venv-rival" / "bin" / "python", "run_mediapipe")


def pipeline(engine: str, backbone: Path) -> Side:
    """Return this project's vision on its own."""
    return Library(engine, sys.executable, "run_pipeline", engine, backbone)


@asynccontextmanager
async def closing_all(sides: Sequence[Side]) -> AsyncIterator[None]:
    """End every side's process after the block."""
    async with AsyncExitStack() as cleanup:
        for side in sides:
            cleanup.push_async_callback(side.aclose)
        yield


@asynccontextmanager
async def running(
    command: Sequence[str | Path], *, quiet: bool = False
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run a process during the block. Its output is for the caller to read, or for the log."""
    LOG.parent.mkdir(parents=True, exist_ok=True)
    with LOG.open("a") as log:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *command, cwd=ROOT, stdin=pipe, stdout=log if quiet else pipe, stderr=log
        )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate(b"")
