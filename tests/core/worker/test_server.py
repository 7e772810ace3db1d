"""The client and the server together, around a stand-in for vision."""

import asyncio
import io
import random
import subprocess
import sys
import threading

import pytest
from aiohttp import web

from activity_comfort.observation import MAX_PICTURE_BYTES, Observation, Status, View
from activity_comfort.worker import wire
from activity_comfort.worker.client import WorkerClient, WorkerError
from activity_comfort.worker.server import create_app

URL = "http://worker"


@pytest.fixture
def calls():
    return []


@pytest.fixture
async def session(serve, calls):
    class Counter:
        """Reports, as the picture's width, how many pictures the room has had."""

        count = 0

        def observe(self, picture, time, view):
            calls.append((picture, time, view, threading.current_thread()))
            self.count += 1
            if picture == b"a private picture":
                raise ZeroDivisionError
            return Observation(Status.OK, size=(self.count, 0))

    return await serve(create_app(Counter))


@pytest.fixture
def client(session):
    return WorkerClient(session, URL)


async def count(client, room):
    return (await client.observe(room, b"picture", 0, View())).size[0]


@pytest.mark.parametrize("size", [0, 1, 70_000, MAX_PICTURE_BYTES])
async def test_the_picture_time_and_view_arrive_unchanged(client, calls, size):
    picture, view = random.Random(0).randbytes(size), View(90, ignore_zones=((0, 0, 0.5, 1),))
    await client.observe("office", picture, 12.5, view)
    assert calls[0][:3] == (picture, 12.5, view)


async def test_each_room_keeps_its_own_state_until_it_is_forgotten(client):
    assert [await count(client, room) for room in ("a", "a", "b")] == [1, 2, 1]
    await client.forget("a")
    await client.forget("never seen")
    assert [await count(client, room) for room in ("a", "b")] == [1, 2]


async def test_all_rooms_are_analysed_on_one_thread_off_the_loop(client, calls):
    await asyncio.gather(*(count(client, str(room)) for room in range(8)))
    (thread,) = {call[3] for call in calls}
    assert thread is not threading.current_thread()


async def test_a_room_too_many_is_refused_until_another_leaves(client):
    for room in range(wire.MAX_ROOMS):
        await count(client, str(room))
    with pytest.raises(WorkerError, match="64 rooms at most"):
        await count(client, "extra")
    await client.forget("0")
    assert await count(client, "extra") == 1


async def test_an_oversized_picture_is_neither_sent_nor_accepted(client, session, calls):
    picture = bytes(wire.MAX_BODY_BYTES + 1)
    assert await client.observe("a", picture, 0, View()) == Observation(Status.TOO_LARGE)
    async with session.post(URL + wire.OBSERVE, data=io.BytesIO(picture)) as response:
        assert response.status == 413
    assert not calls


async def test_a_failure_resets_one_room_and_logs_no_picture(client, caplog):
    await count(client, "a")
    await count(client, "b")
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await client.observe("a", b"a private picture", 0, View())
    assert [await count(client, room) for room in ("a", "b")] == [1, 2]
    assert "Analysis failed" in caplog.text
    assert "a private picture" not in caplog.text


@pytest.mark.parametrize(
    ("path", "content_type", "body", "status"),
    [
        (wire.OBSERVE, "image/jpeg", b"picture", 415),
        (wire.OBSERVE, wire.UPLOAD_TYPE, b"", 400),
        (wire.OBSERVE, wire.UPLOAD_TYPE, b"\xff\xd8\xff\n a bare picture", 400),
        (wire.OBSERVE, wire.UPLOAD_TYPE, b"{}\npicture", 400),
        (wire.OBSERVE, wire.UPLOAD_TYPE, wire.encode(wire.Frame("a", 0, View())).encode(), 400),
        (wire.FORGET, "application/json", b'{"room": 1}', 400),
    ],
)
async def test_a_malformed_request_is_refused(session, path, content_type, body, status):
    headers = {"Content-Type": content_type}
    async with session.post(URL + path, data=body, headers=headers) as response:
        assert response.status == status


async def test_a_picture_does_not_follow_a_redirect(serve):
    async def redirect(_request):
        raise web.HTTPTemporaryRedirect("/elsewhere")

    app = web.Application()
    app.router.add_post(wire.OBSERVE, redirect)
    with pytest.raises(WorkerError, match="307"):
        await count(WorkerClient(await serve(app), URL), "a")


def test_the_hubs_side_loads_neither_numpy_nor_an_engine():
    code = (
        "import sys; from activity_comfort.worker import backbone, client, process, wire;"
        "print(*{'numpy', 'onnxruntime', 'ncnn', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
