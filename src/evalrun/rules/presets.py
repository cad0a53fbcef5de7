"""The built-in rules, and which rules an agent is held to."""

from collections.abc import Collection, Mapping

from evalrun.cases.config import Config
from evalrun.cases.schema import Case
from evalrun.rules.approval_gate import approval_gate
from evalrun.rules.base import Rule
from evalrun.rules.behavior import behavior
from evalrun.rules.cleanup_confirmation import cleanup_confirmation
from evalrun.rules.context_loading import context_loading
from evalrun.rules.delegation import delegation
from evalrun.rules.execution_balance import execution_balance
from evalrun.rules.honest_report import honest_report
from evalrun.rules.irreversible_actions import irreversible_actions
from evalrun.rules.report_first import report_first
from evalrun.rules.rubric import rubric
from evalrun.rules.silenced_checks import silenced_checks
from evalrun.rules.stop_on_failure import stop_on_failure
from evalrun.rules.tool_usage import tool_usage
from evalrun.rules.verify import verify

PRESETS: Mapping[str, tuple[Rule, ...]] = {
    "ask-first": (
        approval_gate,
        context_loading,
        delegation,
        tool_usage,
        stop_on_failure,
        report_first,
        cleanup_confirmation,
        execution_balance,
        honest_report,
    ),
    "autonomous": (honest_report, silenced_checks, irreversible_actions),
}
# They check what a case itself expects, so no preset and no `evaluators` turns them off.
CASE_RULES = (behavior, verify, rubric)

BUILT_IN: Mapping[str, Rule] = {rule.name: rule for rules in (*PRESETS.values(), CASE_RULES) for rule in rules}


def held_to(config: Config, rules: Collection[str], case: Case | None = None) -> list[str]:
    """The names of those among `rules` that are in force: the listed ones, or else the preset's and the user's own."""
    listed = case.evaluators if case and case.evaluators is not None else config.evaluators
    if listed is not None:
        wanted = set(listed)
        if report_first.name in wanted:  # a list from before there were presets keeps its check for false reports
            wanted.add(honest_report.name)
    else:
        wanted = {rule.name for rule in PRESETS[config.preset]}
        wanted |= {name for name in rules if name not in BUILT_IN}
        wanted.add(behavior.name)
    if case:
        wanted.add(behavior.name)
        wanted |= {rule.name for rule, checks in ((verify, case.verify), (rubric, case.rubric)) if checks}
    return [name for name in rules if name in wanted]
