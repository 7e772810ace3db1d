"""A worker's address and token, as people type and paste them."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

from yarl import URL

DEFAULT_PORT = 8470
TOKEN_VARIABLE = "ACTIVITY_COMFORT_TOKEN"
SERVICE_TYPE = "_activitycomfort._tcp.local."
"""For zeroconf, which allows a name of 15 letters."""

_QUOTES = "\"'`<>\u2018\u2019\u201c\u201d"
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")


class AddressError(ValueError):
    """A text is not a worker's address. The message says why, and never repeats the text."""


def parse_address(typed: str) -> str:
    """Return the scheme, host and port. The scheme is https, except perhaps on loopback."""
    scheme, _, rest = typed.strip().strip(_QUOTES).strip().rpartition("://")
    if scheme.lower() not in ("", "http", "https"):
        raise AddressError("a worker's address starts with https://, or with its host")
    rest = rest.rstrip("/")
    with suppress(ValueError):
        rest = f"[{IPv6Address(rest)}]"
    try:
        url = URL(f"//{rest}")
        host, port = url.raw_host or "", url.explicit_port
        if ":" in host or re.fullmatch(r"[\d.]+", host):
            ip_address(host)
    except (IndexError, ValueError):
        raise AddressError("the host or the port is not valid") from None
    if "@" in rest or url.path not in ("", "/") or url.query_string or url.fragment:
        raise AddressError("a worker's address has only a host and a port")
    if port == 0 or not (":" in host or _HOST_NAME.fullmatch(host)):
        raise AddressError("the host or the port is not valid")
    # A worker on this machine shows itself under these, as the addresses that it listens on.
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    plain = is_loopback(host) and scheme.lower() != "https"
    return format_address(host, port or DEFAULT_PORT, plain=plain)


def format_address(host: str, port: int, *, plain: bool = False) -> str:
    """Return a worker's URL. It always shows the port, whose default is not the scheme's."""
    place = f"[{host}]" if ":" in host else host
    return f"{'http' if plain else 'https'}://{place}:{port}"


def is_loopback(host: str) -> bool:
    """Whether traffic to a host stays on this machine."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def clean_token(typed: str) -> str:
    """Return a token without the spaces, line breaks and quotes that pasting adds."""
    visible = "".join(letter for letter in typed if letter.isprintable() and letter != " ")
    return visible.removeprefix(f"{TOKEN_VARIABLE}=").strip(_QUOTES)
