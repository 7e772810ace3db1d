"""A worker's own camera: a real stream, files, and a stand-in for picamera2."""

import asyncio
import io
import socket
import sys
from contextlib import ExitStack, closing
from importlib.machinery import ModuleSpec
from itertools import count, pairwise
from unittest.mock import MagicMock

import av
import pytest
from aiohttp import web
from PIL import Image

from activity_comfort.observation import Observation, Status, View
from activity_comfort.worker import camera as camera_module
from activity_comfort.worker import feeds, gop
from activity_comfort.worker import stream as stream_module
from activity_comfort.worker.camera import Camera, CameraError
from activity_comfort.worker.feeds import find_feed
from activity_comfort.worker.rooms import Rooms
from activity_comfort.worker.wire import Request
from tests.core.test_cli_footage import write_video
from tests.remote.rtsp import PASSWORD, RtspCamera
from tests.remote.support import until

STEP = 4


def level(picture):
    return picture.convert("L").getpixel((8, 8))


def number(picture):
    return round(level(picture) / STEP)


def numbered(frames):
    return [Image.new("RGB", (64, 48), (STEP * n,) * 3) for n in range(frames)]


async def take(camera, room="a"):
    (frame,) = await camera.take(room)
    return frame.picture


@pytest.fixture
def stream(loopback):
    """Give a stream whose frames show their number as their brightness."""
    stream = RtspCamera(numbered(60), group=6)
    yield stream
    stream.stop()


@pytest.fixture
def open_camera(monkeypatch):
    monkeypatch.setattr(camera_module, "REOPEN_SECONDS", 0)
    with ExitStack() as cleanup:
        yield lambda source: cleanup.enter_context(closing(Camera(find_feed(str(source)))))


async def test_the_camera_is_open_only_while_a_room_wants_it(stream, open_camera, monkeypatch):
    camera = open_camera(stream.url)
    await asyncio.sleep(0.1)
    assert stream.viewers == 0
    first, second = await asyncio.gather(take(camera), take(camera, "b"))
    assert first.size == second.size == (64, 48)

    camera.release("a")
    sent = stream.sent
    await until(lambda: stream.sent > sent + 3)
    assert stream.viewers == 1
    camera.release("b")
    await until(lambda: not stream.viewers)

    monkeypatch.setattr(camera_module, "LINGER_SECONDS", 0)
    await take(camera)
    await until(lambda: not stream.viewers)


async def test_a_look_that_waits_its_turn_takes_no_picture_of_a_forgotten_room(open_camera, stream):
    pipeline, camera = MagicMock(), open_camera(stream.url)
    rooms = Rooms(lambda: pipeline, camera)
    looks = [asyncio.create_task(rooms.observe("hub", Request("a", 0, View()), None)) for _ in "12"]
    await asyncio.sleep(0)

    rooms.forget("a")

    _, waiting = await asyncio.gather(*looks, return_exceptions=True)
    await rooms.close()
    assert isinstance(waiting, CameraError)
    assert not camera._claims


@pytest.mark.parametrize("kind", ["rtsp", "key frames only"])
async def test_a_room_gets_a_burst_only_after_someone_has_moved(open_camera, tmp_path, kind):
    stream = RtspCamera(numbered(60), group=6)
    clip = tmp_path / "clip.avi"
    write_video(clip, codec="rawvideo")
    pipeline = MagicMock()
    pipeline.observe_burst.side_effect = [Observation(Status.OK, wants_burst=w) for w in (1, 0, 0)]
    rooms = Rooms(lambda: pipeline, open_camera(stream.url if kind == "rtsp" else clip))
    for time in (10, 20, 30):
        await rooms.observe("hub", Request("a", time, View()), None)
    await rooms.close()
    stream.stop()

    before, burst, after = (call.args[0] for call in pipeline.observe_burst.call_args_list)
    assert (len(before), len(burst), len(after), burst[-1].time) == (1, 3, 1, 20)
    for earlier, later in pairwise(burst):
        assert 0.18 < later.time - earlier.time < 1
        assert level(earlier.picture) < level(later.picture)


async def test_a_lost_stream_is_named_without_its_password_and_comes_back(
    stream, open_camera, caplog
):
    camera = open_camera(f' "{stream.url.replace("rtsp", "RTSP")}" ')
    await take(camera)
    stream.stop()
    await until(lambda: camera._last_sign is None)
    for _ in range(3):
        with pytest.raises(CameraError, match=r"gives no picture: Connection refused$"):
            await take(camera)
    stream.start()
    assert (await take(camera)).size == (64, 48)
    assert caplog.text.count("gives no picture") == 1
    assert "127.0.0.1" not in caplog.text


async def test_a_wrong_password_is_named_and_not_repeated(stream, open_camera, caplog):
    with pytest.raises(CameraError, match="401") as error:
        await take(open_camera(stream.url.replace(PASSWORD, "secret")))
    assert "secret" not in str(error.value) + caplog.text


async def test_a_camera_that_never_answers_is_given_up(open_camera, monkeypatch):
    monkeypatch.setattr(stream_module, "SILENT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        camera = open_camera(f"rtsp://127.0.0.1:{silent.getsockname()[1]}/")
        with pytest.raises(CameraError, match="sent nothing"):
            await take(camera)


async def test_a_stream_without_key_frames_is_named_once(stream, open_camera, monkeypatch, caplog):
    monkeypatch.setattr(camera_module, "PICTURE_SECONDS", 0.3)
    stream._packets = stream._packets[1:6]
    camera = open_camera(stream.url)
    for _ in range(2):
        with pytest.raises(CameraError, match="no picture within"):
            await take(camera)
    assert caplog.text.count("no picture within") == 1


async def test_a_stream_that_is_joined_between_key_frames_is_read(open_camera):
    stream = RtspCamera(numbered(15), group=15)
    stream._packets.append(stream._packets.pop(0))
    try:
        assert number(await take(open_camera(stream.url))) == 0
    finally:
        stream.stop()


@pytest.mark.parametrize("path", ["snapshot.jpg", "snapshot.cgi", "mjpeg"])
async def test_a_camera_over_http_gives_fresh_pictures(
    aiohttp_server, open_camera, monkeypatch, path
):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:0")
    monkeypatch.delenv("no_proxy", raising=False)
    numbers = count(1)

    def jpeg():
        Image.new("RGB", (64 + 2 * next(numbers), 48)).save(file := io.BytesIO(), "JPEG")
        return file.getvalue()

    async def camera(request):
        if path != "mjpeg":
            return web.Response(body=jpeg(), content_type="image/jpeg")
        kind = "multipart/x-mixed-replace; boundary=frame"
        await (response := web.StreamResponse(headers={"Content-Type": kind})).prepare(request)
        while True:
            start = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
            await response.write(start % len(picture := jpeg()) + picture + b"\r\n")
            await asyncio.sleep(0.05)

    app = web.Application()
    app.router.add_get(f"/{path}", camera)
    opened = open_camera((await aiohttp_server(app)).make_url(f"/{path}"))
    first, second = await take(opened), await take(opened)
    await asyncio.to_thread(opened.close)
    assert first.width < second.width


async def test_a_usb_camera_is_named_if_absent_and_given_time_to_settle(
    open_camera, tmp_path, monkeypatch
):
    with pytest.raises(CameraError, match="No such file"):
        await take(open_camera("/dev/v4l/by-id/absent"))
    clip = write_video(tmp_path / "clip.avi", codec="rawvideo")
    monkeypatch.setattr(stream_module, "open_video", lambda *_, **__: av.open(clip))
    assert number(await take(open_camera("0"))) == pytest.approx(20, abs=1)


@pytest.mark.parametrize(
    ("typed", "opened"),
    [
        ("rtsp://me:a@b#c/d@cam:554/x", "rtsp://me:a%40b%23c%2Fd@cam:554/x"),
        ("rtsp://me:a%40b@cam/x", "rtsp://me:a%40b@cam/x"),
        ("http://cam:80/x?user=me@home", "http://cam:80/x?user=me@home"),
        ("2", "/dev/video2"),
        ("/dev/v4l/by-id/usb-camera", "/dev/v4l/by-id/usb-camera"),
    ],
)
def test_a_source_is_read_as_meant(typed, opened):
    assert find_feed(typed).args == (opened,)


def test_a_file_plays_in_order_and_again(tmp_path, monkeypatch):
    for module in (feeds, stream_module):
        monkeypatch.setattr(module, "time", MagicMock(monotonic=count().__next__))
    monkeypatch.setattr(gop, "OVERDUE_SECONDS", -1)
    with closing(find_feed(str(write_video(tmp_path / "10:30.mp4", frames=8)))()) as frames:
        pictures = [grab(False) for _, grab in zip(range(16), frames, strict=False)]
    shown = [round(level(frames[0].picture) / 8) for frames in pictures if frames]
    lap = shown[: len(shown) // 2]
    assert (shown, lap[0], lap[-1]) == (sorted(set(lap)) * 2, 0, 7)


async def test_a_still_is_a_camera_and_a_file_without_video_is_not(tmp_path, open_camera):
    Image.new("RGB", (64, 48)).save(tmp_path / "still.jpg")
    assert (await take(open_camera(tmp_path / "still.jpg"))).size == (64, 48)
    with av.open(tmp_path / "sound.wav", "w") as sound:
        sound.add_stream("pcm_s16le")
        sound.start_encoding()
    with pytest.raises(CameraError, match="sends no video"):
        await take(open_camera(tmp_path / "sound.wav"))


async def test_a_pi_camera_keeps_its_whole_view_and_is_closed_again(open_camera, monkeypatch):
    with pytest.raises(CameraError, match="python3-picamera2"):
        find_feed("picamera")
    library = MagicMock(__spec__=ModuleSpec("picamera2", None))
    monkeypatch.setitem(sys.modules, "picamera2", library)
    device = library.Picamera2.return_value.__enter__.return_value
    device.sensor_resolution = (3280, 2464)
    device.capture_image.return_value = Image.new("RGBX", (960, 720))

    camera = open_camera("picamera:1")
    assert (await take(camera)).mode == "RGB"
    camera.release("a")
    await until(lambda: library.Picamera2.return_value.__exit__.called)
    library.Picamera2.assert_called_once_with(1)
    sizes = device.create_video_configuration.call_args.kwargs
    assert (sizes["main"], sizes["raw"]) == ({"size": (960, 720)}, {"size": (1640, 1232)})
    assert device.capture_image.call_count == 1
