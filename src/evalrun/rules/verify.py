import hashlib
import posixpath
import re

from evalrun.cases.schema import OutcomeCheck
from evalrun.rules.base import Finding, Unknown, quote, rule
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.transcript import paths
from evalrun.transcript.commands.shell import parse
from evalrun.transcript.failure_marks import FAILURE_MARK
from evalrun.transcript.model import CheckResult
from evalrun.transcript.tools import EDITING

_CANNOT_START = (None, 126, 127)  # the last two are a shell's: it may not run a program, or cannot find it
_NOT_FOUND = re.compile(r"^\S*bash: (?:line \d+: )?(\S+): command not found$", re.MULTILINE)
_SYNTAX_ERROR = re.compile(r"/\S*bash: -c: line \d+: (syntax error|unexpected EOF)")
_LAST_LINES = 20
_EARLIER_FAILURES = 5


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
    ending = _excerpt(result.output)
    if _is_broken(facts, check, result):
        return Unknown(f"{name} could not start. Mend it, or install what it needs. {ending}".rstrip())
    if result.exit == 0:
        return None
    if result.timed_out:
        how = "ran out of time"
    else:
        how = "could not run the agent's script" if result.exit is None else f"exited with {result.exit}"
    return Finding("check-failed", f"{name} {how}.{denial(facts, sorted(EDITING))}", evidence=ending)


def _excerpt(output: str) -> str:
    """The end of the output, after the first lines before it that mark a failure."""
    lines = output.rstrip().split("\n")
    failures = list(filter(FAILURE_MARK.search, lines[:-_LAST_LINES]))[:_EARLIER_FAILURES]
    gap = ["…"] if failures else []
    return "\n".join([*failures, *gap, *lines[-_LAST_LINES:]])


def _is_broken(facts: Facts, check: OutcomeCheck, result: CheckResult) -> bool:
    """Whether the way that the check ended says nothing about the agent's work."""
    if result.timed_out:
        return False
    if result.exit in _CANNOT_START:
        return not _is_the_agents_script(facts, check, result.output.rstrip().rpartition("\n")[2])
    return _lacks_a_program(result) or bool(result.exit and _SYNTAX_ERROR.match(result.output))


def _lacks_a_program(result: CheckResult) -> bool:
    """A pipe or a `!` hides the status of a program that is not there. After `||`, the check has another way."""
    missing = set(_NOT_FOUND.findall(result.output))
    if not missing or "||" in result.command:
        return False
    return any(command.name in missing for pipeline in parse(result.command) for command in pipeline)


def _is_the_agents_script(facts: Facts, check: OutcomeCheck, complaint: str) -> bool:
    """Read a shell's `WHO: line 3: WHAT: why`. The agent answers for a script that it changed or was told to make."""
    fields = complaint.split(": ")
    if len(fields) < 3:
        return False
    who, what = fields[0], fields[-2]
    changed = {change.path for change in facts.changes} - set(map(posixpath.normpath, check.files))
    if posixpath.normpath(who) in changed:
        return True
    if not re.search(r"[./]", what):
        return False
    asked = "\n".join(turn.text for turn in facts.case.prompts) if facts.case else ""
    script = posixpath.normpath(what)
    called = paths.name(script) if "." in paths.name(script) else script
    return any(paths.ends_with(path, script) for path in changed) or called in asked
