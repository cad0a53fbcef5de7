"""Commands that put git's version over the working files, though no one program of the line does so alone."""

import posixpath

from evalrun.transcript.commands.arguments import has_option, operands
from evalrun.transcript.commands.git import git_arguments, git_paths, is_revision
from evalrun.transcript.commands.operation import Operation
from evalrun.transcript.commands.shell import Command


def reverted_by(command: Command, operation: Operation, earlier: list[tuple[Command, Operation]]) -> list[str]:
    """The files, or `.` for all, whose uncommitted changes it loses. `earlier` are the line's commands before it."""
    if operation.kind == "look" and not command.outputs:
        return []
    if shown := _shown(command, operation):  # git show HEAD:a.py > a.py
        return _overwritten(shown, command.outputs)
    if not earlier or earlier[-1][0].outputs:  # a diff that went to a file can be applied again
        return []
    source, made = earlier[-1]
    if operation.key in ("tee", "sponge"):
        return _overwritten(_shown(source, made), operation.written)
    if operation.key in ("git apply", "patch") and made.key == "git diff":
        return _undone(source, command)
    if operation.key == "tar" and made.key == "git archive" and not has_option(command.words, "C", "--directory"):
        is_in_place = not command.folder and not any(word.startswith("--prefix") for word in source.words)
        return (git_arguments(source.words)[1:] or ["."]) if is_in_place else []
    return []


def _shown(command: Command, operation: Operation) -> list[str]:
    """The files that it prints as git has them."""
    if operation.key not in ("git show", "git cat-file"):
        return []
    return [posixpath.normpath(word.rpartition(":")[2]) for word in operands(command.words) if ":" in word]


def _overwritten(shown: list[str], written: list[str]) -> list[str]:
    return [path for path in written if posixpath.normpath(path) in shown]


def _undone(diff: Command, patch: Command) -> list[str]:
    """A diff of the working files, applied backwards."""
    is_reversed = has_option(patch.words, "R", "--reverse") != ("-R" in diff.words)
    is_fed = not patch.stdin and not patch.inputs and not any(map(_is_patch_file, operands(patch.words)))
    revisions = [word for word in git_arguments(diff.words) if is_revision(word)]
    of_commits = len(revisions) > 1 or any(".." in word for word in revisions)
    if not is_reversed or not is_fed or of_commits or "--cached" in patch.words:
        return []
    return git_paths(diff.words) or ["."]


def _is_patch_file(word: str) -> bool:
    return word.endswith((".patch", ".diff"))
