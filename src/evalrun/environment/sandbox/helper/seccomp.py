"""Have the kernel hold chosen system calls of the commands until the executor has answered."""

import ctypes
import errno
import os
import struct
from collections.abc import Collection
from typing import NamedTuple

from .kernel import checked, libc

NAMES = "seccomp connect bind sendto sendmsg sendmmsg kill rename renameat renameat2 io_uring_setup".split()
# For each machine: its id in a filter, and the numbers of the calls above.
MACHINES = {
    "x86_64": (0xC000003E, (317, 42, 49, 44, 46, 307, 62, 82, 264, 316, 425)),
    "aarch64": (0xC00000B7, (277, 203, 200, 206, 211, 269, 129, None, 38, 276, 425)),
}
LOAD, JUMP_IF_EQUAL, RETURN = 0x20, 0x15, 0x06
NUMBER, MACHINE, FIFTH_ARGUMENT = 0, 4, 48  # offsets in what a filter sees
ALLOW, HOLD, FAIL = 0x7FFF0000, 0x7FC00000, 0x00050000
SET_FILTER, NEW_LISTENER, WAIT_KILLABLE = 1, 8, 32
RECEIVE, SEND, ADD_FILE = (ctypes.c_ulong(code) for code in (0xC0502100, 0xC0182101, 0x40182103))
CONTINUE, REPLACE_FILE = 1, 1


class Call(NamedTuple):
    """A system call that waits for our answer."""

    id: int
    thread: int
    name: str
    arguments: tuple[int, ...]

    def read(self, address: int, size: int) -> bytes:
        with open(f"/proc/{self.thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)

    def write(self, address: int, data: bytes) -> None:
        with open(f"/proc/{self.thread}/mem", "r+b", buffering=0) as memory:
            os.pwrite(memory.fileno(), data, address)

    def signed(self, index: int) -> int:
        """An argument that is a C int."""
        return ctypes.c_int(self.arguments[index]).value


class Listener:
    """Holds these calls of the present thread, and of all that it starts."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = {number: name for name, number in _numbers().items()}
        actions = dict.fromkeys(names, HOLD)
        try:
            self.handle = install(actions, NEW_LISTENER | WAIT_KILLABLE)
        except OSError:  # before Linux 5.19
            self.handle = install(actions, NEW_LISTENER)

    def fileno(self) -> int:
        return self.handle

    def receive(self) -> Call | None:
        """None if the caller has died meanwhile."""
        buffer = ctypes.create_string_buffer(80)
        if libc.ioctl(self.handle, RECEIVE, buffer) < 0:
            return None
        id, thread, number, *arguments = struct.unpack("=QI4xi12x6Q", buffer.raw)
        return Call(id=id, thread=thread, name=self.names[number], arguments=tuple(arguments))

    def answer(self, call: Call, error: int) -> None:
        """Fail the call with this errno, or with 0 let it go on."""
        libc.ioctl(self.handle, SEND, struct.pack("=QqiI", call.id, 0, -error, 0 if error else CONTINUE))

    def replace_file(self, call: Call, number: int, handle: int, flags: int) -> None:
        """Put our file `handle` in the place of the caller's file `number`."""
        checked(libc.ioctl(self.handle, ADD_FILE, struct.pack("=QIIII", call.id, REPLACE_FILE, handle, number, flags)))


def install(actions: dict[str, int], flags: int = 0) -> int:
    """Filter this thread's system calls, by their names."""
    numbers = _numbers()
    machine, _ = MACHINES[os.uname().machine]
    allow = (RETURN, 0, 0, ALLOW)
    program = [(LOAD, 0, 0, MACHINE), (JUMP_IF_EQUAL, 1, 0, machine), allow, (LOAD, 0, 0, NUMBER)]
    # io_uring makes connections with no system call of their own. Programs do without it when it is missing.
    for name, action in (actions | {"io_uring_setup": FAIL | errno.ENOSYS}).items():
        steps = [(RETURN, 0, 0, action)]
        if name == "sendto":  # with no address it is the everyday send()
            low = [(LOAD, 0, 0, FIFTH_ARGUMENT), (JUMP_IF_EQUAL, 0, 3, 0)]
            high = [(LOAD, 0, 0, FIFTH_ARGUMENT + 4), (JUMP_IF_EQUAL, 0, 1, 0)]
            steps = [*low, *high, allow, *steps]
        if name in numbers:
            program += [(JUMP_IF_EQUAL, 0, len(steps), numbers[name]), *steps]
    program.append(allow)
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in program))
    description = struct.pack("HP", len(program), ctypes.addressof(code))
    return checked(libc.syscall(numbers["seccomp"], SET_FILTER, flags, description))


def _numbers() -> dict[str, int]:
    if (machine := os.uname().machine) not in MACHINES:
        raise OSError(errno.ENOSYS, f"The sandbox does not know the system calls of {machine}")
    return {name: number for name, number in zip(NAMES, MACHINES[machine][1], strict=True) if number}
