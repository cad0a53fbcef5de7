"""Confine a trial's commands on Linux, and answer the system calls that the kernel holds for us."""

import errno
import os
from collections.abc import Iterator
from typing import Any

from . import kernel, namespaces, network, seccomp
from .seccomp import Call

RENAMES = ("rename", "renameat", "renameat2")
CURRENT_FOLDER = -100
LONGEST_PATH = 4096
MOST_REFUSALS = 200


def confine_thread(policy: dict[str, Any]) -> seccomp.Listener | None:
    """Confine the present thread, which will start all commands. The rest of the process stays free."""
    if policy["keeper"]:
        namespaces.private_mounts()
        namespaces.private_network()
        for folder, source in policy["covers"]:
            namespaces.cover(folder, source, policy["kept"])
        namespaces.read_only_but(["/tmp", "/dev/shm", policy["root"]], with_inner_mounts=False)
    kernel.landlock(policy["landlock"], policy["write"], policy["read"], policy["browse"])
    kernel.drop_capabilities()
    held = list(network.CALLS)
    held += ["kill"] if policy["landlock"] < kernel.SCOPES_SINCE else []
    held += RENAMES if policy["copy_to_rename"] else ()
    try:
        return seccomp.Listener(held)
    except OSError:
        # A process can have only one listener, and some containers have taken it. Then the network is closed.
        if not policy["keeper"]:
            seccomp.install(dict.fromkeys(("connect", "sendto"), seccomp.FAIL | errno.EACCES))
        return None


class Supervisor:
    def __init__(self, listener: seccomp.Listener, policy: dict[str, Any], commands: dict[int, str]) -> None:
        self.listener = listener
        self.root = policy["root"]
        self.commands = commands  # the text of each command of the trial, by its process id
        self.network = network.Network(listener, policy, self._report)
        self.refused: set[tuple[str, str]] = set()  # a command, and the service that it was refused

    def answer(self) -> None:
        """Decide the next call. One that cannot be looked into fails."""
        if not (call := self.listener.receive()):
            return
        try:
            error = self._decide(call)
        except OSError as fault:
            error = fault.errno or errno.EACCES
        except (ValueError, OverflowError):
            error = errno.EINVAL
        self.listener.answer(call, error)

    def refusals(self) -> list[tuple[str, str]]:
        """Not for a port that the trial went on to open: that command only waited for its own server."""
        own = {f"localhost:{port}" for port in self.network.ports}
        return sorted(refusal for refusal in self.refused if refusal[1] not in own)

    def _decide(self, call: Call) -> int:
        if call.name == "kill":
            return 0 if _is_ours(call.signed(0)) else errno.EPERM
        if call.name in RENAMES:
            self._make_movable(call)
            return 0
        return self.network.decide(call)

    def _report(self, call: Call, service: str) -> None:
        # A process that has left its command behind is put down to the latest one.
        latest = next(reversed(self.commands.values()), "")
        command = next((self.commands[pid] for pid in _ancestry(call.thread) if pid in self.commands), latest)
        if len(self.refused) < MOST_REFUSALS:
            self.refused.add((command, service))

    def _make_movable(self, call: Call) -> None:
        """A user's overlay cannot rename a folder of its lower layer, so we replace that folder by a copy."""
        base = CURRENT_FOLDER if call.name == "rename" else call.signed(0)
        pointer = call.arguments[0 if call.name == "rename" else 1]
        name = os.fsdecode(call.read(pointer, LONGEST_PATH).partition(b"\0")[0]).rstrip("/")
        start = "cwd" if base == CURRENT_FOLDER else f"fd/{base}"
        path = name if name.startswith("/") else f"{os.readlink(f'/proc/{call.thread}/{start}')}/{name}"
        if os.path.islink(path) or not os.path.isdir(path):
            return
        if not (path := os.path.realpath(path)).startswith(f"{self.root}/project/"):
            return
        import shutil  # slow to import, and seldom needed

        moved = shutil.move(path, f"{path}.{call.id:x}")  # which copies only where it must
        os.rename(moved, path)


def _ancestry(pid: int) -> Iterator[int]:
    """A process and its ancestors."""
    while pid:
        yield pid
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                pid = int(file.read().rpartition(b")")[2].split()[1])
        except OSError:
            return


def _is_ours(target: int) -> bool:
    """Whether the first argument of kill() names only the trial's processes. A negative one is a group."""
    if target == 0:
        return True
    if target > 0:
        return not os.path.exists(f"/proc/{target}") or os.getpid() in [*_ancestry(target)][1:]
    return target != -1 and all(_is_ours(pid) for pid in _group(-target))


def _group(leader: int) -> Iterator[int]:
    for pid in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        try:
            if os.getpgid(pid) == leader:
                yield pid
        except OSError:
            continue
