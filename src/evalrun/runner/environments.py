"""The environments of a run: each starts when a trial first needs it, and all stop when the run ends."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from msgspec import Struct

from evalrun.cases.formats.placement import placement
from evalrun.environment.environment import Environment, EnvironmentSpec
from evalrun.environment.scratch import end_processes, scratch_folder
from evalrun.errors import InputError
from evalrun.mocks.host import MockHost
from evalrun.opencode.events import AgentInfo, ModelInfo
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import SCRIPTED_MODEL, Access
from evalrun.opencode.permissions.rights import in_effect, rules_for
from evalrun.project import Project
from evalrun.runner import preflight
from evalrun.runner.options import DECLARED, RunOptions
from evalrun.runner.planned import PlannedTrial, Variant
from evalrun.runner.scripted import ScriptedModel, scripted_model

DENIABLE_TOOLS = ("read", "glob", "grep", "edit", "bash", "task", "question", "webfetch", "skill")


class LoadedAgent(Struct, kw_only=True):
    """An agent as one environment's server has it, on one model."""

    environment: Environment
    id: str
    model: str
    effort: str
    prices: ModelInfo
    denied_tools: list[str]


class Environments:
    """Trials share an environment when their workspaces start out the same."""

    def __init__(
        self, project: Project, opencode: OpenCode, options: RunOptions, scratch: Path, scripted: ScriptedModel | None
    ) -> None:
        self.project = project
        self.opencode = opencode
        self.options = options
        self.scratch = scratch
        self.scripted = scripted
        self.mocks = MockHost()
        self._started: dict[str, dict[Hashable, Environment]] = defaultdict(dict)  # by the variant's name
        self._agents: dict[str, dict[Hashable, LoadedAgent]] = defaultdict(dict)
        self._starting = asyncio.Lock()

    def agent_for(self, trial: PlannedTrial) -> LoadedAgent:
        """The agent that plays a trial which `prepare` has seen."""
        return self._agents[trial.variant.name][self._agent_key(trial)]

    async def prepare(self, planned: Sequence[PlannedTrial]) -> None:
        """Start what these trials need, and check their agents and models before anything is paid for."""
        async with self._starting:
            groups = defaultdict(list)
            for trial in planned:
                is_ready = self._agent_key(trial) in self._agents[trial.variant.name]
                if not is_ready and not self.options.skip_reason(trial.entry):
                    preflight.check_definition(trial.entry.agent)
                    groups[trial.variant.name, _workspace_key(trial)].append(trial)
            # Each is awaited to its end, so that nothing still builds in a folder that is being removed.
            for fault in await asyncio.gather(*map(self._load, groups.values()), return_exceptions=True):
                if fault:
                    raise fault

    async def release(self, variant: Variant) -> None:
        """Stop the environments of a variant. They start again if another trial needs them."""
        self._agents.pop(variant.name, None)
        await asyncio.gather(*(environment.close() for environment in self._started.pop(variant.name, {}).values()))

    async def close(self) -> None:
        await asyncio.gather(*(self.release(Variant(name=name)) for name in list(self._started)))

    async def _load(self, planned: list[PlannedTrial]) -> None:
        variant = planned[0].variant
        models = sorted({self._model(trial) for trial in planned})
        key = (_workspace_key(planned[0]), *models)
        environment = self._started[variant.name].get(key)
        if not environment:
            environment = Environment(self.scratch, self._spec(planned[0], models))
            self._started[variant.name][key] = environment
            await environment.start()
        client = await environment.server.client()
        async with environment.workspace() as workspace:
            agents = await environment.agents(client, workspace)
            offered = await client.models(workspace.project)
        await environment.server.keep_efforts(offered)
        for trial in {self._agent_key(trial): trial for trial in planned}.values():
            agent_id = preflight.server_id(trial.entry.agent, client, agents, self.opencode.version)
            info = next(info for info in agents if info.id == agent_id)
            model = self._model(trial)
            preflight.check_model(model, offered)
            effort = preflight.effort(self.options.effort, info, model, offered)
            self._agents[variant.name][self._agent_key(trial)] = LoadedAgent(
                environment=environment,
                id=agent_id,
                model=model,
                effort=effort,
                prices=offered[model],
                denied_tools=_denied_tools(info),
            )

    def _spec(self, trial: PlannedTrial, models: list[str]) -> EnvironmentSpec:
        agent = trial.entry.agent
        skills = placement(agent, trial.variant.tree or self.project)
        url = self.scripted.url if self.scripted else None
        return EnvironmentSpec(
            project=self.project,
            tree=trial.variant.tree,
            left_out=skills.left_out,
            placed=skills.placed,
            config=agent.config,
            variants=[agent.definition] if agent.variant and agent.definition else [],
            access=Access(models=models, scripted_url=url, pins=self.options.model == DECLARED),
            opencode=self.opencode,
            sandbox=self.options.sandbox,
        )

    def _agent_key(self, trial: PlannedTrial) -> Hashable:
        return trial.entry.agent.key, trial.entry.agent.skill, self.options.model_for(trial.entry)

    def _model(self, trial: PlannedTrial) -> str:
        if self.scripted:
            return SCRIPTED_MODEL
        if model := self.options.model_for(trial.entry):
            return model
        raise InputError(
            f"{trial.entry.path} and its config declare no model. Add `model:` to one, or name it in --model."
        )


@asynccontextmanager
async def open_environments(project: Project, opencode: OpenCode, options: RunOptions) -> AsyncIterator[Environments]:
    """On leaving, every server and command is ended and the run's scratch folder is removed."""
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        # After an interrupt, a thread may still be filling a workspace. Its commands end first, then it does.
        stack.push_async_callback(asyncio.get_running_loop().shutdown_default_executor)
        stack.callback(end_processes, scratch)
        scripted = await stack.enter_async_context(scripted_model()) if options.scripted else None
        environments = Environments(project, opencode, options, scratch, scripted)
        await stack.enter_async_context(environments.mocks)
        stack.push_async_callback(environments.close)
        yield environments


def _workspace_key(trial: PlannedTrial) -> Hashable:
    """All that decides how a workspace starts out, within one variant."""
    agent, config = trial.entry.agent, trial.entry.agent.config
    lists = (config.include, config.env, config.mcp, config.plugins, config.network, config.read)
    prompt_variant = agent.variant and agent.key
    return config.workspace, config.opencode_folder, config.setup, *map(tuple, lists), prompt_variant, agent.skill


def _denied_tools(agent: AgentInfo) -> list[str]:
    """The tools that no call of this agent may use. A real model is never offered them."""
    return [tool for tool in DENIABLE_TOOLS if in_effect(rules_for(agent.permissions, tool)) == (("*", "deny"),)]
