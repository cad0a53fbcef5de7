"""`evalrun doctor`: is this machine ready?"""

from typing import Annotated

import typer

from evalrun.cli import flags


def command(
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="MODEL", help="provider/model to look for. Default: $EVALRUN_MODEL."),
    ] = None,
    opencode: flags.OpenCode = None,
) -> None:
    """Check that this machine is ready.

    It tries git, OpenCode, ripgrep, the sandbox and the model, and says how to mend each. It calls no model.

    Example: evalrun doctor --model anthropic/claude-sonnet-4-5
    """
    from evalrun.errors import Exit
    from evalrun.report.screen import Screen
    from evalrun.runner.doctor import check_all
    from evalrun.runner.options import model_name

    screen, code = Screen(), Exit.PASSED
    for name, state, text in check_all(opencode, model_name(model)):
        style = {"ok": "green", "warning": "yellow", "broken": "red"}[state]
        first, *more = text.splitlines()
        screen.lines([[(f"{state:<8}", style), f"{name:<10}", first], *([" " * 18, line] for line in more)])
        code = Exit.BAD_INPUT if state == "broken" else code
    raise typer.Exit(code)
