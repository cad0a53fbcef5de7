"""Our workflows, and through them the templates that `evalrun init` writes."""

import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
import yaml

from evalrun.cli.main import build_app
from tests.support import ROOT

FILES = sorted((ROOT / ".github/workflows").glob("*.yml"))
JOBS = {f"{file.stem}.{name}": job for file in FILES for name, job in yaml.safe_load(file.read_text())["jobs"].items()}


def commands(job):
    return [step["run"] for step in job["steps"] if step.get("run", "").startswith("evalrun ")]


def test_ours_are_the_templates():
    rendered = runpy.run_path(str(ROOT / ".github/render.py"))["rendered"]()
    ours = {file: file.read_text() for file in FILES if file.name != "tests.yml"}
    assert ours == rendered, "Run `python .github/render.py`."


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_finds_nothing():
    done = subprocess.run(["actionlint", *FILES], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_zizmor_finds_nothing():
    zizmor = Path(sys.executable).with_name("zizmor")
    done = subprocess.run([zizmor, "--offline", "--strict-collection", *FILES], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", JOBS)
def test_an_agent_never_runs_beside_a_write_token_and_only_a_run_gets_the_key(name):
    job = JOBS[name]
    if any(command.startswith(("evalrun run", "evalrun audit")) for command in commands(job)):
        assert job["permissions"] == {"contents": "read"}
        assert job["steps"][0]["with"]["persist-credentials"] is False
    for step in job["steps"]:
        assert "secrets." not in str(step) or step["run"].startswith("evalrun run")
    assert "secrets." not in str(job.get("env"))


@pytest.mark.parametrize("line", sorted({command for job in JOBS.values() for command in commands(job)}))
def test_each_command_and_flag_exists(line):
    command, words = typer.main.get_command(build_app()), shlex.split(line)[1:]
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert {word for word in words if word.startswith("--")} <= {
        flag for param in command.params for flag in param.opts
    }
