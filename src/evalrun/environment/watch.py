"""Which paths of a folder have been touched, without looking at the others."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    from inotify_simple import INotify, flags

    TOUCHED = flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO | flags.MODIFY | flags.ATTRIB
    MASK = TOUCHED | flags.CLOSE_WRITE | flags.DONT_FOLLOW | flags.ONLYDIR

EVERYTHING = "."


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
