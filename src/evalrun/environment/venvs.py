"""Make a Python virtual environment work from any copy of the template.

It names its own place, and an editable install's, by absolute paths. Left so, a trial's tests would
run the checkout's or the template's code, and not what the agent wrote.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from evalrun.opencode.adapt import replace_file

# sh runs the second line, and Python takes it for a string.
RELATIVE_SHEBANG = b"#!/bin/sh\n'''exec' \"$(dirname -- \"$0\")/python\" \"$0\" \"$@\"\n' '''\n"
SHEBANG = re.compile(rb"#!/\S+/bin/python[\d.]*\n|#!/bin/sh\n'''exec' \S+/bin/python[\d.]*['\"]? [^\n]*\n' '''\n")
OWN_FOLDER = b'"$(cd "$(dirname "${BASH_SOURCE:-$0}")/.." && pwd)"'
LONGEST_SCRIPT = 100_000


def relocate_venvs(project: Path, checkout: Path, included: Sequence[str]) -> None:
    """Those that `include:` brought from the checkout, or that `setup:` made near the project's top."""
    markers = [*project.glob("*/pyvenv.cfg"), *project.glob("*/*/pyvenv.cfg")]
    markers += [project / name / "pyvenv.cfg" for name in included]
    for venv in {marker.parent for marker in markers if marker.is_file() and marker.resolve() == marker}:
        old_places = (project, checkout)
        for script in _plain_files(venv, "bin/*"):
            _rewrite(script, _script(script, [place / venv.relative_to(project) for place in old_places]))
        for file in _plain_files(venv, "lib/*/site-packages/*.pth"):
            lines = (_search_path(line, file, project, checkout) for line in file.read_bytes().split(b"\n"))
            _rewrite(file, b"\n".join(lines))
        for file in _plain_files(venv, "lib/*/site-packages/__editable__*_finder.py"):
            # setuptools keeps the places of a flat layout's packages as string literals.
            up = os.path.relpath(project, file.parent)
            start = f"__import__('os').path.abspath(__file__ + '/../{up}') + '/".encode()
            content = file.read_bytes()
            for place in old_places:
                content = content.replace(b"'" + bytes(place) + b"/", start)
            _rewrite(file, content)


def _plain_files(venv: Path, pattern: str) -> list[Path]:
    files = (file for file in venv.glob(pattern) if file.resolve() == file and file.is_file())
    return [file for file in files if file.stat().st_size < LONGEST_SCRIPT]


def _script(script: Path, old_venvs: list[Path]) -> bytes:
    content = script.read_bytes()
    if script.name == "activate":
        for venv in old_venvs:
            old = rb"""(?<=VIRTUAL_ENV=)(['"]?)%s\1$""" % re.escape(bytes(venv))
            content = re.sub(old, OWN_FOLDER, content, flags=re.MULTILINE)
    elif shebang := SHEBANG.match(content):
        content = RELATIVE_SHEBANG + content[shebang.end() :]
    return content


def _search_path(line: bytes, file: Path, project: Path, checkout: Path) -> bytes:
    """A line of a .pth file may count from the file's own folder."""
    path = Path(os.fsdecode(line))
    for place in (project, checkout):
        if path.is_relative_to(place):
            return os.fsencode(os.path.relpath(project / path.relative_to(place), file.parent))
    return line


def _rewrite(file: Path, content: bytes) -> None:
    """As a new file: uv links its files to a cache."""
    if content != file.read_bytes():
        mode = file.stat().st_mode
        replace_file(file, content)
        file.chmod(mode)
