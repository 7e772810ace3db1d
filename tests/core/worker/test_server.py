"""The client and the server together, around a stand-in for vision."""

import asyncio
import gzip
import io
import random
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from aiohttp import web

from activity_comfort.observation import (
    MAX_PICTURE_BYTES,
    Activity,
    Example,
    Features,
    Frame,
    Observation,
    Status,
    View,
)
from activity_comfort.worker import client as client_module
from activity_comfort.worker import rooms, uploads, wire
from activity_comfort.worker.client import (
    Contact,
    WorkerCameraError,
    WorkerClient,
    WorkerError,
    WorkerUnreachableError,
    WorkerVersionError,
)
from tests.remote.support import until

FRAME = {wire.REQUEST_HEADER: wire.encode(wire.Request("a", 0, View()))}


@pytest.fixture
async def worker(stand_in):
    return await stand_in(tls=False)


@pytest.fixture
def client(session, worker):
    return WorkerClient(session, Contact(worker.url, worker.token))


@pytest.fixture
def post(session, worker):
    async def status(path, body=b"", headers=FRAME):
        headers = {"Authorization": f"Bearer {worker.token}"} | headers
        async with session.post(worker.url + path, data=body, headers=headers) as response:
            return response.status

    return status


@pytest.fixture
async def begin_upload(worker):
    """Give a function that sends the start of a picture and no more."""
    writers = []

    async def begin(size):
        reader, writer = await asyncio.open_connection("127.0.0.1", worker.port)
        headers = FRAME | {"Host": "worker", "Authorization": f"Bearer {worker.token}"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"POST /observe HTTP/1.1\r\n{lines}Content-Length: {size}\r\n\r\nx".encode())
        writers.append(writer)
        return reader

    yield begin
    for writer in writers:
        writer.close()


async def count(client, room, time=0):
    return (await client.observe(room, b"picture", time, View())).size[0]


@pytest.mark.parametrize("size", [0, 1, 70_000, MAX_PICTURE_BYTES])
async def test_the_picture_time_and_view_arrive_unchanged(client, worker, size):
    picture, view = (
        random.Random(0).randbytes(size),
        View(90, ignore_zones=((0, 0, 1 / 3, 1),) * 300),
    )
    await client.observe("office", picture, 12.5, view)
    assert worker.calls[0][:3] == (picture, 12.5, view)


async def test_a_burst_arrives_with_its_true_times(client, worker):
    await client.observe("a", wire.Clip.of_pictures([b"one", b"second"], [3, 3.25]), 10, View())
    assert worker.calls[0][4] == [Frame(b"one", 9.75), Frame(b"second", 10)]


async def test_a_clip_that_cannot_be_decoded_is_unreadable(client, worker):
    layout = wire.Layout((4,), (wire.Shown(0, 0),), "h264")
    seen = await client.observe("a", wire.Clip(layout, b"junk"), 0, View())
    assert (seen.status, worker.calls) == (Status.UNREADABLE, [])


async def test_each_room_keeps_its_own_state_until_it_is_forgotten(client):
    assert [await count(client, room) for room in ("a", "a", "b")] == [1, 2, 1]
    await client.forget("a")
    await client.forget("never seen")
    assert [await count(client, room) for room in ("a", "b")] == [1, 2]


async def test_a_room_begins_afresh_when_its_hubs_clock_has(client):
    assert [await count(client, "a", time) for time in (9000, 8999, 20, 25)] == [1, 2, 1, 2]


async def test_all_rooms_are_analysed_on_one_thread_off_the_loop(client, worker):
    await asyncio.gather(*(count(client, str(room)) for room in range(8)))
    (thread,) = {call[3] for call in worker.calls}
    assert thread is not threading.current_thread()


async def test_hubs_take_turns_however_many_rooms_they_have(worker):
    worker.gate.clear()
    asked = [("big", "a"), ("big", "a"), ("big", "b"), ("big", "c"), ("small", "d")]
    looks = asyncio.gather(
        *(worker.rooms.observe(hub, wire.Request(r, 0, View()), r.encode()) for hub, r in asked)
    )
    await until(lambda: worker.calls)
    worker.gate.set()
    await looks
    assert b"".join(call[0] for call in worker.calls) == b"adbca"


async def test_a_room_that_floods_is_refused_at_once_and_others_are_served(client, worker, post):
    worker.gate.clear()
    flood = [asyncio.create_task(post(wire.OBSERVE)) for _ in range(rooms.MAX_WAITING_PER_ROOM + 3)]
    await until(lambda: sum(task.done() for task in flood) == 3)
    worker.gate.set()
    assert await count(client, "b") == 1
    assert sorted(await asyncio.gather(*flood)) == [200] * rooms.MAX_WAITING_PER_ROOM + [429] * 3


async def test_a_room_too_many_is_refused_until_one_leaves_or_is_abandoned(client, monkeypatch):
    for room in range(rooms.MAX_ROOMS):
        await count(client, str(room))
    with pytest.raises(WorkerError, match="64 rooms at most"):
        await count(client, "extra")
    await client.forget("0")
    assert await count(client, "extra") == 1
    monkeypatch.setattr(rooms, "ABANDONED_SECONDS", -1)
    assert [await count(client, room) for room in ("another", "extra")] == [1, 1]


async def test_an_oversized_picture_is_neither_sent_nor_waited_for(client, worker, begin_upload):
    observation = await client.observe("a", bytes(MAX_PICTURE_BYTES + 1), 0, View())
    assert (observation.status, worker.requests) == (Status.TOO_LARGE, [])
    assert b"413" in await (await begin_upload(MAX_PICTURE_BYTES + 1)).readline()
    assert not worker.calls


@pytest.mark.parametrize(("size", "fit"), [(100, uploads.MAX_UPLOADS), (MAX_PICTURE_BYTES, 4)])
async def test_stalled_uploads_give_way_to_other_rooms(client, begin_upload, size, fit):
    oldest = await begin_upload(size)
    await count(client, "b")
    for _ in range(fit + 4):
        await begin_upload(size)
    assert b"408" in await oldest.readline()
    assert await count(client, "b") == 2


async def test_a_stalled_upload_is_given_up(begin_upload, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOAD_SECONDS", 0.01)
    assert b"408" in await (await begin_upload(100)).readline()


async def test_a_failure_resets_one_room_and_logs_no_picture(client, caplog):
    await count(client, "a")
    await count(client, "b")
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await client.observe("a", b"a private picture", 0, View())
    assert [await count(client, room) for room in ("a", "b")] == [1, 2]
    assert "Analysis failed" in caplog.text
    assert "a private picture" not in caplog.text


async def test_a_malformed_request_is_refused(post):
    async def chunks():
        yield b"picture"

    assert await post(wire.OBSERVE, b"picture", {}) == 400
    assert await post(wire.OBSERVE, b"picture", {wire.REQUEST_HEADER: "{}"}) == 400
    assert await post(wire.OBSERVE, b"picture", FRAME | {wire.PROTOCOL_HEADER: "0"}) == 400
    layout = wire.encode(wire.Clip.of_pictures([b"longer picture"], [0]).layout)
    assert await post(wire.OBSERVE, b"picture", FRAME | {wire.LAYOUT_HEADER: layout}) == 400
    assert await post(wire.OBSERVE, chunks()) == 411
    assert await post(wire.FORGET, b'{"room": 1}') == 400
    assert await post(wire.EXAMPLES, b"\xff") == 400
    assert await post(wire.EXAMPLES, io.BytesIO(bytes(wire.MAX_MESSAGE_BYTES + 1))) == 413


async def test_damaged_requests_harm_no_other_room_and_are_not_logged(client, worker, caplog):
    rng, frame = random.Random(0), FRAME[wire.REQUEST_HEADER]
    sound = (
        f"POST /observe HTTP/1.1\r\nHost: w\r\nAuthorization: Bearer {worker.token}\r\n"
        f"{wire.REQUEST_HEADER}: {frame}\r\nContent-Length: 7\r\n\r\npicture"
    ).encode()
    for attempt in range(1, 151):
        at, lost = rng.randrange(len(sound)), rng.choice([0, 1, 5, len(sound)])
        _, writer = await asyncio.open_connection("127.0.0.1", worker.port)
        writer.write(sound[:at] + rng.randbytes(rng.randint(0, 4)) + sound[at + lost :])
        assert await count(client, "office") == attempt
        writer.close()
    assert not [record for record in caplog.records if record.exc_info]


async def test_everything_but_the_health_check_needs_the_token(session, worker):
    async with session.get(worker.url + wire.HEALTH) as response:
        assert await response.text() == "ok"
    for path in (
        wire.DESCRIBE,
        wire.OBSERVE,
        wire.OWN_CAMERA,
        wire.EXAMPLES,
        wire.FORGET,
        "/",
        "/x",
    ):
        for shown in ("", "Bearer ", f"Bearer {worker.token[:-1]}", f"Bearer {worker.token}é"):
            headers = FRAME | {"Authorization": shown}
            async with session.post(worker.url + path, headers=headers) as response:
                assert response.status == 401
    assert not worker.calls


async def test_examples_cross_only_when_they_change_or_are_lost(client, worker):
    rng, examples, known, crossings = random.Random(0), (), (), 0
    for _ in range(150):
        match rng.choice(["teach", "forget all", "copy", "lose", "look", "look"]):
            case "teach":
                label = rng.choice([*Activity, None])
                examples += (Example(label, Features("setup", rng.randbytes(1500))),)
            case "forget all":
                examples = ()
            case "copy":
                examples = tuple(map(replace, examples))
            case "lose":
                worker.rooms.forget("a")
                known = ()
        await client.observe("a", b"picture", 0, View(examples=examples))
        crossings, known = crossings + (examples not in ((), known)), examples
        assert worker.calls[-1][2].examples == examples
        assert [path for path, _ in worker.requests].count(wire.EXAMPLES) == crossings
    assert 20 < crossings < 75


async def test_a_worker_without_a_camera_says_so(client):
    with pytest.raises(WorkerCameraError, match="--camera"):
        await client.observe("a", None, 0, View())


async def test_rooms_behind_a_hung_request_fail_with_it(client, worker, monkeypatch):
    worker.gate.clear()
    with monkeypatch.context() as patch:
        patch.setattr(client_module, "ANSWER_SECONDS", 0.1)
        first = asyncio.create_task(count(client, "a"))
        await asyncio.sleep(0)
    errors = await asyncio.gather(first, count(client, "b"), return_exceptions=True)
    assert [type(error) for error in errors] == [WorkerUnreachableError] * 2
    assert {str(error) for error in errors} == {"The worker did not answer within 0.1 s"}
    worker.gate.set()
    assert await count(client, "b") == 1


@pytest.mark.parametrize(
    ("status", "protocol", "kind", "message"),
    [
        (307, wire.PROTOCOL, WorkerError, "307"),
        (200, wire.PROTOCOL, WorkerError, "Malformed observation"),
        (200, "", WorkerUnreachableError, "other than a worker"),
        (400, wire.PROTOCOL - 1, WorkerVersionError, "Update Activity Comfort on the worker"),
        (400, wire.PROTOCOL + 1, WorkerVersionError, "Update Activity Comfort on this machine"),
    ],
)
async def test_a_strange_answer_is_named_and_no_redirect_followed(
    serve, status, protocol, kind, message
):
    async def answer(_request):
        headers = {wire.PROTOCOL_HEADER: str(protocol), "Location": "/elsewhere"}
        return web.Response(status=status, headers=headers, text="<html>")

    app = web.Application()
    app.router.add_post(wire.OBSERVE, answer)
    with pytest.raises(kind, match=message):
        await count(WorkerClient(await serve(app), Contact("http://worker")), "a")


async def test_a_packed_answer_is_not_unpacked_past_the_limit(serve):
    async def answer(_request):
        padded = wire.encode(Observation(Status.OK)) + " " * wire.MAX_MESSAGE_BYTES
        headers = {wire.PROTOCOL_HEADER: str(wire.PROTOCOL), "Content-Encoding": "gzip"}
        return web.Response(headers=headers, body=gzip.compress(padded.encode()))

    app = web.Application()
    app.router.add_post(wire.OBSERVE, answer)
    client = WorkerClient(await serve(app), Contact("http://worker"))
    with pytest.raises(WorkerError, match="Malformed observation"):
        await client.observe("a", b"a picture", 0, View())


def test_the_hubs_side_loads_neither_numpy_nor_an_engine():
    code = (
        "import sys; from activity_comfort.worker import backbone, client, pairing, process;"
        "print(*{'numpy', 'onnxruntime', 'ncnn', 'PIL', 'av'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
