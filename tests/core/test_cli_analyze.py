"""`activity-comfort analyze`, as a real process with the real models."""

import io
import json
import os
import pty
import resource
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from activity_comfort.activity import MET, RoomState
from activity_comfort.cli.report import Result, describe, json_line
from activity_comfort.observation import (
    MAX_PICTURE_BYTES,
    Activity,
    Observation,
    Person,
    Posture,
    Status,
)
from activity_comfort.vision.picture import MAX_PIXELS
from models.figure import room_frame, room_scene

COMMAND = Path(sys.executable).with_name("activity-comfort")


@pytest.fixture
def analyze(backbone, tmp_path):
    def run(*arguments, stdout=subprocess.PIPE, limit=None, **variables):
        return subprocess.run(
            [COMMAND, "analyze", *arguments],
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"ACTIVITY_COMFORT_BACKBONE": str(backbone.parent)} | variables,
            check=False,
            preexec_fn=limit,
        )

    return run


@pytest.fixture
def typist(tmp_path):
    scene = room_scene(Activity.TYPING, 0)
    scene.image.save(tmp_path / "typist.jpg", quality=90)
    return scene


@pytest.fixture
def clip(tmp_path):
    """Write clip.mp4: six seconds of typing, then six of lying on the bed."""
    with av.open(tmp_path / "clip.mp4", "w") as video:
        stream = video.add_stream("libx264", 1, {"crf": "18"}, width=640, height=360)
        for time in range(12):
            picture = room_frame(Activity.TYPING if time < 6 else Activity.SLEEPING, time)
            video.mux(stream.encode(av.VideoFrame.from_image(picture)))
        video.mux(stream.encode())


def lines(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("engine", ["onnxruntime", "ncnn"])
def test_a_picture_gives_the_documented_line(analyze, typist, engine):
    (line,) = lines(analyze("--engine", engine, "typist.jpg"))
    assert list(line) == ["source", "time", "status", "activity", "met", "people"]
    assert (line["source"], line["time"], line["status"]) == ("typist.jpg", 0, "ok")
    (person,) = line["people"]
    assert list(person) == ["id", "box", "joints", "posture", "activity", "met", "clo"]
    assert person["posture"] == "seated"
    assert line["met"] == person["met"] == MET[person["activity"]]
    height = typist.box[3] - typist.box[1]
    assert person["box"] == pytest.approx(typist.box, abs=0.25 * height)
    errors = np.linalg.norm(np.array(person["joints"])[:, :2] - typist.joints, axis=1)
    assert np.median(errors) < 0.15 * height


def test_every_file_gets_its_line_and_bad_ones_do_not_stop_the_run(analyze, typist, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "page.mp4").write_text("<html>401</html>")
    Image.new("RGB", (640, 360)).save(tmp_path / "night.png")
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    room_frame(None, 0).save(tmp_path / "room.webp")
    names = ["empty.jpg", "page.mp4", "night.png", "huge.png", "room.webp", "typist.jpg"]
    *unpeopled, last = lines(analyze("--draw", "out", *names))
    assert [(x["status"], x["activity"], x["met"], x["people"]) for x in unpeopled] == [
        ("unreadable", "unknown", None, []),
        ("unreadable", "unknown", None, []),
        ("too_dark", "unknown", None, []),
        ("too_large", "unknown", None, []),
        ("ok", "vacant", None, []),
    ]
    assert len(last["people"]) == 1
    drawn = {path.name for path in (tmp_path / "out").iterdir()}
    assert drawn == {"night.jpg", "room.jpg", "typist.jpg"}


def test_a_heic_photo_is_unreadable_and_the_reason_is_given(analyze, tmp_path):
    (tmp_path / "phone.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200))

    done = analyze("phone.heic")

    assert json.loads(done.stdout)["status"] == "unreadable"
    assert "phone.heic: HEIC is not read" in done.stderr


def white_png(width, height):
    """Return a small file that unpacks to four bytes a pixel, with one row transparent."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    packer, row = zlib.compressobj(1), b"\0" + b"\xff" * 4 * width
    rows = [packer.compress(bytes(len(row))), *(packer.compress(row) for _ in range(height - 1))]
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    parts = ((b"IHDR", header), (b"IDAT", b"".join(rows) + packer.flush()), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_huge_files_get_their_status_within_2_gb_and_the_run_goes_on(analyze, typist, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
        # Processor time, so that a busy machine makes no difference. The scans would take minutes.
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    def saved(image, kind, **options):
        image.save(file := io.BytesIO(), kind, **options)
        return file.getvalue()

    size = (8000, MAX_PIXELS // 8000)
    jpeg = saved(Image.new("L", size, 128), "JPEG", progressive=True)
    last_scan, frame = jpeg[jpeg.rindex(b"\xff\xda") : -2], jpeg.index(b"\xff\xc2") + 5
    webp = saved(Image.new("RGB", (64, 64), "white"), "WEBP", lossless=True, method=0)

    def webp_of(width, height):
        # One colour takes no bits a pixel, so the same file is sound at any size.
        return webp[:21] + struct.pack("<I", width - 1 | height - 1 << 14) + webp[25:]

    files = {
        "largest.png": (white_png(*size), "ok"),
        "largest.jpg": (jpeg, "ok"),
        "largest.webp": (webp_of(4000, 3250), "ok"),
        "past.webp": (webp_of(4000, 3251), "too_large"),
        "far_past.webp": (webp_of(13000, 13000), "too_large"),
        "scans.jpg": (jpeg[:-2] + last_scan * 10_000 + jpeg[-2:], "too_large"),
        "claims.jpg": (jpeg[:frame] + b"\xfd\xe8" * 2 + jpeg[frame + 4 :], "too_large"),
        "bomb.dat": (saved(Image.new("1", (14000, 14000)), "PNG"), "too_large"),
        "heavy.jpg": (jpeg + bytes(MAX_PICTURE_BYTES), "too_large"),
        "cut.jpg": (jpeg[: len(jpeg) // 2], "unreadable"),
    }
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)

    *found, last = lines(analyze(*files, "typist.jpg", limit=limit))

    assert {line["source"]: line["status"] for line in found} == {
        name: status for name, (_, status) in files.items()
    }
    assert len(last["people"]) == 1


def test_a_video_is_sampled_every_five_seconds_and_the_room_lags_the_frame(analyze, clip):
    found = lines(analyze("clip.mp4"))
    assert [line["time"] for line in found] == [0, 5, 10]
    assert [line["people"][0]["posture"] for line in found] == ["seated", "seated", "lying"]
    assert found[0]["people"][0]["id"] == found[1]["people"][0]["id"]
    assert found[2]["met"] > found[2]["people"][0]["met"]


def test_a_terminal_gets_a_summary(analyze, clip, typist):
    screen, terminal = pty.openpty()
    done = analyze("--every", "2", "clip.mp4", "typist.jpg", stdout=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    first, start, *_, end, photo = shown.decode().splitlines()
    assert (done.returncode, first) == (0, "clip.mp4")
    assert start.startswith("  0:00.0")
    assert "seated" in start
    assert end.startswith("  Room at the end")
    assert photo.startswith("typist.jpg: ")


def test_drawings_overwrite_neither_inputs_nor_each_other(analyze, typist, clip, tmp_path):
    original = (tmp_path / "typist.jpg").read_bytes()
    lines(analyze("--draw", ".", "--every", "10", "typist.jpg", "typist.jpg", "clip.mp4"))
    assert (tmp_path / "typist.jpg").read_bytes() == original
    assert sorted(path.stem for path in tmp_path.glob("*.jpg")) == [
        "clip-00000.00s",
        "clip-00010.00s",
        "typist",
        "typist-2",
        "typist-3",
    ]
    with Image.open(tmp_path / "typist-2.jpg") as drawn:
        changed = np.abs(np.asarray(drawn, int) - np.asarray(typist.image)).max(2) > 60
    left, top, right, bottom = map(round, typist.box)
    assert changed[top:bottom, left:right].mean() > 0.02
    assert changed[:, 480:].mean() < 0.001


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["typist.jpg", "absent.jpg"], 2, "absent.jpg: No such file"),
        (["--every", "0", "typist.jpg"], 2, "--every"),
        (["--draw", ".", "."], 2, "would mix with its frames"),
        (["--draw", "typist.jpg", "typist.jpg"], 2, "cannot make the folder"),
        (["--backbone", ".", "typist.jpg"], 1, "no model.safetensors"),
    ],
)
def test_a_bad_argument_is_named_before_any_output(analyze, typist, arguments, status, cause):
    done = analyze(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_a_missing_engine_says_what_to_install(analyze, typist, tmp_path):
    (tmp_path / "ncnn.py").write_text("raise ModuleNotFoundError('No module', name='ncnn')")
    done = analyze("--engine", "ncnn", "typist.jpg", PYTHONPATH=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.endswith("pip install ncnn\n")


def test_the_backbone_is_taken_from_the_users_cache(analyze, typist, backbone, tmp_path):
    (tmp_path / "activity-comfort").symlink_to(backbone.parent)
    done = analyze("typist.jpg", ACTIVITY_COMFORT_BACKBONE="", XDG_CACHE_HOME=str(tmp_path))
    assert len(lines(done)) == 1


def test_a_closed_pipe_ends_the_run_quietly(analyze, typist):
    reader, writer = os.pipe()
    os.close(reader)
    done = analyze("typist.jpg", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_an_unclear_person_is_unknown_and_has_no_met():
    person = Person(1, (0, 0, 9, 9), ((0, 0, 0),) * 14, Posture.UNKNOWN, None, None)
    result = Result(Path("a.jpg"), 0, Observation(Status.OK, (person,)), RoomState(occupied=True))
    line = json.loads(json_line(result))
    assert (line["activity"], line["met"]) == ("unknown", None)
    assert (line["people"][0]["activity"], line["people"][0]["met"]) == ("unknown", None)
    assert describe(person) == "posture unknown"
