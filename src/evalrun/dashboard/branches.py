"""Which runs speak for the default branch, and where the others were made."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from evalrun.cases.shaping import same_prompt
from evalrun.git import git, try_git
from evalrun.results.record import Run
from evalrun.results.stored.objects import tip

USUAL_NAMES = ("main", "master")
MOST_COMMITS = 50_000
EDITS = "uncommitted edits"
DETACHED = "no branch"
GITHUB_REMOTE = re.compile(r"(?:\w+://)?(?:[^/]*@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class DefaultBranch(NamedTuple):
    name: str
    tip: str = ""  # empty where this clone has no commit of it
    ages: Mapping[str, int] = {}  # for each of its commits, how many are newer


def find_default_branch(root: Path, runs: Sequence[Run]) -> DefaultBranch:
    """As of the local branch, or of origin's where that is further on."""
    name = _default_name(root, {run.branch for run in runs})
    local, remote = tip(root, f"refs/heads/{name}"), tip(root, f"refs/remotes/origin/{name}")
    is_behind = local and remote and try_git(root, "merge-base", local, remote) == local
    commit = remote if is_behind else local or remote
    if not commit:
        return DefaultBranch(name)
    commits = git(root, "rev-list", "--date-order", f"--max-count={MOST_COMMITS}", commit, "--").split()
    return DefaultBranch(name=name, tip=commit, ages={each: age for age, each in enumerate(commits)})


def _default_name(root: Path, run_on: set[str]) -> str:
    """What origin calls its default, else a usual name that is in use, else the branch that is checked out."""
    if head := try_git(root, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return head.removeprefix("refs/remotes/origin/")
    usual = [name for name in (*USUAL_NAMES, try_git(root, "config", "init.defaultBranch")) if name]
    here = [name for name in usual if tip(root, f"refs/heads/{name}") or tip(root, f"refs/remotes/origin/{name}")]
    in_history = [name for name in usual if name in run_on]  # a shallow clone has one branch alone
    return next(iter(here + in_history), try_git(root, "branch", "--show-current") or USUAL_NAMES[0])


def other_branches(runs: Sequence[Run], default: DefaultBranch, prompts: Mapping[str, list[str]]) -> dict[str, str]:
    """By id, where each run was made that does not speak for the default branch.

    `runs` are oldest first. `prompts` has the hashes of each agent's prompt at the default branch's tip.
    """
    clean = [run for run in runs if not (run.dirty or run.variant)]
    committed = {(run.commit, agent): [prompt] for run in clean for agent, prompt in run.prompts.items()}
    committed |= {(default.tip, agent): hashes for agent, hashes in prompts.items()}

    def has_edited_prompt(run: Run) -> bool:
        """An edit that has been committed since is the default branch's prompt."""
        return any(
            not is_among(prompt, committed[run.commit, agent] + prompts.get(agent, []))
            for agent, prompt in run.prompts.items()
            if (run.commit, agent) in committed
        )

    found = {}
    youngest = MOST_COMMITS  # the age of the newest commit that has been run on the default branch
    for run in runs:
        age = default.ages.get(run.commit)
        if run.imported or not (run.branch or run.commit):
            continue
        # Its edits were not merged, and it is no news where a later commit had been run by then.
        counts_as_merged = age is not None and age <= youngest and not run.dirty
        if run.branch != default.name and not counts_as_merged:
            found[run.id] = run.branch or DETACHED
        elif run.dirty and not run.variant and has_edited_prompt(run):
            found[run.id] = EDITS
        elif age is not None:
            youngest = min(youngest, age)
    return found


def is_among(prompt: str, hashes: list[str]) -> bool:
    return any(same_prompt(prompt, other) for other in hashes)


def github_address(root: Path) -> str:
    """Where commits can be linked to. Only owner and name are taken: a remote's address may hold a token."""
    found = GITHUB_REMOTE.fullmatch(try_git(root, "config", "--get", "remote.origin.url") or "")
    return f"https://github.com/{found[1]}" if found else ""
