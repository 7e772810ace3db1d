"""Getting the backbone's weights, which the repository does not hold."""

import asyncio
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import aiohttp

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE_NAME = "model.safetensors"
URL = f"https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{FILE_NAME}"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
SIZE = 88_249_960

TIMEOUT = aiohttp.ClientTimeout(total=None, connect=30, sock_read=60)
"""A slow line may take as long as it needs, but a silent one may not."""
ABANDONED_SECONDS = 3600
"""A partial file untouched for this long was left by a process that was killed."""
SPARE_BYTES = 100_000_000
"""Left free, so that a download never fills the disk under a database."""

_PARTIALS = f"{FILE_NAME}.*.part"


class BackboneError(Exception):
    """The backbone is missing or damaged, or cannot be fetched. The message says which."""


def find_backbone(folder: Path) -> Path:
    """Return the backbone's file in a folder, after checking it. This blocks."""
    path = folder / FILE_NAME
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except NotADirectoryError as error:
        raise BackboneError(f"{folder} is a file: give the folder that holds it") from error
    except FileNotFoundError as error:
        raise BackboneError(f"There is no {FILE_NAME} in {folder}: save {URL} there") from error
    except OSError as error:
        raise BackboneError(f"Cannot read {path}: {error.strerror}") from error
    if digest != SHA256:
        raise BackboneError(f"{path} has the wrong checksum: replace it with {URL}")
    return path


async def ensure_backbone(
    session: aiohttp.ClientSession, folder: Path, progress: Callable[[int, int], None]
) -> Path:
    """Return the backbone's file in a folder, downloading it unless a sound copy is there.

    `progress` is told the bytes received and the bytes in all.
    """
    await asyncio.to_thread(_remove_abandoned, folder)
    try:
        return await asyncio.to_thread(find_backbone, folder)
    except BackboneError:
        pass
    try:
        file = await asyncio.to_thread(_open_partial, folder)
        try:
            await _download(session, file, progress)
            return await asyncio.to_thread(_publish, file, folder / FILE_NAME)
        finally:
            await asyncio.to_thread(_discard, file)
    except aiohttp.ClientResponseError as error:
        raise BackboneError(f"Cannot download {URL}: HTTP status {error.status}") from error
    except TimeoutError as error:
        raise BackboneError(f"Cannot download {URL}: the server stopped answering") from error
    except aiohttp.ClientPayloadError as error:
        raise BackboneError(f"The download of {URL} was cut off") from error
    except aiohttp.ClientError as error:
        raise BackboneError(f"Cannot download {URL}: {error}") from error
    except OSError as error:
        raise BackboneError(f"Cannot save the backbone in {folder}: {error.strerror}") from error


def remove_backbone(folder: Path) -> None:
    """Delete what was downloaded into a folder, and the folder if that was all. This blocks."""
    for path in (folder / FILE_NAME, *folder.glob(_PARTIALS)):
        path.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()


async def _download(
    session: aiohttp.ClientSession, file: IO[bytes], progress: Callable[[int, int], None]
) -> None:
    digest, received = hashlib.sha256(), 0
    async with session.get(URL, timeout=TIMEOUT, raise_for_status=True) as response:
        async for chunk in response.content.iter_chunked(1 << 18):
            received += len(chunk)
            digest.update(chunk)
            if received > SIZE:
                break
            await asyncio.to_thread(file.write, chunk)
            progress(received, SIZE)
    if digest.hexdigest() != SHA256:
        raise BackboneError(f"The download of {URL} has the wrong checksum")


def _remove_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for partial in folder.glob(_PARTIALS):
            if abs(time.time() - partial.stat().st_mtime) > ABANDONED_SECONDS:
                partial.unlink()


def _open_partial(folder: Path) -> IO[bytes]:
    folder.mkdir(parents=True, exist_ok=True)
    if (free := shutil.disk_usage(folder).free) < SIZE + SPARE_BYTES:
        raise BackboneError(
            f"The disk of {folder} has {free / 1e6:.0f} MB free, "
            f"and the download needs {(SIZE + SPARE_BYTES) / 1e6:.0f} MB"
        )
    return tempfile.NamedTemporaryFile(
        dir=folder, prefix=f"{FILE_NAME}.", suffix=".part", delete=False
    )


def _publish(file: IO[bytes], path: Path) -> Path:
    file.flush()
    os.fsync(file.fileno())
    file.close()
    return Path(file.name).replace(path)


def _discard(file: IO[bytes]) -> None:
    try:
        file.close()
    finally:
        Path(file.name).unlink(missing_ok=True)
