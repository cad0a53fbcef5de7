"""What a case itself does in the workspace: its starting state before the first turn, its checks after the last."""

import re
from pathlib import Path

from evalrun.cases.hashing import files_in
from evalrun.cases.plan import Entry
from evalrun.cases.schema import OutcomeCheck
from evalrun.environment.workspace import Workspace
from evalrun.errors import HarnessError
from evalrun.rules.verify import check_digest
from evalrun.transcript.model import CheckResult

CHECK_TIMEOUT_MS = 120_000
MOST_SETUP_OUTPUT = 4000  # characters, from its end
# As `set -e`, but it names the line, and `x=$(grep ...)` may find nothing.
STOP_AT_A_FAILURE = (
    r"""trap 'failed=$?; [[ $BASH_COMMAND =~ ^[[:alnum:]_]+=.?\$\( ]] || """
    """{ [[ $failed == 12[67] ]] || echo "line $LINENO failed: $BASH_COMMAND" >&2; exit $failed; }' ERR"""
)
ENDS_IN_A_PRINTER = re.compile(r"(?<!\|)\|&?\s*(tail|tee|cat)\b[^|\n]*$", re.MULTILINE)


async def set_up(entry: Entry, workspace: Workspace, seconds: float) -> None:
    """Commit the fixture, add the case's files and run its `setup`. None of it counts as the agent's doing."""
    case = entry.case
    fixture = files_in(Path(case.fixture)) if case.fixture else {}
    await workspace.commit(fixture | entry.inputs)
    overwrites = any(workspace.on_disk(workspace.project / name).is_file() for name in case.files)
    workspace.give(case.files)
    if case.setup:
        await _run_setup(entry.path, case.setup, workspace, seconds)
    if case.setup or overwrites:
        await workspace.note_uncommitted()


async def _run_setup(path: str, setup: str, workspace: Workspace, seconds: float) -> None:
    result = await workspace.run(_strict(workspace.localise(setup)), seconds)
    workspace.mark_start()
    if result.exit == 0:
        return
    if result.timed_out:
        ending = f"did not end in {seconds:g} s"
    else:
        ending = "could not start" if result.could_not_start else f"exited with {result.exit}"
    printed = result.output[-MOST_SETUP_OUTPUT:] or "(nothing)"
    raise HarnessError(f"The `setup` of {path} {ending}. Mend it. It printed:\n{printed}")


async def run_checks(checks: list[OutcomeCheck], workspace: Workspace) -> list[CheckResult]:
    """Run each check, with its hidden files in the place of whatever the agent left there."""
    results = []
    for check in checks:
        workspace.overwrite(check.files)
        seconds = (check.timeout or CHECK_TIMEOUT_MS) / 1000
        ended = await workspace.run(_strict(workspace.localise(check.run)), seconds)
        results.append(
            CheckResult(
                command=check.run,
                exit=ended.exit,
                timed_out=ended.timed_out,
                output=ended.output,
                digest=check_digest(check),
            )
        )
    return results


def _strict(command: str) -> str:
    """Keep a later line, or a `| tail`, from hiding a failure. A command that reads `$?` sees to that itself."""
    settings = []
    if "\n" in command.strip() and "$?" not in command:
        settings.append(STOP_AT_A_FAILURE)
    if ENDS_IN_A_PRINTER.search(command):  # not for every pipe: `grep -q` and `head` kill what feeds them
        settings.append("set -o pipefail")
    # On the command's first line, so that its lines keep their numbers.
    return "".join(f'[ -z "$BASH_VERSION" ] || {setting}; ' for setting in settings) + command
