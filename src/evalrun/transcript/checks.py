"""Which checks a call may have run, and the words by which it is called."""

import re

from evalrun.transcript import paths
from evalrun.transcript.acts import Act
from evalrun.transcript.failures import is_check, topics
from evalrun.transcript.intent.text import topic_words
from evalrun.transcript.tools import EDITING, FREE, LOOKING

ALL_CHECKS = frozenset({"tests", "lint", "types", "build"})

_LAUNCHERS = topic_words("git gh npm npx pnpm yarn bun uv python cargo mise docker run")
_GENERAL_CHECK = topic_words("check verify validate ci")
_OF_TESTS = re.compile(r"test|spec|pass|\bok\b", re.IGNORECASE)


def took_place(act: Act) -> bool:
    """A command that ended in an error of the tool, such as a time-out, may still have done its work."""
    return act.call.status == "ok" or (act.call.tool == "bash" and act.call.status in ("error", "aborted"))


def may_run_checks(act: Act) -> bool:
    tool = act.call.tool
    if not took_place(act) or tool in EDITING or tool in LOOKING or tool in FREE:
        return False
    if tool == "task":
        return not act.call.messages
    return tool != "bash" or not act.effects.read_only


def is_script(act: Act) -> bool:
    """Whether it may run any check, as `./ci.sh`, `npm run verify` and a subagent whose calls are unknown may."""
    if act.call.tool != "bash":
        return True
    return any(done.kind == "run" and command.name not in ("git", "gh") for command, done in act.effects.operations)


def checks_run_by(act: Act, *, failed: bool) -> frozenset[str]:
    """Which of tests, lint, types and build a call has run. A script that succeeded may have run any that it shows."""
    if not is_script(act):
        return frozenset()
    if named := topics(act):
        return named
    if failed:
        return ALL_CHECKS - {"tests"} if command_names(act) & _GENERAL_CHECK else frozenset()
    silent_on_tests = act.call.output.strip() and not _OF_TESTS.search(act.call.output)
    return ALL_CHECKS - {"tests"} if silent_on_tests else ALL_CHECKS


def runs_several_checks(act: Act) -> bool:
    return len({done.key for _, done in act.effects.operations if is_check(done)}) > 1


def working_words(act: Act) -> list[list[str]]:
    """The words of each command of a line that does more than look."""
    return [command.words for command, done in act.effects.operations if done.kind != "look"]


def command_names(act: Act) -> frozenset[str]:
    """The words by which a command line is called: `git push origin` is the push."""
    words = [paths.name(word) for command in working_words(act) for word in command[:3] if not word.startswith("-")]
    return topic_words(" ".join(words)) - _LAUNCHERS
