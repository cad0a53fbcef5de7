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
from evalrun.scaffold.source import UNKNOWN, source_advice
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


def test_a_second_attempt_deploys_its_own_artifact():
    upload, deploy = (step["with"] for step in JOBS["evalrun-main.pages"]["steps"][-2:])
    assert upload["name"] == deploy["artifact_name"]
    assert "github.run_attempt" in upload["name"]


def test_the_release_is_checked_before_a_case_is_played():
    assert any(command.startswith("evalrun ci release --check") for command in commands(JOBS["evalrun-release.plan"]))
    assert JOBS["evalrun-release.play"]["needs"] == "plan"


@pytest.mark.parametrize("name", [name for name in JOBS if not name.startswith("evalrun-release")])
def test_dependabot_starts_no_step_that_needs_the_key(name):
    job = JOBS[name]
    for step in job["steps"]:
        if "secrets." in str(step):
            assert "github.secret_source != 'Dependabot'" in job.get("if", "") + step.get("if", "")


@pytest.mark.parametrize(
    ("site", "ready", "said"),
    [
        ({"build_type": "workflow"}, "true", ""),
        ({"build_type": "legacy"}, "false", "publishes a branch"),
        (None, "false", "is off"),
    ],
)
def test_without_pages_the_job_stays_green_and_says_so(github, evalrun, tmp_path, monkeypatch, site, ready, said):
    github.settings |= {"/pages": site} if site else {}
    for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"):
        (tmp_path / name).touch()
        monkeypatch.setenv(name, str(tmp_path / name))
    assert evalrun(tmp_path, "ci", "pages").returncode == 0
    assert (tmp_path / "GITHUB_OUTPUT").read_text() == f"ready={ready}\n"
    summary = (tmp_path / "GITHUB_STEP_SUMMARY").read_text()
    assert said in summary
    assert ("artifact `dashboard`" in summary) == bool(said)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("file:///home/me/evalrun", "on this machine"),
        ("git+ssh://git@example.invalid/evalrun@abc", "no SSH key"),
        ("git+https://example.invalid/evalrun@abc", "If that is private"),
        (UNKNOWN, "does not know"),
    ],
)
def test_a_source_that_a_runner_may_not_reach_comes_with_its_remedy(source, cause):
    assert cause in source_advice(source)
    assert "set EVALRUN_SOURCE" in source_advice(source)
