"""A stand-in for a hosted model: a server on loopback whose conduct a test decides."""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec

from evalrun.cases.script import Reply, actions
from evalrun.opencode.launch import CLIENTS
from evalrun.opencode.wire import tool_call
from tests.protocols import PROTOCOLS, Completion

MODEL = "local/standin"


@dataclass
class Failure:
    """An HTTP error, in a provider's own words."""

    status: int
    body: dict
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "50"})


@dataclass
class Request:
    body: dict
    headers: dict
    path: str

    @property
    def protocol(self):
        return next(protocol for protocol in PROTOCOLS.values() if protocol.path in self.path)

    @property
    def tools(self):
        return self.protocol.tools(self.body)

    def texts(self, role):
        return [text for speaker, text in self.protocol.said(self.body) if speaker == role]

    @property
    def system(self):
        return "\n".join(self.texts("system"))

    @property
    def prompt(self):
        return self.texts("user")[0]

    @property
    def step(self):
        """How many replies the model has given in this session."""
        return len(self.texts("assistant"))

    @property
    def directory(self):
        return Path(re.search(r"[Ww]orking directory: (\S+)", self.system)[1])

    @property
    def major(self):
        return 2 if self.tools.keys() & {"shell", "subagent", "execute"} else 1


def playing(scripts):
    """A conduct that plays the script whose key occurs in the session's first prompt."""

    def conduct(request):
        script = next(script for key, script in scripts.items() if key in request.prompt)
        return script[request.step] if request.step < len(script) else "Done."

    return conduct


class StandIn(ThreadingHTTPServer):
    """`conduct(request)` gives a reply in the form of a script's, a Completion, a Failure or an HTTP status."""

    request_queue_size = 128

    def __init__(self, conduct, delay=0.0, keep=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.conduct, self.delay, self.keep = conduct, delay, keep
        self.requests = []
        self.catalogue = {}  # of models, which it serves too
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def config(self, key="stand-in-key-0123456789", protocol="chat", **more):
        """The text of an opencode.json that declares this model."""
        model = {"tool_call": True, "cost": {"input": 10, "output": 10}}
        options = {"baseURL": self.url, "apiKey": key}
        provider = {"npm": PROTOCOLS[protocol].npm, "options": options, "models": {"standin": model}}
        return json.dumps({"provider": {"local": provider}, **more})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.answer(200, {"content-type": "application/json"}, json.dumps(self.server.catalogue))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(body, {name.lower(): value for name, value in self.headers.items()}, self.path)
        if self.server.keep:
            self.server.requests.append(request)
        time.sleep(self.server.delay)
        reply = self.server.conduct(request)
        if isinstance(reply, int):
            said = f"Stand-in error {reply} for {request.headers.get('authorization')}"
            reply = Failure(reply, {"error": {"message": said}})
        if isinstance(reply, Failure):
            self.answer(reply.status, {"content-type": "application/json"} | reply.headers, json.dumps(reply.body))
        else:
            completion = reply if isinstance(reply, Completion) else _completion(request, reply)
            events = map(_event, request.protocol.stream(completion))
            self.answer(200, {"content-type": "text/event-stream"}, "".join(events))

    def answer(self, status, headers, text):
        self.send_response(status)
        for name, value in (headers | {"content-length": str(len(text.encode()))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def _event(data):
    if isinstance(data, str):
        return f"data: {data}\n\n"
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


def _completion(request, reply):
    reply = msgspec.convert({"say": reply} if isinstance(reply, str) else reply, Reply)
    calls = [
        (f"call_{request.step}_{index}", *tool_call(action, request.directory, CLIENTS[request.major].WIRE_NAMES))
        for index, action in enumerate(actions(reply))
    ]
    return Completion(reply.say, calls)
