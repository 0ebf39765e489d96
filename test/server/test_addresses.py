import pytest

from omniegocap_ros.server.addresses import select_addresses

INTERFACE_ADDRESSES = ["172.17.0.1", "203.0.113.5", "192.168.1.20", "100.64.0.2"]


def test_default_is_loopback_and_private_addresses_only():
    addresses = select_addresses(None, INTERFACE_ADDRESSES)
    assert addresses.bind_hosts == addresses.url_hosts == ["192.168.1.20", "172.17.0.1", "127.0.0.1"]
    assert "192.168.1.20" in addresses.audience


@pytest.mark.parametrize(("host", "interface_addresses"), [(None, ["203.0.113.5"]), ("127.0.0.1", INTERFACE_ADDRESSES)])
def test_loopback_is_reported_as_local(host, interface_addresses):
    assert select_addresses(host, interface_addresses) == (["127.0.0.1"], ["127.0.0.1"], "this computer only")


def test_wildcard_has_usable_urls_and_a_warning():
    addresses = select_addresses("0.0.0.0", INTERFACE_ADDRESSES)
    assert addresses.bind_hosts == ["0.0.0.0"]
    assert addresses.url_hosts[0] == "192.168.1.20"
    assert "internet" in addresses.audience
