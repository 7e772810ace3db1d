"""Letting Home Assistant find a worker: by zeroconf, or through the Supervisor when in an app."""

import asyncio
import logging
import os
import socket
from ipaddress import ip_address

import aiohttp
import ifaddr
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from .address import SERVICE_TYPE
from .wire import Description

_LOGGER = logging.getLogger(__name__)

SUPERVISOR_TOKEN_VARIABLE = "SUPERVISOR_TOKEN"
SUPERVISOR_URL_VARIABLE = "SUPERVISOR_API"
DOMAIN = "activity_comfort"

CHECK_SECONDS = 30.0
"""Between looks at the machine's addresses, and between attempts that failed."""
VIRTUAL_ADAPTERS = ("br-", "docker", "hassio", "veth", "virbr")
"""Their addresses lead to this machine only from inside it."""


async def announce_by_zeroconf(description: Description, host: str, port: int) -> None:
    """Announce the worker until cancelled, and afresh whenever the machine's addresses change."""
    while True:
        if addresses := _addresses(host):
            try:
                async with AsyncZeroconf() as zeroconf:
                    info = service_info(description, addresses, port)
                    # After a crash, other machines still hold the worker's own earlier record.
                    await zeroconf.async_register_service(info, cooperating_responders=True)
                    while _addresses(host) == addresses:  # noqa: ASYNC110 (no portable event)
                        await asyncio.sleep(CHECK_SECONDS)
                continue
            except (OSError, RuntimeError, ZeroconfError) as error:
                _LOGGER.warning("Cannot announce the worker: %r", error)
        await asyncio.sleep(CHECK_SECONDS)


def service_info(description: Description, addresses: list[str], port: int) -> AsyncServiceInfo:
    """Return the announcement, which holds no secret."""
    label = f"activity-comfort-{description.id}"
    return AsyncServiceInfo(
        SERVICE_TYPE,
        f"{label}.{SERVICE_TYPE}",
        port,
        properties={"id": description.id, "name": description.name},
        # Not the machine's own name, which its system already answers for.
        server=f"{label}.local.",
        parsed_addresses=addresses,
    )


def _addresses(host: str) -> list[str]:
    if not ip_address(host).is_unspecified:
        return [host]
    found = (
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(VIRTUAL_ADAPTERS)
        for ip in adapter.ips
    )
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # IPv6 addresses are often temporary, so they serve only where there is no other.
    return sorted(map(str, [ip for ip in usable if ip.version == 4] or usable))


async def announce_to_supervisor(description: Description, port: int, token: str) -> None:
    """Hand Home Assistant the worker's address and token, trying until that has worked."""
    url = os.environ.get(SUPERVISOR_URL_VARIABLE, "http://supervisor")
    headers = {"Authorization": f"Bearer {os.environ[SUPERVISOR_TOKEN_VARIABLE]}"}
    config = {"id": description.id, "host": socket.gethostname(), "port": port, "token": token}
    async with aiohttp.ClientSession(headers=headers, raise_for_status=True) as session:
        while True:
            try:
                message = {"service": DOMAIN, "config": config}
                async with session.post(f"{url}/discovery", json=message):
                    return
            except (TimeoutError, aiohttp.ClientError) as error:
                _LOGGER.warning("Cannot announce the worker to the Supervisor: %s", error)
            await asyncio.sleep(CHECK_SECONDS)
