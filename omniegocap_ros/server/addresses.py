"""Selects the addresses on which the server listens, and describes who can reach them."""

import socket
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import psutil

LOOPBACK_HOST = "127.0.0.1"
_WILDCARD_HOSTS = ("0.0.0.0", "::")
# RFC 1918, in the order of the likelihood that the headset is on them. Docker's bridges are in the last.
_PRIVATE_NETWORKS = [ip_network(text) for text in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class ListenAddresses(NamedTuple):
    bind_hosts: list[str]
    url_hosts: list[str]  # for URLs and the certificate; the first is the most likely to be reachable from a headset
    audience: str  # who can connect, in words


def list_interface_addresses() -> list[str]:
    """Return the IPv4 addresses of this computer's active network interfaces, without loopback."""
    active_names = {name for name, statistics in psutil.net_if_stats().items() if statistics.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in active_names and entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback
    ]


def select_addresses(host: str | None, interface_addresses: list[str]) -> ListenAddresses:
    """Return the addresses for the parameter `host`. The default, None, includes no public address."""
    unique_addresses = list(dict.fromkeys(interface_addresses))
    private_hosts = [
        address for network in _PRIVATE_NETWORKS for address in unique_addresses if ip_address(address) in network
    ]
    if host in _WILDCARD_HOSTS:
        url_hosts = list(dict.fromkeys([*private_hosts, *unique_addresses, LOOPBACK_HOST]))
        bind_hosts = list(dict.fromkeys([host, _WILDCARD_HOSTS[0]]))  # asyncio's IPv6 sockets exclude IPv4
        audience = "every network that this computer is on, including the internet if it has a public address"
        return ListenAddresses(bind_hosts=bind_hosts, url_hosts=url_hosts, audience=audience)
    hosts = [host] if host else [*private_hosts, LOOPBACK_HOST]
    if all(map(is_loopback_host, hosts)):
        audience = "this computer only"
    elif host:
        audience = f"every device with a route to {host}"
    else:
        audience = f"this computer, and every device on the private networks of {', '.join(private_hosts)}"
    return ListenAddresses(bind_hosts=hosts, url_hosts=hosts, audience=audience)


def is_loopback_host(host: str) -> bool:
    """Return whether `host` is `localhost` or a loopback IP address."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
