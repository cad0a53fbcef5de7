"""Our side of a workspace's executor: start it when the first command comes, talk to it, and end it."""

import asyncio
import marshal
import os
import select
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from msgspec import Struct

from evalrun.environment.sandbox.backends import Refusal
from evalrun.environment.sandbox.helper.client import send
from evalrun.environment.scratch import OWNER, end_processes
from evalrun.errors import HarnessError

MOST_OUTPUT = 100_000  # bytes
CANNOT_RUN, NOT_FOUND = 126, 127  # the shell's exit codes
ANSWER_SECONDS = 30


class CommandResult(Struct, kw_only=True):
    exit: int | None = None  # None when it timed out or could not start
    timed_out: bool = False
    output: str = ""  # its end, with stdout and stderr together

    @property
    def could_not_start(self) -> bool:
        return self.exit is None and not self.timed_out


class Shell:
    """Most trials run no command, so the executor starts only when somebody connects to its socket."""

    def __init__(self, root: Path, address: Path, command_line: Callable[[], list[str]]) -> None:
        self.root = root
        self.address = address
        self.command_line = command_line
        self.process: subprocess.Popen[bytes] | None = None
        self.failure = ""  # the last words of an executor that broke
        self.idle = threading.Event()
        self.idle.set()
        self.listening = socket.socket(socket.AF_UNIX)
        with short_address(address) as path:
            self.listening.bind(path)
        self.listening.listen(128)
        self.closing, self.closer = socket.socketpair()
        self.thread = threading.Thread(target=self._serve, daemon=True)
        self.thread.start()

    def _serve(self) -> None:
        waiting = select.poll()
        waiting.register(self.listening, select.POLLIN)
        waiting.register(self.closing, select.POLLIN)
        while self.closing.fileno() not in dict(waiting.poll()):
            self.idle.clear()
            if failure := self._run_executor():
                self.failure = failure
                self._turn_away()
            self.process = None
            self.idle.set()

    def _run_executor(self) -> str:
        """Run it to its end, and return why it broke if it did."""
        try:
            self.process = subprocess.Popen(
                [*self.command_line(), str(self.listening.fileno())],
                cwd="/",
                env={OWNER: str(self.root)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[self.listening.fileno()],
                start_new_session=True,
            )
        except OSError as error:
            return str(error)
        said = self.process.communicate()[1].decode(errors="replace").strip()
        return f"exit {self.process.returncode}: {said[-500:]}" if self.process.returncode > 0 else ""

    def _turn_away(self) -> None:
        """Fail the command that waits, which would else start executors for ever."""
        self.listening.setblocking(False)
        with suppress(OSError):
            self.listening.accept()[0].close()

    async def run(self, command: str, seconds: float) -> CommandResult:
        """Run a command in the project's folder. What it leaves in the background goes on."""
        loop, output = asyncio.get_running_loop(), _Tail()
        code, timed_out = None, False
        with self._connect() as connection:
            with Path(os.devnull).open("rb") as nothing, output.pipe() as pipe:
                send(connection, {"arguments": ["-c", command], "folder": None}, [nothing.fileno(), pipe, pipe])
            connection.setblocking(False)
            try:
                reply = await asyncio.wait_for(loop.sock_recv(connection, 64), seconds)
                code = marshal.loads(reply) if reply else None
            except TimeoutError:
                timed_out = True  # closing the connection ends the command
            except ConnectionError:
                code = None
        text = output.text() or self.failure
        return CommandResult(exit=None if code in (CANNOT_RUN, NOT_FOUND) else code, timed_out=timed_out, output=text)

    def refusals(self) -> list[Refusal]:
        """The services that this trial's commands were refused."""
        return self._ask("refusals") or []

    def end_commands(self) -> None:
        """End every process of the trial. The executor stays if the trial left no trace in it."""
        if self.process and not self._ask("end"):
            self._kill()
        failure, self.failure = self.failure, ""
        if failure:
            raise HarnessError(f"The sandbox could not run commands. Try `evalrun doctor`. {failure}")

    def close(self) -> None:
        self.closer.close()
        if self.process:
            self._kill()
        self.thread.join(ANSWER_SECONDS)
        self.listening.close()
        self.closing.close()

    def _kill(self) -> None:
        if process := self.process:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            process.kill()
        end_processes(self.root)
        self.idle.wait(ANSWER_SECONDS)

    def _ask(self, question: str) -> Any:
        """None if no executor runs, or it does not answer."""
        if not self.process:
            return None
        with suppress(OSError, EOFError), self._connect() as connection, connection.makefile("rb") as answer:
            send(connection, question, [])
            return marshal.loads(answer.read())
        return None

    def _connect(self) -> socket.socket:
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(ANSWER_SECONDS)
        with short_address(self.address) as path:
            connection.connect(path)
        return connection


class _Tail:
    """Keeps the end of what is written to a pipe, and reads on for as long as a background process holds it."""

    def __init__(self) -> None:
        self.end = b""
        self.loop = asyncio.get_running_loop()
        self.source, self.sink = os.pipe()
        os.set_blocking(self.source, False)
        self.is_open = True
        self.loop.add_reader(self.source, self._read)

    @contextmanager
    def pipe(self) -> Iterator[int]:
        try:
            yield self.sink
        finally:
            os.close(self.sink)

    def text(self) -> str:
        self._read()
        return self.end.decode(errors="replace")

    def _read(self) -> None:
        with suppress(BlockingIOError):
            if self.is_open and (data := os.read(self.source, 1 << 20)):
                self.end = (self.end + data)[-MOST_OUTPUT:]
            elif self.is_open:
                self.is_open = False
                self.loop.remove_reader(self.source)
                os.close(self.source)


@contextmanager
def short_address(address: Path) -> Iterator[str]:
    """A socket's path may be only about 100 bytes long. On macOS the run's folder is short enough."""
    folder = os.open(address.parent, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{address.name}" if sys.platform == "linux" else str(address)
    finally:
        os.close(folder)
