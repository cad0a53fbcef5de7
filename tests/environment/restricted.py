"""Run a command as another kind of Linux machine would. Usage: restricted.py RESTRICTION,... COMMAND...

own-network    in a network of its own, where 10.9.0.0/16 and 203.0.113.0/24 lead to its own listeners
user           not as root
no-namespaces  where unshare() is refused, as on GitHub's Ubuntu runners and in Docker
"""

import errno
import fcntl
import os
import socket
import struct
import sys
from pathlib import Path

from evalrun.environment.sandbox.helper import kernel, namespaces, seccomp

NOBODY = 65534
SET_ADDRESS, SET_MASK = 0x8916, 0x891C
UNSHARE = {"x86_64": 272, "aarch64": 97}
SKIPPED = 77


def own_network():
    try:
        if os.getuid():
            namespaces.enter_user_namespace()
        namespaces.private_network()
    except OSError:
        sys.exit(SKIPPED)
    with socket.socket() as control:
        for name, address, mask in (("lo:1", "10.9.0.1", "255.255.0.0"), ("lo:2", "203.0.113.1", "255.255.255.0")):
            for request, value in ((SET_ADDRESS, address), (SET_MASK, mask)):
                fcntl.ioctl(control, request, struct.pack("16sH2x4s16x", name.encode(), 2, socket.inet_aton(value)))
    os.environ["OWN_NETWORK"] = "1"


def user():
    if os.getuid():
        return
    # Python and the tools may lie in root's home, which only this process's view opens.
    namespaces.private_mounts()
    namespaces.cover(str(Path.home()), None, [str(path) for path in Path.home().iterdir() if not path.is_symlink()])
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    os.environ |= {"USER": "nobody", "LOGNAME": "nobody"}


def no_namespaces():
    machine, numbers = seccomp.MACHINES[os.uname().machine]
    seccomp.NAMES.append("unshare")
    seccomp.MACHINES[os.uname().machine] = machine, (*numbers, UNSHARE[os.uname().machine])
    kernel.libc.prctl(kernel.NO_NEW_PRIVS, 1, 0, 0, 0)
    seccomp.install({"unshare": seccomp.FAIL | errno.EPERM})


if __name__ == "__main__":
    for restriction in sys.argv[1].split(","):
        {"own-network": own_network, "user": user, "no-namespaces": no_namespaces}[restriction]()
    os.execvp(sys.argv[2], sys.argv[2:])
