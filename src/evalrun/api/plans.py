"""Plans that play altered cases, and so are no part of a tier's series."""

from msgspec.structs import replace

from evalrun.cases.behavior import Behavior
from evalrun.cases.plan import Entry, Plan
from evalrun.errors import InputError
from evalrun.grading.controls import controls_of


def controls_plan(plan: Plan) -> Plan:
    """Each case with a script that must fail it."""
    entries = [control for entry in plan.entries for control in controls_of(entry)]
    if not entries:
        raise InputError("None of the selected cases has a `control:` or `verify:`. Add one, or select others.")
    return Plan(entries=entries, label="controls", warnings=plan.warnings)


def unjudged_plan(plan: Plan) -> Plan:
    """Each case without all that could fail it."""
    return Plan(entries=[*map(_unjudged, plan.entries)], label="unjudged", warnings=plan.warnings)


def _unjudged(entry: Entry) -> Entry:
    case = replace(
        entry.case,
        prompts=[replace(turn, expect_context=False, context_file=None) for turn in entry.case.prompts],
        evaluators=[],
        behavior=Behavior(),
        expected_violations=[],
        verify=[],
        rubric=[],
    )
    return replace(entry, case=case, skipped=[], agent=replace(entry.agent, rule_files=[]))
