"""One workspace, which is reset to the template between trials."""

import asyncio
import os
import re
import secrets
import shlex
import shutil
import stat
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path

from msgspec import structs

from evalrun.environment.changes import Start, legible
from evalrun.environment.sandbox.backends import Refusal
from evalrun.environment.sandbox.sandbox import Sandbox
from evalrun.environment.sandbox.shell import CommandResult
from evalrun.environment.scratch import remove
from evalrun.environment.trees import copy_tree, differences, disk_time, is_folder, is_large, status, topmost
from evalrun.environment.watch import EVERYTHING, UpperLayer, Watch
from evalrun.errors import HarnessError, InputError
from evalrun.opencode.adapt import name_project, replace_file
from evalrun.opencode.pins import without_pin
from evalrun.project import AGENT_FILES
from evalrun.transcript.model import Change

TMP = re.compile(r"(?<![\w.~/-])/tmp(?![\w-]|\.\w)")
STATUS = "git --no-optional-locks status --porcelain=v2 -z --untracked-files=all --no-renames"
UNCOMMITTED = re.compile(r"(?:1 (?:\S+ ){5}(\w+) \w+|\?) ([^\0]+)\0")  # in its output: the committed blob, and the path
WORKSPACE = "/workspace"  # how transcripts spell the workspace's path
COMMIT_SECONDS = 120
MOST_STEPS = 500  # in following a path, whose links may form a loop


class Workspace:
    """A trial calls `commit`, `give` and `run` for its case, then `mark_start`, and `changes` after each turn."""

    def __init__(
        self, root: Path, template: Path, sandbox: Sandbox, included: Sequence[str] = (), *, keep_pins: bool = False
    ) -> None:
        """Make the workspace: an overlay of a large template where the system allows one, else a copy."""
        root.mkdir()
        self.root = root  # as the server and the commands name it
        self.project, self.tmp, self.home = root / "project", root / "tmp", root / "home"
        self.template = template
        self.sandbox = sandbox
        self.keep_pins = keep_pins  # the models that a case's own agents and commands name
        overlay = sandbox.backend.overlay(template, root) if is_large(template) else None
        self.disk = overlay or root  # as we reach it: an overlay is mounted only in the sandbox's view
        if not overlay:
            copy_tree(template, root)
        self.watch = UpperLayer(root.with_suffix(".layer") / "upper", template) if overlay else Watch(root)
        self.watch.add(EVERYTHING)
        self.shell = sandbox.shell(root)
        self.start = Start(self.disk, template, root.with_suffix(".start"), included)
        self.touched: set[str] = set()
        self.stale = False  # the server may have cached something that no longer holds
        self.clean_since = 0  # the disk's time, in ns, when the workspace last equalled the template
        self._mark_clean()

    def on_disk(self, path: Path) -> Path:
        """The path by which this process reaches a file of the workspace."""
        return self.disk / path.relative_to(self.root) if path.is_relative_to(self.root) else path

    def resolve(self, name: str) -> str:
        """The real path of a file that a command or a tool names."""
        place, left = Path("/"), list((self.project / name).parts)
        for _ in range(MOST_STEPS):
            if not left:
                break
            place = Path(os.path.normpath(place / left.pop(0)))
            with suppress(OSError, ValueError):
                left[:0] = self.on_disk(place).readlink().parts
                place = place.parent
        return str(place)

    def localise(self, text: str) -> str:
        """In a case, /tmp means this workspace's temporary folder."""
        return TMP.sub(lambda _: str(self.tmp), text)

    def generalise(self, text: str) -> str:
        """Spell this workspace's paths as a transcript does."""
        return text.replace(str(self.tmp), "/tmp").replace(str(self.project), WORKSPACE)

    async def run(self, command: str, seconds: float) -> CommandResult:
        """Run a shell command in the project's folder, in the same sandbox as the agent's commands."""
        result = await self.shell.run(command, seconds)
        return structs.replace(result, output=self.generalise(result.output))

    def claim_shell(self) -> AbstractAsyncContextManager[None]:
        """Meanwhile a command that starts in the server's folder, as a slash command's does on 1.x, runs here."""
        return self.sandbox.claim(self.root)

    def refusals(self) -> list[Refusal]:
        """The services that the trial's commands were refused."""
        return [*self.shell.refusals(), *self.sandbox.backend.refusals(self.root)]

    async def end_commands(self) -> None:
        """End whatever the trial's commands left running."""
        await asyncio.to_thread(self.shell.end_commands)

    async def commit(self, files: Mapping[str, Path]) -> None:
        """Copy files to these paths of the project, and commit those that git does not ignore."""
        if not files:
            return
        for name, source in files.items():
            file = self._clear_place(name)
            shutil.copy(source, file, follow_symlinks=False)
            if is_config(name) and not source.is_symlink():
                self._drop_pin(file)
        tops = shlex.join(sorted({Path(name).parts[0] for name in files}))
        listing = f"git --literal-pathspecs ls-files -z --modified --others --exclude-standard -- {tops}"
        stage = f"{listing} | git update-index --add --remove --replace -z --stdin"
        result = await self.run(f"{stage} && git commit -q --allow-empty -m 'Add files'", COMMIT_SECONDS)
        if result.exit != 0:
            raise HarnessError(f"Could not commit the case's files: {result.output}")

    def give(self, files: Mapping[str, str]) -> None:
        """Write a case's `files`, and mark the start. They count as untracked until git is asked."""
        for name, text in files.items():
            file = self.project / self.localise(name)
            place = Path(self.resolve(str(file.parent)), file.name)
            if self.on_disk(place).is_dir():
                raise InputError(f"`files: {name}` is a folder. Choose another path.")
            self._write(str(place), text, executable=os.access(self.on_disk(place), os.X_OK))
        self.mark_start()
        self.start.committed = {os.path.normpath(f"project/{name}"): "" for name in files}

    def overwrite(self, files: Mapping[str, str]) -> None:
        """Write a check's hidden files over whatever the agent left at their paths, or on the way to them."""
        for name, text in files.items():
            original = self.template / "project" / name
            self._write(self.localise(name), text, executable=original.is_file() and os.access(original, os.X_OK))

    def _write(self, name: str, text: str, *, executable: bool) -> None:
        file = self._clear_place(name)
        file.write_bytes(self.localise(text).encode())
        file.chmod(0o755 if executable or text.startswith("#!") else 0o644)
        self._drop_pin(file)

    def _drop_pin(self, file: Path) -> None:
        name, content = os.path.relpath(file, self.disk / "project"), file.read_bytes()
        if not self.keep_pins and (unpinned := without_pin(name, content)) != content:
            replace_file(file, unpinned)

    def _clear_place(self, name: str) -> Path:
        """Make the way to a path real, writable folders, and remove what is at it."""
        file = Path(os.path.normpath(self.project / name))
        if not file.parent.is_relative_to(self.project) and not file.parent.is_relative_to(self.tmp):
            raise InputError(f"`files: {name}` leads outside the workspace. Choose another path.")
        place = self.disk
        for part in file.parent.relative_to(self.root).parts:
            place /= part
            if not is_folder(status(place)):
                remove(place)
                place.mkdir()
            elif (mode := place.stat().st_mode) & stat.S_IRWXU != stat.S_IRWXU:
                place.chmod(mode | stat.S_IRWXU)
        remove(place / file.name)
        return place / file.name

    def mark_start(self) -> None:
        """From now on, `changes` counts from the present files. The reset still goes back to the template."""
        paths = self._differences()
        self.stale |= any(map(_is_cached, paths))
        self.start.mark(paths)

    async def note_uncommitted(self) -> None:
        """Ask git which files start untracked or with uncommitted changes, to tell later whether those were lost."""
        result = await self.run(STATUS, COMMIT_SECONDS)
        self.start.committed = {f"project/{name}": blob for blob, name in UNCOMMITTED.findall(result.output)}

    def changes(self, turn: int | None = None, needed: Sequence[str] = ()) -> list[Change]:
        """How the files differ from the start. A file that first differs in this call is put down to `turn`."""
        return self.start.changes(self._differences(), turn, needed)

    def diff(self) -> str:
        """The changes as a unified diff, without ignored files."""
        return self.generalise(self.start.diff(self.changes()))

    def context_files(self) -> list[str]:
        found = (self.disk / "project/.opencode/context").rglob("*")
        return sorted(legible(file.relative_to(self.disk / "project")) for file in found if file.is_file())

    def keep(self, target: Path) -> None:
        """Copy the project's files, as they are now, to a folder that outlives the run."""
        remove(target)
        with suppress(shutil.Error):  # a socket or an unreadable file
            shutil.copytree(self.disk / "project", target, symlinks=True, ignore=shutil.ignore_patterns(".git"))

    def reset(self) -> None:
        """Make the workspace equal to the template: end its commands, and restore only what has changed."""
        self.shell.end_commands()
        for path in self._differences():
            self._restore(path)
            self.stale |= _is_cached(path)
        for path in topmost(self.touched):
            self.watch.add(path)
        self._mark_clean()

    def _restore(self, path: str) -> None:
        target, original = self.disk / path, self.template / path
        # Its folder may be read-only, as those of Go's module cache are.
        mode = (self.template / path).parent.stat().st_mode
        target.parent.chmod(mode | stat.S_IRWXU)
        remove(target)
        if is_folder(found := status(original)):
            shutil.copytree(original, target, symlinks=True)
        elif found:
            shutil.copy2(original, target, follow_symlinks=False)
        target.parent.chmod(mode)

    def close(self) -> None:
        self.shell.close()
        self.watch.close()

    def _mark_clean(self) -> None:
        name_project(self.disk / "project", secrets.token_hex(20))
        self.clean_since = disk_time(self.disk)
        self.watch.touched()
        self.touched = set()
        self.start.clear()

    def _differences(self) -> list[str]:
        """The highest paths that differ from the template."""
        self.touched |= self.watch.touched()
        places = topmost(self.touched)
        return [path for place in places for path in differences(self.disk, self.template, place, self.clean_since)]


def is_config(name: str) -> bool:
    """Whether OpenCode caches this path of a project, or something in it. Context files are only ever read."""
    parts = Path(name).parts
    return not parts or (parts[0] in (*AGENT_FILES, ".claude", ".agents") and parts[1:2] != ("context",))


def _is_cached(path: str) -> bool:
    part, _, name = path.partition("/")
    return part == "project" and is_config(name)
