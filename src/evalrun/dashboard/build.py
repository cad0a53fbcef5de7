"""From the results branch to the files of the site."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from evalrun.cases.agents import Catalog
from evalrun.dashboard.pages import Pages, Trials
from evalrun.dashboard.render import render
from evalrun.dashboard.series import digest
from evalrun.dashboard.shell import build_shell
from evalrun.git import try_git
from evalrun.project import Project
from evalrun.results.stored.branch import iter_runs
from evalrun.results.stored.conversations import failed_trials
from evalrun.results.trial import Trial

GITHUB_REMOTE = re.compile(r"(?:\w+://)?(?:[^/]*@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class Site(NamedTuple):
    files: dict[str, bytes]
    runs: int
    unexplained: bool  # a run's page has a failure without its conversation


def build_site(project: Project, warn: Callable[[str], None], *, local: bool) -> Site:
    """`local` adds the conversations in this machine's results folder to the published ones."""
    shell = build_shell(project.root / "site" / "mkdocs.yml")
    history = digest(iter_runs(project, warn))
    pages = Pages(history, _trial_loader(project, local), _github(project))
    files = shell.files | render(pages, shell, local)
    failures = ((run, result) for run in pages.runs.values() for result in run.results if result.status == "fail")
    return Site(files, len(history.listings), not all(pages.trials_of(*failure) for failure in failures))


def _trial_loader(project: Project, local: bool) -> Trials:
    @cache
    def private() -> set[str]:
        """An agent that has opted out since takes back what it published."""
        return {key for key, agent in Catalog(project).agents.items() if not agent.config.publish.conversations}

    def load(run_ids: list[str]) -> dict[str, list[Trial]]:
        found = failed_trials(project, run_ids, published_only=not local)
        return {run: [t for t in trials if local or t.agent not in private()] for run, trials in found.items()}

    return load


def _github(project: Project) -> str:
    """Where commits can be linked to. Only owner and name are taken: a remote's address may hold a token."""
    found = GITHUB_REMOTE.fullmatch(try_git(project.root, "config", "--get", "remote.origin.url") or "")
    return f"https://github.com/{found[1]}" if found else ""
