"""From the results branch to the files of the site."""

from collections.abc import Callable
from typing import NamedTuple

from evalrun.dashboard.contents import Contents
from evalrun.dashboard.conversations import Conversations
from evalrun.dashboard.pages import Pages
from evalrun.dashboard.present import read_present
from evalrun.dashboard.prompts import newest_experiments
from evalrun.dashboard.render import Files, site_files
from evalrun.dashboard.series import build_history, oldest_first
from evalrun.dashboard.shell import build_shell
from evalrun.project import Project
from evalrun.results.stored.branch import iter_runs


class Site(NamedTuple):
    files: Files
    contents: Contents

    def draw(self) -> dict[str, bytes]:
        """The content of every file."""
        return {path: make() for path, make in self.files.items()}

    @property
    def lacks_conversations(self) -> bool:
        """Whether a run's page has a failure without its conversation."""
        runs = [listing.run for listing in self.contents.runs.values()]
        failures = ((run, result) for run in runs for result in run.results if result.status == "fail")
        return not all(self.contents.conversations.troubled(run, result) for run, result in failures)


def build_site(project: Project, warn: Callable[[str], None], *, local: bool, every_run: bool = False) -> Site:
    """`local` adds this machine's conversations and the diffs of prompts. `every_run` gives each run its own page."""
    shell = build_shell(project.root / "site" / "mkdocs.yml")
    runs = oldest_first(iter_runs(project, warn, outlines=True))
    present = read_present(project, runs)
    history = build_history(runs, present.elsewhere)
    contents = Contents(history, present, Conversations(project, local=local), every_run=every_run)
    pages = Pages(contents, newest_experiments(project, warn))
    return Site(files=site_files(pages, shell), contents=contents)
