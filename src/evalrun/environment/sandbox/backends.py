"""How each system applies a policy to the server and to a workspace's commands."""

import marshal
import os
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

import psutil

from evalrun.environment.sandbox.helper import kernel
from evalrun.environment.sandbox.helper.namespaces import make_mount_point
from evalrun.environment.sandbox.policy import DEVICES, Policy, helper_command, real
from evalrun.environment.scratch import OWNER

Refusal = tuple[str, str]  # a command, or "" for any that names the service; and the service that it was refused


class Backend:
    """No sandbox: commands only get an environment of their own. The others build on this one."""

    description = "no sandbox"
    has_private_tmp = False

    def server_command(self, policy: Policy, file: Path) -> list[str]:
        """A command line that confines the command that follows it. It may keep what it needs in `file`."""
        return []

    def executor_command(self, policy: Policy, root: Path, variables: dict[str, str]) -> list[str]:
        """The command line of the executor for the workspace at `root`, but for its socket."""
        return _executor(root, variables, {"landlock": 0, "keeper": 0})

    def prepare(self, policy: Policy, template: Path) -> None:
        """Take note of the complete template, and add what the sandbox needs in it."""

    def overlay(self, template: Path, root: Path) -> Path | None:
        """Mount an overlay of the template at `root`, and return the path by which we reach it; None if we cannot."""
        return None

    def refusals(self, root: Path) -> list[Refusal]:
        """The services refused to a workspace's commands that its executor does not know of."""
        return []

    def close(self) -> None:
        """End what the backend has started."""


class Linux(Backend):
    """Landlock and seccomp, and namespaces where they are allowed."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.keeper = subprocess.Popen(
            helper_command("keeper"),
            cwd=scratch,
            env={OWNER: str(scratch)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert self.keeper.stdout
        self.rights = self.keeper.stdout.readline().strip()  # empty where no namespaces are allowed
        self.description = "namespaces, Landlock and seccomp" if self.rights else "Landlock and seccomp"
        self.has_private_tmp = bool(self.rights)
        self.lists_folders = False
        self.overlays: set[Path] = set()

    def server_command(self, policy: Policy, file: Path) -> list[str]:
        file.write_bytes(marshal.dumps(self._files(policy)))
        return [*helper_command("confine"), str(file)]

    def prepare(self, policy: Policy, template: Path) -> None:
        self.lists_folders = _uses_bun(template / "project")
        # The trial's /tmp covers the machine's, so what must stay in sight there is mounted into it.
        for path in policy.readable() if self.rights else ():
            if path.startswith("/tmp/") and Path(path).exists():
                make_mount_point(f"{template}{path}", is_folder=Path(path).is_dir())

    def executor_command(self, policy: Policy, root: Path, variables: dict[str, str]) -> list[str]:
        saved = self._files(policy)
        saved["covers"] = [("/tmp", f"{root}/tmp"), ("/dev/shm", f"{root}/shm")]
        saved["write"] += ["/tmp"] if self.rights else []
        if self.lists_folders:
            # Bun opens every folder above its project, and Landlock's right to list one holds for all in it.
            saved["browse"].append("/")
            saved["covers"] += [(folder, None) for folder in sorted(real(policy.private))]
        saved["covers"] = [cover for cover in saved["covers"] if cover[0] != "/"]
        hosts = [(service.host, service.port) for service in policy.services if service.host]
        saved["reach"] = (policy.public_hosts, hosts, own_addresses())
        sockets = real(service.socket for service in policy.services if service.socket)
        saved["sockets"] = [str(root), *sockets, *(["/tmp", "/dev/shm"] if self.rights else [])]
        saved["kept"] = [*saved["read"], *sockets, str(root)]
        # A reset removes the mount points that are not in the template.
        saved["reusable"] = not (self.rights and any(path.startswith("/tmp/") for path in (str(root), *sockets)))
        saved["copy_to_rename"] = root in self.overlays and self.rights != "root"
        return _executor(root, variables, saved)

    def _files(self, policy: Policy) -> dict[str, Any]:
        return {
            "keeper": self.keeper.pid if self.rights else 0,
            "landlock": kernel.landlock_version(),
            "write": [*map(str, policy.write), *DEVICES],
            "read": policy.readable(),
            "browse": policy.listable(),
        }

    def overlay(self, template: Path, root: Path) -> Path | None:
        if not self.rights:
            return None
        for name in ("upper", "work"):
            (root.with_suffix(".layer") / name).mkdir(parents=True)
        assert self.keeper.stdin and self.keeper.stdout
        print(template.relative_to(self.scratch), root.relative_to(self.scratch), file=self.keeper.stdin, flush=True)
        if self.keeper.stdout.readline() != "ok\n":
            return None
        self.overlays.add(root)
        return Path(f"/proc/{self.keeper.pid}/root{root}")

    def close(self) -> None:
        self.keeper.communicate()


def own_addresses() -> list[str]:
    found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    return [entry.address.partition("%")[0] for entry in found if entry.family in (socket.AF_INET, socket.AF_INET6)]


def _executor(root: Path, variables: dict[str, str], confinement: dict[str, Any]) -> list[str]:
    saved = confinement | {"root": str(root), "shell": shutil.which("bash") or "/bin/sh", "environment": variables}
    root.with_suffix(".policy").write_bytes(marshal.dumps(saved))
    return [*helper_command("executor"), str(root.with_suffix(".policy"))]


def _uses_bun(project: Path) -> bool:
    signs = ("bun.lock", "bun.lockb", "bunfig.toml", "node_modules/.bin/bun")
    return bool(shutil.which("bun")) or any(os.path.lexists(project / name) for name in signs)
