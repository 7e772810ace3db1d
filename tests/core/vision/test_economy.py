"""The short cuts that save time, and that none of them hides a person."""

import io
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from activity_comfort.observation import Activity, Posture, Status
from activity_comfort.vision.thumbnails import Decoder
from models.figure import random_cutout, room_frame

SIZES = [(640, 360), (800, 600), (1280, 720), (1366, 768), (1920, 1080), (2688, 1520), (1921, 1081)]


def jpeg(picture, orientation=1):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    picture.save(file, "JPEG", exif=exif)
    return file.getvalue()


@pytest.mark.parametrize("size", SIZES)
def test_a_glimpse_gives_the_thumbnail_that_the_whole_picture_does(size):
    rng = np.random.default_rng(size)
    pictures = [room_frame(activity, 0).resize(size) for activity in (None, Activity.WALKING)]
    for rotation in (0, 90, 180, 270):
        orientation = int(rng.integers(1, 9))
        before, after = (jpeg(picture, orientation) for picture in pictures)
        decoder = Decoder()
        decoder.thumbnail(before, rotation, quiet=True)

        glimpse = decoder.thumbnail(after, rotation, quiet=True)

        whole = Decoder().thumbnail(after, rotation, quiet=False)
        assert glimpse.sizes == whole.sizes
        assert abs(glimpse.cells - whole.cells).max() < 6
        assert glimpse.image is None or size not in ((1280, 720), (1920, 1080))


def test_a_camera_that_changes_size_or_breaks_off_is_noticed_in_a_glimpse(camera):
    room = room_frame(Activity.TYPING, 0)
    for _ in range(3):
        observation = camera.show(room.resize((1280, 720)))
    assert observation.skipped

    cut_short = jpeg(room.resize((1280, 720)))[:9000]
    assert camera.pipeline.observe(cut_short, camera.time).status is Status.UNREADABLE
    observation = camera.show(room)
    assert observation.size == (640, 360)
    assert [person.posture for person in observation.people] == [Posture.SEATED]


def test_a_jpeg_after_another_format_is_not_taken_for_that_ones_working_size():
    room, decoder = room_frame(Activity.TYPING, 0).resize((1920, 1080)), Decoder()
    before = decoder.thumbnail(room, 0, quiet=True)

    after = decoder.thumbnail(jpeg(room), 0, quiet=True)

    assert after.sizes == Decoder().thumbnail(jpeg(room), 0, quiet=False).sizes != before.sizes


def with_curtain(step):
    room = room_frame(None, 0).copy()
    draw = ImageDraw.Draw(room)
    for fold in range(8):
        x = 400 + 24 * fold + (0, 8, 16)[step % 3]
        draw.rectangle((x, 60, x + 11, 330), fill=(40, 110, 120))
    return room


def test_a_curtain_that_comes_round_again_costs_no_search_and_hides_nobody(camera):
    seen = [camera.show(with_curtain(step)) for step in range(15)]
    assert not any(observation.people for observation in seen)
    assert not seen[1].skipped
    assert all(observation.skipped for observation in seen[6:])

    room = with_curtain(15)
    visitor = random_cutout(Activity.STANDING_RELAXED, np.random.default_rng(1), 200).image
    room.paste(visitor, (500 - visitor.width // 2, 340 - visitor.height), visitor)

    assert [person.posture for person in camera.show(room).people] == [Posture.STANDING]


def test_most_frames_of_a_walk_need_no_network_and_the_box_keeps_up(camera, networks, monkeypatch):
    walker = random_cutout(Activity.WALKING, np.random.default_rng(1), 200)
    left, _, right, bottom = walker.box
    camera.show(room_frame(None, 0))
    monkeypatch.setattr(networks, "estimate", estimate := Mock(wraps=networks.estimate))
    for x in (120, 220, 330, 450, 520, 400, 290, 180, 300, 410):
        room = room_frame(None, 0).copy()
        room.paste(walker.image, (int(x - (left + right) / 2), int(340 - bottom)), walker.image)

        observation = camera.show(room)

        (person,) = observation.people
        assert (person.box[0] + person.box[2]) / 2 == pytest.approx(x, abs=15)
    assert (person.id, person.activity) == (1, Activity.WALKING)
    assert estimate.call_count <= 5


def test_someone_who_takes_up_a_book_where_they_sit_is_looked_at_within_minutes(camera):
    for time in range(4):
        camera.show(room_frame(Activity.SEATED_QUIET, 5 * time))

    seen = [camera.show(room_frame(Activity.READING, 30 * n), after=30) for n in range(6)]

    assert [person.activity for person in seen[-1].people] == [Activity.READING]
