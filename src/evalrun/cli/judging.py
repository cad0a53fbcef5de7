"""The work of `evalrun judge`."""

import gc
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import msgspec

from evalrun.cases.config import Config, rule_name
from evalrun.errors import Exit, InputError, did_you_mean
from evalrun.grading.recordings import read_session
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.exports import link_children
from evalrun.project import find_project
from evalrun.redaction import map_text, redactor, secrets_in
from evalrun.report.escape import one_line
from evalrun.report.screen import Screen, Span
from evalrun.rules.base import Rule
from evalrun.rules.judge import BUILT_IN, judge
from evalrun.rules.verdict import Verdict
from evalrun.transcript.metrics import measure
from evalrun.transcript.model import Transcript, steps

SHOWN = 3  # violations of one type in one session; --json has them all

Redact = Callable[[str], str]

_STYLES = {"pass": "green", "fail": "bold red", "error": "bold yellow", "warning": "yellow"}


def judge_run(run_id: str, save: bool) -> Exit:
    from evalrun.cli.finish import finish
    from evalrun.grading.regrade import rejudge
    from evalrun.results.local import LocalRun

    project = find_project()
    old = LocalRun.open(project, run_id)
    if save and not old.finished:
        raise InputError(f"Run {old.header.id} is unfinished, so it cannot be stored. Finish it with --resume.")
    new, configs = rejudge(project, old)
    before = {(trial.key, trial.number): trial.verdict.status for trial in old.trials() if trial.side == "head"}
    changed = [(trial, before.get((trial.key, trial.number))) for trial in new.trials()]
    changed = [(trial, was) for trial, was in changed if was != trial.verdict.status]
    Screen().say(f"Judged run {old.header.id} again. Trials whose verdict changed: {len(changed)}.")
    Screen().lines([f"  {trial.agent}  {trial.id}: {was} -> {trial.verdict.status}"] for trial, was in changed)
    return finish(project, new, configs, ms=old.record().ms if old.finished else 0, save=save, why_unsaved="add --save")


def judge_sessions(
    files: list[str], sessions: list[str], opencode: str | None, agent: str | None, only: list[str], as_json: bool
) -> Exit:
    config, rules = standard_for(agent)
    if only:
        config = msgspec.structs.replace(
            config, evaluators=[known_rule(n, rules) for one in only for n in one.split(",")]
        )
    readers: dict[str, Callable[[], Transcript]] = {file: partial(read_session, Path(file)) for file in files}
    if sessions:
        from evalrun.opencode.install import find_opencode
        from evalrun.opencode.sessions import fetch_session

        readers |= {session: partial(fetch_session, find_opencode(opencode), session) for session in sessions}
    gc.disable()  # all that is read stays alive, and the command ends soon, so collecting would gain nothing
    redact = redactor(secrets_in(dict(os.environ)))
    transcripts = dict(_readable(readers, redact))
    placed = link_children(transcripts.values())
    children = {one.session: name for name, one in transcripts.items() if one.session in placed}
    lines, statuses = list[Sequence[Span]](), Counter[str]()
    for name, transcript in transcripts.items():
        if transcript.session in placed:
            continue
        verdict = _judge_redacted(transcript, config, rules, redact)
        statuses[verdict.status] += 1
        parts = _parts(transcript, children)
        if as_json:
            lines.append([_json(name, transcript, verdict)])
            lines += ([_json(child, transcripts[child], _share(verdict, own), name)] for child, own in parts.items())
        else:
            lines += _describe(" + ".join([name, *parts]), verdict)
    unread = len(readers) - len(transcripts)
    if not as_json and len(readers) > 1:
        counts = {"passed": statuses["pass"], "failed": statuses["fail"], "with no verdict": statuses["error"]}
        lines.append([", ".join(f"{n} {what}" for what, n in (counts | {"unreadable": unread}).items() if n)])
    Screen().lines(lines)
    gc.freeze()  # spares the collection at exit too
    if unread:
        return Exit.BAD_INPUT
    return Exit.FAILED if statuses["fail"] else Exit.NO_VERDICT if statuses["error"] else Exit.PASSED


def standard_for(agent: str | None) -> tuple[Config, dict[str, Rule]]:
    """The config and the rules that an agent is held to; with none named, every built-in rule."""
    if not agent:
        return Config(), load_rules([])
    from evalrun.cases.agents import find_agent

    found = find_agent(find_project(), agent)
    rules = load_rules(found.rule_files)
    for name in found.config.evaluators or []:
        known_rule(name, rules)
    return found.config, rules


def known_rule(name: str, rules: Mapping[str, Rule]) -> str:
    if rule_name(name) not in rules:
        raise InputError(f"There is no rule {name}.{did_you_mean(name, rules, 1)} `evalrun rules` lists them.")
    return rule_name(name)


def _readable(readers: dict[str, Callable[[], Transcript]], redact: Redact) -> Iterator[tuple[str, Transcript]]:
    for name, read in readers.items():
        try:
            yield name, read()
        except InputError as error:
            print(f"error: {one_line(redact(str(error)))}", file=sys.stderr)


def _judge_redacted(transcript: Transcript, config: Config, rules: Mapping[str, Rule], redact: Redact) -> Verdict:
    """A quotation may cut a secret short or change its case, so it is the transcript that is redacted.

    That is slow, and is done only where a secret stands in something that the verdict can quote.
    """
    verdict = judge(transcript, config, None, rules)
    if not verdict.violations and not verdict.reason:
        return verdict
    if not verdict.reason and all(one.rule in BUILT_IN for one in verdict.violations):
        claims = {one.step for one in verdict.violations if one.type == "false-report"}
        quotable = []
        for number, _, message in steps(transcript.messages):
            if message.role == "user" or number in claims:
                quotable.append(message.text)
            quotable += [
                call.command or str(call.questions) for call in message.calls if call.command or call.questions
            ]
        if redact(text := "\n".join(filter(None, quotable))) == text:
            return verdict
    return judge(map_text(transcript, redact), config, None, rules)


def _parts(transcript: Transcript, children: dict[str, str]) -> dict[str, set[int]]:
    """The given files that hold this session's subagents, each with the numbers of its steps."""
    walked = steps(transcript.messages) if children else []
    calls = [call for step in walked for call in step.message.calls if call.messages and call.session in children]
    owners = {id(message): children[call.session] for call in calls for message in call.messages}
    parts: dict[str, set[int]] = {}
    for step in walked:
        if id(step.message) in owners:
            parts.setdefault(owners[id(step.message)], set()).add(step.number)
    return parts


def _share(verdict: Verdict, own: set[int]) -> Verdict:
    """The part of a verdict that a subagent's own steps caused."""
    violations = [violation for violation in verdict.violations if violation.step in own]
    cleared = {violation.rule for violation in verdict.violations} - {violation.rule for violation in violations}
    rules = {name: "pass" if name in cleared else outcome for name, outcome in verdict.rules.items()}
    status = "fail" if any(one.fatal for one in violations) else "error" if "unknown" in rules.values() else "pass"
    return Verdict(status, None, rules, violations, verdict.reason)  # type: ignore[arg-type]


def _json(name: str, transcript: Transcript, verdict: Verdict, parent: str | None = None) -> str:
    keys = ("rule", "type", "severity", "message", "step", "evidence")
    line = {
        "file": name,
        "tool_calls": sum(len(message.calls) for message in transcript.messages),
        "status": verdict.status,
        "score": verdict.score,
        "rules": verdict.rules,
        "violations": [{key: getattr(violation, key) for key in keys} for violation in verdict.violations],
        "reason": verdict.reason,
        "notes": verdict.notes,
        "metrics": msgspec.structs.asdict(measure(transcript)),
    }
    # Escaped within JSON, since a CI log would obey "##[" and the screen's own escape would break the line.
    return json.dumps(line | ({"part_of": parent} if parent else {})).replace("##[", "##\\u005b")


def _describe(name: str, verdict: Verdict) -> Iterator[list[Span]]:
    score = "no rule was tested" if verdict.score is None else f"score {verdict.score:g}"
    yield [(verdict.status.upper().ljust(6), _STYLES[verdict.status]), (name, "bold"), f"  {score}"]
    seen = Counter[tuple[str, str]]()
    for violation in verdict.violations:
        seen[violation.rule, violation.type] += 1
        if seen[violation.rule, violation.type] <= SHOWN:
            step = f", step {violation.step}" if violation.step else ""
            style = _STYLES["fail" if violation.severity == "error" else "warning"]
            yield ["  ", (violation.severity, style), f" {violation.rule}: {violation.type}{step}"]
            for text in filter(None, (violation.message, violation.evidence)):
                yield [f"    {text}"]
    for (rule, kind), count in seen.items():
        if count > SHOWN:
            yield [f"  and {count - SHOWN} more of {rule}: {kind} (--json lists them)"]
    for label, outcome in (("passed", "pass"), ("not tested", "n/a")):
        if names := [rule for rule, found in verdict.rules.items() if found == outcome and rule != "behavior"]:
            yield [(f"  {label}: {', '.join(names)}", "dim")]
    for note in filter(None, (verdict.reason, *verdict.notes)):
        yield [f"  {note}"]
