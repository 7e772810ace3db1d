"""`scripts/demo --screenshots`: the pictures in docs/cards.md, of the demo as it runs."""

import io
from pathlib import Path
from typing import cast

from PIL import Image
from playwright.async_api import Locator, Page

from .api import Api, States
from .browser import PHONE, chromium, new_profile
from .configuration import DOMAIN
from .dashboard import CARDS, DASHBOARD
from .film import SCENES
from .room import Room

POSTER = {"left": 17, "top": 14, "right": 37, "bottom": 37}
PICTURES = (("cards.png", "light", "walking"), ("cards-dark.png", "dark", "exercising"))
"""Each one's theme, and the scene that it waits for."""
WAIT_SECONDS = 600
SCALE = 2
GAP = 12 * SCALE
KEPT_COLOURS = 64

Colour = tuple[int, int, int]


async def take_screenshots(api: Api, room: Room, folder: Path) -> None:
    """Wait until the room has some history, and save the cards side by side in both themes."""
    await api.command(f"{DOMAIN}/add_zone", device_id=room.device_id, zone=POSTER)

    def played(states: States) -> bool:
        return bool(states["sensor.studio_activity"]["state"] == SCENES[-1])

    await api.wait_for("the film's last scene", played, WAIT_SECONDS)
    async with chromium() as browser:
        for name, theme, scene in PICTURES:
            page = await new_profile(
                browser,
                viewport=PHONE | {"height": 2400},
                device_scale_factor=SCALE,
                color_scheme=theme,
                reduced_motion="reduce",
            )
            await page.goto(await api.sign_in_link(DASHBOARD))
            await page.locator(".stage canvas").wait_for()
            await page.locator(".step.activity", has_text=scene).wait_for(
                timeout=1000 * WAIT_SECONDS
            )
            await _save(page, [page.locator(card) for card in CARDS], folder / name)
            await page.close()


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
