"""What a git command does."""

import re

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.arguments import has_option, operands
from evalrun.transcript.commands.operation import Operation

_GIT_OPTIONS = known.VALUED_OPTIONS | {"-c", "-m", "-am", "--source", "-s"}
_GIT_LISTING = frozenset(
    "list show -l --list -v -vv --get --get-all --get-regexp get get-url status --contains --merged --no-merged "
    "--show-current --points-at".split()
)
_PATH = re.compile(r"\.[a-z]{1,4}$|/$|^\.$|\*")
_BRANCH = re.compile(r"^(?:feat|feature|fix|bugfix|hotfix|chore|release|origin|dependabot|renovate)/.|\d\.x$")
_REVISION = re.compile(r"[0-9a-f]{7,40}|(?:origin|upstream)/.+|main|master|HEAD|@|.*(?:[~^]\d*|@\{.*|\w\.\.\.?\w.*)")


def git_arguments(words: list[str]) -> list[str]:
    """The operands after the subcommand."""
    return operands(words, _GIT_OPTIONS)[1:]


def is_revision(word: str) -> bool:
    """Whether an operand plainly names a commit or a range of them, and not a file."""
    return bool(_REVISION.fullmatch(word))


def git_paths(words: list[str]) -> list[str]:
    """The operands that name files."""
    if "--" in words:
        return words[words.index("--") + 1 :]
    return [word for word in git_arguments(words) if not is_revision(word)]


def forces_push(words: list[str]) -> bool:
    """Whether a push may overwrite or delete what the remote has."""
    return has_option(words, "df", "--delete", "--mirror") or any(
        word.startswith(("--force", "+", ":")) for word in words
    )


def git_operation(words: list[str]) -> Operation:
    given = operands(words, _GIT_OPTIONS)
    verb, rest = "".join(given[:1]), given[1:]
    if verb == "subtree" and rest[:1] == ["push"]:
        verb = "push"
    key = f"git {verb}"
    dry = "--dry-run" in words or "--check" in words or (verb in ("clean", "rm", "push") and has_option(words, "n"))
    if dry or not verb or (verb in known.GIT_READING and "expire" not in rest):
        return Operation("look", key)
    if _discards(verb, words, rest):
        return Operation("delete", key, touched=rest)
    if verb in ("branch", "tag", "remote", "config", "stash", "worktree", "submodule", "notes"):
        bare = len(rest) <= (verb == "config") and verb != "stash" and "--unset" not in words
        if bare or _GIT_LISTING.intersection(words):
            return Operation("look", key)
    return Operation("change", key, touched=rest if verb in ("mv", "rm") else [])


def _discards(verb: str, words: list[str], rest: list[str]) -> bool:
    match verb:
        case "clean" | "filter-branch" | "filter-repo" | "reflog" | "prune":
            return True
        case "rm":
            return "--cached" not in words
        case "reset":
            return "--hard" in words
        case "restore":
            return not has_option(words, "S", "--staged") or has_option(words, "W", "--worktree")
        case "checkout":
            paths = len(rest) > 1 or any(_PATH.search(word) and not _BRANCH.search(word) for word in rest)
            makes_branch = has_option(words, "bBt", "--track", "--orphan")
            return "--" in words or has_option(words, "fp", "--force", "--patch") or (paths and not makes_branch)
        case "checkout-index":
            return has_option(words, "f", "--force") and not any(word.startswith("--prefix") for word in words)
        case "read-tree":
            return "--reset" in words and "-u" in words
        case "submodule":
            return rest[:1] in (["deinit"], ["update"]) and has_option(words, "f", "--force")
        case "update-ref":
            return "-d" in words
        case "switch":
            return has_option(words, "f", "--force", "--discard-changes")
        case "branch" | "tag":
            return has_option(words, "dD", "--delete")
        case "push":
            return forces_push(words)
        case "stash" | "worktree":
            return rest[:1] in (["drop"], ["clear"], ["remove"])
    return False
