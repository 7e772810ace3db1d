"""A worker's token and certificate: made at its first start, and readable only by its owner."""

import hashlib
import os
import secrets
import ssl
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from .address import clean_token

TOKEN_FILE = "token"
CERTIFICATE_FILE = "certificate.pem"
TOKEN_BYTES = 16


class IdentityError(Exception):
    """The token or the certificate cannot be kept or read. The message says why."""


@dataclass(frozen=True, slots=True)
class Identity:
    """What makes a worker the same one after a restart."""

    token: str = field(repr=False)
    fingerprint: str
    tls: ssl.SSLContext

    def id_on(self, port: int) -> str:
        """Return the id of the worker on a port. Those of one machine may share a folder."""
        return hashlib.sha256(f"{self.fingerprint}:{port}".encode()).hexdigest()[:16]


def load_identity(folder: Path, token: str | None = None) -> Identity:
    """Return the identity in a folder, making what is missing. A given token is not stored."""
    certificate = folder / CERTIFICATE_FILE
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        token = token or clean_token(_kept(folder / TOKEN_FILE, _new_token).decode(errors="ignore"))
        pem = _kept(certificate, _new_certificate)
    except OSError as error:
        message = f"cannot keep the token and the certificate in {folder}: {error.strerror}"
        raise IdentityError(message) from error
    if not token:
        raise IdentityError(f"{folder / TOKEN_FILE} is empty: delete it to get a new token")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        tls.load_cert_chain(certificate)
        fingerprint = x509.load_pem_x509_certificate(pem).fingerprint(hashes.SHA256()).hex()
    except (ValueError, ssl.SSLError) as error:
        raise IdentityError(f"{certificate} is damaged: delete it, and pair again") from error
    return Identity(token, fingerprint, tls)


def _kept(path: Path, make: Callable[[], bytes]) -> bytes:
    if not path.exists():
        # Linked into place, so that neither a power cut nor a second worker finds half a file.
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(make())
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path.read_bytes()


def _new_token() -> bytes:
    return f"{secrets.token_hex(TOKEN_BYTES)}\n".encode()


def _new_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Activity Comfort worker")])
    # It is pinned, so it need not expire, and a Raspberry Pi's clock may be wrong at first.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
