"""Plays planned trials side by side, grades each, and keeps it."""

import asyncio
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from evalrun.cases.plan import Entry
from evalrun.cases.recording import save_script
from evalrun.environment.workspace import WORKSPACE, Workspace
from evalrun.errors import EvalrunError, InputError
from evalrun.grading.grade import grade, spec_for
from evalrun.grading.grader import Grader, grader_usage, graders_of, settle
from evalrun.opencode.events import KeyRefused, ProviderError
from evalrun.redaction import map_text
from evalrun.results.local import LocalRun, file_stem
from evalrun.results.record import CaseKey
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict
from evalrun.runner.environments import Environments
from evalrun.runner.limits import Budget
from evalrun.runner.listener import Listener
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial, Variant
from evalrun.runner.throttle import SPACING_SECONDS, Throttle
from evalrun.runner.trial import LiveTrial
from evalrun.transcript.metrics import measure
from evalrun.transcript.model import Transcript

MOST_PROVIDER_FAULTS = 4  # trials in a row
STATUS_SECONDS = 0.5


class Scheduler:
    """What a run's strategy plays its trials with, within the run's caps."""

    def __init__(
        self,
        *,
        environments: Environments,
        local: LocalRun,
        listener: Listener,
        budget: Budget,
        grader_for: Callable[[Entry], Grader | None],
    ) -> None:
        self.environments = environments
        self.options: RunOptions = environments.options
        self.local = local
        self.listener = listener
        self.budget = budget
        self.grader_for = grader_for
        self.throttle = Throttle(
            jobs=self.options.jobs,
            delay=self.options.delay,
            batch=self.options.batch,
            note=listener.note,
            spacing=0 if self.options.scripted else SPACING_SECONDS,
        )
        self.stopped = ""  # why the run is incomplete: `_halted`, once that has cost a trial
        self._halted = ""  # why no further trial starts
        self._lost_at: list[float] = []  # when the provider lost each of the last trials in a row
        self._running: list[LiveTrial] = []
        # An error is no verdict, so a resumed run plays it again. A failure stands.
        earlier = [trial for trial in local.trials() if trial.verdict.status != "error"]
        self._earlier = {(trial.key, trial.variant, trial.number): trial for trial in earlier}

    async def play(self, planned: Sequence[PlannedTrial]) -> list[Trial]:
        """Give one trial for each planned one, in their order. A variant that cannot load raises InputError."""
        if not self._halted:
            await self.environments.prepare([trial for trial in planned if _identity(trial) not in self._earlier])
        status = asyncio.create_task(self._tell_status())
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self._finished(trial)) for trial in planned]
        except* (EvalrunError, OSError) as errors:
            raise errors.exceptions[0] from None
        finally:
            status.cancel()
        return [task.result() for task in tasks]

    async def release(self, variant: Variant) -> None:
        """Free the servers and workspaces of a variant that is done with."""
        await self.environments.release(variant)

    def note(self, text: str) -> None:
        """Tell the user something."""
        self.listener.note(text)

    async def _tell_status(self) -> None:
        while True:
            await asyncio.sleep(STATUS_SECONDS)
            self.listener.running([(live.entry.case.id, live.activity) for live in self._running])

    async def _finished(self, planned: PlannedTrial) -> Trial:
        trial = self._earlier.get(_identity(planned))
        if not trial:
            trial = await self._attempt(planned)
            self.local.add(trial)
        self.listener.finished(trial)
        trial.transcript = None  # it is on disk, and memory stays flat
        return trial

    async def _attempt(self, planned: PlannedTrial) -> Trial:
        if reason := self.options.skip_reason(planned.entry):
            return self._record(planned, Verdict(status="skip", reason=reason))
        async with self.throttle.turn():
            self._halted = self._halted or self.budget.exceeded
            if self._halted:
                self.stopped = self._halted
                self.throttle.delay = self.throttle.spacing = 0
                return self._record(planned, Verdict(status="error", reason=f"Not played. {self._halted}"))
            live = LiveTrial(
                entry=planned.entry,
                agent=self.environments.agent_for(planned),
                seconds=self.options.seconds_for(planned.entry),
                budget=self.budget,
                throttle=self.throttle,
                scripted=self.environments.scripted,
                mocks=self.environments.mocks,
            )
            self._running.append(live)
            try:
                return await self._play(planned, live)
            finally:
                self._running.remove(live)

    async def _play(self, planned: PlannedTrial, live: LiveTrial) -> Trial:
        environment = live.agent.environment
        began = time.monotonic()
        async with environment.workspace() as workspace:
            try:
                transcript = await live.run(workspace)
            except Exception as fault:  # whatever one trial runs into, the others of a paid run go on
                reason = str(fault) if isinstance(fault, EvalrunError) else f"evalrun could not play it: {fault!r}"
                workspace.stale = True
                return self._record(planned, Verdict(status="error", reason=environment.redact(reason)))
            if self.options.keep_workspaces:
                live.notes.append(f"Workspace kept in {await asyncio.to_thread(self._keep, planned, workspace)}")
        if isinstance(live.fault, KeyRefused):
            raise KeyRefused(environment.redact(str(live.fault)))
        self._watch_provider(live, began)
        trial = await self._graded(planned, live, transcript)
        if trial.verdict.status == "error" and self.budget.exceeded:
            self.stopped = self.budget.exceeded
        if self.options.record and trial.verdict.status == "pass" and planned.number == 1 and planned.entry.recordable:
            self._save_script(planned.entry, trial)
        return trial

    async def _graded(self, planned: PlannedTrial, live: LiveTrial, transcript: Transcript) -> Trial:
        redact = live.agent.environment.redact
        grader = self.grader_for(planned.entry)
        spec = spec_for(planned.entry, scripted=self.options.scripted, controls=self.options.controls)
        if grader and not live.fault:
            live.phase = "waiting for the grader"
            await settle(transcript, spec, grader, redact)
        verdict = grade(transcript, spec, redact)
        verdict.notes += map(redact, live.notes)
        trial = self._record(planned, verdict)
        trial.metrics = measure(transcript)
        trial.transcript = map_text(transcript, redact)
        trial.grader = graders_of(transcript)
        trial.grader_usage = grader_usage(transcript)
        return trial

    def _record(self, planned: PlannedTrial, verdict: Verdict) -> Trial:
        entry = planned.entry
        return Trial(
            agent=entry.agent.key,
            path=entry.path,
            id=entry.case.id,
            model=self.options.model_for(entry),
            number=planned.number,
            variant=planned.variant.name,
            category=entry.case.category,
            hash=entry.hash,
            critical=entry.critical,
            min_pass_rate=entry.case.min_pass_rate,
            should_trigger=bool(entry.case.behavior.must_load_skills) if entry.case.trigger else None,
            verdict=verdict,
        )

    def _watch_provider(self, live: LiveTrial, began: float) -> None:
        """Halt the run when the provider keeps losing trials."""
        is_lost = isinstance(live.fault, ProviderError) and self.throttle.lowered_at > 0
        self._lost_at = [*self._lost_at, time.monotonic()] if is_lost else []
        # Trials that ran together may have met one short outage. A later one shows that it lasts.
        if len(self._lost_at) >= MOST_PROVIDER_FAULTS and began > self._lost_at[0]:
            self._halted = f"The provider failed {len(self._lost_at)} trials in a row. Try --resume later, or --delay."

    def _save_script(self, entry: Entry, trial: Trial) -> None:
        assert trial.transcript
        try:
            save_script(self.environments.project, entry, map_text(trial.transcript, _portable))
            self.note(f"Recorded the script of {entry.case.id} in {entry.path}")
        except InputError as error:  # the rest of a paid run goes on
            trial.verdict.notes = [*trial.verdict.notes, f"Not recorded: {error}"]

    def _keep(self, planned: PlannedTrial, workspace: Workspace) -> Path:
        """Copy the workspace into the run's folder."""
        name = file_stem(planned.entry.key, planned.variant.name, planned.number)
        target = self.local.folder / "workspaces" / planned.entry.agent.key / name
        shutil.rmtree(target, ignore_errors=True)
        workspace.keep(target)
        return target


def _identity(planned: PlannedTrial) -> tuple[CaseKey, str, int]:
    return planned.entry.key, planned.variant.name, planned.number


def _portable(text: str) -> str:
    return text.replace(f"{WORKSPACE}/", "").replace(WORKSPACE, ".")
