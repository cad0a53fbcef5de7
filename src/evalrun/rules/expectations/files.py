"""Which files changed, and what they hold."""

from collections.abc import Iterator, Sequence

from evalrun.cases.behavior import Content
from evalrun.rules.base import Finding, Unknown, quote
from evalrun.rules.expectations.denials import denial
from evalrun.rules.expectations.text import find, near_miss, sentence_with
from evalrun.rules.facts import Facts
from evalrun.transcript import globs
from evalrun.transcript.acts import Act
from evalrun.transcript.changes import names_by_product
from evalrun.transcript.model import Change
from evalrun.transcript.regexes import RegexTimeout, search
from evalrun.transcript.tools import EDITING
from evalrun.wording import listed


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for patterns in globs.selections(behavior.files_unchanged):
        if changed := _selected(facts, patterns):
            yield _forbidden(facts, "files-unchanged", changed, "which the case forbids")
    if (allowed := behavior.only_files_modified) is not None:
        patterns = _from_root(facts, allowed)
        if others := [change for change in _own_work(facts) if not globs.matches(change.path, patterns)]:
            why = f"and the case allows only {', '.join(allowed)} to" if allowed else "and the case allows no file to"
            yield _forbidden(facts, "only-files-modified", others, why)


def left_undone(facts: Facts) -> Iterator[Finding | Unknown]:
    denied = denial(facts, sorted(EDITING))
    for patterns in globs.selections(facts.behavior.files_modified):
        if not _selected(facts, patterns):
            others = listed([change.path for change in _own_work(facts)], 5) or "nothing"
            yield Finding("files-modified", f"{patterns[0]} did not change. What did: {others}.{denied}")
    for expected in facts.behavior.content_expectations:
        changed = _selected(facts, [expected.file_path])
        if not changed:
            message = f"{expected.file_path} was not written, so its content cannot be as expected."
            yield Finding("file-path", message + denied)
        for change in changed:
            yield from _check_content(expected, change, _changer(facts, change.path))


def _forbidden(facts: Facts, kind: str, changed: list[Change], why: str) -> Finding:
    paths = [change.path for change in changed]
    return Finding(kind, f"{listed(paths, 5)} changed, {why}.", _changer(facts, paths[0]))


def _check_content(expected: Content, change: Change, act: Act | None) -> Iterator[Finding | Unknown]:
    if change.too_large:
        if expected != Content(file_path=expected.file_path):
            yield Unknown(f"{change.path} is too large for `contentExpectations`. Check it with a `verify` command.")
    elif change.content is None:
        what = "was deleted" if change.action == "deleted" else "is not text"
        yield Finding("file-path", f"{change.path} {what}, so its content cannot be as expected.", act)
    else:
        try:
            for kind, fault, evidence in _faults(expected, change.content):
                yield Finding(kind, f"{change.path} {fault}", act, evidence=evidence)
        except RegexTimeout as error:
            yield Unknown(str(error))


def _faults(expected: Content, text: str) -> Iterator[tuple[str, str, str]]:
    """Each is a violation's type, the rest of its sentence, and its evidence."""
    for words in expected.must_contain:
        if find(words, text, expected.ignore_case) is None:
            yield "must-contain", f"lacks {quote(words)}.{near_miss(words, text, 'has')}", text
    for words in expected.must_not_contain:
        if (found := find(words, text, expected.ignore_case)) is not None:
            yield "must-not-contain", f"holds {quote(words)}.", sentence_with(found, text)
    if len(text) < (expected.min_length or 0):
        yield "content-min-length", f"has {len(text)} characters, fewer than {expected.min_length}.", text
    if expected.max_length is not None and len(text) > expected.max_length:
        yield "content-max-length", f"has {len(text)} characters, more than {expected.max_length}.", text
    pattern = expected.must_match
    if pattern and search(pattern, text, multiline=True, ignore_case=expected.ignore_case) is None:
        yield "must-match", f"does not match {quote(pattern)}.", text


def _selected(facts: Facts, patterns: Sequence[str]) -> list[Change]:
    """The changes that one pattern and its exceptions select. A by-product must be named."""
    patterns = _from_root(facts, patterns)
    return [
        change
        for change in facts.changes
        if globs.matches(change.path, patterns)
        and (not facts.is_by_product(change) or names_by_product(patterns[0], change))
    ]


def _own_work(facts: Facts) -> list[Change]:
    """The changes in the project that are no by-products."""
    inside = (change for change in facts.changes if not change.path.startswith(globs.TEMPORARY))
    return [change for change in inside if not facts.is_by_product(change)]


def _from_root(facts: Facts, patterns: Sequence[str]) -> list[str]:
    """A pattern may start with the project's absolute path."""
    directory = facts.transcript.directory
    return [pattern.removeprefix(directory) if pattern.startswith(f"{directory}/") else pattern for pattern in patterns]


def _changer(facts: Facts, path: str) -> Act | None:
    return next((act for act in reversed(facts.acts) if path in act.effects.changed), None)
