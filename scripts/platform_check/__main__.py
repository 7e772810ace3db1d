"""Runs the probe here and on each platform, and compares what they see."""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from activity_comfort.cli.loading import fetch_backbone
from activity_comfort.observation import Posture, Status
from activity_comfort.threads import ONE_THREAD
from activity_comfort.worker.backbone import BackboneError
from models.folders import BACKBONE_CACHE, ROOT

from .frames import save_frames

HERE = Path(__file__).parent
CACHE = ROOT / ".cache" / "platforms"
RUNS = {
    # onnxruntime has no wheel for musl. Emulation could exceed the worker's time limit.
    "musl": (("ncnn", "library"), ("ncnn", "worker")),
    "aarch64": (("onnxruntime", "library"), ("ncnn", "library")),
    "kvm64": (("onnxruntime", "library"), ("ncnn", "library")),
    "haswell": (("onnxruntime", "library"), ("ncnn", "library")),
}
NOBODY = "nobody"
COVERED = {NOBODY, Posture.LYING.value, Posture.SEATED.value, Posture.STANDING.value}
"""Unless this machine sees all of these, agreeing with it proves little."""


class CheckError(Exception):
    """The comparison could not be made."""


@dataclass(frozen=True)
class Probe:
    """The frames, and a copy of the core that stays as it is during a long run."""

    folder: Path
    backbone: Path

    def run(self, platform: str | None, engine: str, mode: str) -> Iterator[tuple[str, str]]:
        """Yield each frame's name and everyone's posture, on a platform or else on this machine."""
        python, path = Path(sys.executable), [self.folder]
        if platform:
            python, path = CACHE / platform / "python", [*path, CACHE / platform / "wheels"]
        with subprocess.Popen(
            [python, "-sP", HERE / "probe.py", mode, engine, self.backbone, self.folder / "frames"],
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(map(str, path))},
        ) as process:
            assert process.stdout
            for row in map(json.loads, process.stdout):
                people = " and ".join(sorted(row["postures"])) or NOBODY
                yield row["frame"], people if row["status"] == Status.OK else row["status"]
        if process.returncode:
            where = platform or "this machine"
            raise CheckError(f"The probe on {where} ended with status {process.returncode}")

    def agrees(self, platform: str, engine: str, mode: str) -> bool:
        """Print a platform's results, and return whether all are the same as this machine's."""
        print(f"{platform}, {engine}, {mode}", flush=True)
        expected = list(self.run(None, engine, mode))
        if missing := COVERED - {seen for _, seen in expected}:
            raise CheckError(f"On this machine, no frame gives: {', '.join(sorted(missing))}")
        same = 0
        for index, (frame, seen) in enumerate(self.run(platform, engine, mode)):
            _, here = expected[index]
            same += seen == here
            remark = "" if seen == here else f"  DIFFERS from this machine's {here}"
            print(f"  {frame:<32}{seen}{remark}", flush=True)
        print(f"  {same} of {len(expected)} are the same", flush=True)
        return same == len(expected)


def check(runs: list[tuple[str, str, str]]) -> bool:
    """Return whether every run agrees with this machine."""
    for platform in dict.fromkeys(platform for platform, _, _ in runs):
        if subprocess.run([HERE / "build", platform], check=False).returncode:
            raise CheckError(f"Cannot set up {platform}")
    backbone = asyncio.run(fetch_backbone(BACKBONE_CACHE))
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        probe = Probe(Path(name), backbone)
        core = ROOT / "custom_components" / "activity_comfort" / "core"
        shutil.copytree(core, probe.folder / "activity_comfort")
        save_frames(probe.folder / "frames")
        results = [probe.agrees(*run) for run in runs]
    return all(results)


def main() -> int:
    """Return the exit status, which is 1 after a difference or a failure."""
    parser = argparse.ArgumentParser(
        prog="scripts/platforms",
        description="Check that vision gives the same postures on other platforms as here. "
        "Their Pythons are built once and kept in .cache/platforms.",
        epilog="aarch64 is a Raspberry Pi 5's processor. Set QEMU_CPU=cortex-a72 for a Pi 4's, "
        "which has no dot product instruction and takes four times as long to emulate. "
        "kvm64 is Proxmox's default processor, with nothing newer than SSE3. "
        "haswell has AVX2 without VNNI, on which int8 products can saturate.",
    )
    parser.add_argument("platforms", nargs="*", choices=RUNS, help="default: all")
    parser.add_argument("--engine", choices=("onnxruntime", "ncnn"), help="default: both")
    arguments = parser.parse_args()
    runs = [
        (platform, engine, mode)
        for platform in arguments.platforms or RUNS
        for engine, mode in RUNS[platform]
        if arguments.engine in (None, engine)
    ]
    if not runs:
        parser.error("onnxruntime has no wheel for musl")
    try:
        return 0 if check(runs) else 1
    except (BackboneError, CheckError) as error:
        print(f"scripts/platforms: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
