"""Home Assistant's HTTP API, used as its own frontend uses it."""

import asyncio
import base64
import json
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import aiohttp

from . import DemoError

START_SECONDS = 900
"""The first start installs packages."""
POLL_SECONDS = 0.5
OURS = re.compile("studio|lounge|room_")

States = dict[str, dict[str, Any]]


class Api:
    """One user's connection."""

    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url
        self._client = {"client_id": f"{url}/"}
        self.user = "demo"
        self.password = secrets.token_urlsafe(9)

    async def get(self, path: str) -> Any:
        """Return the JSON at a path."""
        return await self._request("GET", path)

    async def post(self, path: str, body: dict[str, Any]) -> Any:
        """Send JSON to a path, and return the answer."""
        return await self._request("POST", path, json=body)

    async def delete(self, path: str) -> Any:
        """Delete what is at a path, and return the answer."""
        return await self._request("DELETE", path)

    async def act(self, action: str, entity_id: str, **data: Any) -> None:
        """Run one of an entity's actions."""
        domain = entity_id.partition(".")[0]
        await self.post(f"/api/services/{domain}/{action}", {"entity_id": entity_id, **data})

    async def uses_fahrenheit(self) -> bool:
        """Tell whether that is the system's unit of temperature."""
        return bool((await self.get("/api/config"))["unit_system"]["temperature"] == "°F")

    async def command(self, kind: str, **fields: Any) -> Any:
        """Send one websocket command, and return its result."""
        token = self._session.headers["Authorization"].removeprefix("Bearer ")
        async with self._session.ws_connect("/api/websocket") as socket:
            await socket.receive_json()
            await socket.send_json({"type": "auth", "access_token": token})
            await socket.receive_json()
            await socket.send_json({"id": 1, "type": kind, **fields})
            answer = await socket.receive_json()
        if not answer["success"]:
            raise DemoError(f"{kind} gave {answer['error']}")
        return answer["result"]

    async def onboard(self) -> None:
        """Create the owner and sign in, and return once Home Assistant has started."""
        account = {"name": "Demo", "username": self.user, "password": self.password}
        try:
            async with asyncio.timeout(START_SECONDS):
                while not await self._offers_onboarding():  # noqa: ASYNC110 (another process)
                    await asyncio.sleep(POLL_SECONDS)
                owner = await self.post(
                    "/api/onboarding/users", account | self._client | {"language": "en"}
                )
                grant = {"grant_type": "authorization_code", "code": owner["auth_code"]}
                tokens = await self._request("POST", "/auth/token", data=grant | self._client)
                self._session.headers["Authorization"] = f"Bearer {tokens['access_token']}"
                while (await self.get("/api/config"))["state"] != "RUNNING":  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError as error:
            raise DemoError(f"Home Assistant did not start within {START_SECONDS} s") from error

    async def sign_in_link(self, page: str, user: str | None = None) -> str:
        """Return a page's address as the sign-in form would redirect to it."""
        address = f"{self._url}/{page}"
        request = {"handler": ["homeassistant", None], "redirect_uri": address}
        flow = await self.post("/auth/login_flow", request | self._client)
        account = {"username": user or self.user, "password": self.password}
        done = await self.post(f"/auth/login_flow/{flow['flow_id']}", account | self._client)
        state = json.dumps({"hassUrl": self._url, "clientId": self._client["client_id"]})
        query = {"code": done["result"], "state": base64.b64encode(state.encode())}
        return f"{address}?auth_callback=1&storeToken=true&{urlencode(query)}"

    async def complete_flow(self, path: str, handler: str, *answers: dict[str, Any]) -> Any:
        """Answer a config or options flow's forms in turn, and return what it creates."""
        step = await self.post(path, {"handler": handler})
        for answer in answers:
            step = await self.post(f"{path}/{step['flow_id']}", answer)
            if step.get("errors"):
                break
        if step["type"] != "create_entry":
            raise DemoError(f"The flow stopped at {step.get('step_id')}: {step.get('errors')}")
        return step.get("result")

    async def wait_for(self, what: str, holds: Callable[[States], bool], seconds: float) -> States:
        """Return all states, by entity id, once something holds for them."""
        deadline = time.monotonic() + seconds
        while True:
            states = {state["entity_id"]: state for state in await self.get("/api/states")}
            # An entity may be missing or unknown while its room loads.
            with suppress(KeyError, ValueError):
                if holds(states):
                    return states
            if time.monotonic() > deadline:
                found = (f"\n  {key}: {states[key]['state']}" for key in states if OURS.search(key))
                raise DemoError(f"Waited {seconds:g} s for {what}. The rooms now:{''.join(found)}")
            await asyncio.sleep(POLL_SECONDS)

    async def _offers_onboarding(self) -> bool:
        try:
            async with self._session.get("/api/onboarding") as response:
                return response.ok
        except aiohttp.ClientConnectionError:
            return False

    async def _request(self, method: str, path: str, **body: Any) -> Any:
        async with self._session.request(method, path, **body) as response:
            if not response.ok:
                raise DemoError(f"{method} {path} gave {response.status}: {await response.text()}")
            return await response.json(content_type=None)
