"""Judged sessions, as lines for the terminal or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from evalrun.grading.sessions import JudgedSession
from evalrun.report.screen import Span
from evalrun.rules.verdict import Violation
from evalrun.wording import clip_middle

SHOWN = 3  # violations of one type in one session; --json has them all
MOST_EVIDENCE = 300
STYLES = {"pass": "green", "fail": "bold red", "error": "bold yellow", "warning": "yellow", "skip": "dim"}
VIOLATION_KEYS = ("rule", "type", "severity", "message", "step", "evidence", "count")


def json_lines(session: JudgedSession) -> Iterator[str]:
    """One for the session, and one for each subagent's that was given with it."""
    yield _json_line(session)
    for subagent in session.subagents:
        yield _json_line(subagent, part_of=session.name)


def describe(session: JudgedSession) -> Iterator[list[Span]]:
    verdict = session.verdict
    names = " + ".join(one.name for one in (session, *session.subagents))
    score = "no rule was tested" if verdict.score is None else f"score {verdict.score:g}"
    yield [(verdict.status.upper().ljust(6), STYLES[verdict.status]), (names, "bold"), f"  {score}"]
    seen = Counter[tuple[str, str]]()
    for violation in verdict.violations:
        seen[violation.rule, violation.type] += 1
        if seen[violation.rule, violation.type] <= SHOWN:
            yield from _violation(violation)
    for (rule, kind), count in seen.items():
        if count > SHOWN:
            yield [f"  and {count - SHOWN} more of {rule}: {kind} (--json lists them)"]
    for label, outcome in (("passed", "pass"), ("not tested", "n/a")):
        if rules := [rule for rule, found in verdict.rules.items() if found == outcome and rule != "behavior"]:
            yield [(f"  {label}: {', '.join(rules)}", "dim")]
    for note in filter(None, (verdict.reason, *verdict.notes)):
        yield [f"  {note}"]


def tally(sessions: list[JudgedSession], unreadable: int) -> str:
    statuses = Counter(session.verdict.status for session in sessions)
    counts = {
        "passed": statuses["pass"],
        "failed": statuses["fail"],
        "with no verdict": statuses["error"],
        "unreadable": unreadable,
    }
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count)


def _violation(violation: Violation) -> Iterator[list[Span]]:
    details = [f"{violation.rule}: {violation.type}"]
    if violation.step:
        details.append(f"step {violation.step}")
    if violation.count > 1:
        details.append(f"{violation.count} times")
    if violation.grader:
        details.append(f"graded by {violation.grader}")
    style = STYLES["fail" if violation.severity == "error" else "warning"]
    yield ["  ", (violation.severity, style), f" {', '.join(details)}"]
    for text in filter(None, (violation.message, clip_middle(violation.evidence, MOST_EVIDENCE))):
        yield [f"    {text}"]


def _json_line(session: JudgedSession, **more: str) -> str:
    verdict = session.verdict
    line = {
        "file": session.name,
        "tool_calls": session.tool_calls,
        "status": verdict.status,
        "score": verdict.score,
        "rules": verdict.rules,
        "violations": [{key: getattr(violation, key) for key in VIOLATION_KEYS} for violation in verdict.violations],
        "reason": verdict.reason,
        "notes": verdict.notes,
        "grader": verdict.graded_by or None,
        "metrics": asdict(session.metrics),
    }
    # Escaped within JSON, since a CI log would obey "##[" and the screen's own escape would break the line.
    return json.dumps(line | more).replace("##[", "##\\u005b")
