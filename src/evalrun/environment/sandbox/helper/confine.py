"""Confine this process on Linux, then become the given command. Arguments: POLICY_FILE COMMAND..."""

import marshal
import os
import sys

from . import kernel, namespaces

SIGPIPE, SIGXFSZ = 13, 25


def main() -> None:
    source, *command = sys.argv[1:]
    with open(source, "rb") as file:
        policy = marshal.load(file)
    if policy["keeper"]:
        namespaces.join(policy["keeper"])
        namespaces.private_mounts()
        namespaces.read_only_but(policy["write"], with_inner_mounts=True)
    kernel.landlock(policy["landlock"], policy["write"], policy["read"], policy["browse"])
    kernel.drop_capabilities()
    # Python ignores these signals, which the command would inherit.
    for number in (SIGPIPE, SIGXFSZ):
        kernel.libc.signal(number, None)
    os.execv(command[0], command)
