"""Choosing and decoding frames of real H.264 and H.265, with and without B-frames."""

import random
from fractions import Fraction
from functools import partial
from itertools import pairwise

import av
import pytest
from PIL import Image

from activity_comfort.worker import decoder, gop
from activity_comfort.worker.decoder import Decoder, open_codec
from activity_comfort.worker.gop import GroupOfPictures
from activity_comfort.worker.wire import MAX_PACKETS, Layout, Shown

RATE = 10
ENCODERS = {"h264": ("libx264", "x264-params"), "hevc": ("libx265", "x265-params")}


def encode(codec, group, b_frames=0, size=(64, 64), frames=120):
    """Return the packets of frames whose brightness is twice their number."""
    library, key = ENCODERS[codec]
    encoder = av.CodecContext.create(library, "w")
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", Fraction(1, RATE), 1
    settings = f"keyint={group}:min-keyint={group}:scenecut=0:bframes={b_frames}:b-adapt=0:qp=4"
    encoder.options = {"preset": "ultrafast", key: settings + ":log-level=none" * (codec == "hevc")}
    packets = []
    for number in range(frames):
        frame = av.VideoFrame.from_image(Image.new("RGB", size, (2 * number,) * 3))
        frame.pts = number
        packets += encoder.encode(frame)
    return packets + encoder.encode(None)


def decode(reader, codec, packets, shown):
    layout = Layout(tuple(len(bytes(packet)) for packet in packets), shown, codec)
    return reader.decode(partial(open_codec, layout), [bytes(p) for p in packets], shown, 0.0)


@pytest.mark.parametrize("codec", ENCODERS)
@pytest.mark.parametrize("b_frames", [0, 2])
@pytest.mark.parametrize("length", [10, 40, 100])
def test_frames_are_recent_new_and_as_far_apart_as_is_said(codec, b_frames, length):
    rng, group, reader = random.Random(length), GroupOfPictures(), Decoder()
    burst, given, waited = False, [], 0
    for count, packet in enumerate(encode(codec, length, b_frames)):
        group.add(packet, packet.size, packet.pts / RATE, key=packet.is_keyframe)
        if not waited and rng.random() < 0.8:
            continue
        if (selection := group.select(burst=burst)) is None:
            waited += 1
            assert waited <= RATE * gop.OVERDUE_SECONDS + b_frames + 1
            continue
        frames = decode(reader, codec, selection.packets, selection.shown)
        numbers = [selection.packets[each.packet].pts for each in selection.shown]
        levels = [frame.picture.convert("L").getpixel((8, 8)) for frame in frames]
        assert levels == pytest.approx([2 * number for number in numbers], abs=1.5)
        assert [f.time for f in frames] == pytest.approx(
            [(n - numbers[-1]) / RATE for n in numbers]
        )
        assert len(frames) == (3 if burst else 1)
        assert all(2 <= later - earlier <= 5 for earlier, later in pairwise(numbers))
        assert count - numbers[-1] <= RATE * gop.RECENT_SECONDS + b_frames
        if length <= 40:
            assert len(selection.packets) <= (9 if burst else 1)
        given.append(numbers[-1])
        burst, waited = rng.random() < 0.5, 0
    assert given == sorted(set(given))
    assert len(given) >= 3


def test_a_long_group_is_decoded_once_however_often_it_is_asked_for(monkeypatch):
    fed, numbered = [], decoder._numbered
    monkeypatch.setattr(decoder, "_numbered", lambda p, n: fed.append(n) or numbered(p, n))
    packets, reader = encode("h264", 100), Decoder()
    for last in (50, 70, 99):
        assert decode(reader, "h264", packets[: last + 1], (Shown(last, 0),))
    assert fed == list(range(100))


def test_video_is_scaled_down_and_refused_past_its_limits(monkeypatch):
    clip = "h264", encode("h264", 1, size=(1280, 720), frames=1), (Shown(0, 0),)
    assert decode(Decoder(), *clip)[0].picture.size == (640, 360)
    for limit, value in (("MAX_VIDEO_PIXELS", 1000 * 720), ("LONGEST_DECODING_SECONDS", -1)):
        with monkeypatch.context() as patch:
            patch.setattr(decoder, limit, value)
            assert decode(Decoder(), *clip) == []


def test_a_stream_without_key_frames_takes_bounded_memory():
    group = GroupOfPictures()
    for number in range(3 * MAX_PACKETS):
        group.add(b"", 1, number / RATE, key=number == 0)
        assert len(group._packets) <= MAX_PACKETS
    assert group.select(burst=False) is None
