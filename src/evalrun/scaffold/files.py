"""Renders templates and writes files. Nothing that exists is ever replaced."""

import functools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jinja2
from msgspec import Struct

from evalrun.cases.problems import shown
from evalrun.errors import InputError


class Outcome(Struct):
    """What a command wrote, what it left as it was, and what the user should know."""

    written: list[Path] = []
    kept: list[Path] = []
    notes: list[str] = []

    def create(self, path: Path, text: str) -> None:
        """Write the file, unless there is one."""
        if os.path.lexists(path):
            self.kept.append(path)
            return
        self.append(path, text.encode())

    def append(self, path: Path, data: bytes) -> None:
        make_folder(path.parent)
        with _writing(path), path.open("ab") as file:
            file.write(data)
        self.written.append(path)


def make_folder(path: Path) -> None:
    with _writing(path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {shown(path)}: {error.strerror}. Make room for it, then try again.") from None


def render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.j2").render(values)


@functools.cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("evalrun.scaffold")
    templates = jinja2.Environment(
        loader=loader, trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["quoted"] = quoted
    return templates


def quoted(value: object) -> str:
    """The value as JSON, which is YAML too. YAML refuses some characters that JSON leaves as they are."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() or char > "\uffff" else f"\\u{ord(char):04x}" for char in text)
