"""Finds the input files of a skill's case, and decides where they lie in the workspace: the format does not say."""

import os
import posixpath
import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from msgspec import Struct

from evalrun.cases.hashing import files_in
from evalrun.cases.reading.checks import escapes
from evalrun.cases.reading.references import is_inside

PATH_CHARACTER = r"[\w./~@+-]"


class Inputs(Struct, kw_only=True):
    files: dict[str, Path] = {}  # by their path in the workspace
    places: list[str] = []  # of the files and folders that the case lists
    missing: list[str] = []


def find_inputs(names: list[str], prompt: str, starts: list[Path], root: Path, answers: Collection[Path]) -> Inputs:
    """Look for each name from each of `starts` in turn. `answers` are files that stay out even of a listed folder."""
    inputs = Inputs()
    sources = {}
    for written in names:
        name = posixpath.normpath(written.strip().replace("\\", "/"))
        paths = [Path(os.path.normpath(start / name)) for start in starts]
        if source := next((path for path in paths if is_inside(path, root) and os.path.exists(path)), None):  # noqa: PTH110
            sources[name] = source
        else:
            inputs.missing.append(written)
    for source, place in _places(sources, prompt).items():
        inner = files_in(source) if source.is_dir() else {"": source}
        for name, file in inner.items():
            if file.is_file() and file not in answers and is_inside(file, root):
                inputs.files[str(PurePosixPath(place, name))] = Path(os.path.realpath(file))
        inputs.places.append(f"{place}/" if source.is_dir() else place)
    return inputs


def _places(sources: dict[str, Path], prompt: str) -> dict[Path, str]:
    """A file lies where the prompt says. The rest lie at the top, and keep their places relative to each other."""
    named = {source: _place_in_prompt(name, prompt) for name, source in sources.items()}
    rest = [source for source, place in named.items() if not place]
    top = Path(os.path.commonpath([source.parent for source in rest])) if rest else Path()
    places = {source: place or source.relative_to(top).as_posix() for source, place in named.items()}
    if len(set(places.values())) < len(places):  # two files of one name, and the prompt gives one path
        top = Path(os.path.commonpath([source.parent for source in places]))
        return {source: source.relative_to(top).as_posix() for source in places}
    return places


def _place_in_prompt(name: str, prompt: str) -> str | None:
    """Find the file's own path, that of a folder around it, or another relative path that ends in its name."""
    path = PurePosixPath(name)
    if not escapes(name):
        around = [folder for folder in path.parents if len(folder.parts) > 1]
        if path.parent.parts and any(_mentions(prompt, re.escape(str(part))) for part in (path, *around)):
            return name
    other = _mentions(prompt, rf"(?:[\w.@+-]+/)+{re.escape(path.name)}") if path.name else None
    if other and not escapes(other) and ".git" not in other.lower().split("/"):
        return posixpath.normpath(other)
    return None


def _mentions(prompt: str, pattern: str) -> str | None:
    # ASCII, as Chinese and Korean put no space between a path and the next word.
    match = re.search(rf"(?<!{PATH_CHARACTER})(?:\./)?({pattern})(?![\w-]|\.\w)", prompt, re.ASCII)
    return match[1] if match else None
