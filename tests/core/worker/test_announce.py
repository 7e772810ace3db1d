"""What a worker announces. zeroconf is replaced, so nothing reaches a network."""

import asyncio
from unittest.mock import MagicMock

import ifaddr

from activity_comfort.worker import announce
from activity_comfort.worker.wire import Description
from tests.remote.support import until


async def test_the_announcement_follows_the_machines_addresses(monkeypatch):
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1")]
    library = MagicMock()
    library.return_value.__aexit__.return_value = False
    register = library.return_value.__aenter__.return_value.async_register_service
    register.side_effect = [OSError("no network yet"), None, None]
    monkeypatch.setattr(announce, "AsyncZeroconf", library)
    monkeypatch.setattr(announce, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    description = Description("0123456789abcdef", "Küche", "1", False)
    task = asyncio.create_task(announce.announce_by_zeroconf(description, "::", 8470))
    await asyncio.sleep(0)
    adapters.append(adapter("wlan0", "192.0.2.5", ("fe80::1", 0, 2), ("2001:db8::5", 0, 0)))
    await until(lambda: register.call_count == 2)
    adapters[-1] = adapter("wlan0", ("fe80::1", 0, 2), ("2001:db8::5", 0, 0))
    await until(lambda: register.call_count == 3)
    task.cancel()
    await asyncio.wait([task])

    _, first, second = (call.args[0] for call in register.call_args_list)
    assert (first.parsed_addresses(), second.parsed_addresses()) == (["192.0.2.5"], ["2001:db8::5"])
    assert (first.port, first.decoded_properties) == (8470, {"id": description.id, "name": "Küche"})
    assert library.return_value.__aexit__.call_count == 3
