"""The backbone is downloaded once, and only a sound copy is ever in place."""

import asyncio
import errno
import hashlib
import os
import random

import aiohttp
import pytest
from aiohttp import web

from activity_comfort.worker import backbone as module
from activity_comfort.worker.backbone import (
    FILE_NAME,
    BackboneError,
    ensure_backbone,
    find_backbone,
)

WEIGHTS = random.Random(0).randbytes(700_000)


def quietly(_received, _total):
    pass


@pytest.fixture
def host(serve, monkeypatch):
    """Give a function that puts a handler where the backbone is fetched from."""
    monkeypatch.setattr(module, "URL", "http://models/weights")
    monkeypatch.setattr(module, "SHA256", hashlib.sha256(WEIGHTS).hexdigest())
    monkeypatch.setattr(module, "SIZE", len(WEIGHTS))

    async def start(handler):
        app = web.Application()
        app.router.add_get("/weights", handler)
        return await serve(app)

    return start


async def whole(_request):
    return web.Response(body=WEIGHTS)


async def missing(_request):
    raise web.HTTPNotFound


async def login_page(_request):
    return web.Response(text="<html>Sign in to use this network</html>")


async def too_long(_request):
    return web.Response(body=WEIGHTS * 2)


async def half(request):
    response = web.StreamResponse(headers={"Content-Length": str(len(WEIGHTS))})
    await response.prepare(request)
    await response.write(WEIGHTS[:300_000])
    return response


async def cut_off(request):
    response = await half(request)
    request.transport.close()
    return response


async def stalled(request):
    await half(request)
    await asyncio.Event().wait()


async def test_it_is_downloaded_with_progress_and_only_once(host, tmp_path):
    folder, reports = tmp_path / "new" / "folder", []
    path = await ensure_backbone(await host(whole), folder, lambda *report: reports.append(report))
    assert path.read_bytes() == WEIGHTS
    assert len(reports) > 1
    assert reports == sorted(reports)
    assert reports[-1] == (len(WEIGHTS), len(WEIGHTS))
    assert await ensure_backbone(await host(missing), folder, quietly) == path


async def test_a_damaged_copy_and_an_abandoned_download_are_replaced(host, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(WEIGHTS[:10])
    (abandoned := tmp_path / f"{FILE_NAME}.abc.part").touch()
    os.utime(abandoned, (0, 0))
    path = await ensure_backbone(await host(whole), tmp_path, quietly)
    assert path.read_bytes() == WEIGHTS
    assert list(tmp_path.iterdir()) == [path]


async def test_a_download_that_was_killed_goes_once_another_has_finished(host, tmp_path):
    (killed := tmp_path / f"{FILE_NAME}.abc.part").touch()
    path = await ensure_backbone(await host(whole), tmp_path, quietly)
    os.utime(killed, (0, 0))
    await ensure_backbone(await host(missing), tmp_path, quietly)
    assert list(tmp_path.iterdir()) == [path]


async def test_two_downloads_at_once_both_succeed(host, tmp_path):
    session = await host(whole)
    paths = await asyncio.gather(*(ensure_backbone(session, tmp_path, quietly) for _ in range(2)))
    assert set(paths) == set(tmp_path.iterdir()) == {find_backbone(tmp_path)}


@pytest.mark.parametrize(
    ("handler", "cause"),
    [
        (missing, "HTTP status 404"),
        (login_page, "wrong checksum"),
        (too_long, "wrong checksum"),
        (cut_off, "cut off"),
    ],
)
async def test_a_failed_download_names_the_cause_and_leaves_nothing(host, tmp_path, handler, cause):
    with pytest.raises(BackboneError, match=cause):
        await ensure_backbone(await host(handler), tmp_path, quietly)
    assert not list(tmp_path.iterdir())


async def test_a_silent_server_is_given_up(host, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "TIMEOUT", aiohttp.ClientTimeout(sock_read=0.1))
    with pytest.raises(BackboneError, match="stopped answering"):
        await ensure_backbone(await host(stalled), tmp_path, quietly)


async def test_a_cancelled_download_leaves_nothing(host, tmp_path):
    begun = asyncio.Event()
    session = await host(stalled)
    download = asyncio.create_task(ensure_backbone(session, tmp_path, lambda *_: begun.set()))
    await begun.wait()
    download.cancel()
    with pytest.raises(asyncio.CancelledError):
        await download
    assert not list(tmp_path.iterdir())


async def test_a_full_disk_is_named(host, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BackboneError, match="No space left"):
        await ensure_backbone(await host(whole), tmp_path, quietly)
    assert not list(tmp_path.iterdir())


def test_a_users_folder_is_checked_and_never_changed(tmp_path):
    with pytest.raises(BackboneError, match="There is no model"):
        find_backbone(tmp_path)
    (path := tmp_path / FILE_NAME).write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(BackboneError, match="wrong checksum"):
        find_backbone(tmp_path)
    with pytest.raises(BackboneError, match="give the folder"):
        find_backbone(path)
    assert path.read_text().startswith("version")


def test_the_published_file_has_the_pinned_checksum_and_size(backbone):
    assert find_backbone(backbone.parent).stat().st_size == module.SIZE
