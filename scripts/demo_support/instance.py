"""The demo's Home Assistant process."""

import asyncio
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from . import DemoError
from .configuration import ROOT, write_configuration

LOG = ROOT / ".cache" / "demo.log"
STOP_SECONDS = 30


def claim_port(port: int) -> int:
    """Return the port if it is free on loopback, or any free one for 0."""
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise DemoError(f"cannot use port {port}, choose another with --port: {error}") from error


@asynccontextmanager
async def home_assistant(
    port: int,
    footage: Path | None,
    backbone: Path,
    log_file: Path = LOG,
    *,
    fahrenheit: bool = False,
    python: str = sys.executable,
    adjust: Callable[[Path], None] = lambda _folder: None,
) -> AsyncIterator[int]:
    """Run a new Home Assistant and give its process id. The block ends early if it exits."""
    log_file.parent.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(prefix="activity-comfort-demo-") as folder,
        log_file.open("w") as log,
    ):
        write_configuration(Path(folder), port, footage, backbone, fahrenheit=fahrenheit)
        adjust(Path(folder))
        process = await asyncio.create_subprocess_exec(
            *(python, "-P", "-m", "homeassistant", "--config", folder, "--log-no-color"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            async with asyncio.TaskGroup() as tasks:
                watchdog = tasks.create_task(_fail_on_exit(process))
                yield process.pid
                watchdog.cancel()
        except ExceptionGroup as group:
            error = group.exceptions[0]
            reason = str(error) or repr(error)
            raise DemoError(f"{reason}\nHome Assistant's log: {log_file}") from group
        finally:
            await _stop(process)


async def _fail_on_exit(process: asyncio.subprocess.Process) -> None:
    raise DemoError(f"Home Assistant exited with status {await process.wait()}")


async def _stop(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), STOP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
