"""Pictures, videos and folders become the right shots."""

import random
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from activity_comfort.cli.errors import UsageError
from activity_comfort.cli.footage import open_footage
from activity_comfort.vision.picture import FORMATS


def write_video(path, frames=30, rate=10, codec="libx264", rotation=0, **options):
    """Write frames whose left half is eight times their number, and whose right half is white."""
    with av.open(str(path), "w", **options) as video:
        video.metadata["title"] = "KXche"
        stream = video.add_stream(codec, rate, width=64, height=48)
        if rotation:
            stream.set_display_rotation(rotation)
        for number in range(frames):
            pixels = np.full((48, 64, 3), 255, np.uint8)
            pixels[:, :32] = 8 * number % 256
            video.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        video.mux(stream.encode())
    return path


def shots(path, every=1):
    return list(open_footage(path, every).shots)


def number(shot):
    return round(shot.picture.getpixel((8, 8))[1] / 8)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("clip.mp4", {}),
        ("CLIP.MOV", {}),
        ("clip.mkv", {}),
        ("clip.ts", {}),
        ("clip.h264", {}),
        ("clip.avi", {"codec": "mpeg4"}),
        ("no extension", {"format": "mp4"}),
    ],
)
def test_a_video_is_sampled_from_its_first_frame(tmp_path, name, options):
    sampled = shots(write_video(tmp_path / name, **options), every=0.7)
    assert [shot.time for shot in sampled] == pytest.approx([0, 0.7, 1.4, 2.1, 2.8])
    assert [number(shot) for shot in sampled] == [0, 7, 14, 21, 28]


def test_sampling_neither_drifts_nor_repeats_a_frame(tmp_path):
    rng, rate = random.Random(0), Fraction(30000, 1001)
    path = write_video(tmp_path / "clip.mp4", frames=150, rate=rate)
    assert len(shots(path, every=0.001)) == 150
    for every in (rng.uniform(0.05, 3) for _ in range(10)):
        times = np.array([shot.time for shot in shots(path, every)])
        assert len(times) == (149 / rate + 0.001) // every + 1
        late = times - every * np.arange(len(times))
        assert ((late > -0.002) & (late < 1 / rate)).all()


@pytest.mark.parametrize(
    ("anticlockwise", "size", "dark"),
    [(90, (48, 64), (24, 60)), (-90, (48, 64), (24, 4)), (180, (64, 48), (60, 24))],
)
def test_a_phone_video_is_set_upright(tmp_path, anticlockwise, size, dark):
    picture = shots(write_video(tmp_path / "clip.mp4", rotation=anticlockwise))[0].picture
    assert picture.size == size
    assert max(picture.getpixel(dark)) < 20


def test_a_name_with_a_colon_and_a_title_in_latin_1_do_no_harm(tmp_path, monkeypatch):
    content = write_video(tmp_path / "clip.avi", codec="mpeg4").read_bytes()
    assert b"KXche" in content
    (tmp_path / "door10:30.avi").write_bytes(content.replace(b"KXche", b"K\xfcche"))
    monkeypatch.chdir(tmp_path)
    assert [number(shot) for shot in shots(Path("door10:30.avi"))] == [0, 10, 20]


def test_a_damaged_video_always_gives_shots_in_order(tmp_path):
    rng = random.Random(0)
    for suffix in ("mp4", "mkv", "ts"):
        content = write_video(tmp_path / f"clip.{suffix}").read_bytes()
        for _ in range(25):
            at = rng.randrange(len(content))
            rest = rng.choice([b"", rng.randbytes(40) + content[at + 40 :]])
            (path := tmp_path / f"damaged.{suffix}").write_bytes(content[:at] + rest)
            times = [shot.time for shot in shots(path)]
            assert times
            assert times == sorted(set(times))


def test_a_folder_is_its_pictures_in_natural_order(tmp_path):
    names = ["frame1.png", "Frame2.JPG", "frame10.webp", "frame10b.jpeg"]
    for name in (*names, "._frame1.png", "Thumbs.db", "labels.csv"):
        (tmp_path / name).write_text(name)
    assert [(shot.picture.decode(), shot.time) for shot in shots(tmp_path, 2)] == list(
        zip(names, (0, 2, 4, 6), strict=True)
    )


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("name", ["snapshot", "snapshot.cgi", "snapshot.mp4", "snapshot.png"])
def test_a_picture_stands_alone_whatever_its_name(tmp_path, name, kind):
    Image.new("RGB", (64, 48)).save(tmp_path / name, kind)
    footage = open_footage(tmp_path / name, 5)
    assert not footage.is_sequence
    assert [shot.picture for shot in footage.shots] == [(tmp_path / name).read_bytes()]


def test_a_text_file_is_not_a_video(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Buy milk.\n" * 500)
    assert not open_footage(path, 5).is_sequence


def test_a_missing_path_and_a_folder_without_pictures_are_named(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.mp4: No such file"):
        open_footage(tmp_path / "absent.mp4", 5)
    with pytest.raises(UsageError, match="holds no pictures"):
        open_footage(tmp_path, 5)


def test_a_shot_comes_with_a_burst_that_ends_on_it(tmp_path):
    first, *_, last = shots(write_video(tmp_path / "clip.mp4", frames=22))

    assert [frame.time for frame in first.burst] == pytest.approx([-0.4, -0.2, 0])
    assert [number(frame) for frame in first.burst] == [4, 2, 0]
    assert [number(frame) for frame in last.burst] == [20]


@pytest.mark.parametrize(("every", "frames"), [(0.1, 3), (0.5, 2), (5, 1)])
def test_a_folder_gives_bursts_only_if_its_frames_are_a_moment_apart(tmp_path, every, frames):
    for index in range(6):
        Image.new("RGB", (64, 48)).save(tmp_path / f"{index}.png")

    sampled = shots(tmp_path, every)

    assert (len(sampled), len(sampled[0].burst)) == (6, frames)


def test_joined_recordings_whose_timestamps_restart_are_read_to_the_end(tmp_path):
    joined = tmp_path / "joined.ts"
    joined.write_bytes(write_video(tmp_path / "part.ts").read_bytes() * 3)

    sampled = shots(joined)

    assert [shot.time for shot in sampled] == pytest.approx(range(9))
    assert [number(shot) for shot in sampled] == [0, 10, 20] * 3
