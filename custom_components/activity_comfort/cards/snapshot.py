"""The camera's picture, for the set-up card. It passes through untouched, and is kept nowhere."""

from http import HTTPStatus

from aiohttp import hdrs, web
from homeassistant.components.http import KEY_HASS, HomeAssistantView, require_admin

from ..config.rooms import find_entry, running
from ..const import DOMAIN

HEADERS = {hdrs.CACHE_CONTROL: "no-store", "X-Content-Type-Options": "nosniff"}


class SnapshotView(HomeAssistantView):
    """Gives administrators what a room's camera shows now."""

    url = f"/api/{DOMAIN}/snapshot/{{device_id}}"
    name = f"api:{DOMAIN}:snapshot"

    @require_admin
    async def get(self, request: web.Request, device_id: str) -> web.Response:
        """Give the picture, or no content if the room has none to give."""
        if (entry := find_entry(request.app[KEY_HASS], device_id)) is None:
            return web.Response(status=HTTPStatus.NOT_FOUND, headers=HEADERS)
        room = running(entry)
        picture = await room.poller.async_preview() if room and room.poller else None
        # The privacy switch may have gone off while the camera was answering.
        if not (picture and room and room.store.data.camera_analysis):
            return web.Response(status=HTTPStatus.NO_CONTENT, headers=HEADERS)
        # Never the camera's own type: a browser would run the scripts of an SVG.
        return web.Response(body=picture, content_type="application/octet-stream", headers=HEADERS)
