"""What a report says of single cases, whatever its format. Nothing here is escaped yet."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from evalrun.report.content import Report
from evalrun.results.record import Result, Tally
from evalrun.results.totals import WORST_FIRST
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Violation
from evalrun.wording import clip, clip_middle, counted

REMARKS_MOST = 12  # shown for one case
GRAVEST_FIRST = ("violation", "error", "skipped", "blocked", "warning", "note", "expected")


class Remark(Struct, frozen=True):
    """One thing to know about a case."""

    kind: str  # one of GRAVEST_FIRST
    title: str
    lines: tuple[str, ...] = ()


def remarks_on(report: Report, result: Result) -> list[Remark]:
    """What its trials raised, the gravest first. What several trials share is said once."""
    trials = report.trials_of(result)
    if not trials:
        return [_tallied(result, tally) for tally in result.violations]
    numbers: dict[Remark, list[int]] = defaultdict(list)
    for trial in trials:
        for remark in dict.fromkeys(_trial_remarks(trial)):
            numbers[remark].append(trial.number)
    found = [replace(remark, title=remark.title + _which(seen, len(trials))) for remark, seen in numbers.items()]
    return sorted(found, key=lambda remark: GRAVEST_FIRST.index(remark.kind))


def _tallied(result: Result, tally: Tally) -> Remark:
    """All that a stored run keeps of a violation."""
    kind = _kind(fatal=tally.rule in result.broken and not tally.expected, expected=tally.expected)
    return Remark(kind=kind, title=f"{tally.rule} ({tally.type}) in {counted(tally.trials, 'trial')}")


def _kind(*, fatal: bool, expected: bool) -> str:
    if fatal:
        return "violation"
    return "expected" if expected else "warning"


def _trial_remarks(trial: Trial) -> Iterator[Remark]:
    verdict = trial.verdict
    yield from (_violation(trial, violation) for violation in verdict.violations)
    if verdict.reason or verdict.status in ("error", "skip"):
        kind = "skipped" if verdict.status == "skip" else "error"
        yield Remark(kind=kind, title=clip_middle(verdict.reason, 1000) or "no reason given")
    yield from (Remark(kind="blocked", title=call) for call in trial.blocked)
    yield from (Remark(kind="note", title=clip(note, 1000)) for note in verdict.notes)


def _violation(trial: Trial, violation: Violation) -> Remark:
    kind = _kind(fatal=violation.fatal, expected=violation.expected)
    place = f" at step {violation.step}" if violation.step else ""
    if violation.count > 1:
        place += f", {violation.count} times"
    if violation.grader:
        place += f", graded by {violation.grader}"
    lines = [violation.message] if violation.message else []
    excerpt = trial.excerpts.get(violation.step or 0, "")
    if excerpt:
        lines.append(f"step {violation.step}, {excerpt}")
    # Evidence of a call reads "tool: target", and the excerpt "tool target".
    if not any(form in excerpt for form in (violation.evidence, violation.evidence.replace(": ", " ", 1))):
        lines.append(f"evidence: {clip_middle(violation.evidence, 800)}")
    return Remark(kind=kind, title=f"{violation.rule} ({violation.type}){place}", lines=tuple(lines))


def _which(numbers: list[int], of: int) -> str:
    if of == 1:
        return ""
    if len(numbers) == of:
        return " [every trial]"
    return f" [trial {', '.join(map(str, numbers))}]" if len(numbers) <= 5 else f" [{len(numbers)} trials]"


def noteworthy(report: Report) -> list[tuple[Result, list[Remark]]]:
    """The cases that a reader should look at, failures first."""
    found = []
    for result in sorted(report.run.results, key=lambda result: WORST_FIRST[result.status]):
        remarks = [remark for remark in remarks_on(report, result) if remark.kind != "expected"]
        if remarks or result.status != "pass":
            found.append((result, remarks))
    return found
