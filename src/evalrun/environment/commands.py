"""Run a command of ours in a workspace's sandbox."""

import asyncio
import os
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

from msgspec import Struct

MOST_OUTPUT = 4000  # bytes
CANNOT_RUN, NOT_FOUND = 126, 127  # the shell's exit codes


class CommandResult(Struct, kw_only=True):
    exit: int | None = None  # None when it timed out or could not start
    timed_out: bool = False
    output: str = ""  # its end, with stdout and stderr together

    @property
    def could_not_start(self) -> bool:
        return self.exit is None and not self.timed_out


async def run_command(shell: Path, folder: Path, command: str, seconds: float) -> CommandResult:
    # A file and not a pipe, which a server left in the background would hold open.
    with tempfile.TemporaryFile() as log:
        try:
            process = await asyncio.create_subprocess_exec(
                shell, "-c", command, cwd=folder, stdin=DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        except (OSError, ValueError) as error:
            return CommandResult(output=str(error))
        code = None
        with suppress(TimeoutError):
            code = await asyncio.wait_for(process.wait(), seconds)
        if code is None:
            os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
        log.seek(max(0, log.seek(0, os.SEEK_END) - MOST_OUTPUT))
        output = log.read().decode(errors="replace")
    started = code not in (CANNOT_RUN, NOT_FOUND)
    return CommandResult(exit=code if started else None, timed_out=code is None, output=output)
