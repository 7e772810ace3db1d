"""`scripts/demo --screenshots`: the pictures in docs/cards.md, of the demo as it runs."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from PIL import Image
from playwright.async_api import Browser, Locator, Page

from .api import Api
from .browser import PHONE, chromium, new_profile
from .configuration import DOMAIN
from .dashboard import CARDS, DASHBOARD, GAINS, show_view
from .room import Room

COMFORT, CHART, SETUP = CARDS
POSTER = {"left": 17, "top": 14, "right": 37, "bottom": 37}
WAIT_MS = 600_000
SCALE = 2
GAP = 12 * SCALE
KEPT_COLOURS = 64

Cards = Mapping[str, Mapping[str, object]]
"""The options of each type of card."""
Colour = tuple[int, int, int]


async def take_screenshots(api: Api, studio: Room, lounge: Room, folder: Path) -> None:
    """Save three cards side by side in each theme, once they have something to show."""
    await api.command(f"{DOMAIN}/add_zone", device_id=studio.device_id, zone=POSTER)
    await api.act("turn_on", "switch.lounge_comfort_control")
    in_studio, in_lounge = {"device_id": studio.device_id}, {"device_id": lounge.device_id}
    light: Cards = {COMFORT: in_studio, CHART: in_lounge | {"hide_history": True}, SETUP: in_studio}
    dark: Cards = {COMFORT: in_lounge, CHART: in_studio | {"hide_plan": True}, GAINS: {}}
    async with chromium() as browser:
        page = await _open(api, browser, light, "light")
        await page.locator(".step.activity", has_text="Exercising").wait_for(timeout=WAIT_MS)
        await page.locator(".fan .active").wait_for(timeout=WAIT_MS)
        await page.locator(".stage canvas").wait_for()
        await _save(page, [page.locator(card) for card in light], folder / "cards.png")
        await page.close()

        page = await _open(api, browser, dark, "dark")
        await page.locator(".legend", has_text="Reading").wait_for(timeout=WAIT_MS)
        await _save(page, [page.locator(card) for card in dark], folder / "cards-dark.png")


async def _open(api: Api, browser: Browser, cards: Cards, theme: str) -> Page:
    """Show some cards, one above the other as on a phone."""
    configs = [{"type": f"custom:{card}", **config} for card, config in cards.items()]
    await show_view(api, {"type": "sections", "sections": [{"cards": configs}]})
    page = await new_profile(
        browser,
        viewport=PHONE | {"height": 2400},
        device_scale_factor=SCALE,
        color_scheme=theme,
        reduced_motion="reduce",
    )
    await page.goto(await api.sign_in_link(DASHBOARD))
    return page


async def _save(page: Page, cards: list[Locator], path: Path) -> None:
    """Cut all cards from one picture, so that they show the same moment."""
    boxes = [box for card in cards if (box := await card.bounding_box())]
    whole = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
    edges = ((b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes)
    parts = [whole.crop((SCALE * a, SCALE * b, SCALE * c, SCALE * d)) for a, b, c, d in edges]
    step, height = parts[0].width + GAP, max(part.height for part in parts)
    background = whole.getpixel((0, whole.height - 1))
    sheet = Image.new("RGB", (len(parts) * step + GAP, height + 2 * GAP), background)
    for index, part in enumerate(parts):
        sheet.paste(part, (GAP + index * step, GAP))
    path.parent.mkdir(parents=True, exist_ok=True)
    _with_palette(sheet).save(path, optimize=True)
    print(f"Saved {path}", flush=True)


def _with_palette(picture: Image.Image) -> Image.Image:
    """Reduce to 256 colours. The commonest are kept, or the pale tints would merge."""
    counted = sorted(picture.getcolors(picture.width * picture.height) or [], reverse=True)
    kept = [level for _, colour in counted[:KEPT_COLOURS] for level in cast("Colour", colour)]
    rest = picture.quantize(256 - KEPT_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    palette = Image.new("P", (1, 1))
    palette.putpalette(kept + (rest.getpalette() or []))
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)
