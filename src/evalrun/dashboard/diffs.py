"""Edits and changes of a prompt, as the lines of a diff."""

import difflib
from itertools import groupby
from typing import Literal, NamedTuple

from evalrun.cases.shaping import shaping_files
from evalrun.git import try_git
from evalrun.project import Project
from evalrun.results.record import Run
from evalrun.transcript.model import Call

MOST_COMPARED = 2000  # lines; difflib's time is quadratic

Kind = Literal["added", "removed", "heading", "same"]


class Lines(NamedTuple):
    """Neighbouring lines of one kind."""

    kind: Kind
    text: str


def call_diff(call: Call) -> str:
    """What a write, edit or patch call meant to do."""
    patch, old = call.input.get("patchText"), call.input.get("oldString")
    if isinstance(patch, str):
        return patch
    new_lines = [line for edit in call.edits for line in edit.text.splitlines()]
    old_lines = old.splitlines() if isinstance(old, str) else []
    if old_lines and max(len(old_lines), len(new_lines)) <= MOST_COMPARED:
        lines = list(difflib.unified_diff(old_lines, new_lines, n=MOST_COMPARED, lineterm=""))
        return "\n".join(lines[3:])  # without the names and line numbers, which are not the file's
    return "\n".join([*(f"-{line}" for line in old_lines), *(f"+{line}" for line in new_lines)])


def prompt_diff(project: Project, good: Run, bad: Run) -> str:
    """How the files that shape an agent differ between two runs' commits. Empty if this clone lacks one of them."""
    if not (good.commit.isalnum() and bad.commit.isalnum()):
        return ""
    options = ("--no-color", "--no-ext-diff", "--no-renames", good.commit, bad.commit)
    names = (try_git(project.root, "diff", "--name-only", "-z", *options, "--") or "").split("\0")
    changed = {name for name in names if name}
    shaping = sorted(changed.intersection(shaping_files(project, deleted=changed)))
    if not shaping:
        return ""
    plain_names = ("-c", "core.quotePath=false", "--literal-pathspecs")
    return try_git(project.root, *plain_names, "diff", *options, "--", *shaping) or ""


def by_kind(diff: str) -> list[Lines]:
    groups = groupby(diff.splitlines(), _kind)
    return [Lines(kind=kind, text="\n".join(lines)) for kind, lines in groups]


def _kind(line: str) -> Kind:
    if line.startswith(("@@", "*** ", "diff --git ", "index ", "--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null")):
        return "heading"
    return "added" if line.startswith("+") else "removed" if line.startswith("-") else "same"
