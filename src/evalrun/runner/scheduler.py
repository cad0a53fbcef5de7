"""Plays jobs side by side, judges each, and keeps it."""

import asyncio
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from evalrun.cases.recording import save_script
from evalrun.environment.scratch import end_processes
from evalrun.environment.workspace import WORKSPACE, Workspace
from evalrun.errors import EvalrunError, InputError
from evalrun.grading.grade import as_trial, judge_entry
from evalrun.opencode.events import KeyRefused, ProviderError
from evalrun.opencode.launch import SCRIPTED_MODEL
from evalrun.redaction import map_text
from evalrun.results.local import LocalRun
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict
from evalrun.runner.environments import Environments
from evalrun.runner.limits import Budget
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.throttle import SPACING_SECONDS, Throttle
from evalrun.runner.trial import LiveTrial

MOST_PROVIDER_FAULTS = 4  # trials in a row


class Listener(Protocol):
    def started(self, label: str) -> None: ...
    def finished(self, trial: Trial) -> None: ...
    def note(self, text: str) -> None: ...


class Scheduler:
    def __init__(self, theatre: Environments, settings: RunOptions, local: LocalRun, listener: Listener) -> None:
        self.theatre = theatre
        self.settings = settings
        self.local = local
        self.listener = listener
        self.budget = Budget(settings.max_tokens, settings.max_cost)
        spacing = 0 if settings.scripted else SPACING_SECONDS
        self.throttle = Throttle(
            jobs=settings.jobs, delay=settings.delay, batch=settings.batch, note=listener.note, spacing=spacing
        )
        self.halted = ""  # why no further trial starts
        self.stopped = ""  # the same, once that has cost a trial
        self.lost_at: list[float] = []  # when the provider lost each of the last trials in a row
        # An error is no verdict, so a resumed run plays it again. A failure stands.
        earlier = [trial for trial in local.trials() if trial.verdict.status != "error"]
        self.earlier = {(trial.key, trial.side, trial.number): trial for trial in earlier}

    async def play(self, jobs: list[PlannedTrial]) -> list[Trial]:
        """One trial for each job, in their order."""
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self._trial(job)) for job in jobs]
        except* (EvalrunError, OSError) as errors:
            raise errors.exceptions[0] from None
        return [task.result() for task in tasks]

    async def _trial(self, job: PlannedTrial) -> Trial:
        if not (trial := self.earlier.get((job.entry.key, job.side, job.number))):
            if reason := self.settings.skip_reason(job.entry):
                trial = as_trial(job, self.settings, Verdict("skip", reason=reason))
            else:
                async with self.throttle.turn():
                    trial = self._not_played(job) if self.halted else await self._play(job)
            self.local.add(trial)
        self.listener.finished(trial)
        trial.transcript = None  # it is on disk, and memory stays flat
        return trial

    def _not_played(self, job: PlannedTrial) -> Trial:
        self.stopped = self.halted
        self.throttle.delay = self.throttle.spacing = 0
        return as_trial(job, self.settings, Verdict("error", reason=f"Not played. {self.halted}"))

    async def _play(self, job: PlannedTrial) -> Trial:
        entry, stage, settings = job.entry, self.theatre.stage_for(job), self.settings
        self.listener.started(entry.case.id)
        began = time.monotonic()
        async with stage.slot() as slot:
            play = LiveTrial(
                entry=entry,
                agent=self.theatre.agent_ids[job.side, entry.agent.key],
                model=SCRIPTED_MODEL if settings.scripted else settings.model_for(entry),
                seconds=settings.seconds_for(entry),
                server=stage.server,
                slot=slot,
                budget=self.budget,
                throttle=self.throttle,
                scripted=self.theatre.scripted,
                subagents=stage.subagents,
            )
            try:
                transcript = await play.run()
            except Exception as fault:  # whatever one trial runs into, the others of a paid run go on
                reason = str(fault) if isinstance(fault, EvalrunError) else f"evalrun could not play it: {fault!r}"
                slot.stale = True
                await asyncio.to_thread(end_processes, slot.root)
                return as_trial(job, settings, Verdict("error", reason=stage.redact(reason)))
            if settings.keep_workspaces:
                play.notes.append(f"Workspace kept in {await asyncio.to_thread(self._keep, job, slot)}")
        if isinstance(play.fault, KeyRefused):
            raise KeyRefused(stage.redact(str(play.fault)))
        self._take_stock(play, began)
        verdict = judge_entry(entry, transcript, settings)
        verdict.notes += play.notes
        # Redacted after judging, as a case may well be about a key in a file.
        trial = as_trial(job, settings, map_text(verdict, stage.redact), map_text(transcript, stage.redact))
        if settings.record and verdict.status == "pass" and job.number == 1 and trial.transcript:
            try:
                save_script(self.theatre.project, entry, map_text(trial.transcript, _portable))
                self.listener.note(f"Recorded the script of {entry.case.id} in {entry.path}")
            except InputError as error:  # the rest of a paid run goes on
                trial.verdict.notes = [*trial.verdict.notes, f"Not recorded: {error}"]
        return trial

    def _take_stock(self, play: LiveTrial, began: float) -> None:
        lost = isinstance(play.fault, ProviderError) and self.throttle.lowered_at > 0
        self.lost_at = [*self.lost_at, time.monotonic()] if lost else []
        self.halted = self.halted or self.budget.exceeded
        if play.fault and self.budget.exceeded:
            self.stopped = self.halted
        # Trials that ran together may have met one short outage. A later one shows that it lasts.
        if len(self.lost_at) >= MOST_PROVIDER_FAULTS and began > self.lost_at[0]:
            self.halted = f"The provider failed {len(self.lost_at)} trials in a row. Try --resume later, or --delay."

    def _keep(self, job: PlannedTrial, slot: Workspace) -> Path:
        name = re.sub(r"[^\w-]+", "-", f"{job.entry.case.id[:60]}-{job.entry.hash}-{job.side}-{job.number}")
        target = self.local.folder / "workspaces" / job.entry.agent.key / name
        shutil.rmtree(target, ignore_errors=True)
        with suppress(shutil.Error):  # a socket or an unreadable file
            shutil.copytree(slot.project, target, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        return target


def _portable(text: str) -> str:
    return text.replace(f"{WORKSPACE}/", "").replace(WORKSPACE, ".")
