"""Loading the networks, after fetching the backbone if this is the first run."""

import asyncio
import os
from functools import cache
from pathlib import Path
from typing import NoReturn

import aiohttp
from tqdm import tqdm

from ..vision import Networks
from ..worker.backbone import SIZE, BackboneError, ensure_backbone, find_backbone
from .errors import CommandError


def load_networks(engine: str, folder: Path | None) -> Networks:
    """Return the networks, with the backbone from a folder or else from the user's cache."""
    try:
        backbone = find_backbone(folder) if folder else asyncio.run(fetch_backbone(_cache()))
        return Networks(engine, backbone)
    except BackboneError as error:
        hint = "" if folder else ". If you have a copy, give its folder with --backbone"
        raise CommandError(f"{error}{hint}") from error
    except ImportError as error:
        missing = error.name or engine
        raise CommandError(f"{error}. Install it with: pip install {missing}") from error


async def fetch_backbone(folder: Path) -> Path:
    """Return the backbone's file in a folder, with a progress bar if it has to be downloaded."""

    @cache
    def bar() -> "tqdm[NoReturn]":
        return tqdm(desc="Downloading the backbone", total=SIZE, unit="B", unit_scale=True)

    def progress(received: int, _size: int) -> None:
        bar().update(received - bar().n)

    try:
        async with aiohttp.ClientSession(trust_env=True) as session:
            return await ensure_backbone(session, folder, progress)
    finally:
        if bar.cache_info().currsize:
            bar().close()


def _cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "activity-comfort"
