"""Serving the site as it is asked for, to this machine alone."""

import mimetypes
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from evalrun.dashboard.render import Files
from evalrun.errors import EvalrunError, InputError

LOCAL_NAMES = ("127.0.0.1", "localhost")


class SiteServer(ThreadingHTTPServer):
    """Builds again when a page is asked for and `version` has moved on."""

    def __init__(self, port: int, build: Callable[[], Files], version: Callable[[], object]) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            remedy = "Choose another with --port, or --port 0 for any free one."
            raise InputError(f"Cannot listen on port {port}: {error.strerror}. {remedy}") from None
        self._build, self._version, self._lock = build, version, threading.Lock()
        self._built = version()
        self.files = build()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def content(self, name: str) -> bytes | None:
        """A file of the site, drawn now. None if there is no such file."""
        with self._lock:
            if name.endswith(".html") and (version := self._version()) != self._built:
                self.files, self._built = self._build(), version
            return self.files[name]() if name in self.files else None


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        # A page on the web can point its own name at 127.0.0.1, and would then read the conversations.
        if self.headers.get("Host", "").partition(":")[0].lower() not in LOCAL_NAMES:
            return self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url} instead")
        path, mark, query = self.path.partition("?")
        name = (f"{path}index.html" if path.endswith("/") else path).removeprefix("/")
        if f"{name}/index.html" in self.server.files:
            return self._answer(HTTPStatus.FOUND, {"Location": f"/{name}/{mark}{query}"})
        try:
            content = self.server.content(name)
        except EvalrunError as error:
            return self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
        if content is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return self._answer(HTTPStatus.OK, {"Content-Type": kind}, content)

    do_HEAD = do_GET

    def _answer(self, status: HTTPStatus, headers: dict[str, str], content: bytes = b"") -> None:
        try:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)
        except ConnectionError:
            pass  # the browser has moved on

    def log_message(self, format: str, *args: object) -> None:
        pass
