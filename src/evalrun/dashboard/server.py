"""Serving the site from memory, to this machine alone."""

import mimetypes
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from evalrun.errors import EvalrunError, InputError

LOCAL_NAMES = ("127.0.0.1", "localhost")


class SiteServer(ThreadingHTTPServer):
    """Builds again when a page is asked for and `version` has moved on."""

    def __init__(self, port: int, build: Callable[[], dict[str, bytes]], version: Callable[[], object]) -> None:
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

    def refresh(self) -> None:
        with self._lock:
            if (version := self._version()) != self._built:
                self.files, self._built = self._build(), version


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        # A page on the web can point its own name at 127.0.0.1, and would then read the conversations.
        if self.headers.get("Host", "").partition(":")[0].lower() not in LOCAL_NAMES:
            return self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url} instead")
        path = self.path.partition("?")[0]
        name = (f"{path}index.html" if path.endswith("/") else path).removeprefix("/")
        try:
            if name.endswith(".html"):
                self.server.refresh()
        except EvalrunError as error:
            return self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
        content = self.server.files.get(name)
        if content is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        try:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)
        except ConnectionError:
            pass  # the browser has moved on
        return None

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass
