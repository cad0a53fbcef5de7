"""Grades a local run again, by today's rules, cases and config. No trial is played."""

from msgspec.structs import replace

from evalrun.cases.plan import Entry, Plan, Selection
from evalrun.cases.select import select
from evalrun.errors import InputError
from evalrun.grading.grade import grade, spec_for
from evalrun.grading.grader import Grader, grader_usage, graders_of, settle
from evalrun.grading.recordings import check_recording
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from evalrun.redaction import own_redactor
from evalrun.results.build import new_run
from evalrun.results.local import LocalRun
from evalrun.results.trial import HEAD, SCRIPTED, Trial
from evalrun.rules.verdict import Verdict
from evalrun.transcript.model import Transcript


def todays_plan(project: Project, old: LocalRun) -> Plan:
    """The cases of a run, as they are now."""
    if old.header.tier == "controls":
        raise InputError(f"Run {old.header.id} played controls, which cost nothing. Play them again with --controls.")
    keys = {trial.key for trial in old.trials()}
    agents = sorted({agent for agent, _, _ in keys})
    plans = [select(project, Selection(agent=agent, only=keys), load_rules) for agent in agents]
    return Plan(
        entries=[entry for plan in plans for entry in plan.entries],
        label=old.header.tier,
        recordings=[recording for plan in plans for recording in plan.recordings],
    )


async def regrade(project: Project, old: LocalRun, plan: Plan, grader: Grader | None) -> LocalRun:
    """Make a new local run of the old one's trials. A grader is asked only what has no stored answer."""
    header = replace(old.header, id=new_run(project, old.header.tier).id, shard=None)
    new = LocalRun.create(project, header, f"judged again: {old.header.id}")
    entries = {entry.key: entry for entry in plan.entries}
    recordings = {recording.entry.key: recording for recording in plan.recordings}
    for trial in old.each_trial():
        if trial.variant != HEAD:
            continue
        if trial.key in recordings:
            new.add(check_recording(recordings[trial.key]))
        else:
            new.add(await _regraded(trial, entries.get(trial.key), grader))
    return new


async def _regraded(trial: Trial, entry: Entry | None, grader: Grader | None) -> Trial:
    transcript = trial.transcript
    if not transcript:
        return trial
    if not entry or not _take_meanings(entry, transcript):
        why = "Its first prompt has changed" if entry else "The case is gone"
        return replace(trial, verdict=Verdict(status="skip", reason=f"{why} since this trial was played."), excerpts={})
    spec, redact = spec_for(entry, scripted=trial.model == SCRIPTED), own_redactor()
    if grader and not transcript.error:
        transcript.answers = {key: answer for key, answer in transcript.answers.items() if answer.answer}
        await settle(transcript, spec, grader, redact)
    return replace(
        trial,
        verdict=grade(transcript, spec, redact),
        hash=entry.hash,
        min_pass_rate=entry.case.min_pass_rate,
        grader=graders_of(transcript),
        grader_usage=grader_usage(transcript),
        excerpts={},
    )


def _take_meanings(entry: Entry, transcript: Transcript) -> bool:
    """Give each turn today's meaning. False when the conversation did not open as the case does now."""
    said = [message for message in transcript.messages if message.role == "user"]
    turns = list(entry.case.prompts)
    for message in said:
        if turns and _plain(message.command or message.text) == _plain(turns[0].text):
            turns.pop(0).mark(message)
    return not said or len(turns) < len(entry.case.prompts)


def _plain(text: str) -> list[str]:
    """Without paths, which a trial rewrites."""
    return [word for word in text.split() if "/" not in word]
