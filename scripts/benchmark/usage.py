"""What another process has used, as Linux counts it."""

import ctypes
import os
import time
from contextlib import suppress
from pathlib import Path

_LIBC = ctypes.CDLL(None)


def cpu_seconds(pid: int) -> float:
    """Return the CPU time of all its threads. /proc and psutil round that to 10 ms."""
    clock = ctypes.c_int()
    if _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


def family_cpu_seconds(pid: int) -> float:
    """Return its CPU time with that of its descendants, living or dead."""
    folder = Path(f"/proc/{pid}")
    ticks = (folder / "stat").read_text().rpartition(")")[2].split()[13:15]
    seconds = cpu_seconds(pid) + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    for listing in folder.glob("task/*/children"):
        # A thread or a child may end meanwhile.
        with suppress(OSError):
            seconds += sum(family_cpu_seconds(int(each)) for each in listing.read_text().split())
    return seconds


def main_thread_seconds(pid: int) -> float:
    """Return the CPU time of its first thread alone."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def resident_mb(pid: int) -> float:
    """Return its resident memory, shared libraries included."""
    return _megabytes(pid, "VmRSS")


def peak_mb(pid: int) -> float:
    """Return the most that was ever resident, loading included."""
    return _megabytes(pid, "VmHWM")


def _megabytes(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6
