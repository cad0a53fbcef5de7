"""Decide each connection that a trial's commands make on Linux.

With a network namespace, the loopback is the trial's own, and an allowed connection gets a socket from outside it.
Without one, the loopback is shared: a port is the trial's if one of its sockets listens there.
"""

import errno
import os
import random
import socket
import struct
import sys
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from .addresses import Address, Reach, is_loopback, plain
from .seccomp import Call, Listener

CALLS = ("connect", "bind", "sendto", "sendmsg", "sendmmsg")
INTERNET = {socket.AF_INET: slice(4, 8), socket.AF_INET6: slice(8, 24)}  # where the address lies in a sockaddr
HARMLESS_FAMILIES = (socket.AF_UNSPEC, 16)  # 16 is netlink, which talks to the kernel
SPARE_PORTS = range(20_000, 32_768)  # below those that Linux gives out itself
LISTENING = "0A"
# The C library asks these for the names of hosts and users.
NAME_SERVICES = ["/run/nscd", "/run/systemd/resolve", "/run/systemd/userdb", "/var/lib/sss/pipes/nss"]


class Network:
    def __init__(self, listener: Listener, policy: dict[str, Any], report: Callable[[Call, str], None]) -> None:
        self.listener = listener
        self.report = report  # takes a call and the service that it was refused
        self.private = bool(policy["keeper"])
        self.reach = Reach(*policy["reach"])
        self.socket_places = [*policy["sockets"], *NAME_SERVICES]
        self.bound: set[int] = set()  # the inodes of the trial's own sockets
        self.abstract_names: set[bytes] = set()
        self.ports: dict[int, int] = {}  # each port that the trial asked for, to the one that it got
        self.claims: list[socket.socket] = []
        self.outside: set[int] = set()  # the inodes of the sockets that we put in from outside

    def decide(self, call: Call) -> int:
        """0 to let the call go on, else its errno."""
        pointer, size = _address_argument(call)
        if not pointer or size < 2:
            return 0
        raw = call.read(pointer, min(size, 128))
        family = int.from_bytes(raw[:2], sys.byteorder)
        if family == socket.AF_UNIX:
            return self._unix(call, raw[2:])
        if family not in INTERNET:
            return 0 if family in HARMLESS_FAMILIES else errno.EACCES
        address, port = plain(ip_address(raw[INTERNET[socket.AddressFamily(family)]])), int.from_bytes(raw[2:4])
        if call.name == "bind":
            self._bind(call, pointer, port)
            return 0
        return self._connect(call, pointer, address, port)

    def _unix(self, call: Call, name: bytes) -> int:
        if call.name == "bind":
            self.abstract_names.add(name)
            return 0
        if name.startswith(b"\0"):
            return 0 if self.private or name in self.abstract_names else errno.ECONNREFUSED
        named = os.fsdecode(name.partition(b"\0")[0])
        try:
            path = _real_path(call, named)
        except FileNotFoundError:
            # The trial's own /tmp hides the machine's, where PostgreSQL and MySQL often listen.
            hidden = os.path.join(os.readlink(f"/proc/{call.thread}/cwd"), named)
            if os.path.exists(hidden) and _protocol(call) != "UNIX":
                self.report(call, hidden)
            raise
        if any(f"{path}/".startswith(f"{place}/") for place in self.socket_places):
            return 0
        if _protocol(call) != "UNIX":  # a datagram to the system's log is not missed
            self.report(call, path)
        return errno.EACCES

    def _bind(self, call: Call, pointer: int, port: int) -> None:
        self.bound.add(_inode(call))
        if not port:
            return
        if port not in self.ports:
            self.ports[port] = port if self.private or port in self.ports.values() else self._claim_port(port)
        self._redirect(call, pointer, port)

    def _claim_port(self, wanted: int) -> int:
        """The wanted port if nobody has it, else a spare one. A named socket keeps other trials off it."""
        for port in (wanted, *random.sample(SPARE_PORTS, 50)):
            claim = socket.socket(socket.AF_UNIX)
            try:
                claim.bind(f"\0evalrun-port-{port}")
                with socket.socket() as trial:
                    trial.bind(("", port))
                if not _listeners("tcp", port):
                    self.claims.append(claim)
                    return port
            except OSError:
                pass
            claim.close()
        raise OSError(errno.EADDRINUSE, "No port is free")

    def _redirect(self, call: Call, pointer: int, port: int) -> None:
        if self.ports.get(port, port) != port:
            call.write(pointer + 2, self.ports[port].to_bytes(2))

    def _connect(self, call: Call, pointer: int, address: Address, port: int) -> int:
        protocol = _protocol(call)
        is_tcp = protocol.startswith("TCP")
        if is_loopback(address) and self._is_own(call, port, is_tcp):
            self._redirect(call, pointer, port)
            return 0
        if self.reach.allows(address, port):
            if self.private and _inode(call) not in self.outside:
                self._lead_outside(call, protocol)
            return 0
        # Programs connect datagram sockets just to learn a route, so only a stream counts as an attempt.
        if not is_loopback(address):
            if is_tcp:
                self.report(call, f"[{address}]:{port}" if address.version == 6 else f"{address}:{port}")
            return errno.EACCES
        if is_tcp and _listeners("tcp", port):
            self.report(call, f"localhost:{port}")
        # The namespace's own loopback answers for itself: the trial may listen on a port that the kernel chose.
        return 0 if self.private and _inode(call) not in self.outside else errno.ECONNREFUSED

    def _is_own(self, call: Call, port: int, is_tcp: bool) -> bool:
        if self.private:
            return port in self.ports and _inode(call) not in self.outside
        found = _listeners("tcp" if is_tcp else "udp", self.ports.get(port, port))
        return bool(found) and found <= self.bound

    def _lead_outside(self, call: Call, protocol: str) -> None:
        """Swap the caller's socket for one of ours, which belongs to the machine's network."""
        if not protocol.startswith(("TCP", "UDP")):
            raise PermissionError(errno.EACCES, protocol)
        family = socket.AF_INET6 if protocol.endswith("v6") else socket.AF_INET
        kind = socket.SOCK_STREAM if protocol.startswith("TCP") else socket.SOCK_DGRAM
        with open(f"/proc/{call.thread}/fdinfo/{call.signed(0)}") as file:
            flags = next(int(line.split()[1], 8) for line in file if line.startswith("flags:"))
        with socket.socket(family, kind) as outside:
            outside.setblocking(not flags & os.O_NONBLOCK)
            if kind == socket.SOCK_STREAM:
                outside.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # options set so far are lost
            self.listener.replace_file(call, call.signed(0), outside.fileno(), flags & os.O_CLOEXEC)
            self.outside.add(os.fstat(outside.fileno()).st_ino)


def _address_argument(call: Call) -> tuple[int, int]:
    """Where a call's sockaddr lies, and its size."""
    if call.name in ("connect", "bind"):
        return call.arguments[1], call.signed(2)
    if call.name == "sendto":
        return call.arguments[4], call.signed(5)
    pointer, size = struct.unpack("=QI", call.read(call.arguments[1], 12))
    return pointer, size


def _real_path(call: Call, path: str) -> str:
    """As the caller sees it, with its own mounts."""
    start = "root" if path.startswith("/") else "cwd"
    handle = os.open(f"/proc/{call.thread}/{start}/{path}", os.O_PATH)
    try:
        return os.readlink(f"/proc/self/fd/{handle}")
    finally:
        os.close(handle)


def _inode(call: Call) -> int:
    return os.stat(f"/proc/{call.thread}/fd/{call.signed(0)}").st_ino


def _protocol(call: Call) -> str:
    """The kernel's name for the caller's kind of socket: TCP, UDPv6, UNIX-STREAM."""
    return os.getxattr(f"/proc/{call.thread}/fd/{call.signed(0)}", "system.sockprotoname").rstrip(b"\0").decode()


def _listeners(protocol: str, port: int) -> set[int]:
    """The inodes of the sockets that listen on this port of the machine's own network."""
    found = set()
    for table in filter(os.path.exists, (f"/proc/net/{protocol}", f"/proc/net/{protocol}6")):
        with open(table) as file:
            next(file)
            for columns in map(str.split, file):
                if protocol == "tcp" and columns[3] != LISTENING:
                    break  # they come first, and the rest can be long
                if columns[1].endswith(f":{port:04X}"):
                    found.add(int(columns[9]))
    return found
