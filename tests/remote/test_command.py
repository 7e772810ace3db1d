"""`serve` and `analyze --worker`, as real processes with the real models."""

import asyncio
import json
import os
import pty
import signal
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import av
import pytest
from aiohttp import web
from PIL import Image

from activity_comfort.observation import Activity, Posture, Status, View
from activity_comfort.worker import wire
from activity_comfort.worker.client import Contact, WorkerClient, WorkerError
from models.figure import room_frame
from tests.remote.support import COMMAND, Serve, environment, until

HANGING = """
import ctypes, sys, time
from activity_comfort.cli import main, serve
from activity_comfort.worker import camera, watchdog

watchdog.HUNG_SECONDS, camera.STUCK_SECONDS = 3, 0
serve.load_networks = lambda *_: None
serve.find_feed = lambda _source: lambda: time.sleep(600)
serve.Pipeline.observe_burst = lambda *_: {hang}
main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def worker(tmp_path_factory, backbone):
    with Serve(tmp_path_factory.mktemp("state"), backbone, "--host", "127.0.0.1") as worker:
        yield worker


@pytest.fixture
def run(tmp_path, backbone):
    def run(*arguments, token=""):
        variables = environment(
            ACTIVITY_COMFORT_TOKEN=token,
            ACTIVITY_COMFORT_BACKBONE=str(backbone.parent),
            XDG_STATE_HOME=str(tmp_path),
        )
        return subprocess.run(
            [COMMAND, *arguments],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=variables,
            check=False,
        )

    return run


def test_a_worker_gives_the_same_results_as_local_analysis(run, worker, typist, tmp_path):
    typist.save(tmp_path / "photo.jpg")
    (tmp_path / "empty.jpg").touch()
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    (tmp_path / "frames").mkdir()
    with av.open(tmp_path / "clip.mp4", "w") as video:
        stream = video.add_stream("libx264", 1, width=640, height=360)
        for time, activity in enumerate([Activity.TYPING, Activity.TYPING, Activity.SLEEPING]):
            (picture := room_frame(activity, time)).save(tmp_path / "frames" / f"{time}.jpg")
            video.mux(stream.encode(av.VideoFrame.from_image(picture)))
        video.mux(stream.encode())
    paths = ("--every", "1", "photo.jpg", "empty.jpg", "huge.png", "frames", "clip.mp4")

    local = run("analyze", *paths)
    remote = run("analyze", "--worker", f"{worker.url}/", *paths, token=f" {worker.token}")

    assert (remote.returncode, remote.stderr, remote.stdout) == (0, "", local.stdout)
    counts = [len(json.loads(line)["people"]) for line in remote.stdout.splitlines()]
    assert counts == [1, 0, 0] + [1] * 6


@pytest.mark.parametrize(
    ("address", "token", "status", "cause"),
    [
        ("{}", "wrong", 1, "The token is not this worker's. Check ACTIVITY_COMFORT_TOKEN"),
        ("{}", "", 2, "token in ACTIVITY_COMFORT_TOKEN"),
        ("{}/observe", "wrong", 2, "only a host and a port"),
    ],
)
def test_analyze_names_what_is_wrong(run, worker, tmp_path, address, token, status, cause):
    (tmp_path / "a.jpg").touch()
    done = run("analyze", "--worker", address.format(worker.url), "a.jpg", token=token)
    assert (done.returncode, done.stdout) == (status, "")
    (line,) = done.stderr.splitlines()
    assert cause in line


def test_serve_names_what_is_wrong(run, worker):
    taken = run("serve", "--host", "127.0.0.1", "--port", str(worker.port))
    assert (taken.returncode, taken.stderr.endswith("Address already in use\n")) == (1, True)
    camera = run("serve", "--host", "127.0.0.1", "--camera", "admin:secret@camera/stream")
    assert (camera.returncode, "rtsp://" in camera.stderr) == (2, True)
    assert "secret" not in camera.stderr


async def test_bad_requests_do_not_keep_a_room_waiting(worker, typist, tmp_path):
    typist.save(tmp_path / "photo.jpg")
    frame = wire.encode(wire.Request("other", 0, View()))
    start = (
        f"POST /observe HTTP/1.1\r\nHost: w\r\nAuthorization: Bearer {worker.token.strip()}\r\n"
        f"{wire.REQUEST_HEADER}: {frame}\r\n"
    )
    endings = ["", "Content-Length: 9\r\n\r\nslow", f"Content-Length: {2**40}\r\n\r\n", "\0\r\n"]
    writers = []
    for ending in endings * 40:
        writers.append((await asyncio.open_connection("127.0.0.1", worker.port))[1])
        writers[-1].write(f"{start}{ending}".encode())

    async with aiohttp.ClientSession() as session:
        client = WorkerClient(session, Contact(worker.url, worker.token.strip()))
        assert (await client.observe("other", b"<html>", 0, View())).status is Status.UNREADABLE
        seen = await client.observe("office", (tmp_path / "photo.jpg").read_bytes(), 0, View())
        async with session.get(f"http://127.0.0.1:{worker.port}/health") as health:
            assert await health.text() == "ok"
    for writer in writers:
        writer.close()
    assert [person.posture for person in seen.people] == [Posture.SEATED]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_dumps_no_core(worker):
    limits = Path(f"/proc/{worker.process.pid}/limits").read_text()
    assert limits.partition("Max core file size")[2].split()[:2] == ["0", "0"]


@pytest.mark.parametrize(
    ("hang", "picture"),
    [("time.sleep(600)", b"x"), ("ctypes.PyDLL(None).sleep(600)", b"x"), ("None", None)],
    ids=["analysis", "interpreter", "camera"],
)
async def test_a_worker_that_hangs_exits_to_be_restarted(tmp_path, backbone, hang, picture):
    command = (sys.executable, "-c", HANGING.format(hang=hang))
    arguments = ("--host", "127.0.0.1", "--camera", "hanging")
    with Serve(tmp_path, backbone, *arguments, command=command) as worker:
        async with aiohttp.ClientSession() as session:
            client = WorkerClient(session, Contact(worker.url, worker.token.strip()))
            with pytest.raises(WorkerError, match="Lost contact"):
                await client.observe("office", picture, 0, View())
        assert worker.wait() == 1
    assert worker.token.strip() not in worker.log


async def test_an_app_tells_the_supervisor_and_stops_cleanly(
    aiohttp_server, run, tmp_path, backbone
):
    heard = []

    async def discovery(request):
        heard.append((request.headers["Authorization"], await request.json()))
        return web.json_response({"result": "ok"})

    supervisor = web.Application()
    supervisor.router.add_post("/discovery", discovery)
    api = f"http://127.0.0.1:{(await aiohttp_server(supervisor)).port}"
    with Serve(tmp_path / "data", backbone, SUPERVISOR_API=api, SUPERVISOR_TOKEN="app") as worker:
        await until(lambda: heard)
        (tmp_path / "a.jpg").touch()
        done = run("analyze", "--worker", f"127.0.0.1:{worker.port}", "a.jpg", token=worker.token)
        worker.process.send_signal(signal.SIGTERM)
        assert worker.wait() == 0

    ((login, message),) = heard
    said, token = message["config"], worker.token.strip()
    assert (login, message["service"]) == ("Bearer app", "activity_comfort")
    assert (said["host"], said["port"], said["token"]) == (socket.gethostname(), worker.port, token)
    assert worker.url.startswith("https://")
    assert json.loads(done.stdout)["status"] == "unreadable"
    assert worker.log == f"The token is in {worker.folder / 'token'}\n"


def test_a_terminal_is_shown_the_token(tmp_path, backbone):
    screen, terminal = pty.openpty()
    arguments = ["serve", "--host", "localhost", "--port", "0", "--backbone", backbone.parent]
    variables = environment(XDG_STATE_HOME=str(tmp_path))
    with (
        open(screen) as lines,  # noqa: PTH123 (a descriptor)
        subprocess.Popen([COMMAND, *arguments], stdout=terminal, env=variables) as process,
    ):
        os.close(terminal)
        try:
            shown = lines.readline(), lines.readline()
        finally:
            process.kill()
    assert shown[0].startswith("Serving on http://127.0.0.1:")
    assert shown[1] == "Token: " + (tmp_path / "activity-comfort" / "token").read_text()
