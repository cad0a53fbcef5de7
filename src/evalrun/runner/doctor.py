"""What a run needs of this machine, each thing tried for real."""

import asyncio
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from evalrun.cases.agents import all_agents
from evalrun.cases.config import Config
from evalrun.environment.environment import EnvironmentSpec, bare_environment
from evalrun.environment.sandbox.policy import NO_SANDBOX, Policy, real_shell, sandbox_kind, write_policy
from evalrun.errors import EvalrunError
from evalrun.git import git
from evalrun.opencode.install import OpenCode, find_opencode
from evalrun.opencode.launch import DOWNLOADS, Access
from evalrun.project import Project, find_project
from evalrun.results.trial import SCRIPTED
from evalrun.runner.options import DECLARED
from evalrun.runner.preflight import check_model

State = Literal["ok", "warning", "broken"]
Finding = tuple[State, str]


def check_all(spec: str | None, model: str) -> Iterator[tuple[str, State, str]]:
    checks: dict[str, Callable[[], Finding]] = {
        "git": _git,
        "OpenCode": lambda: _opencode(find_opencode(spec)),
        "ripgrep": _ripgrep,
        "sandbox": _sandbox,
        "model": lambda: _model(spec, model),
    }
    for name, check in checks.items():
        try:
            yield name, *check()
        except EvalrunError as error:
            yield name, "broken", str(error)


def _git() -> Finding:
    root = find_project().root
    return "ok", f"{git(root, '--version')}, in {root}"


def _opencode(opencode: OpenCode) -> Finding:
    with tempfile.TemporaryDirectory() as empty:
        asyncio.run(_models(Project(Path(empty)), Config(), opencode, Access()))
    return "ok", f"{opencode.version} starts and answers ({opencode.path})"


def _ripgrep() -> Finding:
    if found := shutil.which("rg") or shutil.which(DOWNLOADS / "opencode" / "bin" / "rg"):
        return "ok", str(found)
    return "warning", "Not on PATH. OpenCode downloads it for grep and glob, which fails offline. Install ripgrep."


def _sandbox() -> Finding:
    if not (kind := sandbox_kind()):
        return "warning", NO_SANDBOX
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (inside := folder / "pool" / "inside").mkdir(parents=True)
        confine = write_policy(folder / "policy", Policy([inside], [], inside.parent), outer=True)
        subprocess.run([*confine, real_shell(), "-c", "touch here ../../there"], cwd=inside, capture_output=True)
        if (inside / "here").exists() and not (folder / "there").exists():
            return "ok", f"{kind} lets a write inside the workspace through, and stops one outside"
    return "broken", f"{kind} is present but does not work here. Use a container that you can lose, with --no-sandbox."


def _model(spec: str | None, model: str) -> Finding:
    if model == SCRIPTED:
        return "ok", "scripted, which does not test the prompt. Name a real one with --model or EVALRUN_MODEL."
    if model == DECLARED:
        return "warning", "Each case names its own, and a run checks them before it starts. Name one to check it here."
    project = find_project()
    config = next((agent.config for agent in all_agents(project)), Config())
    check_model(model, asyncio.run(_models(project, config, find_opencode(spec), Access([model]))))
    return "ok", f"OpenCode offers {model}. Its key is first tried by a run."


async def _models(project: Project, config: Config, opencode: OpenCode, access: Access) -> list[str]:
    recipe = EnvironmentSpec(
        project=project, agent_files=project, config=config, access=access, opencode=opencode, bare=True
    )
    async with bare_environment(recipe) as (stage, client, slot):
        await stage.agents(client, slot)
        return await client.models(slot.project)
