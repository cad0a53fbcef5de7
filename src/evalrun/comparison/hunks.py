"""A change as its hunks, any of which can be applied to the base without the others."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable

import pyjson5
from msgspec import Struct

from evalrun.comparison.trees import Edits, File, read_file
from evalrun.project import Project

HEADER = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # as git counts them


class Hunk(Struct, kw_only=True):
    """Neighbouring changed lines, with no context. A file that cannot be split is one hunk."""

    file: str
    line: int  # its first in the head, from 1; for lines that are only removed, the one that now stands there
    start: int = 0  # the index of its first line in the base
    removed: list[bytes] = []
    added: list[bytes] = []
    whole_file: str = ""  # what happens to it, where the hunk is a whole file: added, deleted or replaced
    result: File | None = None  # of a whole file


def hunks_between(base: Project, head: Project, names: Iterable[str]) -> list[Hunk]:
    """New files come first and deleted ones last, so that the hunks up to any one leave nothing named missing."""
    hunks = [hunk for name in names for hunk in _of_file(base, head, name)]
    return sorted(hunks, key=lambda hunk: {"added": 0, "deleted": 2}.get(hunk.whole_file, 1))


def edits_of(base: Project, hunks: Iterable[Hunk]) -> Edits:
    """The files that these hunks make of the base's."""
    by_file = defaultdict(list)
    for hunk in hunks:
        by_file[hunk.file].append(hunk)
    edits = {}
    for name, its_hunks in by_file.items():
        before = read_file(base, name)
        edits[name] = _applied(before, its_hunks) if before and not its_hunks[0].whole_file else its_hunks[0].result
    return edits


def _applied(before: File, hunks: list[Hunk]) -> File:
    lines = LINE.findall(before.content)
    for hunk in sorted(hunks, key=lambda hunk: hunk.start, reverse=True):
        lines[hunk.start : hunk.start + len(hunk.removed)] = hunk.added
    return before._replace(content=b"".join(lines))


def _of_file(base: Project, head: Project, name: str) -> list[Hunk]:
    before, after = read_file(base, name), read_file(head, name)
    if not (before and after):
        happens = "added" if after else "deleted"
        return [Hunk(file=name, line=1, removed=_text(before), added=_text(after), whole_file=happens, result=after)]
    are_alike = not (before.is_link or after.is_link) and before.is_executable == after.is_executable
    hunks = _split(base, head, name, before, after) if are_alike else []
    # One of two hunks may add the comma that the other needs.
    is_json = name.endswith((".json", ".jsonc"))
    if hunks and not (is_json and any(_is_broken_json(_applied(before, [hunk])) for hunk in hunks[:100])):
        return hunks
    whole = Hunk(file=name, line=hunks[0].line if hunks else 1, whole_file="replaced", result=after)
    whole.removed = [line for hunk in hunks for line in hunk.removed]
    whole.added = [line for hunk in hunks for line in hunk.added]
    return [whole]


def _split(base: Project, head: Project, name: str, before: File, after: File) -> list[Hunk]:
    """Git's own hunks. It gives none for a binary file."""
    options = ["--no-index", "--unified=0", "--inter-hunk-context=0", "--patience", "--no-ext-diff", "--no-textconv"]
    command = ["git", "-c", "core.autocrlf=input", "diff", *options, "--no-color", "--"]
    diff = subprocess.run([*command, base.root / name, head.root / name], capture_output=True, cwd="/", check=False)
    old, new = LINE.findall(before.content), LINE.findall(after.content)
    hunks = []
    for header in HEADER.finditer(diff.stdout):
        start, removed = _span(header[1], header[2])
        first, added = _span(header[3], header[4])
        line = max(1, min(first + 1, len(new)))
        hunks.append(Hunk(file=name, line=line, start=start, removed=old[start:removed], added=new[first:added]))
    return hunks


def _span(number: bytes, count: bytes | None) -> tuple[int, int]:
    """As indexes. An empty span goes by the line before it."""
    lines = 1 if count is None else int(count)
    start = int(number) - 1 if lines else int(number)
    return start, start + lines


def _text(file: File | None) -> list[bytes]:
    return LINE.findall(file.content) if file and b"\0" not in file.content else []


def _is_broken_json(file: File) -> bool:
    try:
        pyjson5.decode(file.content.decode("utf-8-sig", "replace"))
    except pyjson5.Json5Exception:
        return True
    return False
