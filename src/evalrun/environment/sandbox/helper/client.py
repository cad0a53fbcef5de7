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
IN_BACKGROUND = 256  # added to the exit code of a command that left processes in its group
Request = dict[str, list[str] | str | bool | None]


def send(connection: _socket.socket, request: str | Request, handles: list[int]) -> None:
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
    request: Request = {"arguments": arguments, "folder": None if os.path.islink(name) else folder, "stays": True}
    send(connection, request, [0, 1, 2])
    reply = connection.recv(64)
    code = marshal.loads(reply) if reply else None
    if code is not None and code >= IN_BACKGROUND:
        _stand_for_background(connection)
        code -= IN_BACKGROUND
    os._exit(CANNOT_RUN if code is None else code)


def _stand_for_background(connection: _socket.socket) -> None:
    """Leave a process in our group, so that OpenCode can end what the command left running, as at a timeout."""
    if os.fork() == 0:
        os.closerange(0, 3)
        try:
            connection.recv(1)
        finally:
            os._exit(0)
