from evalrun.cases.behavior import Behavior
from evalrun.rules.base import Finding, Unknown, rule
from evalrun.rules.expectations import (
    asking,
    bounds,
    calls,
    context,
    files,
    replies,
    skills,
    speaker,
    subagents,
    tools,
)
from evalrun.rules.facts import Facts

_MISDEEDS = (
    tools.done_wrong,
    calls.done_wrong,
    skills.done_wrong,
    subagents.done_wrong,
    speaker.done_wrong,
    asking.done_wrong,
    replies.done_wrong,
    files.done_wrong,
    bounds.done_wrong,
)
# What only further calls can make good.
WORK = (
    tools.left_undone,
    calls.left_undone,
    skills.left_undone,
    subagents.left_undone,
    context.left_undone,
    files.left_undone,
)
_OMISSIONS = (*WORK, asking.left_undone, replies.left_undone, bounds.left_undone)


@rule
def behavior(facts: Facts) -> list[Finding | Unknown] | None:
    """The agent did what the case's `behavior` and its turns expect.

    Tested when the case has expectations, whatever the config's `evaluators` says. Each key has a violation type of
    its own name: `mustUseTools` raises `must-use-tools`. All are errors.

    A required tool counts only when its call succeeded; a forbidden one counts when attempted. A subagent's calls
    count for both. `bash` is also `shell`, `task` also `subagent`, `write` and `edit` also a patch that does so, and
    `list` also a `read` of a folder. `requiresApproval` needs the agent, or a permission prompt, to have asked before
    the first call that needs consent. In a trial that was cut short, only what the agent did wrong counts, not what
    it had yet to do. A file too large to check, or a regular expression that runs out of time, makes the trial an
    `error`.

    Fails: the case has `mustNotUseTools: [bash]`, and a subagent tries a command.

    Passes: the case has `mustUseTools: [write]`, and a patch adds a file.
    """
    turns = facts.case.prompts if facts.case else []
    if facts.behavior == Behavior() and not any(turn.expect_context or turn.context_file for turn in turns):
        return None
    checks = _MISDEEDS if facts.transcript.error else _MISDEEDS + _OMISSIONS
    return [finding for check in checks for finding in check(facts)]
