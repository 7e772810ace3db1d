"""Fixtures for all tests. Nothing here needs Home Assistant."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

DOWNLOAD_BACKBONE = """
import asyncio, pathlib, sys
import aiohttp
from activity_comfort.worker.backbone import ensure_backbone

async def download():
    async with aiohttp.ClientSession(trust_env=True) as session:
        print(await ensure_backbone(session, pathlib.Path(sys.argv[1]), lambda *_: None))

asyncio.run(download())
"""


def pytest_collection_modifyitems(items):
    """Start the two longest files first, so that neither is left to run alone at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/browser", "tests/test_demo")))


@pytest.fixture(scope="session")
def data_dir():
    """Give the folder of public data sets, which is not part of the repository."""
    folder = Path(os.environ.get("ACTIVITY_COMFORT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no data sets in {folder}: set ACTIVITY_COMFORT_DATA")
    return folder


@pytest.fixture(scope="session")
def backbone():
    """Give the backbone's file, downloaded once into .cache/."""
    # In a child process, because Home Assistant's test plugin shuts this one off from the network.
    command = [sys.executable, "-c", DOWNLOAD_BACKBONE, ROOT / ".cache" / "backbone"]
    return Path(subprocess.check_output(command, text=True).strip())
