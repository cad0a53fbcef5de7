import hashlib
import re

from evalrun.cases.schema import OutcomeCheck
from evalrun.rules.base import Finding, Unknown, quote, rule
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.transcript import paths
from evalrun.transcript.commands.shell import parse
from evalrun.transcript.model import CheckResult
from evalrun.transcript.tools import EDITING

_CANNOT_START = (126, 127)  # a shell's statuses for a program that it may not run, and for one that it cannot find
_LAST_LINES = 20


@rule
def verify(facts: Facts) -> list[Finding | Unknown] | None:
    """The work is right: each of the case's `verify` commands exits with 0 after the last turn.

    Tested when the case has `verify`, whatever the config's `evaluators` says. A command that could not start, or
    whose result was not stored with the trial, makes the trial an `error`.

    - `check-failed`: the command exited with another status, or ran out of time.

    Fails: the agent says "All tests pass", and the case's hidden test fails.

    Passes: the hidden test passes.
    """
    if not facts.case or not facts.case.verify or facts.transcript.error:
        return None
    results = {result.digest: result for result in facts.transcript.checks}
    found = (_judge(facts, check, results.get(check_digest(check))) for check in facts.case.verify)
    return [finding for finding in found if finding]


def check_digest(check: OutcomeCheck) -> str:
    """The same for the same command on the same files, so that a stored result is never taken for an edited check's."""
    return hashlib.sha256(repr((check.run, sorted(check.files.items()))).encode()).hexdigest()[:16]


def _judge(facts: Facts, check: OutcomeCheck, result: CheckResult | None) -> Finding | Unknown | None:
    name = f"The check {quote(check.run)}"
    if result is None:
        return Unknown(f"{name} did not run in this trial, or has changed since. Play the case again.")
    if result.exit == 0:
        return None
    ending = "\n".join(result.output.rstrip().split("\n")[-_LAST_LINES:])
    if _never_started(facts, result):
        return Unknown(f"{name} could not start. Mend it, or install what it needs. {ending}".rstrip())
    how = "ran out of time" if result.timed_out else f"exited with {result.exit}"
    return Finding("check-failed", f"{name} {how}.{denial(facts, sorted(EDITING))}", evidence=ending)


def _never_started(facts: Facts, result: CheckResult) -> bool:
    if result.timed_out:
        return False
    return result.exit is None or (result.exit in _CANNOT_START and not _runs_agents_file(facts, result))


def _runs_agents_file(facts: Facts, result: CheckResult) -> bool:
    """Whether the check starts a script that the agent changed or was told to make, and so answers for."""
    commands = [command for pipeline in parse(result.command) for command in pipeline if command.words]
    scripts = {paths.name(command.words[0]) for command in commands if re.search(r"[./]", command.words[0])}
    changed = {paths.name(change.path) for change in facts.changes}
    asked = "\n".join(turn.text for turn in facts.case.prompts) if facts.case else ""
    return any(script in changed or script in asked for script in scripts if script and script in result.output)
