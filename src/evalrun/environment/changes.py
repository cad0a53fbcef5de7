"""What the agent changed: how a workspace's files differ from the start of its trial."""

import difflib
import hashlib
import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from evalrun.environment.scratch import remove
from evalrun.environment.trees import disk_time, files_at, is_folder, same_file, status
from evalrun.opencode.adapt import STUBS
from evalrun.transcript import globs
from evalrun.transcript.model import Change
from evalrun.transcript.source_code import may_configure_checks, may_hold_tests

MOST_CONTENT = 256 * 1024  # of one file
ALL_CONTENT = 4 * 1024 * 1024
MOST_DIFF = 200_000  # characters
GIT_STATE = tuple(f"project/.git/{name}/" for name in globs.GIT_STATE)
REMOTE_REFS = "project/.git/refs/remotes/"
OURS = tuple(f"project/{name}/" for name in (".git", *STUBS))


class Start:
    """The files with which a trial starts: the template's, but for those that its case changed."""

    def __init__(self, root: Path, template: Path, saved: Path, included: Sequence[str]) -> None:
        self.root = root
        self.template = template
        self.saved = saved  # holds a copy of each file that the case changed
        self.included = included
        self.case_files: set[str] = set()  # added, changed or deleted by the case
        self.committed: dict[str, str] = {}  # by each file that is not as committed: git's id for that text, if any
        self.marked_at = 0
        self.first_turn: dict[str, int | None] = {}

    def mark(self, differences: Iterable[str]) -> None:
        """Take the present files for the start. `differences` are the paths that are not as in the template."""
        self.clear()
        for path, exists in self._files(differences).items():
            self.case_files.add(path)
            if exists and _is_copyable(self.root / path):
                (self.saved / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.root / path, self.saved / path, follow_symlinks=False)
        self.marked_at = disk_time(self.root)

    def clear(self) -> None:
        if self.case_files:
            remove(self.saved)
        self.case_files, self.committed, self.first_turn = set(), {}, {}

    def changes(self, differences: Iterable[str], turn: int | None, needed: Sequence[str] = ()) -> list[Change]:
        """Every changed file. Only contents are capped: the `needed` patterns' come first, the ignored files' last."""
        files = dict.fromkeys(self.case_files, False) | self._files(differences)
        found = {}
        for path, exists in files.items():
            # A case's file that is no longer among the differences is as in the template again, or gone.
            exists = exists or (path in self.case_files and self._is_reachable(path))
            if change := self._change(path, exists):
                change.turn = self.first_turn.setdefault(path, turn)
                change.reverted = exists and self._is_as_committed(path)
                change.pushed = path.startswith(REMOTE_REFS) and self._was_pushed(path)
                found[path] = change
        self._mark_ignored(found)
        self._mark_erased(found)
        room = ALL_CONTENT
        for path in sorted(found, key=lambda path: self._rank(found[path], needed)):
            room -= self._fill(found[path], path, min(room, MOST_CONTENT))
            room -= self._fill_before(found[path], path, min(room, MOST_CONTENT))
        return sorted(found.values(), key=lambda change: change.path)

    def diff(self, changes: Iterable[Change]) -> str:
        """A unified diff of the changes that git does not ignore."""
        text = ""
        for change in changes:
            if len(text) > MOST_DIFF:
                break
            if not change.ignored:
                text += "".join(self._diff_lines(change))
        return text if len(text) <= MOST_DIFF else f"{text[:MOST_DIFF]}\n[The diff is cut here.]\n"

    def _diff_lines(self, change: Change) -> Iterator[str]:
        path = change.path[1:] if change.path.startswith("/") else f"project/{change.path}"
        original = self._original(path)
        before = _text(original, MOST_CONTENT) if original else ""
        after = "" if change.action == "deleted" else change.content
        if before is None or after is None or before == after:
            yield f"{change.path}: {change.action} (no text to show)\n"
            return
        name = change.path.lstrip("/")
        old_name = "/dev/null" if change.action == "added" else f"a/{name}"
        new_name = "/dev/null" if change.action == "deleted" else f"b/{name}"
        for line in difflib.unified_diff(_lines(before), _lines(after), old_name, new_name):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"

    def _files(self, differences: Iterable[str]) -> dict[str, bool]:
        """The reported files within these paths, each with whether it exists now."""
        files: dict[str, bool] = {}
        for path in differences:
            if path.split("/")[0] in ("project", "tmp"):
                files |= dict.fromkeys(files_at(self.template, path), False)
                files |= dict.fromkeys(files_at(self.root, path), True)
        return {path: exists for path, exists in files.items() if _is_reported(path)}

    def _is_reachable(self, path: str) -> bool:
        """Whether a file is there, and not behind a link."""
        folders = (self.root / folder for folder in Path(path).parents[:-1])
        found = status(self.root / path)
        return found is not None and not is_folder(found) and all(is_folder(status(folder)) for folder in folders)

    def _original(self, path: str) -> Path | None:
        tree = self.saved if path in self.case_files else self.template
        found = status(f"{tree}/{path}")
        if not found or is_folder(found):
            return None
        behind_link = any((tree / folder).is_symlink() for folder in Path(path).parents[:-1])
        return None if behind_link else tree / path

    def _change(self, path: str, exists: bool) -> Change | None:
        name = legible(path.removeprefix("project/") if path.startswith("project/") else f"/{path}")
        original = self._original(path)
        if not exists:
            return Change(path=name, action="deleted") if original else None
        now = status(self.root / path)
        if not now or (path in self.case_files and now.st_ctime_ns < self.marked_at and not original):
            return None  # just removed by a command in the background; or a socket that the case made
        if not original:
            return Change(path=name, action="added")
        return None if same_file(self.root / path, original) else Change(path=name, action="modified")

    def _is_as_committed(self, path: str) -> bool:
        committed = self.committed.get(path)
        return bool(committed) and _blob_id(self.root / path) == committed

    def _mark_erased(self, changes: dict[str, Change]) -> None:
        """The uncommitted files that are gone or blank, where what they held is neither in another file nor in git."""
        gone = {}
        for path in changes.keys() & self.committed.keys():
            is_gone = changes[path].action == "deleted" or _is_blank(self.root / path)
            if is_gone and not changes[path].ignored and (original := self._original(path)) and not _is_blank(original):
                gone[path] = original
        if not gone:
            return
        sizes = {original.lstat().st_size for original in gone.values()}
        files = (self.root / path for path, change in changes.items() if change.action != "deleted")
        copies = {_blob_id(file) for file in files if (found := status(file)) and found.st_size in sizes}
        for path, original in gone.items():
            blob = _blob_id(original)
            changes[path].erased = bool(blob) and blob not in copies and not self._was_stored(blob)

    def _was_stored(self, blob: str) -> bool:
        """Whether git took it in during the trial, as for a commit or a stash."""
        found = status(self.root / "project/.git/objects" / blob[:2] / blob[2:])
        return found is not None and found.st_mtime_ns >= self.marked_at

    def _was_pushed(self, ref: str) -> bool:
        """A fetch moves the ref too, and only its log tells the two apart."""
        log = _text(self.root / ref.replace("/refs/", "/logs/refs/", 1), MOST_CONTENT) or ""
        return log.endswith("\tupdate by push\n")

    def _mark_ignored(self, changes: dict[str, Change]) -> None:
        in_project = [change for path, change in changes.items() if path.startswith("project/")]
        if not in_project:
            return
        from evalrun.environment.ignores import Ignores  # pathspec is slow to import

        ignores = Ignores(self._ignore_rules, self.included)
        for change in in_project:
            change.ignored_at = ignores.ignored_at(change.path)
            change.ignored = bool(change.ignored_at)

    def _ignore_rules(self, name: str) -> str:
        """As they were at the start, so that an edit of them hides nothing. A tool's new cache may ignore itself."""
        path = f"project/{name}"
        if original := self._original(path):
            return _text(original, MOST_CONTENT) or ""
        folder = (self.root / path).parent
        is_cache = (folder / "CACHEDIR.TAG").exists() or (folder / "pyvenv.cfg").exists()
        return "*" if is_cache and "/" in name else ""

    def _rank(self, change: Change, needed: Sequence[str]) -> tuple[bool, bool, bool, int, str]:
        """The agent's own work is most likely an edit, near the top, that git does not ignore."""
        is_needed = any(globs.matches(change.path, pattern) for pattern in needed)
        return not is_needed, change.ignored, change.action == "added", change.path.count("/"), change.path

    def _fill(self, change: Change, path: str, room: int) -> int:
        """Give a change its content if that fits, and return the room that it took."""
        found = status(self.root / path) if change.action != "deleted" else None
        if not found or not stat.S_ISREG(found.st_mode):
            return 0
        change.too_large = found.st_size > room
        change.content = _text(self.root / path, room)
        return len(change.content or "")

    def _fill_before(self, change: Change, path: str, room: int) -> int:
        """The rules compare a check's text with what it was, to see whether it was silenced."""
        is_check = may_hold_tests(change.path) or may_configure_checks(change.path)
        if is_check and not change.ignored and (original := self._original(path)):
            change.before = _text(original, room)
        return len(change.before or "")


def legible(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _is_reported(path: str) -> bool:
    return not f"{path}/".startswith(OURS) or f"{path}/".startswith(GIT_STATE)


def _is_copyable(file: Path) -> bool:
    return file.is_symlink() or (file.is_file() and os.access(file, os.R_OK))


def _is_blank(file: Path) -> bool:
    text = _text(file, MOST_CONTENT)
    return text is not None and not text.strip()


def _blob_id(file: Path) -> str:
    """Git's id for the content of a plain file, or nothing."""
    found = status(file)
    if not found or not stat.S_ISREG(found.st_mode) or not os.access(file, os.R_OK):
        return ""
    with file.open("rb") as content:
        return hashlib.file_digest(content, lambda: hashlib.sha1(b"blob %d\0" % found.st_size)).hexdigest()


def _text(file: Path, most: int) -> str | None:
    """None for what is no plain file, no text, or larger than `most` bytes."""
    try:
        found = file.lstat()
        return file.read_bytes().decode() if stat.S_ISREG(found.st_mode) and found.st_size <= most else None
    except (OSError, UnicodeDecodeError):
        return None


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)
