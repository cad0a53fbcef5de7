import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest


class MockGitHub(HTTPServer):
    """Comments, releases and settings of acme/agents, as GitHub's REST API serves them to a workflow's token."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.comments = []
        self.releases = []
        self.settings = {"/rules/branches/main": [], "/branches/main": {"protection": {"enabled": False}}}
        self.refuse_writes = 0  # a status

    def answer(self, method, path, query, body):
        if path == "/user":
            return 403, {"message": "Resource not accessible by integration"}
        if method != "GET" and self.refuse_writes:
            return self.refuse_writes, {"message": "Refused"}
        if body and len(body["body"]) > 65_536:
            return 422, {"message": "Body is too long"}
        path = path.removeprefix("/repos/acme/agents")
        if method == "GET" and path in self.settings:
            return 200, self.settings[path]
        if (method, path) == ("GET", "/issues/7/comments"):
            size, page = min(100, int(query.get("per_page", 30))), int(query.get("page", 1))
            return 200, self.comments[size * (page - 1) : size * page]
        if (method, path) == ("POST", "/issues/7/comments"):
            return 201, self.add_comment(body["body"], "Bot")
        if method == "PATCH" and (found := re.fullmatch(r"/issues/comments/(\d+)", path)):
            self.comments[int(found[1]) - 1] |= body
            return 200, self.comments[int(found[1]) - 1]
        if (method, path) == ("POST", "/releases"):
            self.releases.append(body | {"html_url": f"release/{body['tag_name']}"})
            return 201, self.releases[-1]
        made = [release for release in self.releases if path == f"/releases/tags/{release['tag_name']}"]
        return (200, made[0]) if made else (404, {"message": "Not Found"})

    def add_comment(self, body, kind):
        number = len(self.comments) + 1
        self.comments.append({"id": number, "body": body, "user": {"type": kind}, "html_url": f"comment/{number}"})
        return self.comments[-1]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        status, answer = 401, {"message": "Bad credentials"}
        if self.headers["Authorization"] == "Bearer test-token":
            status, answer = self.server.answer(self.command, url.path, dict(parse_qsl(url.query)), body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def github(monkeypatch):
    with MockGitHub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GITHUB_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("GITHUB_REPOSITORY", "acme/agents")
        monkeypatch.setenv("GITHUB_TOKEN", "test-token")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()
