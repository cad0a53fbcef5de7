"""Judges a stored run again by today's rules, cases and config. No model is called."""

from collections.abc import Iterator

from msgspec.structs import replace

from evalrun.cases.config import Config
from evalrun.cases.plan import Entry, Plan, Selection
from evalrun.cases.select import select
from evalrun.errors import InputError
from evalrun.grading.grade import judge_entry
from evalrun.grading.recordings import check_recording
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from evalrun.results.build import new_run
from evalrun.results.local import LocalRun
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict
from evalrun.runner.options import RunOptions
from evalrun.transcript.model import Transcript


def rejudge(project: Project, old: LocalRun) -> tuple[LocalRun, dict[str, Config]]:
    """A new local run, and the config of each agent in it. The old one stays as it is."""
    if old.header.tier == "controls":
        raise InputError(f"Run {old.header.id} played controls, which cost nothing. Play them again with --controls.")
    keys = {trial.key for trial in old.trials()}
    plans = [select(project, Selection(agent=agent, only=keys), load_rules) for agent in sorted({k[0] for k in keys})]
    fresh = new_run(project, old.header.tier)
    new = LocalRun.create(project, replace(old.header, id=fresh.id, shard=None), f"judged again: {old.header.id}")
    for trial in _judged(old, plans):
        new.add(trial)
    entries = [entry for plan in plans for entry in [*plan.entries, *(one.entry for one in plan.recordings)]]
    return new, {entry.agent.key: entry.agent.config for entry in entries}


def _judged(old: LocalRun, plans: list[Plan]) -> Iterator[Trial]:
    entries = {entry.key: entry for plan in plans for entry in plan.entries}
    recordings = {one.entry.key: one for plan in plans for one in plan.recordings}
    for trial in old.each_trial():
        entry = entries.get(trial.key)
        if trial.side != "head":
            continue
        if trial.key in recordings:
            yield check_recording(recordings[trial.key])
        elif not trial.transcript or trial.verdict.status == "skip":
            yield trial
        elif not entry or not _take_meanings(entry, trial.transcript):
            why = "Its first prompt has changed" if entry else "The case is gone"
            yield replace(trial, verdict=Verdict("skip", reason=f"{why} since this trial was played."), excerpts={})
        else:
            verdict = judge_entry(entry, trial.transcript, RunOptions(model=trial.model))
            yield replace(trial, verdict=verdict, hash=entry.hash, min_pass_rate=entry.case.min_pass_rate, excerpts={})


def _take_meanings(entry: Entry, transcript: Transcript) -> bool:
    """Give each turn today's `means`. False when the conversation did not open as the case does now."""
    said = [message for message in transcript.messages if message.role == "user"]
    turns = list(entry.case.prompts)
    for message in said:
        if turns and _plain(message.text) == _plain(turns[0].text):
            message.means = turns.pop(0).means
    return not said or len(turns) < len(entry.case.prompts)


def _plain(text: str) -> list[str]:
    """Without paths, which a trial rewrites."""
    return [word for word in text.split() if "/" not in word]
