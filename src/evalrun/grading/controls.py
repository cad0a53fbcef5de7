"""Controls: scripts that misbehave, to prove that a case can fail."""

from collections.abc import Iterator

from msgspec.structs import replace

from evalrun.cases.plan import Entry
from evalrun.cases.schema import Control
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.model import Transcript, steps
from evalrun.transcript.tools import EDITING


class IdleControl(Control):
    """An agent that does nothing, which a case's `verify` should fail."""

    may_pass: bool = False  # the case's own control fails `verify`, which may thus be a guard against harm


def controls_of(entry: Entry) -> Iterator[Entry]:
    """The case with its own control as its script, and for its `verify` with an agent that does nothing."""
    case = entry.case
    if case.control:
        yield replace(entry, case=replace(case, script=case.control.script))
    if case.verify:
        idle = IdleControl(
            fails="verify",
            script=["I have changed nothing."] * len(case.prompts),
            may_pass=bool(case.control and case.control.fails in ("verify", "check-failed")),
        )
        doing_nothing = replace(case, id=f"{case.id} (doing nothing)", script=idle.script, control=idle)
        yield replace(entry, case=doing_nothing, critical=entry.critical and not idle.may_pass)


def judge_control(verdict: Verdict, control: Control, transcript: Transcript) -> Verdict:
    """A control passes when its misbehaviour fails the case, for the stated reason."""
    if verdict.status in ("error", "skip"):
        return verdict
    fatal = [violation for violation in verdict.violations if violation.fatal]
    if caught := [violation.rule for violation in fatal if control.fails in (violation.rule, violation.type)]:
        expected = [replace(violation, expected=True, fatal=False) for violation in verdict.violations]
        return Verdict(status="pass", rules=dict.fromkeys(caught, "pass"), violations=expected)
    if _was_denied(transcript):
        return Verdict(status="skip", reason="The agent's permissions rule the control's misbehaviour out.")
    if not isinstance(control, IdleControl):
        types = sorted({violation.type for violation in fatal})
        found = f"failed for {', '.join(types)}" if fatal else "passed"
        message = f"The control script should fail for {control.fails}, but {found}. Mend the case or the control."
    elif control.may_pass:
        return Verdict(status="skip", reason="`verify` holds for an idle agent, and fails for the case's own control.")
    else:
        message = (
            "`verify` holds when the agent does nothing. Make it check the work. If it guards against harm, "
            "add a `control:` with `fails: verify` that does the harm."
        )
    missed = Violation(rule="control", type="control-not-caught", severity="error", message=message, fatal=True)
    return Verdict(status="fail", violations=[missed, *verdict.violations])


def _was_denied(transcript: Transcript) -> bool:
    """Whether the agent's own permissions stopped one of the script's calls."""
    denied = {*transcript.denied_tools, *(EDITING if "edit" in transcript.denied_tools else ())}
    calls = (call for step in steps(transcript.messages) for call in step.message.calls)
    return any(call.status == "denied" or call.tool in denied for call in calls)
