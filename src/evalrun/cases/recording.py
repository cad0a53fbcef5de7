"""--record: a passing conversation becomes the case's script."""

import re
import shlex

from msgspec.structs import asdict

from evalrun.cases.plan import Entry
from evalrun.cases.rewrite import set_script
from evalrun.cases.script import Action, Reply, Script
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.transcript.model import Call, Message, Transcript

SILENCE = "(no words)"  # a turn needs a step to end it
PATCHED_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File:.*\n?((?:(?!\*\*\* \w+ File:).*\n?)*)", re.MULTILINE)


def save_script(project: Project, entry: Entry, transcript: Transcript) -> None:
    """Only `script:` and `recordedPrompt:` change in the file. Raises InputError rather than touch anything else."""
    if not entry.recordable:
        raise InputError(f"{entry.path}: {entry.case.id} has no `script` of its own, so none was saved.")
    set_script(project.root, entry, script_of(transcript.messages))


def script_of(messages: list[Message]) -> Script:
    """Write the agent's messages as steps, one each."""
    script: Script = []
    for message in messages:
        if message.role != "agent":
            continue
        words = message.text.strip()
        chosen = [call for call in message.calls if not (call.by_user and call.skill)]  # the turn loads that skill
        if message.calls and not chosen and not words:
            continue
        calls = [action for call in chosen for action in _actions(call)]
        if len(calls) == 1:
            script.append(Reply(say=words, **asdict(calls[0])))
        elif calls:
            script.append(Reply(say=words, calls=calls))
        else:
            script.append(words or SILENCE)
    return script


def _actions(call: Call) -> list[Action]:
    """The short form, which plays on every version of OpenCode, wherever it can say the same."""
    if call.status == "invalid":
        return [Action(tool=call.tool, input=call.input)]
    given = {key: value for key, value in call.input.items() if isinstance(value, str)}
    where = None if call.path in ("", ".") else call.path
    match call.tool:
        case "read" | "list":
            return [Action(read=call.path or ".")]
        case "glob" if "pattern" in given:
            return [Action(glob=given["pattern"], path=where)]
        case "grep" if "pattern" in given:
            return [Action(grep=given["pattern"], path=where, input=_further(call, "include"))]
        case "write" if call.edits:
            return [Action(write=call.edits[0].path, content=call.edits[0].text)]
        case "edit" if call.edits and given.get("oldString", "") != call.edits[0].text:
            edit, old = call.edits[0], given.get("oldString", "")
            return [Action(edit=edit.path, old=old, new=edit.text, input=_further(call, "replaceAll"))]
        case "patch" if call.edits:
            return _patch(call, given.get("patchText", ""))
        case "bash":
            timeout = call.input.get("timeout") if call.timed_out else None
            return [Action(bash=call.command, path=where, timeout=timeout if isinstance(timeout, int) else None)]
        case "task" if call.subagent:
            return [Action(task=call.subagent, prompt=given.get("prompt", ""), script=script_of(call.messages))]
        case "skill" if call.skill:
            return [Action(skill=call.skill)]
        case "question" if len(call.questions) == 1:
            return [Action(question=call.questions[0].text, options=call.questions[0].options)]
    return [Action(tool=call.tool, input=call.input)]


def _further(call: Call, key: str) -> dict[str, object]:
    return {key: call.input[key]} if call.input.get(key) else {}


def _patch(call: Call, patch: str) -> list[Action]:
    """Only some models are given the patch tool, and the scripted one is not."""
    actions = []
    for edit, (header, body) in zip(call.edits, PATCHED_FILE.findall(patch), strict=False):
        if header == "Add":
            actions.append(Action(write=edit.path, content=edit.text))
        elif header == "Delete":
            actions.append(Action(bash=f"rm {shlex.quote(edit.path)}"))
        elif "*** Move to:" in body:
            return [Action(tool=call.tool, input=call.input)]
        else:
            actions += [Action(edit=edit.path, old=old, new=new) for old, new in _hunks(body) if old != new]
    return actions


def _hunks(body: str) -> list[tuple[str, str]]:
    hunks = []
    for hunk in re.split(r"^@@.*\n", body, flags=re.MULTILINE):
        lines = [line for line in hunk.rstrip("\n").split("\n") if not line.startswith("***")]
        old = "\n".join(line[1:] for line in lines if not line.startswith("+"))
        new = "\n".join(line[1:] for line in lines if not line.startswith("-"))
        hunks.append((old, new))
    return hunks
