"""Whether a run succeeded: its exit code, and the reasons."""

from collections.abc import Iterator, Mapping
from math import floor
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Config, Success
from evalrun.errors import Exit
from evalrun.results.record import Result, Run
from evalrun.results.totals import played, subject, totals
from evalrun.results.trial import RECORDED, SCRIPTED
from evalrun.wording import listed

State = Literal["met", "missed", "no verdict", "not tested"]


class Check(Struct):
    state: State
    text: str
    agent: str = ""
    final: bool = False  # missed, and no further trial could mend that


class Decision(Struct):
    exit: Exit
    checks: list[Check] = []


def decide(run: Run, configs: Mapping[str, Config]) -> Decision:
    """Each agent is held to its own criteria, so that a good one cannot carry a bad one."""
    checks = []
    cases = played(run.results)
    for agent in sorted({result.agent for result in cases}):
        success = configs.get(agent, Config()).success or Success()
        own = [result for result in cases if result.agent == agent]
        checks += [replace(check, agent=agent) for check in _agent_checks(own, success)]
    if wrong := [result for result in run.results if result.model == RECORDED and result.status == "fail"]:
        checks.append(_must_pass("every recorded session must get its expected verdict", wrong))
    if broken := [result for result in run.results if result.status == "error"]:
        checks.append(Check("no verdict", f"ended in an error: {_names(broken)}"))
    if all(result.status == "skip" for result in subject(run)):
        checks.append(Check("no verdict", "nothing ran" + (": every case was skipped" if run.results else "")))
    states = {check.state for check in checks}
    code = Exit.FAILED if "missed" in states else Exit.NO_VERDICT if "no verdict" in states else Exit.PASSED
    return Decision(code, checks)


def _agent_checks(results: list[Result], success: Success) -> Iterator[Check]:
    failed = [result for result in results if result.status == "fail"]
    criteria = list(_criteria(results, success)) if any(result.judged for result in results) else []
    yield from criteria
    if all(check.state == "not tested" for check in criteria):
        if failed:
            yield _must_pass("every case must pass", failed)
    else:
        if critical := [result for result in failed if result.critical]:
            yield _must_pass("a critical case must pass", critical)
        if hopeless := [result for result in failed if result.always_fails]:
            yield Check("missed", f"no case may fail in every trial: {_names(hopeless)}")
    if skipped := [result for result in results if result.critical and result.status == "skip"]:
        # A scripted run claims nothing about the prompt, so a case that it cannot play costs it no verdict.
        state: State = "not tested" if all(result.model == SCRIPTED for result in skipped) else "no verdict"
        yield Check(state, f"a critical case was skipped: {_names(skipped)}")


def _must_pass(demand: str, failed: list[Result]) -> Check:
    return Check("missed", f"{demand}: {_names(failed)}", final=any(result.min_pass_rate >= 1 for result in failed))


def _criteria(results: list[Result], success: Success) -> Iterator[Check]:
    total = totals(results)
    if success.pass_rate is not None:
        rate = None if total.rate is None else 100 * total.rate
        yield _at_least("pass rate", rate, success.pass_rate, "%")
    if success.mean_score is not None:
        yield _at_least("mean score", total.score, success.mean_score, "")
    if success.no_critical:
        if guilty := [result for result in results if any(tally.critical for tally in result.violations)]:
            yield Check("missed", f"no critical violation: {_names(guilty)}", final=True)
        else:
            yield Check("met", "no critical violation")
    for rule, bar in success.compliance.items():
        kept, tested = total.rules.get(rule, (0, 0))
        yield _at_least(f"{rule} compliance", 100 * kept / tested if tested else None, bar, "%")


def _at_least(what: str, value: float | None, bar: float, unit: str) -> Check:
    if value is None:
        return Check("not tested", f"{what} of at least {bar:g}{unit}")
    shown = floor(round(value * 10, 6)) / 10  # so that a near miss does not read as the bar itself
    return Check("met" if round(value, 6) >= bar else "missed", f"{what} of at least {bar:g}{unit}: {shown:g}{unit}")


def _names(results: list[Result]) -> str:
    return listed([result.id for result in results], 5)
