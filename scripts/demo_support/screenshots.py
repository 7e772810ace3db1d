"""`scripts/demo --screenshots`: the pictures in docs/cards.md, of the demo as it runs."""

import io
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator, Page

from .api import Api, States
from .browser import PHONE, chromium, new_profile
from .configuration import DOMAIN
from .dashboard import CARDS, DASHBOARD
from .film import SCENES
from .room import Room

WINDOW = {"left": 41, "top": 12, "right": 65, "bottom": 39}
PICTURES = (("cards.png", "light", "walking"), ("cards-dark.png", "dark", "exercising"))
"""Each one's theme, and the scene that it waits for."""
WAIT_SECONDS = 600
SCALE = 2
GAP = 12 * SCALE


async def take_screenshots(api: Api, room: Room, folder: Path) -> None:
    """Wait until the room has some history, and save the cards side by side in both themes."""
    await api.command(f"{DOMAIN}/add_zone", device_id=room.device_id, zone=WINDOW)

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
    # Median cut would spend its 256 colours on the greys.
    sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    print(f"Saved {path}", flush=True)
