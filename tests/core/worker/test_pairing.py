"""Addresses and tokens as typed, a worker's identity, and who gets to see the token."""

import random
import stat
from dataclasses import replace

import pytest

from activity_comfort.observation import View
from activity_comfort.worker.address import AddressError, clean_token, parse_address
from activity_comfort.worker.client import (
    WorkerCertificateError,
    WorkerClient,
    WorkerTokenError,
    WorkerUnreachableError,
)
from activity_comfort.worker.identity import IdentityError, load_identity
from activity_comfort.worker.pairing import pair, prove
from tests.remote import support


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("pi.local", "https://pi.local:8470"),
        (" HTTP://Pi.Local:9000/ ", "https://pi.local:9000"),
        ('"https://192.168.1.5/"', "https://192.168.1.5:8470"),
        ("pi:443", "https://pi:443"),
        ("fd00::1", "https://[fd00::1]:8470"),
        ("[FD00:0::1]:9000", "https://[fd00::1]:9000"),
        ("https://fd00::1/", "https://[fd00::1]:8470"),
        ("localhost", "http://localhost:8470"),
        ("::1", "http://[::1]:8470"),
        ("https://127.0.0.1:9000", "https://127.0.0.1:9000"),
        ("0.0.0.0:9000", "http://127.0.0.1:9000"),
        ("http://localhost.example.com", "https://localhost.example.com:8470"),
    ],
)
def test_an_address_is_read_as_meant_and_plain_only_on_loopback(typed, clean):
    assert parse_address(typed) == clean


@pytest.mark.parametrize(
    "typed",
    ["", "pi:port", "pi:0", "pi:70000", "my pi", "192.168.1", "pi/secret", "rtsp://a:secret@b"],
)
def test_a_bad_address_is_refused_without_being_repeated(typed):
    with pytest.raises(AddressError) as error:
        parse_address(typed)
    assert "secret" not in str(error.value)


def test_any_text_is_refused_or_gives_an_address_that_stays_the_same():
    rng, accepted = random.Random(0), 0
    pieces = ["http://", "pi", "1", "127.0.0.1", "::1", "é", *":/[]@.%# -"]
    for _ in range(3000):
        try:
            url = parse_address("".join(rng.choices(pieces, k=rng.randint(1, 4))))
        except AddressError:
            continue
        accepted += 1
        assert parse_address(url) == url
    assert accepted > 100


@pytest.mark.parametrize(
    "typed", [" ab12\n", "ab\r\n12", '"ab12"', "\u200bab12\xa0", "ACTIVITY_COMFORT_TOKEN='ab12'"]
)
def test_a_pasted_token_is_the_clean_one(typed):
    assert clean_token(typed) == "ab12"


def test_an_identity_is_made_once_and_kept_private(tmp_path):
    folder = tmp_path / "state"
    first = load_identity(folder)
    (folder / "token").chmod(0o644)
    again, other = load_identity(folder), load_identity(tmp_path / "other")
    assert (again.token, again.id_on(1)) == (first.token, first.id_on(1))
    assert len({first.id_on(1), first.id_on(2), other.id_on(1)}) == 3
    assert len(first.token) == 32
    assert first.token not in repr(first) + other.token
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    assert modes == {"state": 0o700, "token": 0o600, "certificate.pem": 0o600}
    assert load_identity(tmp_path / "given", "mine").token == "mine"
    assert not (tmp_path / "given" / "token").exists()


@pytest.mark.parametrize(("name", "cause"), [("token", "empty"), ("certificate.pem", "damaged")])
def test_a_damaged_identity_is_named(tmp_path, name, cause):
    (tmp_path / name).write_text("\n")
    with pytest.raises(IdentityError, match=f"{name} is {cause}"):
        load_identity(tmp_path)


@pytest.mark.parametrize("tls", [True, False])
@pytest.mark.parametrize("scheme", ["", "https://"])
async def test_pairing_pins_the_certificate(session, stand_in, tls, scheme):
    worker = await stand_in(tls=tls)
    url = parse_address(f"{scheme}127.0.0.1:{worker.port}")
    contact, description = await pair(session, url, worker.token)
    assert (contact.url, contact.fingerprint) == (worker.url, worker.fingerprint)
    assert description == worker.description
    assert worker.token not in repr(contact)


async def test_a_worker_that_does_not_know_the_token_is_not_sent_it(session, stand_in):
    worker = await stand_in()
    with pytest.raises(WorkerTokenError):
        await pair(session, parse_address(worker.url), "another worker's")
    assert worker.requests == [("/describe", None)]


async def test_a_proof_is_worth_nothing_with_another_certificate(session, stand_in, monkeypatch):
    real = await stand_in()
    monkeypatch.setattr(support, "prove", lambda *_: prove(real.token, real.fingerprint))
    other = await stand_in("other")
    with pytest.raises(WorkerTokenError):
        await pair(session, parse_address(other.url), real.token)
    assert other.requests == [("/describe", None)]


async def test_another_machine_at_the_address_gets_neither_token_nor_picture(session, stand_in):
    real, other = await stand_in(), await stand_in("other")
    contact, _ = await pair(session, parse_address(real.url), real.token)
    with pytest.raises(WorkerCertificateError):
        await WorkerClient(session, replace(contact, url=other.url)).observe("a", b"x", 0, View())
    assert not other.requests


async def test_an_absent_worker_is_named(session, stand_in):
    worker = await stand_in()
    await worker.stop()
    with pytest.raises(WorkerUnreachableError, match="Connection refused"):
        await pair(session, parse_address(worker.url), worker.token)
