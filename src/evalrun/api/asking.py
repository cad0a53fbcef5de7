"""What `judge` asks OpenCode for: an agent's permissions, and the grader's answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from evalrun.api.result import Reporter
from evalrun.cases.config import Config
from evalrun.environment.scratch import scratch_folder
from evalrun.errors import InputError
from evalrun.grading.grade import GradingSpec
from evalrun.grading.grader import settle
from evalrun.opencode.install import find_opencode
from evalrun.project import Project, find_project
from evalrun.redaction import own_redactor
from evalrun.runner.graders import OpenCodeGrader
from evalrun.runner.limits import TOKENS_A_TRIAL, Budget
from evalrun.runner.options import RunOptions
from evalrun.transcript.model import Transcript


def complete_exports(
    transcripts: list[Transcript],
    spec: GradingSpec,
    options: RunOptions,
    *,
    folder: Path | None,
    agent: str | None,
    reporter: Reporter | None,
) -> None:
    """Add to exported sessions what they do not hold."""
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
