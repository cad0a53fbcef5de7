"""What a run needs of this machine, each thing tried for real."""

import asyncio
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from evalrun.cases.agents import all_agents
from evalrun.cases.config import Config
from evalrun.environment.environment import EnvironmentSpec, bare_environment
from evalrun.environment.promises import PROMISES, rehearsal, try_promises
from evalrun.environment.ripgrep import find_ripgrep
from evalrun.environment.sandbox.policy import NO_SANDBOX, sandbox_kind
from evalrun.errors import EvalrunError
from evalrun.git import git
from evalrun.opencode.install import OpenCode, find_opencode
from evalrun.opencode.launch import Access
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
    if found := find_ripgrep():
        return "ok", found
    return "warning", "Not on PATH. OpenCode downloads it for grep and glob, which fails offline. Install ripgrep."


def _sandbox() -> Finding:
    """Try each promise of docs/sandbox.md."""
    if not sandbox_kind():
        return "warning", NO_SANDBOX
    with rehearsal() as trials:
        held = asyncio.run(try_promises(trials))
        lines = [trials.one.sandbox.backend.description]
    lines += [f"{'yes' if holds else 'no':<4}{promise}" for promise, holds in held.items()]
    if any(is_essential and not held[promise] for promise, (_, is_essential) in PROMISES.items()):
        remedy = "It does not work here. Use a container that you can lose, with --no-sandbox."
        return "broken", "\n".join([*lines, remedy])
    return "ok", "\n".join(lines)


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
    spec = EnvironmentSpec(project=project, config=config, access=access, opencode=opencode, bare=True)
    async with bare_environment(spec) as (environment, client, workspace):
        await environment.agents(client, workspace)
        return list(await client.models(workspace.project))
