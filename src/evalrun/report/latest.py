"""A run as JSON for scripts: results/latest.json, and the lines of `results list --json`."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from evalrun.report import content
from evalrun.report.content import Report
from evalrun.results.record import Result, Run
from evalrun.results.totals import played, totals
from evalrun.results.trial import NOT_TESTED
from evalrun.stats import pass_hat_k, wilson


def overview(run: Run) -> dict[str, Any]:
    cases = played(run.results)
    everything = totals(run.results)
    total = everything if len(cases) == len(run.results) else totals(cases)
    agents, models, scripted = content.agents(run), content.models(run), content.is_scripted(run)
    return {
        "generator": "evalrun",
        "format": run.format,
        "id": run.id,
        "timestamp": run.timestamp,
        "tier": run.tier,
        "agent": agents[0] if len(agents) == 1 else None,
        "model": models[0] if len(models) == 1 else None,
        "scripted": scripted,
        "note": NOT_TESTED if scripted else None,
        "variant": run.variant or None,
        "commit": run.commit or None,
        "dirty": run.dirty,
        "branch": run.branch or None,
        "opencode": run.opencode or None,
        "effort": run.effort or None,
        "grader": run.grader or None,
        "prompts": run.prompts,
        "shard": run.shard,
        "imported": run.imported,
        "passed": everything.passed,
        "failed": everything.failed,
        "errors": everything.errors,
        "skipped": everything.skipped,
        "total": len(run.results),
        "pass_rate": total.rate,
        "score": total.score,
        "rules": _rules(total.rules),
        "duration": run.ms,
        "tokens": sum(result.metrics.tokens for result in cases),
        "cost": round(sum(result.metrics.cost for result in cases), 6),
    }


def render(report: Report) -> str:
    document = overview(report.run) | {
        "complete": report.complete,
        "exit_code": report.decision.exit if report.decision else None,
        "checks": report.decision.checks if report.decision else [],
        "rules_not_tested": content.untested_rules(report),
        "expectations_not_checked": content.unchecked_expectations(report),
        "tests": [_test(report, result) for result in report.run.results],
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode() + "\n"


def _rules(rules: dict[str, tuple[int, int]]) -> dict[str, dict[str, int]]:
    return {rule: {"kept": kept, "tested": tested} for rule, (kept, tested) in rules.items()}


def _interval(count: int, trials: int) -> list[float] | None:
    return [round(bound, 4) for bound in wilson(count, trials)] if trials else None


def _trigger(result: Result) -> dict[str, Any] | None:
    if result.should_trigger is None:
        return None
    return {
        "should_trigger": result.should_trigger,
        "loaded": result.loaded,
        "rate": result.loaded / result.judged if result.judged else None,
        "interval": _interval(result.loaded, result.judged),
    }


def _test(report: Report, result: Result) -> dict[str, Any]:
    trials = report.trials_of(result)
    passed, judged = result.passed, result.judged
    violations = [asdict(found) | {"trial": trial.number} for trial in trials for found in trial.verdict.violations]
    return {
        "id": result.id,
        "path": result.path,
        "agent": result.agent,
        "model": result.model,
        "status": result.status,
        "category": result.category,
        "hash": result.hash,
        "critical": result.critical,
        "score": result.score,
        "trials": result.trials,
        "passed": passed,
        "failed": result.failed,
        "errors": result.errors,
        "min_pass_rate": result.min_pass_rate,
        "interval": _interval(passed, judged),
        "pass_hat_k": {str(k): round(pass_hat_k(passed, judged, k), 4) for k in range(1, min(judged, 20) + 1)},
        "flaky": result.flaky,
        "rules": _rules(result.rules),
        "violations": violations if trials else [asdict(tally) | {"message": ""} for tally in result.violations],
        "graded": result.graded,
        "rubric": [asdict(graded) | {"trial": trial.number} for trial in trials for graded in trial.verdict.rubric],
        "trigger": _trigger(result),
        "reason": "; ".join(dict.fromkeys(trial.verdict.reason for trial in trials if trial.verdict.reason)),
        "notes": list(dict.fromkeys(note for trial in trials for note in trial.verdict.notes)),
        "blocked": list(dict.fromkeys(call for trial in trials for call in trial.blocked)),
        "metrics": asdict(result.metrics),
    }
