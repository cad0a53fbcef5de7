"""Start every command of one workspace, all in one sandbox. Arguments: POLICY_FILE LISTENING_SOCKET

The commands are not the server's children, so they can share a network and signal each other, and on macOS
they get a sandbox of their own. A request is a command, whose answer is its exit code; or "refusals"; or "end".
"""

import _thread
import marshal
import os
import select
import signal
import socket
import sys
from _queue import SimpleQueue
from collections.abc import Callable
from typing import Any

from . import kernel, namespaces
from .client import HEADER_BYTES, IN_BACKGROUND
from .supervisor import Supervisor, confine_thread


class ConfinedThread:
    """Linux confines a thread by itself, so this one starts the commands while the main one supervises them."""

    def __init__(self) -> None:
        self.tasks: SimpleQueue[Callable[[], Any]] = SimpleQueue()
        self.results: SimpleQueue[Any] = SimpleQueue()
        _thread.start_new_thread(self._work, ())

    def call(self, task: Callable[[], Any]) -> Any:
        self.tasks.put(task)
        if isinstance(result := self.results.get(), Exception):
            raise result
        return result

    def _work(self) -> None:
        while True:
            task = self.tasks.get()
            try:
                self.results.put(task())
            except Exception as error:
                self.results.put(error)


class Executor:
    def __init__(self, policy: dict[str, Any], listening: socket.socket) -> None:
        self.policy = policy
        self.commands: dict[int, str] = {}  # the text of each command of the trial, by its process id
        self.waiting: dict[int, socket.socket] = {}  # the connection of each command that still runs, if only in part
        self.staying: set[int] = set()  # those whose client can stand for their background processes
        self.background: set[int] = set()  # those that have ended but for such processes
        self.poll = select.poll()
        self.handlers: dict[int, Callable[[], None]] = {}
        self.thread = ConfinedThread()
        self.supervisor: Supervisor | None = None
        if policy["landlock"] and (listener := self.thread.call(lambda: confine_thread(policy))):
            self.supervisor = Supervisor(listener, policy, self.commands)
            self._watch(listener.fileno(), self.supervisor.answer)
        self._watch(listening.fileno(), lambda: self._accept(listening))
        woken, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._watch(woken, lambda: self._reap(woken))

    def serve(self) -> None:
        while True:
            # One event at a time, as a handler may close another event's file.
            events = self.poll.poll()
            self.handlers[events[-1][0]]()

    def _watch(self, handle: int, handler: Callable[[], None]) -> None:
        self.handlers[handle] = handler
        self.poll.register(handle, select.POLLIN)

    def _accept(self, listening: socket.socket) -> None:
        connection, _ = listening.accept()
        handles: list[int] = []
        try:
            header, handles, _, _ = socket.recv_fds(connection, HEADER_BYTES, 3)
            request = marshal.loads(connection.recv(int.from_bytes(header), socket.MSG_WAITALL) if header else b"")
            if request == "refusals":
                _reply(connection, self.supervisor.refusals() if self.supervisor else [])
            elif request == "end":
                _reply(connection, self._end_trial())
            else:
                self._start(request, handles, connection)
        except (OSError, EOFError):
            connection.close()  # the client has gone
        finally:
            for handle in handles:
                os.close(handle)

    def _start(self, request: dict[str, Any], handles: list[int], connection: socket.socket) -> None:
        try:
            pid = self.thread.call(lambda: self._spawn(request, handles))
        except (OSError, ValueError) as error:
            os.write(handles[2], f"The command could not start: {error}\n".encode(errors="replace"))
            _reply(connection, None)
            return
        self.commands[pid] = " ".join(request["arguments"])
        self.waiting[pid] = connection
        if request.get("stays"):
            self.staying.add(pid)
        self._watch(connection.fileno(), lambda: self._abort(pid))

    def _spawn(self, request: dict[str, Any], handles: list[int]) -> int:
        os.chdir(request["folder"] or f"{self.policy['root']}/project")
        for handle in handles:
            os.set_inheritable(handle, False)
        return os.posix_spawn(
            self.policy["shell"],
            [self.policy["shell"], *request["arguments"]],
            self.policy["environment"],
            file_actions=[(os.POSIX_SPAWN_DUP2, handle, number) for number, handle in enumerate(handles)],
            setpgroup=0,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these
        )

    def _abort(self, pid: int) -> None:
        """The client has gone, as when OpenCode ends a command that takes too long."""
        self._finish(pid, None)
        try:
            os.killpg(pid, signal.SIGKILL)
        except OSError:
            return

    def _reap(self, woken: int) -> None:
        os.read(woken, 4096)
        self._has_children()
        for pid in [pid for pid in self.background if not _has_members(pid)]:
            self._finish(pid, None)

    def _has_children(self) -> bool:
        """Collect the children that have ended, and tell whether any is left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                code = os.waitstatus_to_exitcode(ended[1])
                self._ended(ended[0], code if code >= 0 else 128 - code)
        except ChildProcessError:
            return False
        return True

    def _ended(self, pid: int, code: int) -> None:
        if pid not in self.staying or not _has_members(pid):
            self._finish(pid, code)
            return
        self.background.add(pid)
        try:
            self.waiting[pid].sendall(marshal.dumps(code + IN_BACKGROUND))
        except OSError:
            self._abort(pid)

    def _finish(self, pid: int, code: int | None) -> None:
        self.staying.discard(pid)
        self.background.discard(pid)
        if connection := self.waiting.pop(pid, None):
            self.poll.unregister(connection)
            _reply(connection, code)

    def _end_trial(self) -> bool:
        """Tell whether the next trial can use this executor: no process is left, and no port was opened."""
        self.commands.clear()
        if not self.supervisor or not self.policy["reusable"]:
            return False
        self.supervisor.refused.clear()
        return not self._has_children() and not self.supervisor.network.bound


def _has_members(group: int) -> bool:
    try:
        os.killpg(group, 0)
    except OSError:
        return False
    return True


def _reply(connection: socket.socket, answer: Any) -> None:
    with connection:
        try:
            connection.sendall(marshal.dumps(answer))
        except OSError:
            return  # the client has gone


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        policy = marshal.load(file)
    listening = socket.socket(fileno=int(sys.argv[2]))
    listening.set_inheritable(False)
    listening.setblocking(True)
    if policy["keeper"]:
        namespaces.join(policy["keeper"])
    if sys.platform == "linux":
        kernel.adopt_orphans()
    Executor(policy, listening).serve()
