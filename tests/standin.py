"""A stand-in for a hosted model: an OpenAI-compatible server on loopback whose conduct a test decides."""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec

from evalrun.cases.script import Reply, actions
from evalrun.opencode.launch import CLIENTS
from evalrun.opencode.wire import tool_call

MODEL = "local/standin"


@dataclass
class Request:
    body: dict
    headers: dict

    def texts(self, role):
        contents = [message.get("content") or "" for message in self.body["messages"] if message["role"] == role]
        return [c if isinstance(c, str) else "".join(part.get("text", "") for part in c) for c in contents]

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
        tools = {tool["function"]["name"] for tool in self.body.get("tools", [])}
        return 2 if tools & {"shell", "subagent", "execute"} else 1


def playing(scripts):
    """A conduct that plays the script whose key occurs in the session's first prompt."""

    def conduct(request):
        script = next(script for key, script in scripts.items() if key in request.prompt)
        return script[request.step] if request.step < len(script) else "Done."

    return conduct


class StandIn(ThreadingHTTPServer):
    """`conduct(request)` gives a reply in the form of a script's, or an HTTP status to fail with."""

    request_queue_size = 128

    def __init__(self, conduct, delay=0.0, keep=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.conduct, self.delay, self.keep = conduct, delay, keep
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def config(self, key="stand-in-key-0123456789", **more):
        """The text of an opencode.json that declares this model."""
        model = {"tool_call": True, "cost": {"input": 10, "output": 10}}
        options = {"baseURL": self.url, "apiKey": key}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"standin": model}}
        return json.dumps({"provider": {"local": provider}, **more})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(body, {name.lower(): value for name, value in self.headers.items()})
        if self.server.keep:
            self.server.requests.append(request)
        time.sleep(self.server.delay)
        reply = self.server.conduct(request)
        if isinstance(reply, int):
            said = f"Stand-in error {reply} for {request.headers.get('authorization')}"
            self.answer(reply, "application/json", json.dumps({"error": {"message": said}}))
        else:
            self.answer(200, "text/event-stream", f"data: {json.dumps(_chunk(request, reply))}\n\ndata: [DONE]\n\n")

    def answer(self, status, kind, text):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        if status != 200:
            self.send_header("retry-after-ms", "50")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def _chunk(request, reply):
    reply = msgspec.convert({"say": reply} if isinstance(reply, str) else reply, Reply)
    delta = {"role": "assistant", "content": reply.say}
    for index, action in enumerate(actions(reply)):
        name, arguments = tool_call(action, request.directory, CLIENTS[request.major].WIRE_NAMES)
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": index, "id": f"call_{request.step}_{index}", "type": "function", "function": function}
        delta.setdefault("tool_calls", []).append(call)
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if "tool_calls" in delta else "stop"}
    usage = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
    return {"id": "standin", "object": "chat.completion.chunk", "choices": [choice], "usage": usage}
