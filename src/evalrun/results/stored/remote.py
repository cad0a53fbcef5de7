"""Exchanging runs with a remote. The results branch is never forced, and no fetch sets a depth."""

import os
import random
import re
import time
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import TypeVar

from evalrun.cases.config import Publish
from evalrun.errors import InputError, did_you_mean
from evalrun.git import GitError, git, try_git
from evalrun.results.stored import conversations
from evalrun.results.stored.branch import BRANCH, FIRST_FILES, RUNS, check_not_checked_out, check_ours
from evalrun.results.stored.objects import list_files, make_commit, move, tip
from evalrun.wording import counted

T = TypeVar("T")

RACES_MOST = 200  # each lost race is another pusher's win, so this many can push at once
STALLS_MOST = 3  # failures in a row while the remote stood still


def pull(root: Path, remote: str, publish: Mapping[str, Publish]) -> int:
    """Bring the remote's runs to the local branch. Gives how many were new here."""
    _check(root, remote)
    before = _runs(root, tip(root, BRANCH))
    found = _remote_refs(root, remote)
    ours = _combine(root, _fetch_branch(root, remote) if BRANCH in found else None)
    _fetch_conversations(root, remote, conversations.REF in found, publish)
    return len(_runs(root, ours) - before)


def push(root: Path, remote: str, publish: Mapping[str, Publish]) -> int:
    """Send the runs that the remote lacks. Gives their number."""
    _check(root, remote)

    def push_branch(exists: bool) -> int:
        theirs = _fetch_branch(root, remote) if exists else None
        ours = _combine(root, theirs)
        if ours != theirs:
            _push(root, remote, f"{ours}:{BRANCH}")
        return len(_runs(root, ours) - _runs(root, theirs))

    def push_conversations(exists: bool) -> None:
        theirs, ours = _fetch_conversations(root, remote, exists, publish)
        there, here = list_files(root, theirs), list_files(root, ours)
        # Whoever opts out between a run and its push has not published that run.
        files = {path: here[path] for path in here if path in there or not conversations.opted_out(path, publish)}
        if files != there:
            commit = ours if files == here else make_commit(root, None, files, conversations.MESSAGE)
            lease = f"--force-with-lease={conversations.REF}:{theirs or ''}"
            _push(root, remote, f"{commit}:{conversations.REF}", lease)

    sent = _until_won(root, remote, BRANCH, push_branch)
    _until_won(root, remote, conversations.REF, push_conversations)
    return sent


def _check(root: Path, remote: str) -> None:
    if remote not in (known := git(root, "remote").split()):
        hint = did_you_mean(remote, known) or " Add it with `git remote add`, or name another with --remote."
        raise InputError(f"This repository has no remote {remote}.{hint}")
    check_ours(root, tip(root, BRANCH), "results")
    check_not_checked_out(root)


def _until_won(root: Path, remote: str, ref: str, attempt: Callable[[bool], T]) -> T:
    """Try again for as long as others are getting their pushes in."""
    races = stalls = 0
    seen = _remote_refs(root, remote).get(ref)
    while True:
        try:
            return attempt(seen is not None)
        except GitError as error:
            races += 1
            time.sleep(random.uniform(0, min(0.1 * 2**races, 2)))
            before, seen = seen, _remote_refs(root, remote).get(ref)
            stalls = stalls + 1 if seen == before else 0
            if stalls == STALLS_MOST or races == RACES_MOST:
                raise GitError(f"{error}\nNothing is lost: it is all kept here until a push succeeds.") from None


def _remote_refs(root: Path, remote: str) -> dict[str, str]:
    rows = (line.split() for line in git(root, "ls-remote", remote, BRANCH, conversations.REF).splitlines())
    return {name: commit for commit, name in rows}


def _fetch(root: Path, remote: str, source: str, target: str) -> str | None:
    options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--refmap="]
    if _git_version(root) >= (2, 29):  # an older one always writes FETCH_HEAD
        options.append("--no-write-fetch-head")
    git(root, "fetch", *options, remote, f"+{source}:{target}")
    return tip(root, target)


def _git_version(root: Path) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", git(root, "version"))[:2])


def _push(root: Path, remote: str, refspec: str, *options: str) -> None:
    git(root, "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", *options, remote, refspec)


def _fetch_branch(root: Path, remote: str) -> str | None:
    theirs = _fetch(root, remote, BRANCH, f"refs/remotes/{remote}/results")
    check_ours(root, theirs, f"{remote}/results")
    return theirs


def _fetch_conversations(
    root: Path, remote: str, exists: bool, publish: Mapping[str, Publish]
) -> tuple[str | None, str | None]:
    """The remote's commit, and the local one once it holds the unexpired files of both."""
    temporary = f"refs/evalrun/fetched-{os.getpid()}"  # not kept, as it would keep expired files alive
    try:
        theirs = _fetch(root, remote, conversations.REF, temporary) if exists else None
        return theirs, conversations.refresh(root, list_files(root, theirs), publish)
    finally:
        if exists:
            git(root, "update-ref", "-d", temporary)


def _combine(root: Path, theirs: str | None) -> str | None:
    """Make the local branch the remote's tip, with the files that only it has on top. Gives its commit."""
    while True:
        local = tip(root, BRANCH)
        if not theirs:
            return local
        fork = try_git(root, "merge-base", local, theirs) if local else None
        if fork == theirs:
            return local
        there = list_files(root, theirs)
        known = {*there.values(), *list_files(root, fork).values()}
        own = {
            _beside(path, blob) if path in there else path: blob
            for path, blob in list_files(root, local).items()
            if blob not in known and path not in FIRST_FILES
        }
        combined = make_commit(root, theirs, own, f"Add {counted(len(own), 'result')}") if own else theirs
        if move(root, BRANCH, local, combined):
            return combined


def _beside(path: str, blob: str) -> str:
    """Another name, for when the two sides hold different files under one. Neither may replace the other."""
    return f"{path.removesuffix('.json')}.{blob[:7]}.json"


def _runs(root: Path, commit: str | None) -> set[str]:
    return {PurePosixPath(path).name.partition(".")[0] for path in list_files(root, commit, RUNS)}
