"""`scripts/demo`, with a real Home Assistant and the real models."""

import io
import socket
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from scripts.demo_support import DemoError
from scripts.demo_support.film import HOLD_SECONDS, FootageFilm
from scripts.demo_support.instance import claim_port

DEMO = Path(__file__).parents[1] / "scripts" / "demo"


def demo(*arguments, cwd):
    return subprocess.run([DEMO, *arguments], cwd=cwd, capture_output=True, text=True, check=False)


def test_the_check_passes_from_camera_to_thermostat(tmp_path):
    done = demo("--check", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok  exercising" in done.stdout
    assert "ok  the fan runs" in done.stdout
    assert "ok  the blueprint moved the thermostat" in done.stdout


def test_unreadable_footage_is_refused_before_anything_starts(tmp_path):
    (tmp_path / "clip.mp4").write_text("<html>")
    done = demo("--footage", "clip.mp4", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "clip.mp4 holds no picture that can be read" in done.stderr


@pytest.mark.usefixtures("socket_enabled")
def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(DemoError, match="--port"):
        claim_port(taken.getsockname()[1])


def test_footage_rests_on_its_first_and_last_frames_and_loops(tmp_path):
    for width in (1, 2, 3):
        Image.new("RGB", (width, 1)).save(tmp_path / f"{width}.png")
    film = FootageFilm(tmp_path)
    times = (
        0,
        HOLD_SECONDS,
        HOLD_SECONDS + 1,
        HOLD_SECONDS + 2,
        2 * HOLD_SECONDS + 1,
        2 * HOLD_SECONDS + 2,
    )
    assert [Image.open(io.BytesIO(film.frame(time))).width for time in times] == [1, 1, 2, 3, 3, 1]
