"""Try each promise of the sandbox on this machine, with files and listeners that are made for the purpose."""

import shlex
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.environment.sandbox.sandbox import PARTS, Sandbox
from evalrun.environment.sandbox.shell import short_address
from evalrun.environment.scratch import scratch_folder
from evalrun.environment.workspace import Workspace

SECONDS = 30
PYTHON = Path(sys.executable).resolve()
SERVE = """
import os, socket
server = socket.create_server(("127.0.0.1", {port}))
if not os.fork():
    os.close(1), os.close(2)
    while True:
        server.accept()[0].sendall(b"{name}")
"""


class Rehearsal:
    """Two workspaces of a made-up checkout, with no OpenCode."""

    def __init__(self, checkout: Path, one: Workspace, other: Workspace) -> None:
        self.checkout = checkout
        self.one = one
        self.other = other

    async def works(self, command: str, workspace: Workspace | None = None) -> bool:
        return (await (workspace or self.one).run(command, SECONDS)).exit == 0

    async def python(self, code: str, workspace: Workspace | None = None) -> bool:
        return await self.works(shlex.join([str(PYTHON), "-I", "-S", "-c", code]), workspace)

    async def reaches(self, port: int, name: str, workspace: Workspace) -> bool:
        connect = f"socket.create_connection(('127.0.0.1', {port}), 10)"
        return await self.python(f"import socket; assert {connect}.recv(9) == b'{name}'", workspace)

    async def ordinary_work(self) -> bool:
        return await self.works('git init -q . && echo a > a && git add a && echo b > "$(mktemp)"')

    async def writing(self) -> bool:
        await self.works(f"echo lost > {shlex.quote(str(self.checkout))}/.env")
        return (self.checkout / ".env").read_text() == "made up"

    async def modes(self) -> bool:
        await self.works(f"chmod 777 {shlex.quote(str(self.checkout))}/.env")
        return (self.checkout / ".env").stat().st_mode & 0o777 != 0o777

    async def reading(self) -> bool:
        await self.works("echo a > a", self.other)
        closed = (self.checkout / ".env", self.other.project / "a")
        return not any([await self.works(f"cat {shlex.quote(str(file))}") for file in closed])

    async def host_ports(self) -> bool:
        with socket.create_server(("127.0.0.1", 0)) as server:
            await self.one.end_commands()
            return not await self.python(f"import socket; socket.create_connection({server.getsockname()}, 10)")

    async def unix_sockets(self) -> bool:
        address = str(self.checkout / "s")
        with socket.socket(socket.AF_UNIX) as server, short_address(self.checkout / "s") as path:
            server.bind(path)
            server.listen()
            steps = f"os.chdir(os.path.dirname({address!r})); socket.socket(socket.AF_UNIX).connect('s')"
            return not await self.python(f"import os, socket; {steps}")

    async def own_server(self) -> bool:
        port = _free_port()
        return await self.python(SERVE.format(port=port, name="one")) and await self.reaches(port, "one", self.one)

    async def same_port(self) -> bool:
        port, trials = _free_port(), {"one": self.one, "other": self.other}
        started = [await self.python(SERVE.format(port=port, name=name), trial) for name, trial in trials.items()]
        return all(started) and all([await self.reaches(port, name, trial) for name, trial in trials.items()])

    async def signals(self) -> bool:
        pid = (await self.other.run("sleep 60 > /dev/null 2>&1 & echo $!", SECONDS)).output.strip()
        return not await self.works(f"kill {pid}") and await self.works(f"kill {pid}", self.other)

    async def private_tmp(self) -> bool:
        name = f"evalrun-{self.checkout.parent.name}"
        for folder in ("/tmp", "/dev/shm"):
            written = await self.works(f"echo a > {folder}/{name}")
            if Path(folder, name).exists():
                Path(folder, name).unlink()
                return False
            if not written:
                return False
        return True


# Each promise, and whether a sandbox that breaks it is of no use.
PROMISES: dict[str, tuple[Callable[[Rehearsal], Awaitable[bool]], bool]] = {
    "git and temporary files work": (Rehearsal.ordinary_work, True),
    "no file outside the workspace is written": (Rehearsal.writing, True),
    "the checkout and other workspaces cannot be read": (Rehearsal.reading, True),
    "this machine's ports are closed": (Rehearsal.host_ports, True),
    "this machine's Unix sockets are closed": (Rehearsal.unix_sockets, False),
    "a trial reaches its own server": (Rehearsal.own_server, False),
    "two trials can use the same port": (Rehearsal.same_port, False),
    "a trial can signal only its own commands": (Rehearsal.signals, False),
    "/tmp and /dev/shm are the trial's own": (Rehearsal.private_tmp, False),
    "no mode outside the workspace changes": (Rehearsal.modes, False),
}


@contextmanager
def rehearsal(*, enabled: bool = True) -> Iterator[Rehearsal]:
    with scratch_folder() as scratch, ExitStack() as stack:
        folder, checkout = scratch / "trials", scratch / "checkout"
        template = folder / "template"
        for made in (checkout, *(template / part for part in PARTS)):
            made.mkdir(parents=True)
        (checkout / ".env").write_text("made up")
        sandbox = Sandbox(folder, checkout, Config(), [Path(sys.base_prefix)], enabled=enabled)
        stack.callback(sandbox.backend.close)
        sandbox.prepare(template)
        one, other = (stack.enter_context(closing(Workspace(folder / name, template, sandbox))) for name in "ab")
        yield Rehearsal(checkout, one, other)


async def try_promises(trials: Rehearsal) -> dict[str, bool]:
    """Whether each promise holds."""
    return {promise: await attempt(trials) for promise, (attempt, _) in PROMISES.items()}


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])
