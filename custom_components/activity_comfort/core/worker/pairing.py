"""Finding out whether a machine is the worker that a token belongs to, before it gets the token.

A worker refuses a request without a token, and adds a proof: a hash of its token and its
certificate. Only who knows the token can make that, and it is worth nothing with another
certificate. So a matching proof makes the certificate safe to pin.
"""

import asyncio
import hashlib
import hmac
from dataclasses import replace

import aiohttp
from yarl import URL

from .address import format_address, is_loopback
from .client import (
    Contact,
    WorkerCertificateError,
    WorkerClient,
    WorkerError,
    WorkerTokenError,
    WorkerUnreachableError,
)
from .wire import Description

PROOF_ROUNDS = 200_000
"""Anyone can ask for the proof. This slows down guessing a token that a person chose."""

_NO_CERTIFICATE = "00" * 32


def prove(token: str, fingerprint: str | None) -> str:
    """Return the proof that a certificate belongs with a token. This blocks."""
    salt = f"activity-comfort worker {fingerprint}".encode()
    return hashlib.pbkdf2_hmac("sha256", token.encode(), salt, PROOF_ROUNDS).hex()


async def pair(session: aiohttp.ClientSession, url: str, token: str) -> tuple[Contact, Description]:
    """Return how to reach the worker from now on and what it is, or raise WorkerError."""
    try:
        contact, proof = await _challenge(session, url)
    except WorkerUnreachableError as error:
        place = URL(url)
        if not (place.host and place.port and is_loopback(place.host)):
            raise
        # A worker on this machine speaks TLS or not, depending on who else can reach it.
        other = format_address(place.host, place.port, plain=place.scheme == "https")
        try:
            contact, proof = await _challenge(session, other)
        except WorkerUnreachableError:
            raise error from None
    expected = await asyncio.to_thread(prove, token, contact.fingerprint)
    if not hmac.compare_digest(expected.encode(), proof.encode(errors="replace")):
        raise WorkerTokenError(proof)
    contact = replace(contact, token=token)
    return contact, await WorkerClient(session, contact).describe()


async def _challenge(session: aiohttp.ClientSession, url: str) -> tuple[Contact, str]:
    """Return the certificate and the proof of whatever answers at an address."""
    contact = Contact(url)
    if url.startswith("https:"):
        try:
            await WorkerClient(session, replace(contact, fingerprint=_NO_CERTIFICATE)).describe()
        except WorkerCertificateError as mismatch:
            contact = replace(contact, fingerprint=mismatch.fingerprint)
    try:
        await WorkerClient(session, contact).describe()
    except WorkerTokenError as refusal:
        return contact, refusal.proof
    raise WorkerError("What answers there asks for no token, so it is no worker to pair with")
