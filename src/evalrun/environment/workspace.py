"""One workspace, which is reset to the template between trials."""

import asyncio
import os
import re
import secrets
import shlex
import shutil
import stat
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from evalrun.environment.changes import Start, legible
from evalrun.environment.commands import CommandResult, run_command
from evalrun.environment.scratch import OWNER, end_processes, remove
from evalrun.environment.trees import differences, disk_time, is_folder, status, topmost
from evalrun.environment.watch import EVERYTHING, Watch
from evalrun.errors import HarnessError, InputError
from evalrun.opencode.adapt import name_project
from evalrun.project import AGENT_FILES
from evalrun.transcript.model import Change

PARTS = ("project", "tmp", "home")
TMP = re.compile(r"(?<![\w.~/-])/tmp(?![\w-]|\.\w)")
WORKSPACE = "/workspace"  # how transcripts spell the workspace's path
COMMIT_SECONDS = 120


class Workspace:
    """A trial calls `commit`, `give` and `run` for its case, then `mark_start`, and `changes` after each turn."""

    def __init__(self, root: Path, template: Path, shell: Path = Path("/bin/sh"), included: Sequence[str] = ()) -> None:
        self.root = root = root.resolve()
        self.template = template
        self.shell = shell
        self.project, self.tmp, self.home = (root / part for part in PARTS)
        self.start = Start(root, template, root.with_suffix(".start"), included)
        self.watch: Watch | None = None
        self.touched: set[str] = set()
        self.stale = False  # the server may have cached something that no longer holds
        self.clean_since = 0  # the disk's time, in ns, when the workspace last equalled the template
        root.mkdir(parents=True)

    def _fill(self) -> None:
        command, environment = ["cp", "-a", f"{self.template}/.", str(self.root)], {OWNER: str(self.root)}
        if (done := subprocess.run(command, env=os.environ | environment, capture_output=True)).returncode:
            raise HarnessError(f"Could not make a workspace: {done.stderr.decode(errors='replace')[:300]}")
        self.watch = Watch(self.root)
        self.watch.add(EVERYTHING)
        self._mark_clean()

    def localise(self, text: str) -> str:
        """In a case, /tmp means this workspace's temporary folder."""
        return TMP.sub(lambda _: str(self.tmp), text)

    def generalise(self, text: str) -> str:
        """Spell this workspace's paths as a transcript does."""
        return text.replace(str(self.tmp), "/tmp").replace(str(self.project), WORKSPACE)

    async def run(self, command: str, seconds: float) -> CommandResult:
        """Run a shell command in the project's folder, in the same sandbox as the agent's commands."""
        result = await run_command(self.shell, self.project, self.localise(command), seconds)
        return structs.replace(result, output=self.generalise(result.output))

    async def end_commands(self) -> None:
        """End whatever the trial's commands left running."""
        await asyncio.to_thread(end_processes, self.root)

    async def commit(self, files: Mapping[str, Path]) -> None:
        """Copy files to these paths of the project, and commit those that git does not ignore."""
        if not files:
            return
        for name, source in files.items():
            shutil.copy(source, self._clear_place(name), follow_symlinks=False)
        tops = shlex.join(sorted({Path(name).parts[0] for name in files}))
        listing = f"git --literal-pathspecs ls-files -z --modified --others --exclude-standard -- {tops}"
        stage = f"{listing} | git update-index --add --remove --replace -z --stdin"
        result = await self.run(f"{stage} && git commit -q --allow-empty -m 'Add files'", COMMIT_SECONDS)
        if result.exit != 0:
            raise HarnessError(f"Could not commit the case's files: {result.output}")

    def give(self, files: Mapping[str, str]) -> None:
        """Write a case's `files`, and mark the start."""
        for name, text in files.items():
            file = self.project / self.localise(name)
            if not file.parent.resolve().is_relative_to(self.root) or file.is_dir():
                raise InputError(f"`files: {name}` is a folder or leads outside the workspace. Choose another path.")
            place = file.parent.resolve() / file.name
            self._write(str(place), text, executable=os.access(file, os.X_OK))
        self.mark_start()

    def overwrite(self, files: Mapping[str, str]) -> None:
        """Write a check's hidden files over whatever the agent left at their paths, or on the way to them."""
        for name, text in files.items():
            original = self.template / "project" / name
            self._write(self.localise(name), text, executable=original.is_file() and os.access(original, os.X_OK))

    def _write(self, name: str, text: str, *, executable: bool) -> None:
        file = self._clear_place(name)
        file.write_bytes(self.localise(text).encode())
        file.chmod(0o755 if executable or text.startswith("#!") else 0o644)

    def _clear_place(self, name: str) -> Path:
        """Make the way to a path real, writable folders, and remove what is at it."""
        file = Path(os.path.normpath(self.project / name))
        if not file.parent.is_relative_to(self.project) and not file.parent.is_relative_to(self.tmp):
            raise InputError(f"`files: {name}` leads outside the workspace. Choose another path.")
        place = self.root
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

    def changes(self, turn: int | None = None) -> list[Change]:
        """How the files differ from the start. A file that first differs in this call is put down to `turn`."""
        return self.start.changes(self._differences(), turn)

    def diff(self) -> str:
        """The changes as a unified diff, without ignored files."""
        return self.generalise(self.start.diff(self.changes()))

    def context_files(self) -> list[str]:
        found = (self.project / ".opencode" / "context").rglob("*")
        return sorted(legible(file.relative_to(self.project)) for file in found if file.is_file())

    def keep(self, target: Path) -> None:
        """Copy the project's files, as they are now, to a folder that outlives the run."""
        remove(target)
        with suppress(shutil.Error):  # a socket or an unreadable file
            shutil.copytree(self.project, target, symlinks=True, ignore=shutil.ignore_patterns(".git"))

    def reset(self) -> None:
        """Make the workspace equal to the template: a whole copy the first time, then only what has changed."""
        if not self.watch:
            self._fill()
            return
        for path in self._differences():
            self._restore(path)
            self.stale |= _is_cached(path)
        for path in topmost(self.touched):
            self.watch.add(path)
        self._mark_clean()

    def _restore(self, path: str) -> None:
        target, original = self.root / path, self.template / path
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
        if self.watch:
            self.watch.close()

    def _mark_clean(self) -> None:
        assert self.watch
        name_project(self.project, secrets.token_hex(20))
        self.clean_since = disk_time(self.root)
        self.watch.touched()
        self.touched = set()
        self.start.clear()

    def _differences(self) -> list[str]:
        """The highest paths that differ from the template."""
        assert self.watch
        self.touched |= self.watch.touched()
        places = topmost(self.touched)
        return [path for place in places for path in differences(self.root, self.template, place, self.clean_since)]


def is_config(name: str) -> bool:
    """Whether OpenCode caches this path of a project, or something in it. Context files are only ever read."""
    parts = Path(name).parts
    return not parts or (parts[0] in (*AGENT_FILES, ".claude", ".agents") and parts[1:2] != ("context",))


def _is_cached(path: str) -> bool:
    part, _, name = path.partition("/")
    return part == "project" and is_config(name)
