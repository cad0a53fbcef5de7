"""Calls to Linux that Python does not offer, and Landlock."""

import ctypes
import os
import sys

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every architecture
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REFER, TRUNCATE = 1, 2, 4, 8, 1 << 13, 1 << 14
MAKE_DEVICES = 1 << 6 | 1 << 11
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SIGNAL = 2
SCOPES_SINCE = 6  # the version of Landlock in Linux 6.12
NO_NEW_PRIVS, CHILD_SUBREAPER = 38, 36
CAPABILITIES_V3 = 0x20080522
HARMLESS_CAPABILITIES = 0b100_1111_1011  # chown, file modes, kill, setuid, low ports

libc = ctypes.CDLL(None, use_errno=True)


def words(*values: int) -> bytes:
    return b"".join(value.to_bytes(8, sys.byteorder) for value in values)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    """0 where there is no Landlock."""
    return max(0, int(libc.syscall(CREATE_RULESET, None, 0, 1))) if sys.platform == "linux" else 0


def landlock(version: int, write: list[str], read: list[str], browse: list[str]) -> None:
    """Limit this thread, and all that it starts, to these paths and to signals among themselves."""
    handled = (REFER - 1) | (REFER if version >= 2 else 0) | (TRUNCATE if version >= 3 else 0)
    scope = SCOPE_SIGNAL if version >= SCOPES_SINCE else 0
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


def drop_capabilities() -> None:
    """Root could read other processes' environments. It keeps only what unpacking and installing need."""
    header = ctypes.create_string_buffer(words(CAPABILITIES_V3))
    held = (ctypes.c_uint32 * 6)()
    checked(libc.capget(header, held))
    effective, permitted = (capabilities & HARMLESS_CAPABILITIES for capabilities in held[:2])
    checked(libc.capset(header, (ctypes.c_uint32 * 6)(effective, permitted)))


def adopt_orphans() -> None:
    """Keep every process that we start among our descendants, however it detaches itself."""
    checked(libc.prctl(CHILD_SUBREAPER, 1, 0, 0, 0))
