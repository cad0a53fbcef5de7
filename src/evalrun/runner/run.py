"""One run from its start to its last trial, whichever strategy picks the trials."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Generic, TypeVar

from msgspec import Struct

from evalrun.cases.plan import Entry, Plan
from evalrun.environment.sandbox.policy import NO_SANDBOX, sandbox_kind
from evalrun.errors import HarnessError, InputError
from evalrun.opencode.install import find_opencode
from evalrun.project import Project
from evalrun.results.build import digest, new_run
from evalrun.results.local import LocalRun
from evalrun.results.stored.branch import read_runs
from evalrun.results.trial import HEAD
from evalrun.runner.environments import Environments, open_environments
from evalrun.runner.forecast import forecast
from evalrun.runner.graders import OpenCodeGrader
from evalrun.runner.limits import TOKENS_A_TRIAL, Budget
from evalrun.runner.listener import Listener
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.scheduler import Scheduler
from evalrun.runner.signals import cancelled_by_signals
from evalrun.wording import counted

T = TypeVar("T")

RECENT_RUNS = 50  # that a forecast and the balance of shards go by


class RunSpec(Struct, kw_only=True):
    """What a run is about to play."""

    project: Project
    options: RunOptions
    plan: Plan  # the work tree's cases; its label is the run's tier
    first: list[PlannedTrial]  # what is certain to be played: checked before any model is called
    likely_trials: int | None = None  # in all, where a strategy adds more
    most_trials: int | None = None
    identity: str = ""  # whatever else must be the same for --resume, such as the base's commit
    shard: tuple[int, int] | None = None
    all_shards: list[object] = []  # names each trial of the whole run that the shard is a part of


class Played(Struct, Generic[T], kw_only=True):
    """How a run ended."""

    local: LocalRun | None = None  # None when it was interrupted before its first trial
    value: T | None = None  # what the strategy returned, if it came to its end
    ms: int = 0
    interrupted: bool = False
    stopped: str = ""  # why a cap or an outage left trials unplayed
    fault: HarnessError | None = None  # to be raised once what was played has been reported

    @property
    def complete(self) -> bool:
        return not (self.interrupted or self.stopped or self.fault)


def play_run(spec: RunSpec, strategy: Callable[[Scheduler], Awaitable[T]], listener: Listener) -> Played[T]:
    """Start all that the run needs, let the strategy play its trials, and stop all of it again."""
    options = spec.options
    if options.sandbox and not options.scripted and not sandbox_kind():
        raise InputError(NO_SANDBOX)
    return asyncio.run(_Run(spec, strategy, listener).until_interrupted())


def fingerprint(spec: RunSpec, opencode_version: str) -> str:
    """The same for two runs whose trials may stand in for each other."""
    options = spec.options
    trials = sorted(
        (trial.entry.key, trial.entry.hash, trial.entry.agent.prompt_hash, trial.variant.name, trial.number)
        for trial in spec.first
    )
    asked = (spec.plan.label, options.model, options.effort, options.grader, opencode_version, spec.shard)
    return digest(repr((asked, spec.identity, trials)).encode())


class _Run(Generic[T]):
    def __init__(self, spec: RunSpec, strategy: Callable[[Scheduler], Awaitable[T]], listener: Listener) -> None:
        self.spec = spec
        self.options = spec.options
        self.strategy = strategy
        self.listener = listener
        self.opencode = find_opencode(self.options.opencode)
        self.playable = [trial for trial in spec.first if not self.options.skip_reason(trial.entry)]
        self.likely_trials = spec.likely_trials or len(self.playable)
        self.most_trials = spec.most_trials or self.likely_trials
        is_paid = any(self.options.grader_for(trial.entry) for trial in self.playable) or not self.options.scripted
        default_cap = self.options.spent.tokens + TOKENS_A_TRIAL * max(1, self.most_trials) if is_paid else None
        self.budget = Budget(self.options.max_tokens or default_cap, self.options.max_cost, self.options.spent)
        self.graders: dict[str, OpenCodeGrader] = {}
        self.played: Played[T] = Played()

    async def until_interrupted(self) -> Played[T]:
        began = time.monotonic()
        work = asyncio.create_task(self._play())
        with cancelled_by_signals(work):
            await asyncio.wait([work])
        self.played.ms = round((time.monotonic() - began) * 1000)
        self.played.interrupted = work.cancelled()
        if fault := None if work.cancelled() else work.exception():
            if not (self.played.local and isinstance(fault, HarnessError)):
                raise fault
            self.played.fault = fault
        return self.played

    async def _play(self) -> None:
        spec = self.spec
        resumed = self._resumed() if self.options.resume else None
        async with AsyncExitStack() as stack:
            self.listener.began(spec.likely_trials or len(spec.first) + len(spec.plan.recordings))
            stack.callback(self.listener.ended)
            self._announce()
            environments = await stack.enter_async_context(open_environments(spec.project, self.opencode, self.options))
            stack.push_async_callback(self._close_graders)
            await environments.prepare(spec.first)
            await self._check_graders(environments)
            self._tell_forecast(environments)
            self.played.local = resumed or self._started(environments)
            scheduler = Scheduler(
                environments=environments,
                local=self.played.local,
                listener=self.listener,
                budget=self.budget,
                grader_for=lambda entry: self._grader_for(entry, environments),
            )
            self.played.value = await self.strategy(scheduler)
            self.played.stopped = scheduler.stopped

    def _announce(self) -> None:
        """Say what is about to be played and paid for."""
        options, version = self.options, f"OpenCode {self.opencode.version}"
        trials = counted(self.likely_trials, "trial")
        if options.scripted:
            self.listener.note(f"Playing {trials} on {version} with the scripted model: the prompt is not tested.")
            if options.named_grader:
                self.listener.note(f"{options.named_grader} grades them. It stops at {self.budget}.")
            return
        if self.most_trials > self.likely_trials:
            trials = f"about {trials} (at most {self.most_trials})"
        models = ", ".join(sorted({options.model_for(trial.entry) for trial in self.playable})) or options.model
        self.listener.note(f"Playing {trials} on {version} with {models}. The run stops at {self.budget}.")

    def _tell_forecast(self, environments: Environments) -> None:
        if self.options.scripted or not self.playable:
            return
        history, _ = read_runs(self.spec.project, RECENT_RUNS)
        agents = [(trial.entry.key, environments.agent_for(trial)) for trial in self.playable]
        sample = {(key, agent.model): agent.prices for key, agent in agents}
        self.listener.note(f"Expect {forecast(sample, self.likely_trials, history)}.")

    def _grader_for(self, entry: Entry, environments: Environments) -> OpenCodeGrader | None:
        if not (model := self.options.grader_for(entry)):
            return None
        if model not in self.graders:
            self.graders[model] = OpenCodeGrader(
                model,
                project=self.spec.project,
                config=entry.agent.config,
                opencode=self.opencode,
                scratch=environments.scratch,
                budget=self.budget,
                sandbox=self.options.sandbox,
            )
        return self.graders[model]

    async def _check_graders(self, environments: Environments) -> None:
        """A grader that was named must exist before a trial is paid for. The run's own model is known to."""
        if self.options.grader and self.playable and (grader := self._grader_for(self.playable[0].entry, environments)):
            await grader.start()

    async def _close_graders(self) -> None:
        await asyncio.gather(*(grader.close() for grader in self.graders.values()))

    def _started(self, environments: Environments) -> LocalRun:
        spec = self.spec
        efforts = {environments.agent_for(trial).effort for trial in self.playable if trial.variant.name == HEAD}
        header = new_run(
            spec.project,
            spec.plan.label,
            variant=next((entry.agent.variant for entry in spec.plan.entries if entry.agent.variant), ""),
            opencode=self.opencode.version,
            effort=", ".join(sorted(efforts - {""})),
            prompts={entry.agent.key: entry.agent.prompt_hash for entry in spec.plan.entries},
            shard=spec.shard,
            planned=spec.all_shards,
        )
        return LocalRun.create(spec.project, header, fingerprint(spec, self.opencode.version))

    def _resumed(self) -> LocalRun:
        if local := LocalRun.resume(self.spec.project, fingerprint(self.spec, self.opencode.version)):
            return local
        raise InputError(
            "No unfinished run has these cases, agent files, model and OpenCode. "
            "Give the flags of the run that was cut short, or leave --resume out."
        )
