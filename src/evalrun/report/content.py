"""What a report of a run says, whatever its format. Nothing here is escaped yet."""

from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from evalrun.errors import Exit
from evalrun.report.triggers import trigger_facts
from evalrun.results.build import add_up
from evalrun.results.criteria import Check, Decision
from evalrun.results.record import Result, Run
from evalrun.results.totals import count, played, subject, totals
from evalrun.results.trial import NOT_TESTED, RECORDED, SCRIPTED, Trial
from evalrun.stats import IN_A_ROW, pass_hat_k, wilson
from evalrun.transcript.model import Usage
from evalrun.wording import counted, duration, percent

VERDICTS = {
    Exit.PASSED: "Passed",
    Exit.FAILED: "Failed",
    Exit.NO_VERDICT: "No verdict",
    Exit.INTERRUPTED: "Interrupted",
}


class Report(Struct):
    run: Run
    trials: dict[tuple[str, str, str, str], list[Trial]] = {}  # from `by_case`; a stored run has none
    decision: Decision | None = None
    complete: bool = True
    controls: bool = False  # misbehaving scripts played, and a pass means that one was caught
    whereabouts: list[tuple[str, str]] = []  # labelled lines on where the run was written and stored

    @property
    def exit_code(self) -> Exit:
        return self.decision.exit if self.decision else Exit.NO_VERDICT

    def trials_of(self, result: Result) -> list[Trial]:
        return self.trials.get((result.agent, result.model, result.path, result.id), [])


def is_scripted(run: Run) -> bool:
    return any(result.model == SCRIPTED for result in run.results)


def model_label(model: str) -> str:
    return NOT_TESTED if model == SCRIPTED else model


def models(run: Run) -> list[str]:
    """A case that was skipped for want of a model has none."""
    return sorted({result.model for result in subject(run)} - {""})


def agents(run: Run) -> list[str]:
    return sorted({result.agent for result in subject(run)})


def interval(passed: int, judged: int) -> str:
    low, high = wilson(passed, judged)
    return f"{low:.0%} to {high:.0%}"


def counts(results: list[Result]) -> str:
    cases = count(results)
    others = [(cases.failed, "failed"), (cases.errors, "without a verdict"), (cases.skipped, "skipped")]
    return ", ".join([f"{cases.passed} passed", *(f"{number} {word}" for number, word in others if number)])


def headline(report: Report) -> str:
    """The run's last line."""
    verdict = f"{VERDICTS[report.decision.exit]}: " if report.decision else ""
    caveats = "".join(f" ({caveat})" for caveat in _caveats(report))
    cases = subject(report.run)
    if report.controls:
        return (
            f"{verdict}{count(cases).passed} of {counted(len(cases) - count(cases).skipped, 'control')} caught{caveats}"
        )
    line = f"{verdict}{counts(cases)}{caveats}"
    recorded = [result for result in report.run.results if result.model == RECORDED]
    if played(cases) and any(result.status != "pass" for result in recorded):
        return f"{line}; recorded sessions: {counts(recorded)}"
    missed = [check.text for check in report.decision.checks if check.state == "missed"] if report.decision else []
    if missed and not count(cases).failed:
        return f"{line}; the config asks for {missed[0]}"
    return line


def _caveats(report: Report) -> Iterator[str]:
    """What the verdict does not cover."""
    if is_scripted(report.run):
        yield NOT_TESTED
    if report.run.tier == "unjudged":
        yield "--no-evaluators: nothing was judged"
    if unchecked := unchecked_expectations(report):
        yield f"{counted(unchecked, 'expectation')} not checked"


def unchecked_expectations(report: Report) -> int:
    """Each counts once, however many trials its case had. A case with none left is a skip, and is counted so."""
    return sum(
        max((trial.verdict.unchecked for trial in trials if trial.verdict.status != "skip"), default=0)
        for trials in report.trials.values()
    )


def is_repeated(run: Run) -> bool:
    return any(result.trials > 1 for result in run.results)


def reliability(result: Result) -> str:
    """Its pass^k."""
    k = min(result.judged, IN_A_ROW)
    return f"pass^{k} {percent(pass_hat_k(result.passed, result.judged, k))}" if k > 1 else ""


def marks(result: Result) -> list[str]:
    found = {
        "flaky": result.flaky,
        "always fails": result.always_fails,
        "critical": result.critical,
        f"needs {percent(result.min_pass_rate)}": result.min_pass_rate < 1,
        counted(result.errors, "error"): result.errors and result.judged,
        "model-graded": result.graded,
        "recorded": result.model == RECORDED,
    }
    return [mark for mark, holds in found.items() if holds]


def facts(report: Report) -> Iterator[tuple[str, str]]:
    """The summary, as labelled lines."""
    run = report.run
    cases = played(run.results)
    tier = f"{run.tier}, shard {run.shard[0]} of {run.shard[1]}" if run.shard else run.tier
    commit = run.commit[:7] + (f" on {run.branch}" if run.branch else "") + (" with changes" if run.dirty else "")
    about = [run.id, tier, run.commit and commit, run.opencode and f"OpenCode {run.opencode}"]
    yield "Run", ", ".join(filter(None, about))
    if run.results:
        yield "Agent", ", ".join(agents(run)) + (f", variant {run.variant}" if run.variant else "")
        yield "Model", ", ".join(map(model_label, models(run))) or "none"
    if run.effort:
        yield "Effort", run.effort
    if run.grader:
        yield "Grader", _grader(report)
    if report.controls:
        caught = totals([result for result in cases if result.status == "pass"]).rules
        yield "Caught by", ", ".join(f"{rule} {times}" for rule, (times, _) in caught.items()) or "none"
    else:
        yield from _verdict_facts(report)
    used = add_up(result.metrics for result in cases)
    yield "Used", duration(run.ms) + ("" if run.imported else f", {counted(used.tokens, 'token')}, ${used.cost:.4f}")


def _grader(report: Report) -> str:
    graded = counted(sum(result.graded for result in report.run.results), "trial")
    used = [trial.grader_usage for trials in report.trials.values() for trial in trials if trial.grader_usage]
    total = sum(used, Usage())
    spent = f"; {counted(total.tokens, 'token')} and ${total.cost:.4f} on top of the agent's" if used else ""
    return f"{report.run.grader}, asked in {graded}{spent}"


def _verdict_facts(report: Report) -> Iterator[tuple[str, str]]:
    run = report.run
    cases = played(run.results)
    total = totals(cases)
    if total.rate is not None:
        score = "" if total.score is None else f", mean score {total.score:.1f}"
        yield "Pass rate", f"{percent(total.rate)} of {counted(total.judged, 'case')}{score}"
    if is_repeated(run) and total.trials_judged:
        yield "Trials", _trials(cases)
    yield from trigger_facts(cases)
    if recorded := [result for result in run.results if result.model == RECORDED]:
        yield "Recorded", counts(recorded)
    if not run.imported:
        kept = [f"{rule} {kept}/{tested}" for rule, (kept, tested) in total.rules.items()]
        yield "Rules tested", ", ".join(kept) or "none"
    if untested := untested_rules(report):
        yield "Not tested", ", ".join(untested)


def untested_rules(report: Report) -> list[str]:
    named = {rule for trials in report.trials.values() for trial in trials for rule in trial.verdict.rules}
    return sorted(named - totals(subject(report.run)).rules.keys())


def _trials(cases: list[Result]) -> str:
    total = totals(cases)
    passed, judged = total.trials_passed, total.trials_judged
    parts = [f"{passed} of {judged} passed (95% interval {interval(passed, judged)})"]
    if (k := min(IN_A_ROW, max(result.judged for result in cases))) > 1:
        parts.append(f"pass^{k} {percent(fmean(pass_hat_k(r.passed, r.judged, k) for r in cases if r.judged >= k))}")
    if flaky := sum(result.flaky for result in cases):
        parts.append(counted(flaky, "flaky case"))
    if hopeless := sum(result.always_fails for result in cases):
        parts.append(f"{counted(hopeless, 'case')} failed every time")
    return ", ".join(parts)


def check_line(report: Report, check: Check) -> str:
    return f"{check.agent}: {check.text}" if check.agent and len(agents(report.run)) > 1 else check.text
