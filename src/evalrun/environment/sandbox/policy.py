"""What a confined process may read, write and reach, and which sandbox this system has."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from evalrun.cases.access import Service
from evalrun.environment.sandbox.helper import kernel

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
NO_SANDBOX = (
    "This system has no sandbox (Landlock needs Linux 5.13), so a model's commands could change your files. "
    "Run in a container or a virtual machine that you can lose, with --no-sandbox."
)
SYSTEM_FOLDERS = (
    "/bin /sbin /lib /lib32 /lib64 /libx32 /usr /etc /opt /proc /sys /nix /gnu /snap /run/current-system "
    "/run/systemd/resolve /var/lib/dpkg /var/lib/snapd/snap /var/cache/fontconfig /var/lib/ca-certificates "
    "/etc/resolv.conf "  # often a link to another folder
    "/dev/random /dev/urandom"
).split()
SYSTEM_SECRETS = "/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssh /etc/ssl/private".split()
DEVICES = "/dev/null /dev/zero /dev/full /dev/tty /dev/ptmx /dev/pts /dev/shm".split()


class Policy(Struct, kw_only=True):
    """The system's folders can be read, but for what is `private`. All else is closed unless it is named here."""

    write: list[Path] = []
    read: list[Path] = []
    private: list[Path] = []  # the home folder, the checkout, other workspaces
    secret: list[Path] = []  # closed even within `read`, unless `read` names them exactly
    public_hosts: bool = True
    services: list[Service] = []

    def readable(self) -> list[str]:
        """Paths that cover all that may be read. Landlock only grants, so a closed path is left out from among them."""
        system_secrets = [path for path in SYSTEM_SECRETS if os.access(path, os.R_OK)]
        secret = real([*self.secret, *system_secrets])
        system = (path for folder in real(SYSTEM_FOLDERS) for path in _without(folder, [*real(self.private), *secret]))
        named = (path for folder in real(self.read) for path in _without(folder, set(secret) - {folder}))
        # A path that leads through a link must be in sight under both names.
        whole = (str(path) for path in self.read if not any(is_within(s, os.path.realpath(path)) for s in secret))
        return list(dict.fromkeys([*system, *named, *whole]))

    def listable(self) -> list[str]:
        """The system's folders whose names may be seen, though a secret in them is closed."""
        private = real(self.private)
        return [folder for folder in real(SYSTEM_FOLDERS) if not any(is_within(path, folder) for path in private)]


def sandbox_kind() -> str | None:
    if kernel.landlock_version():
        return "Landlock"
    return "Seatbelt" if sys.platform == "darwin" and Path(SANDBOX_EXEC).exists() else None


def helper_command(name: str) -> list[str]:
    """The command line of one of the programs in helper/. It skips site-packages and evalrun's own imports."""
    start = f"import sys; sys.path.append({str(Path(__file__).parent)!r}); from helper.{name} import main; main()"
    return [sys.executable, "-I", "-S", "-c", start]


def helper_files() -> list[Path]:
    """What those programs read."""
    return [Path(sys.prefix), Path(sys.base_prefix), Path(kernel.__file__).parent.parent]


def real(paths: Iterable[Path | str]) -> list[str]:
    return list(dict.fromkeys(os.path.realpath(path) for path in paths))


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")


def _without(path: str, closed: Collection[str]) -> Iterator[str]:
    """The path itself or, if something in it is closed, all that lies beside that at each level."""
    inside = [other for other in closed if is_within(other, path) and os.path.lexists(other)]
    if not inside:
        yield path
    elif path not in inside and os.access(path, os.R_OK):
        # A link needs no grant of its own: what it leads to has one, or is closed.
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from _without(entry.path, inside)
