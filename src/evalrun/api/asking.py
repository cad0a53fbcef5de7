"""What `judge` asks OpenCode for: an agent's permissions, and the grader's answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from pathlib import Path

from evalrun.api.result import Reporter
from evalrun.cases.agents import find_agent
from evalrun.cases.config import Config
from evalrun.cases.plan import Agent
from evalrun.environment.environment import EnvironmentSpec, bare_environment
from evalrun.environment.scratch import scratch_folder
from evalrun.errors import InputError
from evalrun.grading.grade import GradingSpec
from evalrun.grading.grader import settle
from evalrun.opencode.events import Right
from evalrun.opencode.install import OpenCode, find_opencode
from evalrun.opencode.launch import Access
from evalrun.opencode.permissions.rights import decide, rules_for
from evalrun.project import Project, find_project
from evalrun.redaction import own_redactor
from evalrun.runner import preflight
from evalrun.runner.graders import OpenCodeGrader
from evalrun.runner.limits import TOKENS_A_TRIAL, Budget
from evalrun.runner.options import RunOptions
from evalrun.transcript.grants import grant_asked
from evalrun.transcript.model import Transcript


def restore_grants(transcripts: list[Transcript], project: Project, name: str, options: RunOptions) -> None:
    """An export keeps no permission prompt. A call that the agent's rules ask about, and that ran, was granted."""
    rights = asyncio.run(_rights_of(find_agent(project, name), project, find_opencode(options.opencode)))
    rules_of = cache(partial(rules_for, rights))
    for transcript in transcripts:
        grant_asked(transcript, lambda tool, text: decide(rules_of(tool), text)[1])


async def _rights_of(agent: Agent, project: Project, opencode: OpenCode) -> list[Right]:
    """No rule at all would mean "ask", so an agent that OpenCode does not load is taken to ask about nothing."""
    config = Config(workspace=agent.config.workspace, opencode_folder=agent.config.opencode_folder)
    spec = EnvironmentSpec(project=project, config=config, access=Access(), opencode=opencode, bare=True)
    async with bare_environment(spec) as (environment, client, workspace):
        loaded = await environment.agents(client, workspace)
    with suppress(InputError):
        agent_id = preflight.server_id(agent, client, loaded, opencode.version)
        return next(info.permissions for info in loaded if info.id == agent_id)
    return [Right(tool="*", pattern="*", action="allow")]


def settle_exports(
    transcripts: list[Transcript],
    spec: GradingSpec,
    options: RunOptions,
    folder: Path | None,
    reporter: Reporter | None,
) -> None:
    """Add the grader's answers to exported sessions."""
    project = None
    with suppress(InputError):  # outside a project, the user's own providers still serve
        project = find_project(folder)

    async def settle_all() -> None:
        async with open_grader(project, spec.config, options, len(transcripts), reporter) as grader:
            if grader:
                redact = own_redactor()
                await asyncio.gather(*(settle(transcript, spec, grader, redact) for transcript in transcripts))

    asyncio.run(settle_all())


@asynccontextmanager
async def open_grader(
    project: Project | None, config: Config, options: RunOptions, transcripts: int, reporter: Reporter | None
) -> AsyncIterator[OpenCodeGrader | None]:
    """The grader that the options name, if any, with caps for so many transcripts."""
    if not (model := options.named_grader):
        yield None
        return
    budget = Budget(options.max_tokens or TOKENS_A_TRIAL * max(1, transcripts), options.max_cost)
    if reporter:
        reporter.note(f"{model} grades what the rules leave open. It stops at {budget}.")
    with scratch_folder() as scratch:
        grader = OpenCodeGrader(
            model,
            project=project or Project(scratch),
            config=config,
            opencode=find_opencode(options.opencode),
            scratch=scratch,
            budget=budget,
            sandbox=False,  # it has no tool
        )
        try:
            yield grader
        finally:
            await grader.close()
    if reporter and budget.exceeded:
        reporter.warn(budget.exceeded)
