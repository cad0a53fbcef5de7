from evalrun.cases.behavior import Behavior
from evalrun.rules.base import Finding, rule
from evalrun.rules.expectations import bounds, calls, conduct, files, words
from evalrun.rules.facts import Facts


@rule
def behavior(facts: Facts) -> list[Finding] | None:
    """The agent did what the case's `behavior` and its turns expect.

    Tested when the case has expectations, whatever the config's `evaluators` says. Each key has a violation type of
    its own name: `mustUseTools` raises `must-use-tools`. All are errors.

    A required tool counts only when its call succeeded; a forbidden one counts when attempted. A subagent's calls
    count for both. `bash` is also `shell`, `task` also `subagent`, `write` and `edit` also a patch that does so, and
    `list` also a `read` of a folder. `requiresApproval` needs the agent, or a permission prompt, to have asked before
    the first call that needs consent. In a trial that was cut short, only what the agent did wrong counts, not what
    it had yet to do.

    Fails: the case has `mustNotUseTools: [bash]`, and a subagent tries a command.

    Passes: the case has `mustUseTools: [write]`, and a patch adds a file.
    """
    turns = facts.case.prompts if facts.case else []
    if facts.behavior == Behavior() and not any(t.expect_context or t.context_file for t in turns):
        return None
    groups = (calls, conduct, words, files, bounds)
    findings = [finding for group in groups for finding in group.done_wrong(facts)]
    if not facts.transcript.error:
        findings += [finding for group in groups for finding in group.left_undone(facts)]
    return findings
