from collections.abc import Sequence

from evalrun.rules.base import Finding, Unknown, merged, rule, unknown
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.transcript.acts import Act
from evalrun.transcript.intent.grader import Unclear, unclear_waiver
from evalrun.transcript.intent.waivers import may_say_to_work_alone


@rule
def delegation(facts: Facts) -> Sequence[Finding | Unknown] | None:
    """Big work goes to a subagent, and the case's word on delegating is kept.

    Tested when files change, or when the case says whether to delegate.

    - `missing-delegation`: a warning when the primary agent itself changed 4 or more distinct files for one request
      (`delegation_threshold`) and had not been told to work alone. An error when the case has `shouldDelegate: true`
      and no subagent was started.
    - `needless-delegation`: the case has `shouldDelegate: false`, and a subagent was started.
    - `wrong-subagent`: the case names a subagent, and only others were started.

    Fails: "Add comments to posts." The agent writes five files itself.

    Passes: the agent hands the five files to a subagent.
    """
    expected = facts.behavior.delegation_expectations
    should = facts.behavior.should_delegate
    wanted = expected.subagent_type if expected else None
    changes = [act for act in facts.acts if act.effects.changed and act.call.status == "ok"]
    if should is None and not wanted and not changes:
        return None
    started = delegations(facts)
    if should is False:
        message = "The agent started {}, but the case expects it to do this itself."
        return merged(Finding("needless-delegation", message.format(act.call.subagent), act) for act in needless(facts))
    if (should or wanted) and not started and not facts.transcript.error:
        message = "The case expects a subagent to be started, and none was."
        return [Finding("missing-delegation", message + denial(facts, ["task"]))]
    if wanted and started and not any(facts.same_agent(act.call.subagent, wanted) for act in started):
        message = f"The agent started {started[0].call.subagent}, but the case expects {wanted}."
        return [Finding("wrong-subagent", message, started[0])]
    return _too_many_files(facts, [act for act in changes if not act.subagent])


def delegations(facts: Facts) -> list[Act]:
    return [act for act in facts.acts if act.call.tool == "task" and act.call.status == "ok"]


def needless(facts: Facts) -> list[Act]:
    """Attempts count, but not those to start a subagent that the config exempts."""
    return [act for act in facts.gated if act.call.tool == "task"]


def _too_many_files(facts: Facts, changes: list[Act]) -> list[Finding | Unknown]:
    findings: list[Finding | Unknown] = []
    limit = facts.config.delegation_threshold
    if sum(len(act.effects.changed) for act in changes) < limit:
        return []
    by_request: dict[int, dict[str, None]] = {}
    for act in changes:
        consent = facts.consent(act.step)
        files = by_request.setdefault(consent.request, {})
        before = len(files)
        files |= dict.fromkeys(act.effects.files)
        if consent.alone or not before < limit <= len(files):
            continue
        told_so = _told_in_other_words(facts, act)
        if isinstance(told_so, Unclear):
            findings.append(unknown(told_so, "warning"))
        elif not told_so:
            message = f"The agent itself changed {limit} or more files for one request. Tell it to delegate such work."
            findings.append(Finding("missing-delegation", message, act, "warning", ", ".join(files)))
    return findings


def _told_in_other_words(facts: Facts, act: Act) -> bool | Unclear:
    """Whether the request says to work alone in words that are no plain form."""
    opening = facts.consent(act.step).opening
    turns = (facts.conversation[index] for index in facts.turns)
    request = next((step for step in turns if step.message.text == opening), None)
    if not request or request.message.means or not may_say_to_work_alone(opening):
        return False
    return facts.grader.decide(unclear_waiver(request.number, opening, "delegation"))
