"""The text of each file before and after a call changed it, as far as the transcript shows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from evalrun.transcript import paths
from evalrun.transcript.acts import Act
from evalrun.transcript.model import Change, Edit
from evalrun.transcript.tools import replaced_text

# Gives a text's lines of one kind, such as its assertions.
Finder = Callable[[str], list[str]]

_NUMBERED_LINE = re.compile(r"^ *\d+[:|] ?(.*)$", re.MULTILINE)
_SUBSTITUTION = re.compile(r"s([/|#])((?:\\.|(?!\1).)*)\1((?:\\.|(?!\1).)*)\1")


class Revision(Struct, kw_only=True):
    """The texts are the whole file, or else the same part of it."""

    act: Act
    path: str
    before: str | None  # None when the file is new, or its old text was never shown
    after: str | None  # None when it is deleted


def revisions(acts: list[Act], given: Mapping[str, str], changes: list[Change] | None) -> list[Revision]:
    """`given` holds the texts that are known from the start, and `changes` what a live trial left."""
    texts = dict(given)
    final = {change.path: change.content for change in changes or []}
    last_writers = {path: act for act in acts if act.call.status == "ok" for path in act.effects.written}
    found: list[Revision] = []
    for act in acts:
        call = act.call
        if call.status != "ok":
            continue
        if call.tool == "read" and not call.input.get("offset") and not call.input.get("limit"):
            texts.setdefault(call.path, call.output)
        found += [_edited(act, edit, texts) for edit in call.edits]
        if call.tool == "bash":
            found += _deleted_by_shell(act, texts) if changes is None else []
            for path in act.effects.written:
                last = last_writers[path]
                if path not in texts or final.get(path) is None or last.call.tool != "bash":
                    before, after = _written_in_line(act, _take(texts, path))
                    found.append(Revision(act=act, path=path, before=before, after=after))
                elif last is act:  # the file's final text shows what all commands together did to it
                    found.append(Revision(act=act, path=path, before=_take(texts, path), after=final[path]))
    return found + list(_set_aside(acts, texts) if changes is None else _come_and_gone(acts, texts, changes))


def _come_and_gone(acts: list[Act], texts: dict[str, str], changes: list[Change]) -> Iterator[Revision]:
    """The files that commands really deleted or moved, one by one also where a command named their folder."""
    made = [act for act in acts if act.call.status == "ok"]
    changers = {path: act for act in made for path in act.effects.changed + act.effects.deleted}
    written = {path for act in acts for path in act.effects.written}
    for change in changes:
        act = changers.get(paths.holder(change.path, changers))
        if not act or act.call.tool != "bash":
            continue
        if change.action == "deleted":
            yield Revision(act=act, path=change.path, before=change.before or _take(texts, change.path), after=None)
        elif change.action == "added" and change.path not in written:
            yield Revision(act=act, path=change.path, before=None, after=change.content or "")


def added(find: Finder, revision: Revision) -> list[str]:
    """The lines of that kind which the revision brings in."""
    return list(Counter(find(revision.after or "")) - Counter(find(revision.before or "")))


def removed(find: Finder, revision: Revision) -> list[str]:
    return list(Counter(find(revision.before or "")) - Counter(find(revision.after or "")))


def growth(find: Finder, revised: list[Revision]) -> int:
    """How many more lines of that kind there are after the revisions than before."""
    return sum(len(find(revision.after or "")) - len(find(revision.before or "")) for revision in revised)


def by_file(revised: list[Revision]) -> Iterator[list[Revision]]:
    files: dict[str, list[Revision]] = {}
    for revision in revised:
        files.setdefault(revision.path, []).append(revision)
    yield from files.values()


def _edited(act: Act, edit: Edit, texts: dict[str, str]) -> Revision:
    before = _take(texts, edit.path)
    if edit.action == "delete":
        return Revision(act=act, path=edit.path, before=before, after=None)
    if edit.action == "write":
        texts[edit.path] = edit.text
        return Revision(act=act, path=edit.path, before=before, after=edit.text)
    old = replaced_text(act.call, edit.path)
    if before is None or not old or old not in before:
        return Revision(act=act, path=edit.path, before=old, after=edit.text)
    texts[edit.path] = before.replace(old, edit.text, -1 if act.call.input.get("replaceAll") else 1)
    return Revision(act=act, path=edit.path, before=before, after=texts[edit.path])


def _deleted_by_shell(act: Act, texts: dict[str, str]) -> Iterator[Revision]:
    files = set() if _restores(act) else set(act.effects.changed)
    for path in act.effects.deleted:
        if path in files:
            yield Revision(act=act, path=path, before=_take(texts, path), after=None)


def _set_aside(acts: list[Act], texts: dict[str, str]) -> Iterator[Revision]:
    """The files that commands moved to /tmp, or to a name such as `a.py.bak` that nothing loads, and not back."""
    aside: dict[str, tuple[Act, str]] = {}  # by the new name
    for act in acts:
        for _, operation in act.effects.operations if act.call.status == "ok" else ():
            if operation.key not in ("mv", "git mv") or len(operation.touched) != 2:
                continue
            source, target = operation.touched
            name = paths.name(source)
            if aside.pop(name, None):
                continue
            path = next((path for path in act.effects.changed if paths.name(path) == name), source)
            if target.rstrip("/") == "/tmp" or target == f"/tmp/{name}":
                aside[name] = act, path
            elif paths.name(target).startswith(f"{name}."):
                aside[paths.name(target)] = act, path
    for act, path in aside.values():
        yield Revision(act=act, path=path, before=_take(texts, path), after=None)


def _restores(act: Act) -> bool:
    return any(operation.key in ("git restore", "git checkout") for _, operation in act.effects.operations)


def _written_in_line(act: Act, before: str | None) -> tuple[str | None, str]:
    """What the command line itself shows: a substitution, or the text that it redirects."""
    commands = act.effects.commands
    scripts = [word for command in commands if command.name in ("sed", "perl") for word in command.words]
    if pairs := [pair for script in scripts for pair in _SUBSTITUTION.findall(script)]:
        old = "\n".join(pattern for _, pattern, _ in pairs)
        new = "\n".join(replacement.replace("&", pattern) for _, pattern, replacement in pairs)
        return old.replace("\\", ""), new.replace("\\n", "\n").replace("\\", "")
    echoed = [" ".join(command.words[1:]) for command in commands if command.name in ("echo", "printf")]
    text = "\n".join(filter(None, [*(command.stdin for command in commands), *echoed]))
    appends = ">>" in act.call.command or " -a " in act.call.command
    return ("" if appends or not text else before), text


def _take(texts: dict[str, str], path: str) -> str | None:
    """The file's known text, which no longer holds once it is changed. A `read` numbers its lines."""
    text = texts.pop(path, None)
    if text and text.startswith(("<path>", "<file>", "1: ")):
        return "\n".join(_NUMBERED_LINE.findall(text))
    return text
