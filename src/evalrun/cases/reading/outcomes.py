"""What can be wrong with a case's `setup`, `verify`, `rubric`, `trials` and `trigger`."""

from evalrun.cases.problems import Problems
from evalrun.cases.reading.checks import check_file_paths, check_model_and_timeout
from evalrun.cases.reading.nodes import Node
from evalrun.cases.schema import Case, OutcomeCheck

MOST_TRIALS = 1000


def check_outcomes(case: Case, node: Node, found: Problems) -> None:
    if case.setup is not None:
        _check_command(case.setup, "`setup`", node.at("setup").line, found)
    for index, check in enumerate(case.verify):
        _check_verify(check, node.at("verify", index), found)
    for index, sentence in enumerate(case.rubric):
        if not sentence.strip():
            found.error(node.at("rubric", index).line, "a sentence of the rubric is empty. Say what must be true.")
    if case.trials is not None and not 1 <= case.trials <= MOST_TRIALS:
        found.error(node.at("trials").line, f"`trials` must be from 1 to {MOST_TRIALS:,}.")
    if case.trigger:
        _check_trigger(case, node.at("trigger").line, found)


def _check_command(command: str, name: str, line: int, found: Problems) -> None:
    if not command.strip():
        found.error(line, f"{name} is empty. Give it a shell command, or remove it.")
    elif "\0" in command:
        found.error(line, f"{name} holds a NUL character, which no command can. Remove it.")


def _check_verify(check: OutcomeCheck, node: Node, found: Problems) -> None:
    _check_command(check.run, "a check of `verify`", node.line, found)
    check_model_and_timeout(None, check.timeout, node, found)
    check_file_paths(check.files, node.at("files"), found)


def _check_trigger(case: Case, line: int, found: Problems) -> None:
    if not (case.behavior.must_load_skills or case.behavior.must_not_load_skills):
        found.error(line, "`trigger` needs `behavior.mustLoadSkills` or `mustNotLoadSkills`, to know which skill.")
    if case.verify or case.rubric or len(case.prompts) > 1:
        found.error(line, "`trigger` ends a trial early, so it cannot go with `verify`, `rubric` or a second turn.")
