"""The manual's examples run, and its links and flags exist."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from evalrun.cli.main import build_app
from evalrun.opencode.install import PINNED, find_opencode
from tests.runner.harness import agent
from tests.support import ROOT, commit, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def examples(page):
    return [(title, text) for kind, title, text in FENCE.findall(page.read_text()) if title or kind == "sh"]


def commands(group, path=()):
    for name, command in group.commands.items():
        yield (*path, name), command
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))


@pytest.mark.opencode
@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run_in_a_new_users_repository(page, repo, evalrun):
    path = os.pathsep.join(
        [str(find_opencode(PINNED).path.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    env = os.environ | {"PATH": path}
    commit(
        repo,
        {"README.md": "# Sample\n", ".opencode/agent/helper.md": agent(body="Ask for approval before any change.")},
    )
    assert evalrun(repo, "init", "--preset", "ask-first").returncode == 0
    commit(repo)
    for title, text in examples(page):
        write(repo, {title: text} if title else {})
        for line in [] if title else text.splitlines():
            program, *args = shlex.split(line, comments=True)
            if program == "evalrun":
                done = evalrun(repo, *args, env=env)
            else:
                done = subprocess.run([program, *args], cwd=repo, env=env, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    done = evalrun(repo, "validate")
    assert done.returncode == 0, done.stdout + done.stderr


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
    table = (ROOT / "docs" / "architecture.md").read_text().partition("Beside them")[0].partition("|---|")[2]
    assert set(re.findall(r"`([\w/]+/)`", table)) == packages
