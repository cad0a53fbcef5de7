"""Hold a mount namespace open for a server and its workspaces, and mount overlays in it.

It says "root" or "user" for the rights that it has there, or exits where no namespaces are allowed.
Then it answers each line "TEMPLATE WORKSPACE" with "ok" or "no". Both paths count from its folder.
"""

import os
import sys

from . import namespaces


def main() -> None:
    try:
        rights = _enter()
    except OSError:
        sys.exit(1)
    print(rights, flush=True)
    for line in sys.stdin:
        template, workspace = line.split()
        # Only root may let an overlay rename folders.
        option = "redirect_dir=on" if rights == "root" else "userxattr"
        layers = f"lowerdir={template},upperdir={workspace}.layer/upper,workdir={workspace}.layer/work"
        try:
            # Volatile, or the end of a run would wait for the whole disk to be written out.
            namespaces.mount("overlay", workspace, "overlay", namespaces.NO_ACCESS_TIMES, f"{layers},{option},volatile")
        except OSError:
            print("no", flush=True)
        else:
            print("ok", flush=True)


def _enter() -> str:
    """Try all that the sandbox will need. Ubuntu lets a user make a namespace, and then do nothing in it."""
    rights = "root"
    try:
        namespaces.private_mounts()
    except PermissionError:
        rights = "user"
        namespaces.enter_user_namespace()
        namespaces.private_mounts()
    namespaces.private_network()
    folder = os.getcwd()
    namespaces.mount(folder, folder, flags=namespaces.BIND)
    namespaces.mount("", folder, flags=namespaces.SHARED)
    os.chdir(folder)
    return rights
