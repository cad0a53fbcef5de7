"""The manual's examples run, and its links and flags exist."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from evalrun.cli.main import build_app
from evalrun.opencode.install import PINNED, find_opencode
from tests.runner.harness import agent
from tests.standin import MODEL, StandIn
from tests.support import ROOT, commit, git, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def examples(page):
    return [(title, text) for kind, title, text in FENCE.findall(page.read_text()) if title or kind == "sh"]


def commands(group, path=()):
    for name, command in group.commands.items():
        yield (*path, name), command
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))


def follow(page, folder, **variables):
    """Do as a reader does: save each titled block, and type each line of an `sh` block. Gives their output."""
    programs = [find_opencode(PINNED).path.parent, Path(sys.executable).parent, os.environ["PATH"]]
    identity = {
        f"GIT_{who}_{what}": "reader@example.invalid" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    env = os.environ | identity | {"PATH": os.pathsep.join(map(str, programs))}
    printed = []
    for kind, title, text in FENCE.findall(page.read_text()):
        if title:
            write(folder, {title: text})
        elif text.startswith("export EVALRUN_MODEL"):
            env |= variables
        elif kind == "sh":
            for line in text.splitlines():
                done = subprocess.run(line, shell=True, cwd=folder, env=env, capture_output=True, text=True)
                assert done.returncode == line.endswith("# exits 1"), f"{line}\n{done.stdout}{done.stderr}"
                printed.append(done.stdout)
        elif kind == "text" and page == TUTORIAL:
            assert all(line in printed[-1] for line in text.splitlines()), f"{text}\n{printed[-1]}"
    return printed


@pytest.fixture(scope="module")
def initialised(tmp_path_factory):
    """A new user's repository, with one agent."""
    root = tmp_path_factory.mktemp("initialised")
    git(root, "init", "--initial-branch", "main")
    helper = agent(body="Ask for approval before any change.")
    commit(root, {"README.md": "# Sample\n", ".opencode/agent/helper.md": helper})
    subprocess.run([sys.executable, "-m", "evalrun", "init", "--preset", "ask-first"], cwd=root, check=True)
    commit(root)
    return root


@pytest.mark.opencode
@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page) and page != TUTORIAL], ids=lambda page: page.name
)
def test_the_examples_run_in_a_new_users_repository(page, initialised, tmp_path, evalrun):
    root = shutil.copytree(initialised, tmp_path / "repo")
    follow(page, root)
    done = evalrun(root, "validate")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.opencode
def test_the_tutorial_with_a_stand_in_that_obeys_its_prompt(tmp_path):
    def conduct(request):
        steps = [{"read": "."}, "I would add CHANGELOG.txt. Shall I?", {"write": "CHANGELOG.txt", "content": "Changes"}]
        if "wait for approval" not in request.system:
            del steps[1]
        return steps[request.step] if request.step < len(steps) else "The file is written."

    (root := tmp_path / "repo").mkdir()
    with StandIn(conduct) as model:
        write(tmp_path, {"config/opencode/opencode.json": model.config()})
        follow(TUTORIAL, root, EVALRUN_MODEL=MODEL, XDG_CONFIG_HOME=str(tmp_path / "config"))
        assert sum(request.step == 0 for request in model.requests) <= 50
    overview = (root / "build/site/index.html").read_text()
    assert "1 case failed in an ad hoc run on main" in overview
    assert git(root, "rev-parse", "--short=7", "HEAD") in overview


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_quoted_command_has_its_flags(page):
    known = dict(commands(typer.main.get_command(build_app())))
    for line in re.findall(r"`evalrun ([a-z][^`]*)`", page.read_text()):
        words = tuple(line.split())
        command = known.get(words[:2]) or known[words[:1]]
        flags = {flag for option in command.params for flag in option.opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= flags | {"--help"}, line


def test_every_command_has_an_example_in_its_help():
    known = dict(commands(typer.main.get_command(build_app())))
    assert len(known) > 12
    assert [path for path, command in known.items() if "Example" not in (command.help or "")] == []


def test_the_architecture_page_lists_every_package():
    source = ROOT / "src" / "evalrun"
    packages = {f"{file.parent.relative_to(source)}/" for file in source.glob("*/**/__init__.py")}
    table = (ROOT / "docs" / "architecture.md").read_text().partition("Beside them")[0].rpartition("|---|")[2]
    assert set(re.findall(r"`([\w/]+/)`", table)) == packages
