"""Which addresses a command may reach outside its trial."""

import functools
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

# Not the ranges for documentation and benchmarks: some gateways let those stand in for public hosts.
PRIVATE_RANGES = (
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 "
    "168.63.129.16/32 "  # Azure's host agent
    "224.0.0.0/3 ::/96 64:ff9b:1::/48 fc00::/7 fe80::/10 fec0::/10 ff00::/8"
).split()
NAT64 = "64:ff9b::/96"

_network = functools.cache(functools.partial(ip_network, strict=False))


def plain(address: Address) -> Address:
    """An IPv6 address that only wraps an IPv4 one is that one."""
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _network(NAT64)):
        return IPv4Address(address.packed[-4:])
    return address


def is_loopback(address: Address) -> bool:
    """A connection to 0.0.0.0 goes to this machine too."""
    return address.is_loopback or address.is_unspecified


def is_private(address: Address) -> bool:
    return any(plain(address) in _network(text) for text in PRIVATE_RANGES)


class Reach:
    """Public hosts, unless the network is closed, and the named services."""

    def __init__(self, public: bool, services: list[tuple[str, int | None]], own_addresses: list[str]) -> None:
        self.public = public
        self.services = services  # a host, an address or a range; and a port, or None for all
        self.own_addresses = {ip_address(text) for text in own_addresses}  # of this machine, public ones too

    def allows(self, address: Address, port: int) -> bool:
        address = plain(address)
        if self.public and not is_private(address) and address not in self.own_addresses:
            return True
        return any(open_port in (None, port) and _names(host, address) for host, open_port in self.services)


def _names(host: str, address: Address) -> bool:
    try:
        return address in _network(host)
    except ValueError:
        return address in _resolve(host)


@functools.cache
def _resolve(host: str) -> set[Address]:
    if host == "localhost":
        return {ip_address("127.0.0.1"), ip_address("::1")}
    try:
        return {ip_address(found[4][0]) for found in socket.getaddrinfo(host, None)}
    except (OSError, UnicodeError):
        return set()
