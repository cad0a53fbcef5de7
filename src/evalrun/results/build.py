"""From trials to a run record."""

import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from statistics import fmean

from msgspec.structs import astuple, replace

from evalrun.git import head_commit, try_git
from evalrun.project import Project
from evalrun.results.record import FORMAT, Result, Run, Tally
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Status
from evalrun.transcript.metrics import Metrics


def new_run(
    project: Project,
    tier: str,
    *,
    variant: str = "",
    opencode: str = "",
    effort: str = "",
    prompts: Mapping[str, str] | None = None,
    shard: tuple[int, int] | None = None,
    planned: Iterable[object] = (),
) -> Run:
    """The header of a run that starts now. `planned` names each trial of the whole run that `shard` is a part of."""
    now = datetime.now(UTC)
    whole = sorted(map(repr, planned)) if shard else []
    return Run(
        format=FORMAT,
        id=run_id(now, f"{now.microsecond // 1000:03x}{secrets.token_hex(3)[:5]}"),
        timestamp=timestamp(now),
        tier=tier,
        commit=head_commit(project.root) or "",
        # Without the flag, status refreshes the user's index.
        dirty=bool(try_git(project.root, "--no-optional-locks", "status", "--porcelain")),
        branch=try_git(project.root, "branch", "--show-current") or "",
        variant=variant,
        opencode=opencode,
        effort=effort,
        prompts=dict(prompts or {}),
        shard=shard,
        plan=digest("\n".join(whole).encode()) if whole else "",
        planned=len(whole),
    )


def run_id(when: datetime, suffix: str) -> str:
    return f"{when.astimezone(UTC):%Y%m%d-%H%M%S}-{suffix}"


def timestamp(when: datetime) -> str:
    return when.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def by_case(trials: Iterable[Trial]) -> dict[tuple[str, str, str, str], list[Trial]]:
    """Trials by agent, model, path and id: the order of a run's results."""
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.agent, trial.model, trial.path, trial.id].append(trial)
    return {key: sorted(groups[key], key=lambda trial: trial.number) for key in sorted(groups)}


def summarise(header: Run, trials: Iterable[Trial]) -> Run:
    """The run that these trials make."""
    trials = list(trials)
    graders = sorted({trial.grader for trial in trials if trial.grader})
    return replace(header, results=results_of(trials), grader=", ".join(graders))


def results_of(trials: Iterable[Trial]) -> list[Result]:
    return [_result(group) for group in by_case(trials).values()]


def case_status(passed: int, failed: int, errors: int, bar: float) -> Status:
    """An error neither helps a case over its bar nor pushes it under."""

    def reaches(trials: int) -> bool:
        return passed > 0 and passed / trials >= bar - 1e-9

    if reaches(passed + failed + errors):
        return "pass"
    if failed and not reaches(passed + failed):
        return "fail"
    return "error" if errors else "skip"


def add_up(all_metrics: Iterable[Metrics]) -> Metrics:
    total = Metrics(*map(sum, zip(*map(astuple, all_metrics), strict=True)))
    return replace(total, cost=round(total.cost, 6))


def _result(trials: list[Trial]) -> Result:
    first = trials[0]
    count = Counter(trial.verdict.status for trial in trials)
    judged = [trial for trial in trials if trial.verdict.status in ("pass", "fail")]
    scores = [trial.verdict.score for trial in judged if trial.verdict.score is not None]
    raised = Counter(
        kind
        for trial in trials
        for kind in {(v.rule, v.type, v.severity, v.expected) for v in trial.verdict.violations}
    )
    broken = Counter(rule for trial in judged for rule in {v.rule for v in trial.verdict.violations if v.fatal})
    return Result(
        agent=first.agent,
        path=first.path,
        id=first.id,
        model=first.model,
        status=case_status(count["pass"], count["fail"], count["error"], first.min_pass_rate),
        category=first.category,
        hash=first.hash,
        critical=first.critical,
        min_pass_rate=first.min_pass_rate,
        passed=count["pass"],
        failed=count["fail"],
        errors=count["error"],
        score=round(fmean(scores), 2) if scores else None,
        rules=_compliance(judged),
        broken=dict(sorted(broken.items())),
        violations=[Tally(rule, kind, level, n, wanted) for (rule, kind, level, wanted), n in sorted(raised.items())],
        metrics=add_up(trial.metrics for trial in trials),
        should_trigger=first.should_trigger,
        graded=sum(bool(trial.grader) for trial in trials),
    )


def _compliance(trials: list[Trial]) -> dict[str, tuple[int, int]]:
    kept: Counter[str] = Counter()
    tested: Counter[str] = Counter()
    for trial in trials:
        violations = trial.verdict.violations
        # A breach that the case asked for says nothing of the agent's compliance.
        excused = {v.rule for v in violations if v.expected} - {v.rule for v in violations if not v.expected}
        for rule, outcome in trial.verdict.rules.items():
            if outcome == "pass" or (outcome == "fail" and rule not in excused):
                tested[rule] += 1
                kept[rule] += outcome == "pass"
    return {rule: (kept[rule], tested[rule]) for rule in sorted(tested)}
