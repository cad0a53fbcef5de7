"""Confine this process by a policy, then become the given command.

It runs before every shell command, as a script under `python -I -S`, so it imports next to nothing.
Usage: confine.py POLICY COMMAND...    or    confine.py FOLDER_OF_POLICIES SHELL_ARGUMENTS...
"""

import ctypes
import marshal
import os
import sys

CREATE_RULESET, ADD_RULE, RESTRICT_SELF, MOUNT_SETATTR = 444, 445, 446, 442  # the same on every architecture
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REFER, TRUNCATE = 1, 2, 4, 8, 1 << 13, 1 << 14
MAKE_DEVICES = 1 << 6 | 1 << 11
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SIGNAL = 2
NO_NEW_PRIVS = 38
CAPABILITIES_V3 = 0x20080522
HARMLESS_POWERS = 0b100_1111_1011  # chown, file modes, kill, setuid, low ports
NEW_MOUNTS, NEW_USER = 0x20000, 0x10000000
BIND, RECURSIVE, PRIVATE = 0x1000, 0x4000, 0x40000
CURRENT_FOLDER, WHOLE_TREE, READ_ONLY = -100, 0x8000, 1

libc = ctypes.CDLL(None, use_errno=True)


def landlock_version() -> int:
    """0 where there is no Landlock."""
    return max(0, int(libc.syscall(CREATE_RULESET, None, 0, 1))) if sys.platform == "linux" else 0


def words(*values: int) -> bytes:
    return b"".join(value.to_bytes(8, sys.byteorder) for value in values)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock(write: list[str], read: list[str], browse: list[str], own_signals: bool) -> None:
    version = landlock_version()
    handled = (REFER - 1) | (REFER if version >= 2 else 0) | (TRUNCATE if version >= 3 else 0)
    scope = SCOPE_SIGNAL if own_signals and version >= 6 else 0
    ruleset = checked(libc.syscall(CREATE_RULESET, words(handled, 0, scope), 24, 0))
    grants = ((write, handled & ~MAKE_DEVICES), (read, EXECUTE | READ_FILE | READ_DIR), (browse, READ_DIR))
    for paths, rights in grants:
        for path in paths:
            try:
                handle = os.open(path, os.O_PATH)
            except OSError:
                continue  # it is not there, so nothing is granted
            allowed = rights if os.path.isdir(path) else rights & FILE_RIGHTS
            libc.syscall(ADD_RULE, ruleset, 1, words(allowed, handle), 0)
            os.close(handle)
    checked(libc.prctl(NO_NEW_PRIVS, 1, 0, 0, 0))
    checked(libc.syscall(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def drop_powers() -> None:
    """Root could read other processes' environments. It keeps only what unpacking and installing need."""
    header = ctypes.create_string_buffer(words(CAPABILITIES_V3))
    held = (ctypes.c_uint32 * 6)()
    checked(libc.capget(header, held))
    checked(libc.capset(header, (ctypes.c_uint32 * 6)(held[0] & HARMLESS_POWERS, held[1] & HARMLESS_POWERS)))


def mount_read_only(write: list[str]) -> None:
    """Landlock does not stop chmod or touch. A read-only view of the disk does, where we may make one."""
    user, group = os.getuid(), os.getgid()
    if libc.unshare(NEW_MOUNTS) < 0:
        checked(libc.unshare(NEW_MOUNTS | NEW_USER))
        for name, line in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
            with open(f"/proc/self/{name}", "w") as file:
                file.write(line)
    checked(libc.mount(None, b"/", None, RECURSIVE | PRIVATE, None))
    folders = [os.fsencode(path) for path in [*write, "/proc"] if os.path.isdir(path)]
    for folder in folders:
        checked(libc.mount(folder, folder, None, BIND | RECURSIVE, None))
    checked(libc.syscall(MOUNT_SETATTR, CURRENT_FOLDER, b"/", WHOLE_TREE, words(READ_ONLY, 0, 0, 0), 32))
    for folder in folders:
        checked(libc.syscall(MOUNT_SETATTR, CURRENT_FOLDER, folder, 0, words(0, READ_ONLY, 0, 0), 32))
    os.chdir(os.getcwd())  # into the new, writable mount


def can_mount() -> bool:
    """Many systems allow no private mounts. Trying cannot be undone, so a child process tries."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        mount_read_only([])
    except OSError:
        os._exit(1)
    os._exit(0)


def find_policy(folder: str) -> str:
    """A command's policy is named after the workspace that it starts in."""
    for name in os.getcwd().split(os.sep):
        if os.path.isfile(policy := os.path.join(folder, name)):
            return policy
    sys.exit(f"Permission denied: {os.getcwd()} is outside the workspace")


def main() -> None:
    source, *command = sys.argv[1:]
    with open(find_policy(source) if os.path.isdir(source) else source, "rb") as file:
        policy = marshal.load(file)
    if policy["read_only"] and can_mount():
        mount_read_only(policy["write"])
    if policy["landlock"]:
        landlock(policy["write"], policy["read"], policy["browse"], policy["own_signals"])
        drop_powers()
    command = [*policy["program"], *command]
    # Python ignores SIGPIPE and SIGXFSZ, which the command would inherit.
    for number in (13, 25):
        libc.signal(number, None)
    os.execve(command[0], command, policy["environment"] or os.environ)


if __name__ == "__main__":
    main()
