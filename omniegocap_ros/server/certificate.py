"""The TLS certificate: the user's own, or one that is generated for this user on this computer.

A generated certificate is signed by a new authority whose key is never stored. A headset that trusts the authority, as
visionOS requires, therefore trusts only this one certificate.
"""

import ssl
from datetime import datetime, timedelta, timezone
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import platformdirs
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import write_atomically
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.server.config import ServerConfig

VALIDITY = timedelta(days=820)  # Apple's limit is 825 days
RENEWAL_MARGIN = timedelta(days=7)
_CLOCK_TOLERANCE = timedelta(days=1)
_OWNER_ONLY_DIRECTORY_MODE = 0o700
_OWNER_ONLY_FILE_MODE = 0o600


class TlsIdentity(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str  # SHA-256 of the server's certificate, as browsers display it
    authority_der: bytes | None  # None for the user's own certificate


def load_tls_identity(config: ServerConfig, hosts: list[str]) -> TlsIdentity:
    """Load the certificate that `config` names, or else a generated one that is valid for `hosts`."""
    if config.private_key and not config.certificate:
        raise InputError(
            f"{format_parameter_value('private_key', config.private_key)} requires {format_parameter('certificate')}."
        )
    if config.certificate:
        path = Path(config.certificate).expanduser()
    else:
        path = platformdirs.user_state_path("omniegocap") / "tls" / "server.pem"
        update_generated_certificate(path, hosts, datetime.now(timezone.utc))
    key_path = Path(config.private_key).expanduser() if config.private_key else None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path, key_path, password="")  # an encrypted key fails instead of prompting
        chain = x509.load_pem_x509_certificates(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(
            f"{format_parameter_value('certificate', path)} and {format_parameter_value('private_key', key_path)} "
            f"must contain a PEM certificate and its unencrypted key: {error}"
        ) from error
    return TlsIdentity(
        context=context,
        fingerprint=chain[0].fingerprint(hashes.SHA256()).hex(),
        authority_der=None if config.certificate else chain[-1].public_bytes(serialization.Encoding.DER),
    )


def update_generated_certificate(path: Path, hosts: list[str], now: datetime) -> None:
    """Write a key and its chain to `path`, unless the file's certificate is current and names all `hosts`."""
    names = {_make_subject_name(host) for host in (*hosts, "localhost")}
    try:
        certificate = x509.load_pem_x509_certificates(path.read_bytes())[0]
        previous_names = set(certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
    except (FileNotFoundError, ValueError, x509.ExtensionNotFound):
        pass
    else:
        is_current = certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc - RENEWAL_MARGIN
        if is_current and names <= previous_names:
            return
        names |= previous_names  # so that returning to a previous network needs no new certificate
    path.parent.mkdir(mode=_OWNER_ONLY_DIRECTORY_MODE, parents=True, exist_ok=True)
    with write_atomically(path) as temporary_path:
        temporary_path.touch(mode=_OWNER_ONLY_FILE_MODE)
        temporary_path.write_bytes(_generate_pem_bundle(sorted(names, key=str), now))
    path.chmod(_OWNER_ONLY_FILE_MODE)


def _make_subject_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _generate_pem_bundle(names: list[x509.GeneralName], now: datetime) -> bytes:
    """Return the server's key, its certificate and the authority's certificate."""
    authority_key = ec.generate_private_key(ec.SECP256R1())
    server_key = ec.generate_private_key(ec.SECP256R1())
    authority_name = _make_distinguished_name(f"omniegocap authority {now:%Y-%m-%d %H:%M:%S}")
    template = x509.CertificateBuilder(
        issuer_name=authority_name,
        not_valid_before=now.replace(tzinfo=None) - _CLOCK_TOLERANCE,
        not_valid_after=now.replace(tzinfo=None) + VALIDITY,
    )
    certificate_signing_usage = x509.KeyUsage(
        digital_signature=False,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=True,
        crl_sign=True,
        encipher_only=False,
        decipher_only=False,
    )
    authority = (
        template.subject_name(authority_name)
        .serial_number(x509.random_serial_number())
        .public_key(authority_key.public_key())
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(certificate_signing_usage, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(authority_key.public_key()), critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    certificate = (
        template.subject_name(_make_distinguished_name("omniegocap server"))
        .serial_number(x509.random_serial_number())
        .public_key(server_key.public_key())
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()), critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key_bytes = server_key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return key_bytes + certificate.public_bytes(pem) + authority.public_bytes(pem)


def _make_distinguished_name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])
