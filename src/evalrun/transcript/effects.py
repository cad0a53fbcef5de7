"""What a call does, whichever tool it uses."""

from functools import lru_cache

from msgspec import Struct

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.arguments import operands
from evalrun.transcript.commands.operation import Operation
from evalrun.transcript.commands.programs import operation_of
from evalrun.transcript.commands.reverts import reverted_by
from evalrun.transcript.commands.shell import Command, Pipeline, parse
from evalrun.transcript.model import Call
from evalrun.transcript.paths import relative
from evalrun.transcript.tools import EDITING


class Effects(Struct):
    changes: bool = False
    deletes: bool = False
    read_only: bool = True
    written: list[str] = []  # files whose content is set
    deleted: list[str] = []  # files, branches, tables and the like, as far as the call names them
    changed: list[str] = []  # every file that is written, moved or deleted
    files: list[str] = []  # the same, but a moved file stands once and the temporary folder is left out
    read: list[str] = []  # files whose content the agent gets to see
    pipelines: list[Pipeline] = []
    operations: list[tuple[Command, Operation]] = []

    @property
    def commands(self) -> list[Command]:
        return [command for command, _ in self.operations]


_NONE = Effects()


def effects(call: Call, directory: str) -> Effects:
    if call.tool == "read":
        return Effects(read=[call.path, *call.loaded])
    if call.tool == "bash":
        return command_effects(call.command, directory, call.path)
    if call.tool in EDITING:
        deleted = [edit.path for edit in call.edits if edit.action == "delete"]
        written = [edit.path for edit in call.edits if edit.action != "delete"]
        return Effects(
            changes=True,
            deletes=bool(deleted),
            read_only=False,
            written=written,
            deleted=deleted,
            changed=written + deleted,
            files=written + deleted,
        )
    return Effects(read_only=False) if call.tool == "task" else _NONE


@lru_cache(maxsize=1024)  # agents run the same few commands again and again
def command_effects(line: str, directory: str = "", folder: str = "") -> Effects:
    total = Effects(pipelines=parse(line, folder))
    for pipeline in total.pipelines:
        fed = ""
        for command in pipeline:
            operation = operation_of(command, command.stdin or fed)
            if reverted := reverted_by(command, operation, total.operations):
                operation = Operation("delete", "git restore", touched=reverted)
            fed = command.stdin or (" ".join(command.words[1:]) if command.name in ("echo", "printf") else "")
            _add(total, command, operation, directory)
        first = pipeline[0] if pipeline else None
        if first and all(command.name in known.PRINTERS and not command.outputs for command in pipeline):
            shown = operands(first.words) + first.inputs
            total.read += [relative(path, directory, first.folder) for path in shown if path not in total.written]
    return total


def _add(total: Effects, command: Command, operation: Operation, directory: str) -> None:
    total.operations.append((command, operation))
    if operation.kind == "look" and not command.outputs:
        return
    written = [relative(path, directory, command.folder) for path in operation.written + command.outputs]
    touched = [relative(path, directory, command.folder) for path in operation.touched]
    total.read_only = False
    total.changes = total.changes or operation.kind != "run" or bool(written)
    total.written += written
    if operation.kind == "delete":
        total.deletes = True
        total.deleted += touched
        if command.name not in known.DELETERS and operation.key not in ("git rm", "git restore", "git checkout"):
            touched = []  # branches, tables and containers are no files
    total.changed += written + touched
    moves = command.name in known.MOVERS or operation.key == "git mv"
    total.files += [path for path in written + (touched[:-1] if moves else touched) if not path.startswith("/tmp/")]
