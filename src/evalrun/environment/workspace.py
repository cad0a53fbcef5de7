"""One warm workspace, which is reset to the template between trials."""

import filecmp
import os
import re
import secrets
import shutil
import stat
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from evalrun.environment.scratch import OWNER, remove
from evalrun.environment.watch import EVERYTHING, Watch
from evalrun.errors import HarnessError, InputError
from evalrun.opencode.adapt import STUBS, name_project, replace_file
from evalrun.project import AGENT_FILES
from evalrun.transcript.model import Change

PARTS = ("project", "tmp", "home")
TMP = re.compile(r"(?<![\w.~/-])/tmp(?![\w-]|\.\w)")
WORKSPACE = "/workspace"  # how transcripts spell the workspace's path
UNREPORTED = tuple(f"project/{name}/" for name in (".git", *STUBS))
MOST_CHANGES = 2000
MOST_CONTENT = 256 * 1024  # of one file
ALL_CONTENT = 4 * 1024 * 1024


class Workspace:
    def __init__(self, root: Path, template: Path) -> None:
        self.root = root = root.resolve()
        self.template = template
        self.project, self.tmp, self.home = (root / part for part in PARTS)
        self.watch: Watch | None = None
        self.touched: set[str] = set()
        self.given: dict[str, bytes] = {}  # the case's own files
        self.stale = False  # the server may have cached something that no longer holds
        self.clean_since = 0  # the disk's time, in ns, when the slot last equalled the template
        root.mkdir(parents=True)

    def _fill(self) -> None:
        command, environment = ["cp", "-a", f"{self.template}/.", str(self.root)], {OWNER: str(self.root)}
        if (done := subprocess.run(command, env=os.environ | environment, capture_output=True)).returncode:
            raise HarnessError(f"Could not make a workspace: {done.stderr.decode(errors='replace')[:300]}")
        self.watch = Watch(self.root)
        self.watch.add(EVERYTHING)
        self._mark_clean()

    def localise(self, text: str) -> str:
        """In a case, /tmp means this slot's temporary folder."""
        return TMP.sub(lambda _: str(self.tmp), text)

    def generalise(self, text: str) -> str:
        return text.replace(str(self.tmp), "/tmp").replace(str(self.project), WORKSPACE)

    def give(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            file = self.project / self.localise(name)
            if not file.parent.resolve().is_relative_to(self.root) or file.is_dir():
                raise InputError(f"`files: {name}` is a folder or leads outside the workspace. Choose another path.")
            content = self.localise(text).encode()
            executable = content.startswith(b"#!") or os.access(file, os.X_OK)
            replace_file(file, content)
            file.chmod(0o755 if executable else 0o644)
            self.given[os.path.relpath(file.resolve(), self.root)] = content

    def context_files(self) -> list[str]:
        found = (self.project / ".opencode" / "context").rglob("*")
        return sorted(_legible(file.relative_to(self.project)) for file in found if file.is_file())

    def changes(self) -> list[Change]:
        """How the files differ from the template and the case's own."""
        paths = {
            file
            for path, _ in self._differences()
            for root in (self.root, self.template)
            for file in _files(root, path)
        }
        changes: list[Change] = []
        room = ALL_CONTENT
        # Deep trees such as node_modules come last, so a limit spares the agent's own work.
        for path in sorted(paths | self.given.keys(), key=lambda path: (path.count("/"), path)):
            if len(changes) == MOST_CHANGES:
                break
            if f"{path}/".startswith(UNREPORTED) or not path.startswith(("project/", "tmp/")):
                continue
            if change := self._change(path, min(room, MOST_CONTENT)):
                changes.append(change)
                room -= len(change.content or "")
        return sorted(changes, key=lambda change: change.path)

    def _change(self, path: str, room: int) -> Change | None:
        name = _legible(path.removeprefix("project/") if path.startswith("project/") else f"/{path}")
        now, before = _status(self.root, path), _status(self.template, path)
        existed = path in self.given or (before is not None and not stat.S_ISDIR(before.st_mode))
        behind_link = os.path.realpath(folder := (self.root / path).parent) != str(folder)
        if now is None or stat.S_ISDIR(now.st_mode) or behind_link:
            return Change(name, "deleted") if existed else None
        content = None
        with suppress(OSError, UnicodeDecodeError):
            if stat.S_ISREG(now.st_mode) and now.st_size <= max(room, len(self.given.get(path, ""))):
                content = (self.root / path).read_bytes().decode()
        if path in self.given:
            same = content is not None and content.encode() == self.given[path]
        else:
            same = before is not None and self._same(path, now, before)
        return None if same else Change(name, "modified" if existed else "added", content)

    def reset(self) -> None:
        """Make the slot equal to the template: a whole copy the first time, then only what has changed."""
        if not self.watch:
            self._fill()
            return
        for path, before in self._differences():
            target = self.root / path
            remove(target)
            if before and stat.S_ISDIR(before.st_mode):
                shutil.copytree(self.template / path, target, symlinks=True)
            elif before:
                shutil.copy2(self.template / path, target, follow_symlinks=False)
            self.stale |= path.startswith("project") and is_config(path.removeprefix("project").lstrip("/"))
        for path in _topmost(self.touched):
            self.watch.add(path)
        self._mark_clean()

    def close(self) -> None:
        if self.watch:
            self.watch.close()

    def _mark_clean(self) -> None:
        assert self.watch
        name_project(self.project, secrets.token_hex(20))
        os.utime(self.root)
        self.clean_since = self.root.stat().st_ctime_ns
        self.watch.touched()
        self.touched, self.given = set(), {}

    def _differences(self) -> Iterator[tuple[str, os.stat_result | None]]:
        """The highest paths that differ from the template, each with its status there."""
        assert self.watch
        self.touched |= self.watch.touched()
        for path in _topmost(self.touched):
            yield from self._compare(path)

    def _compare(self, path: str) -> Iterator[tuple[str, os.stat_result | None]]:
        now, before = _status(self.root, path), _status(self.template, path)
        if now and before and stat.S_ISDIR(now.st_mode) and stat.S_ISDIR(before.st_mode):
            if now.st_mode != before.st_mode:
                (self.root / path).chmod(before.st_mode)  # or we might not get in
            for name in {*os.listdir(self.root / path), *os.listdir(self.template / path)}:  # noqa: PTH208
                yield from self._compare(os.path.normpath(f"{path}/{name}"))
        elif now and before:
            unmoved = (now.st_mtime_ns, now.st_size, now.st_mode) == (
                before.st_mtime_ns,
                before.st_size,
                before.st_mode,
            )
            # No program can set a file's ctime back.
            if not unmoved or (now.st_ctime_ns >= self.clean_since and not self._same(path, now, before)):
                yield path, before
        elif now or before:
            yield path, before

    def _same(self, path: str, now: os.stat_result, before: os.stat_result) -> bool:
        if (now.st_mode, now.st_size) != (before.st_mode, before.st_size):
            return False
        if stat.S_ISLNK(now.st_mode):
            return (self.root / path).readlink() == (self.template / path).readlink()
        filecmp.clear_cache()
        return filecmp.cmp(self.root / path, self.template / path, shallow=False)


def is_config(name: str) -> bool:
    """Whether OpenCode caches this path of a workspace, or something in it. Context files are only ever read."""
    parts = Path(name).parts
    return not parts or (parts[0] in (*AGENT_FILES, ".claude", ".agents") and parts[1:2] != ("context",))


def _legible(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _topmost(paths: set[str]) -> list[str]:
    """Without those inside another, whose folders may have become links to anywhere."""
    return [path for path in paths if not any(str(parent) in paths for parent in Path(path).parents)]


def _status(root: Path, path: str) -> os.stat_result | None:
    try:
        return os.lstat(f"{root}/{path}")
    except OSError:
        return None


def _files(root: Path, path: str) -> Iterator[str]:
    yield path
    if not (root / path).is_symlink():
        for folder, _, names in os.walk(root / path):
            inside = os.path.relpath(folder, root)
            yield from (f"{inside}/{name}" for name in names)
