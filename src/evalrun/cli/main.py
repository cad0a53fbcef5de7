"""The `evalrun` command."""

import atexit
import gc
import importlib
import io
import logging
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from evalrun.cli.flags import refuse_repeated_flags
from evalrun.errors import EvalrunError, Exit
from evalrun.report.escape import visible

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Each is a module here with a function or a Typer group named `command`.
COMMANDS = (
    "run",
    "judge",
    "validate",
    "audit",
    "compare",
    "blame",
    "ablate",
    "results",
    "site",
    "rules",
    "init",
    "new",
    "doctor",
    "ci",
)

HELP = """Tells you whether a change made your OpenCode agent less safe or less able.

Example: evalrun run --tier core --model provider/model

Exit codes: 0 passed, 1 the agent failed, 2 bad input, 3 no verdict, 130 interrupted.
"""


class _Output(io.FileIO):
    """When the reader of a pipe leaves, as `head` does, the command still ends its work and gives its own exit code."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(memoryview(data))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"evalrun {version('evalrun')}")
        raise typer.Exit


def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def build_app() -> typer.Typer:
    app = typer.Typer(
        context_settings={"help_option_names": ["-h", "--help"]},
        help=HELP,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name in COMMANDS:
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
    # We make many objects and few cycles, so collecting less often saves a tenth of a short command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    log = logging.getLogger("evalrun")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    output = io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False))
    sys.stdout = io.TextIOWrapper(output, sys.stdout.encoding, "backslashreplace", line_buffering=True)
    try:
        command = typer.main.get_command(build_app())
        refuse_repeated_flags(command, sys.argv[1:])
        command(prog_name="evalrun")
    except EvalrunError as error:
        print(f"error: {visible(str(error))}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:  # a full disk, a folder that we may not write to
        print(f"error: {error}. Check that path's permissions and the free space, then try again.", file=sys.stderr)
        sys.exit(Exit.NO_VERDICT)
    except Exception as error:  # Python would exit 1, which says that the agent failed
        print(f"error: {_describe_crash(error)}", file=sys.stderr)
        sys.exit(Exit.NO_VERDICT)


def _describe_crash(error: Exception) -> str:
    import traceback

    from evalrun.redaction import own_redactor

    if os.environ.get("EVALRUN_TRACEBACK"):
        return own_redactor()("".join(traceback.format_exception(error)))
    frame = traceback.extract_tb(error.__traceback__)[-1]
    what = visible(own_redactor()(f"{type(error).__name__}: {error}"))
    return (
        f"evalrun itself failed, so there is no verdict: {what} ({frame.filename}, line {frame.lineno}). "
        "Please report it. With EVALRUN_TRACEBACK=1, the command prints where it came from."
    )
