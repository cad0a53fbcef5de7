"""A release: the proof that the full tier passed, the next version, its commit and its tag."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from evalrun.ci.github import GitHub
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


class Release(Struct, kw_only=True):
    """What a release will push."""

    tag: str
    branch: str
    files: dict[str, bytes] = {}  # with the new version; without any, the tag goes on HEAD itself
    is_pushed: bool = False  # an earlier attempt got this far


def plan_release(root: Path, part: str, *, tag_only: bool = False) -> Release:
    """Work out the next version, and refuse now what would be refused after the run."""
    branch = git(root, "branch", "--show-current")
    stated = _stated_versions(root)
    current = next((found["version"].decode(errors="replace") for found in stated.values()), None)
    last_tagged = _last_tag(root)
    if tag_only and current and _numbers(current) > _numbers(last_tagged):
        version = current  # a pull request has raised it
    else:
        version = next_version(last_tagged if tag_only else current or last_tagged, part)
    files = {
        name: found.string[: found.start("version")] + version.encode() + found.string[found.end("version") :]
        for name, found in stated.items()
        if found["version"].decode(errors="replace") == current and not tag_only
    }
    if files and not branch:
        raise InputError("HEAD is on no branch, so the new version has nowhere to go. Release from a branch.")
    release = Release(tag=f"v{version}", branch=branch, files=files)
    if tip(root, f"refs/tags/{release.tag}"):
        released = try_git(root, "rev-parse", f"refs/tags/{release.tag}{'^' if files else '^{commit}'}")
        if released != git(root, "rev-parse", "HEAD"):
            raise InputError(
                f"The tag {release.tag} is taken by another commit. Set the project's version to that of its last tag."
            )
        release.is_pushed = True
    return release


def check_pushable(release: Release, github: GitHub) -> None:
    """Refuse a release whose commit GitHub would not take."""
    if release.files and not release.is_pushed and (obstacles := github.push_obstacles(release.branch)):
        raise InputError(
            f"The new version's commit cannot be pushed, as {release.branch} has {' and '.join(obstacles)}. "
            "Start the release again with `tag_only` (--tag-only), which pushes no commit. To release another "
            "version than the next tag, first raise it in a pull request."
        )


def push_release(root: Path, release: Release, remote: str) -> None:
    """Push the new version's commit and its tag together, or neither. The work tree stays as it is."""
    if release.is_pushed:
        return
    commit = git(root, "rev-parse", "HEAD")
    targets = [f"refs/tags/{release.tag}"]
    if release.files:
        commit = make_commit(root, commit, release.files, f"Release {release.tag}")
        targets.append(f"refs/heads/{release.branch}")
    try:
        git(root, "push", "--quiet", "--atomic", "--no-follow-tags", remote, *(f"{commit}:{ref}" for ref in targets))
    except GitError as error:
        raise InputError(
            f"{error}\nNothing was released. If {release.branch} has moved on, start a new release."
        ) from None


def next_version(current: str, part: str) -> str:
    """Raise one part, and start those after it from 0."""
    numbers, place = _numbers(current), PARTS.index(part)
    raised = [*numbers[:place], numbers[place] + 1, 0, 0][:3]
    return ".".join(map(str, raised))


def _numbers(version: str) -> list[int]:
    if not (found := VERSION.fullmatch(version)):
        raise InputError(f"The project's version {version!r} is not of the form 1.2.3, so it cannot be raised.")
    return [*map(int, found.groups())]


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
