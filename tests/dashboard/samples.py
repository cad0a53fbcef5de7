"""Short ways to write a history."""

from datetime import UTC, datetime, timedelta
from functools import cache
from unittest import mock

from bench.made_up_history import header
from evalrun.cases.agents import find_agent
from evalrun.dashboard import build
from evalrun.dashboard.shell import build_shell
from evalrun.project import Project
from evalrun.results.record import Result
from tests.results.samples import play, trials
from tests.support import ROOT, commit, write

STATUSES = {"P": "pass", "F": "fail", "E": "error", "S": "skip"}


def result(letter, id="ask", agent="helper", model="acme/large", **more):
    trials = {"passed": int(letter == "P"), "failed": int(letter == "F"), "errors": int(letter == "E")}
    fields = {"agent": agent, "path": "ask.yaml", "id": id, "model": model, "status": STATUSES[letter]}
    return Result(**fields | trials | more)


def run(day, *results, tier="core", **more):
    time = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=day)
    return header(time, tier, list(results), **{"commit": f"c0ffee{day:x}"} | more)


def runs(letters):
    """One case, a run a day."""
    return [run(day, result(letter)) for day, letter in enumerate(letters)]


@cache
def shell():
    """The frame is the same for every test, and MkDocs takes most of a small build's time."""
    return build_shell(ROOT / "site" / "mkdocs.yml")


def draw(project, local=False):
    """The site's own files, as text."""
    with mock.patch.object(build, "build_shell", lambda _: shell()):
        files = build.build_site(project, print, local=local).draw()
    return {name: content.decode() for name, content in files.items() if name not in shell().files}


class Team:
    """A repository with one agent and one case, whose runs are made as `evalrun run` makes them."""

    PROMPT, CASE = ".opencode/agent/helper.md", "agents/helper/tests/ask.yaml"

    def __init__(self, root):
        self.root, self.project = root, Project(root)
        self.write_prompt("Always ask first.")
        commit(
            root, {self.CASE: "id: ask\nname: Waits for a yes\ndescription: No edit before a go-ahead.\nprompt: Go\n"}
        )

    def write_prompt(self, text):
        write(self.root, {self.PROMPT: f"---\ndescription: Helps\n---\n{text}\n"})

    def commit_prompt(self, text):
        self.write_prompt(text)
        return commit(self.root)

    def play(self, played, tier="core", case="ask", **fields):
        """`played` is a list of trials, or a letter for each trial of the case."""
        agent = find_agent(self.project, "helper")
        played = trials(case, played, **fields) if isinstance(played, str) else played
        header = {"prompts": {"helper": agent.prompt_hash}, "tier": tier}
        return play(self.root, played, agent.config, header)[1].header
