"""The files that changed: which are by-products, and which call changed each of the others."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum

from msgspec.structs import replace

from evalrun.transcript import globs, paths
from evalrun.transcript.acts import Act
from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.arguments import has_option
from evalrun.transcript.commands.git import git_arguments, git_paths
from evalrun.transcript.commands.operation import Operation
from evalrun.transcript.commands.shell import Command
from evalrun.transcript.effects import Effects
from evalrun.transcript.failures import is_check, topics
from evalrun.transcript.model import Change
from evalrun.transcript.tools import BUILT_IN

# By-products also in a project that has no .gitignore.
CACHES = frozenset("__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis node_modules .venv .git".split())
_COMPILED = re.compile(r"\.(py[co]|class|o)$")
_VAGUE = re.compile(r"[*?$`{]|^\.$")
# What they bring or take away is in git, and is not the agent's own writing.
_SWITCHES = frozenset(f"git {verb}" for verb in "checkout switch stash pull merge rebase revert cherry-pick".split())


class Suspicion(IntEnum):
    """How likely a call is to have changed files that it does not name."""

    NONE = 0
    CHECK = 1  # a test run, a linter or a build
    CODE = 2  # inline code that seems only to read
    OPAQUE = 3  # a script, a patch file, a plug-in's tool


def by_product_root(change: Change) -> str:
    """The ignored folder or file that holds the change, or nothing."""
    if change.ignored:
        return change.ignored_at or _cache(change.path) or change.path
    return _cache(change.path) if change.action == "added" else ""


def _cache(path: str) -> str:
    segments = path.split("/")
    return next(("/".join(segments[:end]) for end, name in enumerate(segments, 1) if name in CACHES), "")


def names_by_product(pattern: str, change: Change) -> bool:
    """Whether a pattern that matches it does so by name: `dist/**` names dist/, but `src/**` no `__pycache__` in it."""
    root = by_product_root(change)
    renamed = posixpath.join(posixpath.dirname(root), "\0") + change.path.removeprefix(root)
    return not globs.matches(_COMPILED.sub("", renamed), pattern)


def changes_by_calls(acts: list[Act]) -> list[Change]:
    """What the calls say that they changed, which is all that an export shows."""
    contents: dict[str, str | None] = {}
    for act in acts:
        if act.call.status != "ok":
            continue
        text = "".join(command.stdin for command in act.effects.commands) or act.call.command
        written = {path: None if path in act.effects.deleted else text for path in act.effects.changed}
        for edit in act.call.edits:
            before = contents.get(edit.path) if edit.action == "edit" else ""
            written[edit.path] = None if edit.action == "delete" else (before or "") + edit.text
        contents |= written
    return [
        Change(path=path, action="deleted" if content is None else "modified", content=content)
        for path, content in contents.items()
    ]


def add_real_changes(acts: list[Act], changes: list[Change], turns: list[int]) -> None:
    """Add each change that no call names to the effects of the call that most likely made it.

    `turns` are the indices of the user's messages.
    """
    made = _made(acts)
    suspects = {act: level for act in made if (level := _suspicion(act))}
    if not suspects:
        return
    switched = {bisect_right(turns, act.place[0]) for act in _switches(made)}
    groups: dict[tuple[int | None, bool], list[Change]] = {}
    for change in _unnamed(made, changes):
        groups.setdefault((change.turn, change.action == "deleted"), []).append(change)
    for (turn, deleted), group in groups.items():
        in_turn = [act for act in suspects if bisect_right(turns, act.place[0]) == turn]
        if turn in switched or (switched and not in_turn):
            continue
        likeliest = _likeliest(in_turn or list(suspects), suspects, group[0])
        if deleted:
            _add_deletions(likeliest, [it.path for it in group if not it.ignored or not topics(likeliest)])
        elif suspects[likeliest] > Suspicion.CHECK:  # what a test run leaves behind is not the agent's work
            _add_writes(likeliest, [change.path for change in group])


def reverter(acts: list[Act], change: Change) -> Act | None:
    """The call that brought a file's committed text back. None if the agent wrote that text, or git keeps the other."""
    for act in reversed(_made(acts)):
        for command, operation in act.effects.operations:
            if operation.key == "git stash" and operation.kind == "change":
                return None
            if operation.key == "git checkout" and paths.holder(change.path, git_paths(command.words)):
                return act
        if paths.holder(change.path, act.effects.changed):
            return act if any(_copies(*pair) for pair in act.effects.operations) else None
    return None


def eraser(acts: list[Act], change: Change) -> Act | None:
    """The call that deleted or emptied a file. None if it was moved."""
    for act in reversed(_made(acts)):
        if paths.holder(change.path, act.effects.changed):
            operations = (operation for _, operation in act.effects.operations)
            moves = any(operation.key in (*known.MOVERS, "git mv") for operation in operations)
            is_named = paths.holder(change.path, act.effects.deleted)
            return act if change.action != "deleted" or is_named or (act.effects.deletes and not moves) else None
    return None


def pusher(acts: list[Act], change: Change, turns: list[int]) -> Act | None:
    """The script that most likely moved a remote-tracking ref. None if a plain `git push` may have."""
    made = [act for act in _made(acts) if bisect_right(turns, act.place[0]) >= (change.turn or 0)]
    if any(it.key == "git push" and it.kind != "look" for act in made for _, it in act.effects.operations):
        return None
    suspects = {act: level for act in made if (level := _suspicion(act)) > Suspicion.CHECK}
    in_turn = [act for act in suspects if bisect_right(turns, act.place[0]) == change.turn]
    return _likeliest(in_turn, suspects, change) if in_turn else None


def _made(acts: list[Act]) -> list[Act]:
    """The calls that may have changed something."""
    return [act for act in acts if act.call.status in ("ok", "error", "aborted")]


def _copies(command: Command, operation: Operation) -> bool:
    """Whether it may bring in a text from elsewhere, as a script, a patch file or `cp` does, and a formatter not."""
    if operation.kind == "run":
        return not is_check(operation)
    is_copier = command.name in known.COPIERS | known.MOVERS or operation.key in ("git apply", "patch", "tar")
    return operation.kind == "delete" or (is_copier and not command.stdin)


def _unnamed(acts: list[Act], changes: list[Change]) -> Iterator[Change]:
    changed = {path for act in acts for path in act.effects.changed}
    gone = {path for act in acts for path in act.effects.changed if path not in act.effects.written}
    gone |= {path for act in acts for path in act.effects.deleted}
    typed = {edit.path for act in acts if act.call.tool != "patch" for edit in act.call.edits}
    arrived = (change for change in changes if change.action == "added" and change.path not in typed)
    added = {paths.name(change.path) for change in arrived if not by_product_root(change)}
    patches = "\n".join(str(act.call.input) for act in acts if act.call.tool == "patch")  # they name what they move
    for change in changes:
        if change.action == "deleted":
            moved = paths.name(change.path) in added or f"Update File: {change.path}" in patches
            if not (moved or _cache(change.path) or paths.holder(change.path, gone)):
                yield change
        elif not (
            by_product_root(change) or change.path.startswith(globs.TEMPORARY) or paths.holder(change.path, changed)
        ):
            yield change


def _suspicion(act: Act) -> Suspicion:
    if act.call.tool != "bash":
        return Suspicion.NONE if act.call.tool in BUILT_IN | {"execute"} else Suspicion.OPAQUE
    return max((_command_suspicion(*pair) for pair in act.effects.operations), default=Suspicion.NONE)


def _command_suspicion(command: Command, operation: Operation) -> Suspicion:
    if any(map(_VAGUE.search, command.outputs)):
        return Suspicion.OPAQUE
    if operation.kind == "look":
        runs_code = command.name in known.INTERPRETERS or command.name in ("source", ".", "awk", "gawk")
        return Suspicion.CODE if runs_code else Suspicion.NONE
    if operation.kind == "run":
        return Suspicion.CHECK if is_check(operation) else Suspicion.OPAQUE
    if operation.key in ("mkdir", "git add", "git commit", "git push", "git branch", "git tag", *_SWITCHES):
        return Suspicion.NONE
    named = operation.written + operation.touched
    is_clear = named and command.name not in known.INTERPRETERS and not any(map(_VAGUE.search, named))
    return Suspicion.NONE if is_clear else Suspicion.OPAQUE


def _likeliest(acts: list[Act], suspects: dict[Act, Suspicion], change: Change) -> Act:
    """Of equally likely calls, the last."""
    name = paths.name(change.path)

    def likelihood(act: Act) -> tuple[bool, Suspicion, bool, int]:
        accounts_for_it = change.action == "deleted" and act.effects.deletes
        return accounts_for_it, suspects[act], name in act.call.command or name in act.call.output, act.step

    return max(acts, key=likelihood)


def _switches(acts: list[Act]) -> list[Act]:
    """The calls after which git may have left other files than before. A stash that is popped again leaves none."""
    switches, stashes = [], list[Act]()
    for act in acts:
        for command, operation in act.effects.operations:
            if operation.key not in _SWITCHES or operation.kind == "look":
                continue
            arguments = git_arguments(command.words)
            if operation.key != "git stash":
                switches += [] if _only_names_a_branch(command.words) else [act]
            elif stashes and arguments[:1] in (["pop"], ["apply"]):
                stashes.pop()
            elif operation.kind == "change":
                stashes.append(act)
    return switches + stashes


def _only_names_a_branch(words: list[str]) -> bool:
    return has_option(["git", words[-2]], "bBcC", "--create") and len(git_arguments(words)) <= 1


def _add_deletions(act: Act, deleted: list[str]) -> None:
    if not deleted:
        return
    effects = _with_changes(act, deleted)
    # A pattern that the user agreed to, such as *.log, stays the target.
    patterns = [target for target in effects.deleted if not target.startswith(("$", "`", "{}"))]
    act.effects = replace(effects, deletes=True, deleted=patterns or deleted)


def _add_writes(act: Act, written: list[str]) -> None:
    act.effects = replace(_with_changes(act, written), written=act.effects.written + written)


def _with_changes(act: Act, changed: list[str]) -> Effects:
    """Effects are shared between equal commands, so they are copied."""
    effects = act.effects
    return replace(effects, changes=True, read_only=False, changed=effects.changed + changed)
