"""The local worker, as a real child process with the real models."""

import asyncio
import io
import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest

import activity_comfort
from activity_comfort.observation import Activity, Posture, Status, View
from activity_comfort.worker import process
from activity_comfort.worker.client import WorkerError
from activity_comfort.worker.process import LocalWorker
from models.figure import room_frame

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PATIENCE = 120


def proc(pid, name):
    return Path(f"/proc/{pid}/{name}").read_text()


def running(pid):
    try:
        return "zombie" not in proc(pid, "status")
    except OSError:
        return False


def socket_folder(pid):
    return Path(proc(pid, "cmdline").split("\0")[-2]).parent


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (it waits for another process)
            await asyncio.sleep(0.02)


@pytest.fixture(scope="module")
def picture():
    jpeg = io.BytesIO()
    room_frame(Activity.TYPING, 0).save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()


@pytest.fixture
async def worker(backbone, monkeypatch):
    monkeypatch.setattr(process, "FIRST_PAUSE_SECONDS", 0.05)
    worker = LocalWorker("onnxruntime", backbone)
    await worker.start()
    yield worker
    await worker.stop()


async def test_rooms_share_it_and_a_bad_picture_is_only_a_status(worker, picture):
    good, bad = await asyncio.gather(
        worker.observe("office", picture, 0, View()), worker.observe("hall", b"<html>", 0, View())
    )
    assert (good.status, good.size) == (Status.OK, (640, 360))
    assert [person.posture for person in good.people] == [Posture.SEATED]
    assert bad.status is Status.UNREADABLE


async def test_it_is_private_and_humble_and_leaves_nothing_behind(worker, picture):
    await worker.observe("office", picture, 0, View())
    pid, folder = worker.pid, socket_folder(worker.pid)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert [path.name for path in folder.iterdir()] == ["socket"]
    for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
        assert os.getpriority(os.PRIO_PROCESS, int(thread)) >= min(os.nice(0) + 10, 19)

    await worker.stop()
    assert not running(pid)
    assert not folder.exists()
    await worker.forget("office")
    with pytest.raises(WorkerError, match="not running"):
        await worker.observe("office", picture, 5, View())


async def test_restarts_that_fail_are_spaced_further_and_further(worker, monkeypatch, caplog):
    def pauses():
        return [record.args[1] for record in caplog.records if "Restarting" in record.msg]

    pid = worker.pid
    with monkeypatch.context() as patch:
        patch.setattr(process, "LONGEST_PAUSE_SECONDS", 0.2)
        patch.setattr(sys, "executable", "/nonexistent/python")
        os.kill(pid, signal.SIGKILL)
        await until(lambda: len(pauses()) >= 4)
        with pytest.raises(WorkerError, match="Cannot start"):
            await worker.observe("office", b"", 0, View())
    assert pauses()[:4] == [0.05, 0.1, 0.2, 0.2]
    await until(lambda: worker.pid)


async def test_a_failed_start_names_the_cause(tmp_path):
    worker = LocalWorker("onnxruntime", tmp_path / "absent.safetensors")
    with pytest.raises(WorkerError, match=r"absent\.safetensors"):
        await worker.start()
    assert worker.pid is None


async def test_it_sees_packages_that_only_the_parents_path_names(backbone, tmp_path, monkeypatch):
    (tmp_path / "ncnn.py").write_text("raise ImportError('found in the deps folder')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(WorkerError, match="found in the deps folder"):
        await LocalWorker("ncnn", backbone).start()


async def test_it_runs_from_a_copy_under_another_name_and_dies_with_its_parent(backbone, tmp_path):
    shutil.copytree(Path(activity_comfort.__file__).parent, tmp_path / "core")
    code = """
import asyncio, pathlib, sys
from core.worker.process import LocalWorker

async def main():
    worker = LocalWorker("ncnn", pathlib.Path(sys.argv[1]))
    await worker.start()
    print(worker.pid, flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, backbone, cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        pid = int(await parent.stdout.readline())
        assert str(tmp_path / "core") in proc(pid, "cmdline")
        folder = socket_folder(pid)
    finally:
        parent.kill()
        await parent.communicate()
    await until(lambda: not running(pid))
    assert not folder.exists()
