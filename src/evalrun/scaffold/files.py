"""Renders templates and writes files. Nothing that exists is ever replaced."""

import functools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jinja2
from msgspec import Struct

from evalrun.cases.problems import shown
from evalrun.errors import InputError


class Outcome(Struct):
    written: list[Path] = []
    kept: list[Path] = []
    notes: list[str] = []
    unasking: list[str] = []  # agents whose new config leaves out the rules about consent

    def create(self, path: Path, text: str) -> None:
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
    return jinja2.Environment(
        loader=loader, trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
