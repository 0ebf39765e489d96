import stat
from datetime import datetime, timezone

import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.server.certificate import VALIDITY, load_tls_identity, update_generated_certificate
from omniegocap_ros.server.config import ServerConfig

NOW = datetime.now(timezone.utc)


def test_generated_certificate_is_private_and_reused(state_directory):
    first_identity = load_tls_identity(ServerConfig(), ["127.0.0.1"])
    assert load_tls_identity(ServerConfig(), ["127.0.0.1"]).fingerprint == first_identity.fingerprint
    [path] = state_directory.rglob("*.pem")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    assert path.read_text().count("BEGIN PRIVATE KEY") == 1  # not the authority's


def test_certificate_is_replaced_only_for_a_new_address_or_expiry_or_damage(tmp_path):
    path = tmp_path / "server.pem"

    def is_replaced(host, now=NOW):
        previous_text = path.read_text()
        update_generated_certificate(path, [host], now)
        return path.read_text() != previous_text

    path.write_text("damaged")
    assert is_replaced("127.0.0.1")
    assert is_replaced("127.0.0.2")
    assert not is_replaced("127.0.0.1")
    assert is_replaced("127.0.0.1", NOW + VALIDITY)


def test_own_certificate_is_used_and_an_invalid_one_is_named(tmp_path, state_directory):
    path = tmp_path / "own.pem"
    update_generated_certificate(path, ["127.0.0.1"], NOW)
    key_text, separator, chain_text = path.read_text().partition("-----BEGIN CERTIFICATE")
    path.write_text(separator + chain_text)
    (tmp_path / "own.key").write_text(key_text)
    identity = load_tls_identity(ServerConfig(certificate=path, private_key=tmp_path / "own.key"), ["127.0.0.1"])
    assert identity.authority_der is None
    assert not state_directory.exists()
    with pytest.raises(InputError, match=r"certificate \(.*own.pem\) and private_key \(not set\)"):
        load_tls_identity(ServerConfig(certificate=path), ["127.0.0.1"])
    with pytest.raises(InputError, match="requires certificate"):
        load_tls_identity(ServerConfig(private_key=path), ["127.0.0.1"])
