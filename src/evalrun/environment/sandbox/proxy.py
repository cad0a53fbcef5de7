"""An HTTP proxy that reaches only what the sandbox allows: the way out for commands on macOS."""

import select
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import urlsplit, urlunsplit

from evalrun.environment.sandbox.helper.addresses import Reach

CONNECT_SECONDS = 30
HOP_HEADERS = ("connection", "proxy-connection", "proxy-authorization")


class Proxy(ThreadingHTTPServer):
    request_queue_size = 128  # a package manager opens many connections at once

    def __init__(self, reach: Reach) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reach = reach
        self.refused: set[str] = set()
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.1}, daemon=True).start()

    def server_bind(self) -> None:
        """Without HTTPServer's look-up of this machine's name, which can take seconds."""
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()

    def dial(self, host: str, port: int) -> socket.socket:
        """Connect to the first allowed address that answers."""
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        allowed = [address for address in addresses if self.reach.allows(ip_address(address), port)]
        if not allowed:
            self.refused.add(f"{host}:{port}")
            raise PermissionError("Refused by the sandbox")
        for address in allowed[:-1]:
            with suppress(OSError):
                return socket.create_connection((address, port), CONNECT_SECONDS)
        return socket.create_connection((allowed[-1], port), CONNECT_SECONDS)

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Proxy
    rbufsize = 0  # what follows the head is for the other side

    def forward(self) -> None:
        is_tunnel = self.command == "CONNECT"
        try:
            url = urlsplit(f"//{self.path}" if is_tunnel else self.path)
            remote = self.server.dial(url.hostname or "", url.port or 80)
        except (OSError, ValueError) as error:
            self.send_error(403 if isinstance(error, PermissionError) else 502, explain=str(error))
            return
        with remote, suppress(OSError):
            if is_tunnel:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                target = urlunsplit(("", "", url.path or "/", url.query, ""))
                headers = [
                    f"{name}: {value}" for name, value in self.headers.items() if name.lower() not in HOP_HEADERS
                ]
                lines = [f"{self.command} {target} {self.request_version}", *headers, "Connection: close", "", ""]
                remote.sendall("\r\n".join(lines).encode("latin-1"))
            _relay(self.connection, remote)

    do_CONNECT = do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = forward

    def log_message(self, format: str, *args: object) -> None:
        """Print nothing."""


def _relay(one: socket.socket, other: socket.socket) -> None:
    """Copy in both directions until either side closes."""
    while True:
        source = select.select([one, other], [], [])[0][0]
        if not (data := source.recv(65536)):
            return
        (other if source is one else one).sendall(data)
