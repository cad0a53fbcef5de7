"""The folders that cases name as their `fixture`. What lies in one is a workspace's file, never a case or a config."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evalrun.cases.hashing import LITTER
from evalrun.cases.reading.loading import read_cases
from evalrun.project import Project


def fixture_folders(project: Project) -> set[Path]:
    folders: set[Path] = set()
    for file in _files_that_say(b"fixture", project.cases):
        if folders.isdisjoint(file.parents):
            cases = [loaded.case for loaded in read_cases(file, project.root).cases]
            folders |= {Path(case.fixture) for case in cases if case.fixture}
    return folders


def _files_that_say(word: bytes, folder: Path) -> Iterator[Path]:
    """Find the YAML files that hold a word, those of outer folders first. Most need no parsing then."""
    for top, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - LITTER)
        for name in names:
            if name.lower().endswith((".yaml", ".yml")):
                with suppress(OSError), io.FileIO(f"{top}/{name}") as file:  # a Path for each doubles the time
                    if word in file.readall():
                        yield Path(top, name)
