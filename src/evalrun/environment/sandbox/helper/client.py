"""The program that OpenCode takes for a shell. It hands its command to the workspace's executor, and waits.

Arguments: FOLDER_OF_SOCKETS SHELL_ARGUMENTS...
It runs for every command, so it uses only modules that are built in.
"""

import _socket
import marshal
import os
import sys

HEADER_BYTES = 8
CANNOT_RUN = 126


def send(connection: _socket.socket, request: str | dict[str, list[str] | str | None], handles: list[int]) -> None:
    """Send a request to an executor, with the files that are to be the command's stdin, stdout and stderr."""
    body = marshal.dumps(request)
    numbers = b"".join(handle.to_bytes(4, sys.byteorder) for handle in handles)
    attached = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)] if handles else []
    connection.sendmsg([len(body).to_bytes(HEADER_BYTES)], attached)
    connection.sendall(body)


def main() -> None:
    sockets, *arguments = sys.argv[1:]
    folder = os.getcwd()
    os.chdir(sockets)  # a socket's path may be only about 100 bytes long
    # The socket is named after the workspace that the command starts in.
    name = next((name for name in folder.split("/") if os.path.exists(name)), None)
    if not name:
        sys.exit(f"Permission denied: {folder} is outside the workspace")
    connection = _socket.socket(_socket.AF_UNIX)
    connection.connect(name)
    # A link is a workspace's claim on the commands that start in the server's own folder.
    send(connection, {"arguments": arguments, "folder": None if os.path.islink(name) else folder}, [0, 1, 2])
    reply = connection.recv(64)
    code = marshal.loads(reply) if reply else None
    os._exit(CANNOT_RUN if code is None else code)
