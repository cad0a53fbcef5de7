"""`evalrun run`: from a request to an exit code."""

import asyncio
import signal
import time
from collections.abc import Mapping
from contextlib import ExitStack

from msgspec import Struct, structs

from evalrun.cases.behavior import Behavior
from evalrun.cases.config import Config
from evalrun.cases.plan import Entry, Plan, Selection
from evalrun.cases.select import select
from evalrun.cli.finish import finish
from evalrun.comparison.base import open_base
from evalrun.comparison.findings import Comparison
from evalrun.comparison.gate import Gate, plan_gate, play_gate
from evalrun.environment.sandbox.policy import NO_SANDBOX, sandbox_kind
from evalrun.errors import Exit, HarnessError, InputError
from evalrun.grading.recordings import check_recording
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.install import find_opencode
from evalrun.project import Project
from evalrun.report import comparison as comparison_report
from evalrun.report.screen import Screen, warn
from evalrun.report.terminal import Progress
from evalrun.results.build import digest, new_run
from evalrun.results.local import LocalRun
from evalrun.results.stored.branch import read_runs
from evalrun.runner.environments import Environments
from evalrun.runner.limits import TOKENS_A_TRIAL
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.scheduler import Scheduler
from evalrun.runner.shard import take_shard
from evalrun.wording import counted

RUNS_FOR_BALANCE = 50


class Request(Struct, kw_only=True):
    project: Project
    selection: Selection
    settings: RunOptions
    opencode: str | None
    trials: int | None
    against: str | None
    extra_trials: int | None
    shard: tuple[int, int] | None
    only_list: bool
    resume: bool
    judged: bool
    save: bool
    csv: bool
    verbose: bool


def run(request: Request) -> Exit:
    _check_flags(request)
    project, settings = request.project, request.settings
    with ExitStack() as stack:
        base = gate = None
        if request.against:
            base = stack.enter_context(open_base(project, request.against))
            gate = plan_gate(
                project,
                base,
                request.selection,
                load_rules,
                scripted=settings.scripted,
                trials=request.trials,
                extra=request.extra_trials,
            )
        plan = gate.plan if gate else _adjusted(select(project, request.selection, load_rules), request)
        for warning in plan.warnings:
            warn(warning)
        if request.only_list:
            Screen().lines([f"{entry.agent.key}  {entry.case.id}  {entry.path}"] for entry in plan.entries)
            return Exit.PASSED
        theatre = Environments(project, base.project if base else None, find_opencode(request.opencode), settings)
        return asyncio.run(_Running(request, plan, gate, theatre).to_the_end())


def _check_flags(request: Request) -> None:
    settings = request.settings
    alone = {"--shard": request.shard, "--controls": settings.controls, "--record": settings.record}
    alone["--no-evaluators"] = not request.judged
    if request.against and (clash := next((flag for flag, given in alone.items() if given), None)):
        raise InputError(f"--against and {clash} do not go together. Leave one out.")
    if settings.controls and not (settings.scripted and request.judged):
        raise InputError("--controls plays scripts and judges them. Leave --model and --no-evaluators out.")
    if settings.record and settings.scripted:
        raise InputError("--record saves what a real model does. Name one with --model.")
    if settings.sandbox and not settings.scripted and not request.only_list and not sandbox_kind():
        raise InputError(NO_SANDBOX)


def _adjusted(plan: Plan, request: Request) -> Plan:
    """Controls and unjudged runs play altered cases, and are no part of a tier's series."""
    if request.settings.controls:
        entries = [_with(e, script=e.case.control.script) for e in plan.entries if e.case.control]
        if not entries:
            raise InputError("None of the selected cases has a `control:`. Add one, or select others.")
        return Plan(entries, "controls", warnings=plan.warnings)
    if not request.judged:
        return Plan([_unjudged(entry) for entry in plan.entries], "unjudged", warnings=plan.warnings)
    return plan


def _with(entry: Entry, **changes: object) -> Entry:
    return structs.replace(entry, case=structs.replace(entry.case, **changes))


def _unjudged(entry: Entry) -> Entry:
    prompts = [structs.replace(turn, expect_context=False, context_file=None) for turn in entry.case.prompts]
    return _with(entry, prompts=prompts, evaluators=[], behavior=Behavior(), expected_violations=[])


class _Running:
    def __init__(self, request: Request, plan: Plan, gate: Gate | None, theatre: Environments) -> None:
        self.request, self.plan, self.gate, self.theatre = request, plan, gate, theatre
        numbers = range(1, (request.trials or 1) + 1)
        self.all_jobs = gate.jobs if gate else [PlannedTrial(entry, n) for n in numbers for entry in plan.entries]
        self.jobs, self.recordings = self.all_jobs, plan.recordings
        if request.shard:
            history, _ = read_runs(request.project, RUNS_FOR_BALANCE)
            self.jobs = take_shard(self.jobs, *request.shard, history, model=request.settings.model)
            self.recordings = plan.recordings if request.shard[0] == 1 else []
        self.local: LocalRun | None = None
        self.comparison: Comparison | None = None
        self.stopped = ""

    async def to_the_end(self) -> Exit:
        began = time.monotonic()
        work = asyncio.create_task(self._play())
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Only once: a second signal must not cut the cleaning up short.
            asyncio.get_running_loop().add_signal_handler(number, lambda: work.cancelling() or work.cancel())
        await asyncio.wait([work])
        fault = None if work.cancelled() else work.exception()
        if fault and not (self.local and isinstance(fault, HarnessError)):
            raise fault
        if not self.local:
            return Exit.INTERRUPTED
        request = self.request
        never_stored = "--controls" if request.settings.controls else "" if request.judged else "--no-evaluators"
        code = finish(
            request.project,
            self.local,
            self._configs(),
            ms=round((time.monotonic() - began) * 1000),
            save=request.save and not never_stored,
            why_unsaved=f"a run with {never_stored} never is" if never_stored else "--no-save",
            controls=request.settings.controls,
            csv=request.csv,
            complete=not (work.cancelled() or fault or self.stopped),
            interrupted=work.cancelled(),
            criteria=not self.gate,
        )
        if fault:
            raise fault
        if self.stopped:
            warn(self.stopped)
        if self.comparison:
            comparison_report.publish(request.project, self.comparison)
            return self.comparison.exit
        return code

    async def _play(self) -> None:
        request, settings = self.request, self.request.settings
        resumed = self._resumed() if request.resume else None
        with Progress(len(self.jobs) + len(self.recordings), request.verbose) as progress:
            progress.note(self._announcement())
            async with self.theatre.open(self.jobs):
                self.local = resumed or self._started()
                scheduler = Scheduler(self.theatre, settings, self.local, progress)
                if self.gate:
                    self.comparison = await play_gate(
                        self.gate,
                        scheduler.play,
                        note=progress.note,
                        model=settings.model,
                        halted=lambda: bool(scheduler.stopped),
                    )
                else:
                    await scheduler.play(self.jobs)
                self.stopped = scheduler.stopped
            for trial in map(check_recording, self.recordings):
                self.local.add(trial)
                progress.finished(trial)

    def _announcement(self) -> str:
        """What is about to be played and paid for. It also settles the default cap."""
        settings, version = self.request.settings, f"OpenCode {self.theatre.opencode.version}"
        playable = [job for job in self.jobs if not settings.skip_reason(job.entry)]
        trials = counted(len(playable), "trial")
        if settings.scripted:
            return f"Playing {trials} on {version} with the scripted model: the prompt is not tested."
        most = self.gate.most_trials if self.gate else len(playable)
        settings.max_tokens = settings.max_tokens or TOKENS_A_TRIAL * max(1, most)
        models = ", ".join(sorted({settings.model_for(job.entry) for job in playable})) or settings.model
        extra = f" (at most {most})" if most > len(playable) else ""
        caps = f"{settings.max_tokens:,} tokens" + (f" or ${settings.max_cost:g}" if settings.max_cost else "")
        return f"Playing {trials}{extra} on {version} with {models}. The run stops at {caps}."

    def _started(self) -> LocalRun:
        request = self.request
        header = new_run(
            request.project,
            self.plan.label,
            variant=request.selection.variant or "",
            opencode=self.theatre.opencode.version,
            prompts={entry.agent.key: entry.agent.prompt_hash for entry in self.plan.entries},
            shard=request.shard,
            planned=[(job.entry.key, job.entry.hash, job.number, request.settings.model) for job in self.all_jobs]
            + [(recording.entry.key, recording.entry.hash, 1) for recording in self.plan.recordings],
        )
        return LocalRun.create(request.project, header, self._fingerprint())

    def _resumed(self) -> LocalRun:
        if local := LocalRun.resume(self.request.project, self._fingerprint()):
            return local
        raise InputError(
            "No unfinished run has these cases, agent files, model and OpenCode. "
            "Give the flags of the run that was cut short, or leave --resume out."
        )

    def _fingerprint(self) -> str:
        jobs = sorted((j.entry.key, j.entry.hash, j.entry.agent.prompt_hash, j.side, j.number) for j in self.all_jobs)
        asked = (self.plan.label, self.request.settings.model, self.theatre.opencode.version, self.request.shard)
        return digest(repr((asked, jobs)).encode())

    def _configs(self) -> Mapping[str, Config]:
        entries = [*self.plan.entries, *(recording.entry for recording in self.recordings)]
        configs = {entry.agent.key: entry.agent.config for entry in entries}
        if self.request.settings.controls:  # each must hold, whatever share of cases may fail
            return {key: structs.replace(config, success=None) for key, config in configs.items()}
        return configs
