"""Chromium on the demo's pages, for screenshots and for the cards' tests."""

import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from . import DemoError
from .configuration import ROOT

NAMES = ("chromium", "chromium-browser", "google-chrome")
COSTLY_FEATURES = (
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
)
"""Pages and processes of Chromium's own, which cost each new profile a second."""
FLAGS = (
    "--disable-gpu",
    # Home Assistant's card picker would fetch sample pictures from the internet.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    f"--disable-features={','.join(COSTLY_FEATURES)}",
)
PATIENCE_MS = 90_000
"""Only ever spent on a failure, or on a very busy machine."""
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}


def find_chromium() -> str:
    """Return the program's path, after installing it if it is missing and that is possible."""
    if not any(map(shutil.which, NAMES)):
        subprocess.run([ROOT / "scripts" / "setup", "chromium"], check=False)
    if found := next(filter(None, map(shutil.which, NAMES)), None):
        return found
    raise DemoError(f"Chromium is missing. Install it so that PATH has one of: {', '.join(NAMES)}")


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    """Run Chromium without a window."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


async def new_profile(browser: Browser, **options: Any) -> Page:
    """Return a blank page of a profile that has nothing cached or stored."""
    # Home Assistant's service worker would download the whole frontend, then reload the page.
    usual: dict[str, Any] = {"viewport": DESKTOP, "locale": "en-GB", "service_workers": "block"}
    page = await browser.new_page(**usual | options)
    page.set_default_timeout(PATIENCE_MS)
    return page
