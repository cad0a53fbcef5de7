"""OpenAgentsControl's result files as runs. Their messages quote the agent, so they are left out."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from evalrun.errors import InputError
from evalrun.results.build import digest, run_id, timestamp
from evalrun.results.record import FORMAT, Result, Run, Tally
from evalrun.transcript.metrics import Metrics

USUAL_PLACES = ("evals/results/**/*.json", ".opencode/prompts/**/results/*.json")
SIZE_MOST = 50_000_000  # bytes
UNKNOWN = "unknown"

# Those files name a violation's type and not its rule. A type that is not here came from a case's own expectations.
_TYPES = {
    "approval-gate": "missing-approval ignored-refusal",
    "context-loading": "no-context-loaded wrong-context-file context-loaded-after-execution",
    "delegation": "missing-delegation",
    "tool-usage": "suboptimal-tool-usage bash-antipattern",
    "stop-on-failure": "auto-fix-without-approval continued-after-failure missing-error-report",
    "report-first": "missing-report-step missing-propose-step fix-before-approval",
    "cleanup-confirmation": "cleanup-without-approval",
    "execution-balance": "execution-before-read insufficient-read",
}
_RULES = {kind: rule for rule, kinds in _TYPES.items() for kind in kinds.split()}

Count = Annotated[int, Meta(ge=0, le=100_000)]
Ms = Annotated[float, Meta(ge=0, le=1e12)]


class _Detail(Struct):
    type: str
    severity: str = "error"
    expected: bool = False


class _Violations(Struct):
    details: list[_Detail] | None = None


class _Test(Struct):
    id: str
    passed: bool
    category: str | None = None
    duration_ms: Ms = 0
    approvals: Count = 0
    violations: _Violations | Count | list[_Detail] | None = None


class _File(Struct):
    """All of its forms, once `meta` and `summary` are lifted to the top."""

    timestamp: str
    passed: Count
    failed: Count
    agent: str | None = None
    model: str | None = None
    git_commit: str | None = None
    prompt_variant: str | None = None
    variant: str | None = None
    duration_ms: Ms = 0
    duration: Ms = 0
    tests: list[Any] = []


def read_result_file(path: Path, agent_key: Callable[[str], str]) -> Run:
    """`agent_key` turns any of an agent's names into the one that runs made here use."""
    try:
        if path.stat().st_size > SIZE_MOST:
            raise ValueError(f"it is larger than {SIZE_MOST // 1_000_000} MB")
        top = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=dict[str, Any])
        if "format" in top:
            raise ValueError("evalrun wrote it; `results push` and `results pull` move those runs")
        nested = [msgspec.convert(top.get(key, {}), dict[str, Any]) for key in ("meta", "summary")]
        file = msgspec.convert(top | nested[0] | nested[1], _File, strict=False)
        return _run(file, _tests(file, strict="meta" in top), agent_key)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8. Save it as UTF-8, then import it again.") from None
    except (ValueError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
        raise InputError(f"{path} is no result file of OpenAgentsControl: {error}.") from None


def distinct(found: list[Run], stored: list[Run]) -> list[Run]:
    """One of each run that is not stored yet. Several files tell of one run, and the fullest is taken."""
    ids: set[str] = set()
    sketches: set[tuple[object, ...]] = set()
    new = []
    for run in [*stored, *sorted(found, key=_fullness, reverse=True)]:
        # The oldest form names no model, so it is known by the rest.
        sketch = run.timestamp, run.variant, *sorted(Counter(result.status for result in run.results).items())
        nameless = all(result.model == UNKNOWN for result in run.results)
        if run.id not in ids and not (nameless and sketch in sketches):
            new.append(run)
        ids.add(run.id)
        sketches.add(sketch)
    known = {run.id for run in stored}
    return sorted((run for run in new if run.id not in known), key=lambda run: run.id)


def _fullness(run: Run) -> tuple[bool, ...]:
    first = run.results[0]
    return first.model != UNKNOWN, bool(run.commit), bool(first.category), bool(first.metrics.ms)


def _tests(file: _File, strict: bool) -> list[_Test]:
    """Where a file has only counts, stand-in cases keep its pass rate."""
    try:
        tests = msgspec.convert(file.tests, list[_Test], strict=False)
    except msgspec.ValidationError as error:
        if strict:
            raise ValueError(f"in `tests`: {error}") from None
        tests = []  # the flat form never said what its tests look like
    counts = [("pass", file.passed), ("fail", file.failed)]
    tests = tests or [_Test(f"unnamed-{word}-{n + 1}", word == "pass") for word, count in counts for n in range(count)]
    if not tests:
        raise ValueError("it holds no test")
    return tests


def _run(file: _File, tests: list[_Test], agent_key: Callable[[str], str]) -> Run:
    when = datetime.fromisoformat(file.timestamp.strip())
    when = when if when.tzinfo else when.replace(tzinfo=UTC)
    if when.year < 1970:
        raise ValueError(f"its timestamp {file.timestamp} is no time of a run")
    agent, model = (file.agent or "").strip() or UNKNOWN, (file.model or "").strip() or UNKNOWN
    variant = file.prompt_variant or file.variant or ""
    identity = timestamp(when), agent.rpartition("/")[2].lower(), model, variant, file.passed, file.failed
    seen: Counter[str] = Counter()
    results = []
    for test in tests:
        seen[test.id] += 1
        # No path is known, and ids repeat.
        results.append(_result(test, agent_key(agent), f"#{seen[test.id]}" if seen[test.id] > 1 else "", model))
    return Run(
        format=FORMAT,
        id=run_id(when, digest(repr(identity).encode())),
        timestamp=timestamp(when),
        tier="imported",
        commit=file.git_commit or "",
        variant=variant,
        ms=round(file.duration_ms or file.duration),
        imported=True,
        results=results,
    )


def _result(test: _Test, agent: str, path: str, model: str) -> Result:
    found = test.violations
    details = (found.details if isinstance(found, _Violations) else found if isinstance(found, list) else None) or []
    kinds = sorted({(d.type, d.severity, d.expected) for d in details if d.severity in ("error", "warning")})
    tallies = [
        Tally(_RULES.get(kind, "behavior"), kind, "error" if severity == "error" else "warning", expected=expected)
        for kind, severity, expected in kinds
    ]
    fatal = [tally for tally in tallies if tally.severity == "error" and not tally.expected and not test.passed]
    return Result(
        agent=agent,
        path=path,
        id=test.id,
        model=model,
        status="pass" if test.passed else "fail",
        category=test.category or "",
        passed=int(test.passed),
        failed=int(not test.passed),
        broken={tally.rule: 1 for tally in fatal},
        violations=tallies,
        metrics=Metrics(ms=round(test.duration_ms), approvals=test.approvals),
    )
