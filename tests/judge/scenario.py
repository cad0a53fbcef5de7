"""Renders a short scenario as the JSON that `opencode export` (1.x) gives.

A step is one message: `user: TEXT`, `synthetic: TEXT`, or the agent's, with any of `think`, `say` and one call (or
several under `calls`). A call is `read`, `write`, `edit`, `grep`, `glob`, `patch`, `task`, `bash` (with `exit` and
`output`), `question` (with `options` and `answer`) or `tool` (any other name). It may add `error` or `rejected`.
"""

import json

from evalrun.cases.config import Config
from evalrun.opencode.exports import read_export
from evalrun.rules.judge import judge
from evalrun.transcript.model import Prompt

PROJECT = "/home/dev/project"
KINDS = ("read", "write", "edit", "grep", "glob", "patch", "task", "bash", "question", "tool")


def arguments(kind, call):
    value = call[kind]
    if kind in ("read", "write", "edit"):
        path = value if value.startswith("/") else f"{PROJECT}/{value}"
        return {"filePath": path, "content" if kind == "write" else "newString": call.get("content", "new\n")}
    if kind == "question":
        return {
            "questions": [{"question": value, "options": [{"label": o} for o in call.get("options", ["Yes", "No"])]}]
        }
    if kind == "task":
        return {"subagent_type": value, "prompt": call.get("prompt", "")}
    return {{"bash": "command", "patch": "patchText"}.get(kind, "pattern"): value}


def tool_part(call):
    kind = next(kind for kind in KINDS if kind in call)
    metadata = {"exit": call.get("exit", 0), "answers": [[call.get("answer")]], "sessionId": call.get("session")}
    state = {"status": "completed", "output": call.get("output", ""), "metadata": metadata}
    if call.get("rejected"):
        state = {"status": "error", "error": "The user rejected permission to use this specific tool call."}
    elif "error" in call:
        state = {"status": "error", "error": call["error"]}
    name = {"patch": "apply_patch", "tool": call.get("tool")}.get(kind, kind)
    return {"type": "tool", "tool": name, "callID": "call", "state": state | {"input": arguments(kind, call)}}


def message(step):
    if "user" in step or "synthetic" in step:
        part = {"type": "text", "text": step.get("user", step.get("synthetic")), "synthetic": "synthetic" in step}
        return {"info": {"role": "user"}, "parts": [part]}
    parts = [
        {"type": kind, "text": step[key]} for key, kind in (("think", "reasoning"), ("say", "text")) if key in step
    ]
    parts += [tool_part(call) for call in step.get("calls", [step] if step.keys() & KINDS else [])]
    info = {"role": "assistant", "agent": "helper", "providerID": "local", "modelID": "m", "cost": 0.01}
    return {"info": info | {"tokens": {"input": 90, "output": 10}}, "parts": parts}


def export(steps, session="ses_1"):
    return json.dumps({"info": {"id": session, "directory": PROJECT}, "messages": list(map(message, steps))}, indent=1)


def transcript(steps):
    """A `task` step may hold its subagent's steps under `child`, and any call the answer to its prompt as `granted`."""
    read = read_export(export(steps).encode(), "scenario")
    for step, found in zip(steps, read.messages, strict=True):
        found.means = step.get("means")
        for given, call in zip(step.get("calls", [step]), found.calls, strict=False):
            if "child" in given:
                call.messages = transcript(
                    [{"user": given.get("prompt", "Do it, no need to ask.")}, *given["child"]]
                ).messages
            call.blocked = given.get("blocked", "")
            if "granted" in given:
                call.prompts = [Prompt(given["granted"], True)]
    return read


def verdict(steps, case=None, **config):
    return judge(transcript(steps), Config(**config), case)


def types(found, rule=None):
    return [violation.type for violation in found.violations if rule in (None, violation.rule)]
