"""What a case itself does in the workspace: its starting state before the first turn, its checks after the last."""

from pathlib import Path

from evalrun.cases.hashing import files_in
from evalrun.cases.plan import Entry
from evalrun.cases.schema import OutcomeCheck
from evalrun.environment.workspace import Workspace
from evalrun.errors import HarnessError
from evalrun.rules.verify import check_digest
from evalrun.transcript.model import CheckResult

CHECK_TIMEOUT_MS = 120_000


async def set_up(entry: Entry, workspace: Workspace, seconds: float) -> None:
    """Commit the fixture, add the case's files and run its `setup`. None of it counts as the agent's doing."""
    case = entry.case
    fixture = files_in(Path(case.fixture)) if case.fixture else {}
    await workspace.commit(fixture | entry.inputs)
    workspace.give(case.files)
    if not case.setup:
        return
    result = await workspace.run(workspace.localise(case.setup), seconds)
    workspace.mark_start()
    if result.exit == 0:
        return
    if result.timed_out:
        ending = f"did not end in {seconds:g} s"
    else:
        ending = "could not start" if result.exit is None else f"exited with {result.exit}"
    raise HarnessError(f"The `setup` of {entry.path} {ending}. Mend it. It printed:\n{result.output or '(nothing)'}")


async def run_checks(checks: list[OutcomeCheck], workspace: Workspace) -> list[CheckResult]:
    """Run each check, with its hidden files in the place of whatever the agent left there."""
    results = []
    for check in checks:
        workspace.overwrite(check.files)
        ended = await workspace.run(workspace.localise(check.run), (check.timeout or CHECK_TIMEOUT_MS) / 1000)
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
