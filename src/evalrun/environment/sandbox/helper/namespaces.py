"""Private views of the disk and of the network."""

import _socket
import os

from .kernel import checked, libc, words

NEW_MOUNTS, NEW_USER, NEW_NETWORK = 0x20000, 0x10000000, 0x40000000
NO_ACCESS_TIMES, BIND, RECURSIVE, SLAVE, SHARED = 0x400, 0x1000, 0x4000, 0x80000, 0x100000
MOUNT_SETATTR = 442
CURRENT_FOLDER, WHOLE_TREE, READ_ONLY = -100, 0x8000, 1
SET_INTERFACE_FLAGS, UP = 0x8914, 1


def mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    checked(libc.mount(os.fsencode(source), os.fsencode(target), kind.encode(), flags, os.fsencode(options)))


def enter_user_namespace() -> None:
    """Gain the right to mount, and stay the same user."""
    user, group = os.getuid(), os.getgid()
    checked(libc.unshare(NEW_USER))
    for name, line in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
        with open(f"/proc/self/{name}", "w") as file:
            file.write(line)


def join(keeper: int) -> None:
    """Enter the keeper's namespaces, where the overlays are. Only a process with one thread can."""
    folder = os.getcwd()
    handles = {kind: os.open(f"/proc/{keeper}/ns/{kind}", os.O_RDONLY) for kind in ("user", "mnt")}
    for kind, handle in handles.items():
        if os.fstat(handle).st_ino != os.stat(f"/proc/self/ns/{kind}").st_ino:
            checked(libc.setns(handle, 0))
        os.close(handle)
    os.chdir(folder)


def private_mounts() -> None:
    """From now on this thread's mounts are its own. It still sees those that are made outside."""
    checked(libc.unshare(NEW_MOUNTS))
    mount("", "/", flags=RECURSIVE | SLAVE)


def private_network() -> None:
    """Give this thread a network that holds only a loopback of its own."""
    checked(libc.unshare(NEW_NETWORK))
    control = _socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)
    checked(libc.ioctl(control.fileno(), SET_INTERFACE_FLAGS, b"lo".ljust(16, b"\0") + words(UP, 0, 0)))
    control.close()


def read_only_but(folders: list[str], *, with_inner_mounts: bool) -> None:
    """Landlock does not stop chmod or touch. A read-only view of the disk does."""
    scopes = dict.fromkeys(filter(os.path.isdir, folders), WHOLE_TREE if with_inner_mounts else 0)
    scopes["/proc"] = 0  # a program that makes namespaces of its own writes there
    for folder in scopes:
        mount(folder, folder, flags=BIND | RECURSIVE)
    checked(libc.syscall(MOUNT_SETATTR, CURRENT_FOLDER, b"/", WHOLE_TREE, words(READ_ONLY, 0, 0, 0), 32))
    for folder, scope in scopes.items():
        checked(libc.syscall(MOUNT_SETATTR, CURRENT_FOLDER, os.fsencode(folder), scope, words(0, READ_ONLY, 0, 0), 32))
    os.chdir(os.getcwd())  # into the new, writable mount


def cover(folder: str, source: str | None, kept: list[str]) -> None:
    """Lay `source`, or an empty folder, over `folder`. Those of the `kept` paths that lie in it stay in sight."""
    if not os.path.isdir(folder):
        return
    inside = [path for path in sorted(kept) if path.startswith(f"{folder}/") and os.path.exists(path)]
    handles = {path: os.open(path, os.O_PATH) for path in inside}
    if source:
        mount(source, folder, flags=BIND)
    else:
        mount("tmpfs", folder, "tmpfs")
    shown: tuple[str, ...] = ()
    for path, handle in handles.items():
        original = f"/proc/self/fd/{handle}"
        if not path.startswith(shown):
            make_mount_point(path, is_folder=os.path.isdir(original))
            mount(original, path, flags=BIND | RECURSIVE)
            shown += (f"{path}/",)
        os.close(handle)


def make_mount_point(path: str, *, is_folder: bool) -> None:
    """Make an empty folder or file, unless one is there."""
    os.makedirs(path if is_folder else os.path.dirname(path), exist_ok=True)
    if not is_folder:
        os.close(os.open(path, os.O_CREAT))
