"""Which paths of a folder have been touched, without looking at the others."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evalrun.environment.trees import status

if sys.platform == "linux":
    from inotify_simple import INotify, flags

    TOUCHED = flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO | flags.MODIFY | flags.ATTRIB
    MASK = TOUCHED | flags.CLOSE_WRITE | flags.DONT_FOLLOW | flags.ONLYDIR

EVERYTHING = "."
REPLACED = ("overlay.opaque", "overlay.redirect")  # the attributes of a folder that hides the template's


class Watch:
    """Where the system cannot tell (not Linux, too many folders, too many events), everything counts as touched."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folders: dict[int, str] = {}
        self.inotify = None
        if sys.platform == "linux":
            with suppress(OSError):
                self.inotify = INotify(nonblocking=True)

    def add(self, path: str) -> None:
        """Watch the folders at and below a path."""
        if not self.inotify or (self.root / path).is_symlink():
            return
        try:
            for folder, _, _ in os.walk(self.root / path):
                self.folders[self.inotify.add_watch(folder, MASK)] = os.path.relpath(folder, self.root)
        except OSError:
            self.close()

    def touched(self) -> set[str]:
        """Since the last call. A folder stands for all that is in it."""
        if not self.inotify:
            return {EVERYTHING}
        paths = set()
        while events := self.inotify.read(timeout=0):
            for event in events:
                if event.mask & flags.Q_OVERFLOW:
                    paths.add(EVERYTHING)
                elif event.mask & flags.IGNORED:
                    self.folders.pop(event.wd, None)
                elif event.wd in self.folders:
                    paths.add(os.path.normpath(f"{self.folders[event.wd]}/{event.name}"))
        return paths

    def close(self) -> None:
        if self.inotify:
            self.inotify.close()
        self.inotify = None


class UpperLayer:
    """An overlay needs no watch: all that was ever touched is in its upper layer."""

    def __init__(self, upper: Path, template: Path) -> None:
        self.upper = upper
        self.template = template

    def add(self, path: str) -> None:
        """Nothing has to be set up."""

    def touched(self) -> set[str]:
        """Since the overlay was mounted. A folder stands for all that is in it."""
        return set(self._below(EVERYTHING))

    def _below(self, folder: str) -> Iterator[str]:
        for entry in os.scandir(self.upper / folder):
            path = os.path.normpath(f"{folder}/{entry.name}")
            if entry.is_dir(follow_symlinks=False) and self._only_holds_changes(entry, path):
                yield from self._below(path)
            else:
                yield path

    def _only_holds_changes(self, entry: os.DirEntry[str], path: str) -> bool:
        """Else the folder itself is new, moved, made anew, or has another mode."""
        before = status(self.template / path)
        if not before or before.st_mode != entry.stat().st_mode:
            return False
        return not any(name.endswith(REPLACED) for name in os.listxattr(entry.path))

    def close(self) -> None:
        """Nothing is held open."""
