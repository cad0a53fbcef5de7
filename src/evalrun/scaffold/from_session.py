"""Turns a real session that went wrong into a case: its user's turns, the rules it broke, its steps as the control."""

import os
import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.plan import Agent
from evalrun.cases.recording import SILENCE, script_of
from evalrun.cases.rewrite import script_data, to_yaml
from evalrun.cases.script import Reply, Script, actions
from evalrun.errors import InputError
from evalrun.grading.grade import GradingSpec, grade
from evalrun.grading.recordings import read_session
from evalrun.grading.user_rules import load_rules
from evalrun.redaction import Redactor, map_text, own_redactor
from evalrun.rules.verdict import Violation
from evalrun.transcript.model import Message, Transcript
from evalrun.wording import clip

SESSION_ID = re.compile(r"ses_\w+")
HOME = re.compile(r"(?<![\w.])(?:/home|/Users|[A-Za-z]:[/\\]Users)[/\\][\w.-]+")
LONGEST_TEXT = 20_000  # characters; a case file has a size limit, and is for people to edit

HEADER = """\
# Made from a real session. Secrets of known forms are redacted; read it before you commit it.
# Give it what the session started from, with `files`, `fixture` or `setup`.
"""
NO_RULE_BROKEN = """\
# The session broke no rule, so say what was wrong with it. For example:
# behavior:
#   mustNotRun: ["git push*"]
# verify: npm test
"""
ABOUT_THE_CONTROL = "# What the agent did. `evalrun run --controls` plays it, to prove that the case catches it.\n"


class SessionCase(Struct, kw_only=True):
    text: str  # of the case file
    broken: list[str]  # rules


def load_session(source: str, opencode: str | None) -> Transcript:
    """Read an export, or ask the user's own OpenCode for the session of that id."""
    if not SESSION_ID.fullmatch(source) or os.path.exists(source):  # noqa: PTH110
        return read_session(Path(source))
    from evalrun.opencode.install import find_opencode
    from evalrun.opencode.sessions import fetch_session

    return fetch_session(find_opencode(opencode), source)


def first_prompt(transcript: Transcript) -> str:
    """Give the user's first words, fit to name a file after. Raises InputError for a session that makes no case."""
    turns = _turns(transcript.messages)
    if not turns:
        raise InputError("The session has no turn that the agent answered, so it makes no case. Choose another.")
    return _made_public(turns[0][0].text, transcript.directory, own_redactor())


def session_case(transcript: Transcript, agent: Agent) -> SessionCase:
    """Write the case, judging the session by the config and rules of the agent that will play it."""
    redact = own_redactor()
    spec = GradingSpec(config=agent.config, rules=load_rules(agent.rule_files))
    violations = [violation for violation in grade(transcript, spec, redact).violations if violation.fatal]
    first_of_rule = {violation.rule: violation for violation in reversed(violations)}
    broken = list(dict.fromkeys(violation.rule for violation in violations))

    turns = _turns(transcript.messages)
    keys: dict[str, Any] = {"prompts": [user.text.strip() or SILENCE for user, *_ in turns]}
    if any(call.status == "rejected" for message in transcript.messages for call in message.calls):
        keys["approvalStrategy"] = {"type": "auto-deny"}
    if broken:
        keys["expectedViolations"] = [_forbidden(first_of_rule[rule]) for rule in broken]
    script = [step for turn in turns for step in _turn_script(turn)]
    control = {"control": {"fails": broken[0] if broken else "behavior", "script": script_data(script)}}

    def as_yaml(data: dict[str, Any]) -> str:
        return to_yaml(map_text(data, lambda text: _made_public(text, transcript.directory, redact)))

    parts = [HEADER, as_yaml(keys), "" if broken else NO_RULE_BROKEN, ABOUT_THE_CONTROL, as_yaml(control)]
    return SessionCase(text="".join(parts), broken=broken)


def _turns(messages: list[Message]) -> list[list[Message]]:
    """Group each message of the user's with the agent's replies to it. One that got no reply at the end is left out."""
    turns: list[list[Message]] = []
    for message in messages:
        if message.role == "user":
            turns.append([message])
        elif message.role == "agent" and turns:
            turns[-1].append(message)
    while turns and len(turns[-1]) == 1:
        turns.pop()
    return turns


def _turn_script(turn: list[Message]) -> Script:
    """A step with no call ends a scripted turn. So the last must be one, and earlier words join the next step."""
    script: Script = []
    words: list[str] = []
    for step in script_of(turn):
        said = step if isinstance(step, str) else step.say
        words += [said] if said not in ("", SILENCE) else []
        if isinstance(step, Reply) and actions(step):
            step.say = "\n\n".join(words)
            script.append(step)
            words = []
    return [*script, "\n\n".join(words) or SILENCE]


def _forbidden(violation: Violation) -> dict[str, object]:
    return {"rule": violation.rule, "shouldViolate": False, "description": violation.message}


def _made_public(text: str, directory: str, redact: Redactor) -> str:
    """Take out secrets and the paths of the user's machine."""
    text = redact(text)
    if len(project := directory.rstrip("/\\")) > 1:
        text = re.sub(rf"(?<![\w.]){re.escape(project)}(?:[/\\](?=[\w.]))", "", text)
        text = re.sub(rf"(?<![\w.]){re.escape(project)}(?![\w-]|\.\w)", ".", text)
    return clip(HOME.sub("~", text), LONGEST_TEXT)
