"""Bytes to an upright picture."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from activity_comfort.observation import MAX_PICTURE_BYTES, Activity, Status
from activity_comfort.vision import PictureError, Watcher, open_picture
from activity_comfort.vision.picture import working_picture
from models.figure import room_frame


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def room():
    return room_frame(Activity.STANDING_RELAXED, 0)


@pytest.mark.parametrize(
    "save",
    [
        lambda image: saved(image, "JPEG", progressive=True),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(image.convert("L"), "JPEG"),
        lambda image: saved(image.convert("RGBA"), "PNG"),
        lambda image: saved(image.convert("P"), "PNG"),
        lambda image: saved(
            Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257), "PNG"
        ),
        lambda image: saved(image, "WEBP"),
        lambda image: saved(image, "JPEG") + bytes(4096),
        lambda image: saved(image.resize((320, 180)), "JPEG"),
        lambda image: saved(image.resize((3840, 2160)), "JPEG"),
    ],
    ids=[
        "progressive",
        "cmyk",
        "grey",
        "alpha",
        "palette",
        "16-bit",
        "webp",
        "padded",
        "180p",
        "4k",
    ],
)
def test_every_way_to_save_a_picture_shows_the_same_person(networks, room, save):
    (expected,) = Watcher(networks).observe_photo(room).people

    observation = Watcher(networks).observe_photo(save(room))

    (person,) = observation.people
    assert person.posture is expected.posture
    scale = room.width / observation.size[0]
    assert np.array(person.box) * scale == pytest.approx(expected.box, abs=12)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_reduced_picture_is_the_full_one_scaled_down(room, orientation, rotation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(room.resize((1280, 720)), "JPEG", exif=exif)

    full, working = open_picture(data, rotation), working_picture(data, rotation)

    assert working.size == full.size
    assert min(working.image.size) == 360
    assert abs(np.asarray(full.reduce(2), int) - np.asarray(working.image)).mean() < 3


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda room: b"", Status.UNREADABLE),
        (lambda room: b"<html>401 Unauthorized</html>", Status.UNREADABLE),
        (lambda room: saved(room, "JPEG")[:6000], Status.UNREADABLE),
        (lambda room: saved(Image.new("RGB", (1, 1)), "PNG"), Status.UNREADABLE),
        (lambda room: saved(Image.new("L", (9000, 40)), "PNG"), Status.UNREADABLE),
        (lambda room: saved(Image.new("1", (8000, 7000)), "PNG"), Status.TOO_LARGE),
        (lambda room: saved(Image.new("1", (20000, 20000)), "PNG"), Status.TOO_LARGE),
        (lambda room: bytes(MAX_PICTURE_BYTES + 1), Status.TOO_LARGE),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(room, make, status):
    with pytest.raises(PictureError) as refusal:
        working_picture(make(room), 0)

    assert refusal.value.status is status


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damage_anywhere_gives_a_picture_or_a_refusal(room, kind):
    rng = np.random.default_rng(0)
    clean = np.frombuffer(saved(room.resize((160, 90)), kind), np.uint8)
    outcomes = set()
    for _ in range(100):
        data = clean.copy()
        data[rng.integers(min(len(data), 700), size=3)] = rng.integers(256, size=3)
        try:
            outcomes.add(working_picture(data.tobytes(), 0).image.mode)
        except PictureError as error:
            outcomes.add(error.status)

    assert outcomes <= {"RGB", Status.UNREADABLE, Status.TOO_LARGE}
