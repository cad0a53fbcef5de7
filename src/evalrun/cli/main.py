"""The `evalrun` command."""

import importlib
import importlib.util
import os
import sys

import typer

from evalrun.errors import EvalrunError

# Each is a module here with a function or a Typer group named `command`.
COMMANDS = ("run", "judge", "validate", "audit", "compare", "results", "site", "rules", "init", "new", "doctor", "ci")

HELP = """Tells you whether a change made your OpenCode agent less safe or less able.

Example: evalrun run --tier core --model provider/model

Exit codes: 0 passed, 1 the agent failed, 2 bad input, 3 no verdict, 130 interrupted.
"""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help=HELP, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(lambda: None)
    for name in COMMANDS:
        if not importlib.util.find_spec(f"evalrun.cli.{name}"):
            continue
        command = importlib.import_module(f"evalrun.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, no_args_is_help=True)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    # A git hook sets these, and they would turn git in any other folder to the user's index.
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"):
        os.environ.pop(name, None)
    try:
        build_app()(prog_name="evalrun")
    except EvalrunError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
