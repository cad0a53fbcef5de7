"""A release: the proof that the full tier passed, the next version, its commit and its tag."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from evalrun.errors import InputError
from evalrun.git import GitError, git, git_bytes, try_git
from evalrun.project import Project
from evalrun.results.stored.objects import list_files, make_commit, tip

PARTS = ("major", "minor", "patch")
VERSION = re.compile(r"(\d+)\.(\d+)\.(\d+)")

# Where a project states its version. The first that does is the source, and the others follow if they agreed with it.
_PLACES = {
    "VERSION": rb"\A(?:\xef\xbb\xbf)?\s*v?(?P<version>\S+)",
    "pyproject.toml": rb"(?m)^\[(?:project|tool\.poetry)\].*\n(?:(?!\[).*\n)*?version\s*=\s*['\"](?P<version>[^'\"]+)",
    "package.json": rb'"version"\s*:\s*"(?P<version>\d+\.[^"]+)',
    "uv.lock": rb'(?m)^version = "(?P<version>[^"]+)"\s+source = \{ (?:editable|virtual) = "\." \}',
}


class _Latest(Struct):
    tier: str
    commit: str | None
    dirty: bool
    shard: tuple[int, int] | None
    exit_code: int | None


def passed_report(project: Project) -> str:
    """The report of the last run, provided that it passed the whole full tier on this very commit."""
    remedy = "A release needs `evalrun run --tier full`, or the merge of its shards, to pass on this commit."
    try:
        latest = msgspec.json.decode((project.results / "latest.json").read_bytes(), type=_Latest)
        report = (project.results / "report.md").read_text(encoding="utf-8")
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise InputError(f"results/ holds no run ({error}). {remedy}") from None
    faults = {
        f"was of the tier {latest.tier}": latest.tier != "full",
        "was one shard": latest.shard,
        "did not pass": latest.exit_code != 0,
        "was of another commit": latest.commit != git(project.root, "rev-parse", "HEAD"),
        "had uncommitted changes": latest.dirty,
    }
    if found := [fault for fault, holds in faults.items() if holds]:
        raise InputError(f"The last run {' and '.join(found)}. {remedy}")
    return report


def bump_and_tag(root: Path, part: str, remote: str) -> str:
    """Push the new version's commit and its tag together, or neither. The work tree stays as it is. Gives the tag."""
    if not (branch := git(root, "branch", "--show-current")):
        raise InputError("HEAD is on no branch, so the new version has nowhere to go. Release from a branch.")
    head = git(root, "rev-parse", "HEAD")
    stated = _stated_versions(root)
    current = next((found["version"].decode(errors="replace") for found in stated.values()), None) or _last_tag(root)
    version = next_version(current, part)
    tag = f"v{version}"
    if tip(root, f"refs/tags/{tag}"):
        if try_git(root, "rev-parse", f"refs/tags/{tag}^{'' if stated else '{commit}'}") == head:
            return tag  # an earlier attempt got this far
        raise InputError(
            f"The tag {tag} is taken by another commit. Set the project's version to that of its last tag."
        )
    files = {
        name: found.string[: found.start("version")] + version.encode() + found.string[found.end("version") :]
        for name, found in stated.items()
        if found["version"] == current.encode()
    }
    commit = make_commit(root, head, files, f"Release {tag}") if files else head
    targets = [f"refs/tags/{tag}", *[f"refs/heads/{branch}"] * bool(files)]
    try:
        git(root, "push", "--quiet", "--atomic", "--no-follow-tags", remote, *(f"{commit}:{ref}" for ref in targets))
    except GitError as error:
        raise InputError(f"{error}\nNothing was released. If {branch} has moved on, start a new release.") from None
    return tag


def next_version(current: str, part: str) -> str:
    if not (found := VERSION.fullmatch(current)):
        raise InputError(f"The project's version {current!r} is not of the form 1.2.3, so it cannot be raised.")
    numbers, at = [*map(int, found.groups())], PARTS.index(part)
    return ".".join(map(str, [*numbers[:at], numbers[at] + 1, 0, 0][:3]))


def _stated_versions(root: Path) -> dict[str, re.Match[bytes]]:
    blobs = list_files(root, "HEAD", *_PLACES)
    texts = {name: git_bytes(root, "cat-file", "blob", blobs[name]) for name in _PLACES if name in blobs}
    stated = {name: found for name, text in texts.items() if (found := re.search(_PLACES[name], text))}
    if "pyproject.toml" not in stated:
        stated.pop("uv.lock", None)
    return stated


def _last_tag(root: Path) -> str:
    tags = git(root, "tag", "--list", "v*", "--no-contains", "HEAD", "--sort=-version:refname").split()
    return next((tag[1:] for tag in tags if VERSION.fullmatch(tag[1:])), "0.0.0")
