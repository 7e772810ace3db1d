"""Bytes to an upright picture."""

import io
import random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from activity_comfort.observation import MAX_PICTURE_BYTES, Activity, Status
from activity_comfort.vision import PictureError, Pipeline, open_picture
from activity_comfort.vision.picture import FORMATS, working_picture
from models.figure import room_frame, room_scene


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def room():
    return room_frame(Activity.STANDING_RELAXED, 0)


def tagged(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


def with_hidden_twin(image):
    """Put a copy of the person to their right, and make that part transparent."""
    left, _, right, _ = map(round, room_scene(Activity.STANDING_RELAXED, 0).box)
    twin = image.crop((left - 20, 0, right + 20, image.height)).convert("RGBA")
    twin.putalpha(0)
    both = image.convert("RGBA")
    both.paste(twin, (image.width - twin.width, 0))
    return both


def with_alpha(image, level):
    image = image.copy()
    image.putalpha(level)
    return image


def sixteen_bit(image, order):
    return Image.fromarray((np.asarray(image.convert("L"), np.uint16) * 257).astype(order))


WAYS = {
    "progressive": lambda image: saved(image, "JPEG", progressive=True),
    "cmyk": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "grey": lambda image: saved(image.convert("L"), "JPEG"),
    "exif": lambda image: saved(image.rotate(90, expand=True), "JPEG", exif=tagged(6)),
    "damaged-exif": lambda image: saved(image, "PNG", exif=b"Exif\0\0no tags here"),
    "transparent-part": lambda image: saved(with_hidden_twin(image), "PNG"),
    "unused-alpha": lambda image: saved(with_alpha(image, 0), "PNG"),
    "palette": lambda image: saved(image.convert("P"), "PNG"),
    "16-bit": lambda image: saved(sixteen_bit(image, "<u2"), "PNG"),
    "big-endian": lambda image: saved(sixteen_bit(image, ">u2"), "TIFF"),
    "webp": lambda image: saved(image, "WEBP"),
    "padded": lambda image: saved(image, "JPEG") + bytes(4096),
    "180p": lambda image: saved(image.resize((320, 180)), "JPEG"),
    "4k": lambda image: saved(image.resize((3840, 2160)), "JPEG"),
}


def assert_same_person(observation, clean):
    (person,), (expected,) = observation.people, clean.people
    assert person.posture is expected.posture
    scale = clean.size[0] / observation.size[0]
    assert np.array(person.box) * scale == pytest.approx(expected.box, abs=12)


@pytest.fixture(scope="module")
def clean(networks, room):
    return Pipeline(networks).observe_photo(room), Pipeline(networks).observe(room, 0)


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_save_a_picture_shows_the_same_person(networks, room, clean, way):
    (photo, frame), data, pipeline = clean, WAYS[way](room), Pipeline(networks)

    assert_same_person(pipeline.observe_photo(data), photo)
    assert_same_person(pipeline.observe(data, 0), frame)
    assert pipeline.observe(data[: len(data) // 2], 5).status is Status.UNREADABLE
    # Other bytes with the same pixels, which a quiet room only glimpses.
    assert_same_person(pipeline.observe(data + b"\0", 10), frame)


def test_any_format_size_and_orientation_gives_what_a_viewer_shows(room):
    rng = random.Random(0)
    kinds = {"JPEG": "L RGB CMYK", "PNG": "L LA RGB RGBA", "WEBP": "RGB", "TIFF": "L RGB CMYK"}
    for _ in range(40):
        kind, orientation = rng.choice(list(kinds)), rng.randint(1, 8)
        mode, rotation = rng.choice(kinds[kind].split()), rng.choice((0, 90, 180, 270))
        stored = room.resize((rng.randint(64, 400), rng.randint(64, 400))).convert(mode)
        data = saved(stored, kind, exif=tagged(orientation))
        stored.info["exif"] = tagged(orientation).tobytes()
        shown = ImageOps.exif_transpose(stored).convert("RGB").rotate(-rotation, expand=True)

        picture = working_picture(data, rotation, 64)

        assert picture.size == shown.size, (kind, orientation)
        assert 64 <= min(picture.image.size) < 128
        expected = np.asarray(shown.resize(picture.image.size, Image.Resampling.BOX), int)
        assert abs(expected - np.asarray(picture.image)).mean() < 6, (kind, mode, orientation)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_reduced_picture_is_the_full_one_scaled_down(room, orientation, rotation):
    data = saved(room.resize((1280, 720)), "JPEG", exif=tagged(orientation))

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


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_anywhere_gives_a_picture_or_a_refusal(room, kind):
    rng = np.random.default_rng(0)
    clean = np.frombuffer(saved(room.resize((160, 90)), kind, exif=tagged(6)), np.uint8)
    outcomes = set()
    for reach in (700, len(clean)) * 50:
        data = clean.copy()
        data[rng.integers(min(len(data), reach), size=3)] = rng.integers(256, size=3)
        end = rng.integers(len(data)) if rng.random() < 0.2 else None
        try:
            outcomes.add(working_picture(data[:end].tobytes(), 0).image.mode)
        except PictureError as error:
            outcomes.add(error.status)

    assert outcomes - {Status.TOO_LARGE} == {"RGB", Status.UNREADABLE}
