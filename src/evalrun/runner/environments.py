"""Everything that a run starts, ready for its first trial and always stopped."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from msgspec import Struct

from evalrun.environment.environment import Environment, EnvironmentSpec
from evalrun.environment.scratch import end_processes, scratch_folder
from evalrun.errors import InputError
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import SCRIPTED_MODEL, Access
from evalrun.project import Project
from evalrun.results.trial import Side
from evalrun.runner import preflight
from evalrun.runner.options import DECLARED, RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.scripted import ScriptedModel, scripted_model


class Environments(Struct):
    project: Project
    base: Project | None
    opencode: OpenCode
    settings: RunOptions
    scripted: ScriptedModel | None = None
    stages: dict[Hashable, Environment] = {}
    agent_ids: dict[tuple[Side, str], str] = {}

    def stage_for(self, job: PlannedTrial) -> Environment:
        return self.stages[_stage_key(job)]

    @asynccontextmanager
    async def open(self, jobs: Sequence[PlannedTrial]) -> AsyncIterator[None]:
        groups = defaultdict(list)
        for job in jobs:
            if not self.settings.skip_reason(job.entry):
                preflight.check_definition(job.entry.agent)
                groups[_stage_key(job)].append(job)
        async with AsyncExitStack() as stack:
            scratch = stack.enter_context(scratch_folder())
            # After an interrupt, a thread may still be filling a workspace. Its commands end first, then it does.
            stack.push_async_callback(asyncio.get_running_loop().shutdown_default_executor)
            stack.callback(end_processes, scratch)
            if self.settings.scripted:
                self.scripted = await stack.enter_async_context(scripted_model())
            for key, group in groups.items():
                self.stages[key] = self._stage(scratch, group)
                stack.push_async_callback(self.stages[key].close)
            # Each is awaited to its end, so that nothing still builds in a folder that is being removed.
            ready = (self._prepare(self.stages[key], group) for key, group in groups.items())
            for outcome in await asyncio.gather(*ready, return_exceptions=True):
                if outcome:
                    raise outcome
            yield

    def _stage(self, scratch: Path, jobs: list[PlannedTrial]) -> Environment:
        agent = jobs[0].entry.agent
        if self.scripted:
            access = Access([SCRIPTED_MODEL], self.scripted.url)
        else:
            access = Access(sorted({self._model(job) for job in jobs}), pins=self.settings.model == DECLARED)
        recipe = EnvironmentSpec(
            project=self.project,
            agent_files=self.base if self.base and jobs[0].side == "base" else self.project,
            config=agent.config,
            variants=[agent.definition] if agent.variant and agent.definition else [],
            access=access,
            opencode=self.opencode,
            sandbox=self.settings.sandbox,
        )
        return Environment(scratch, recipe, self.settings.jobs)

    def _model(self, job: PlannedTrial) -> str:
        if model := self.settings.model_for(job.entry):
            return model
        raise InputError(
            f"{job.entry.path} and its config declare no model. Add `model:` to one, or name it in --model."
        )

    async def _prepare(self, stage: Environment, jobs: list[PlannedTrial]) -> None:
        client = await stage.start()
        async with stage.slot() as slot:
            loaded = await stage.agents(client, slot)
            models = await client.models(slot.project)
        for job in jobs:
            agent_id = preflight.server_id(job.entry.agent, client, loaded, self.opencode.version)
            self.agent_ids[job.side, job.entry.agent.key] = agent_id
        for model in stage.recipe.access.models:
            preflight.check_model(model, models)


def _stage_key(job: PlannedTrial) -> Hashable:
    """Jobs share a stage when their workspaces start out the same."""
    agent, config = job.entry.agent, job.entry.agent.config
    lists = (config.include, config.env, config.mcp, config.plugins)
    return job.side, config.workspace, config.setup, *map(tuple, lists), agent.variant and agent.key
