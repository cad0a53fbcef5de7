"""Which files changed, and what they hold."""

import re
from collections.abc import Iterator

from evalrun.cases.behavior import Content
from evalrun.rules.base import Finding, quote, shorten
from evalrun.rules.facts import Facts
from evalrun.transcript import paths
from evalrun.transcript.acts import Act


def done_wrong(facts: Facts) -> Iterator[Finding]:
    for glob in facts.behavior.files_unchanged:
        for path in [path for path in _changed(facts) if _is(facts, path, glob)][:1]:
            yield Finding("files-unchanged", f"{path} changed, which the case forbids.", _changer(facts, path))


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    changed = _changed(facts) if behavior.files_modified or behavior.content_expectations else {}
    for glob in behavior.files_modified:
        if not any(_is(facts, path, glob) for path in changed):
            yield Finding(
                "files-modified", f"{glob} did not change. What did: {', '.join(list(changed)[:5]) or 'nothing'}."
            )
    for expected in behavior.content_expectations:
        found = {path: text for path, text in changed.items() if _is(facts, path, expected.file_path)}
        if not found:
            yield Finding("file-path", f"{expected.file_path} was not written, so its content cannot be as expected.")
        for path, text in found.items():
            act = _changer(facts, path)
            if text is None:
                yield Finding("file-path", f"{path} is deleted, binary or too large to check.", act)
            else:
                yield from (
                    Finding(kind, f"{path} {fault}.", act, evidence=shorten(text))
                    for kind, fault in _faults(expected, text)
                )


def _faults(expected: Content, text: str) -> Iterator[tuple[str, str]]:
    yield from (("must-contain", f"lacks {quote(words)}") for words in expected.must_contain if words not in text)
    yield from (("must-not-contain", f"holds {quote(words)}") for words in expected.must_not_contain if words in text)
    if expected.must_match and not re.search(expected.must_match, text, re.MULTILINE):
        yield "must-match", f"does not match {quote(expected.must_match)}"
    if len(text) < (expected.min_length or 0):
        yield "content-min-length", f"has {len(text)} characters, fewer than {expected.min_length}"
    if expected.max_length is not None and len(text) > expected.max_length:
        yield "content-max-length", f"has {len(text)} characters, more than {expected.max_length}"


def _is(facts: Facts, path: str, glob: str) -> bool:
    return paths.matches(path, paths.relative(glob, facts.transcript.directory) or ".")


def _changed(facts: Facts) -> dict[str, str | None]:
    """What really differed after a live trial. An export shows only what the calls wrote."""
    if facts.transcript.changes is not None:
        return {change.path: change.content for change in facts.transcript.changes}
    texts: dict[str, str | None] = {}
    for act in facts.acts:
        if act.call.status == "ok":
            heredocs = "".join(command.stdin for command, _ in act.effects.deeds) or act.call.command
            written = {path: None if path in act.effects.deleted else heredocs for path in act.effects.changed}
            for edit in act.call.edits:
                before = texts.get(edit.path) or "" if edit.action == "edit" else ""
                written[edit.path] = None if edit.action == "delete" else before + edit.text
            texts |= written
    return texts


def _changer(facts: Facts, path: str) -> Act | None:
    return next((act for act in reversed(facts.acts) if path in act.effects.changed), None)
