"""What is wrong with a file, and where."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from evalrun.errors import InputError

MOST_IN_AN_ERROR = 20


class Problem(Struct, frozen=True, order=True):
    file: Path
    line: int
    severity: Literal["error", "warning"]
    message: str

    @property
    def place(self) -> str:
        return f"{shown(self.file)}:{self.line}"

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.message}")


class Problems(Struct):
    """Collects the problems of one file. Given a list, it adds to that."""

    file: Path
    problems: list[Problem] = []

    def error(self, line: int, message: str) -> None:
        self.problems.append(Problem(file=self.file, line=line, severity="error", message=message))

    def warn(self, line: int, message: str) -> None:
        self.problems.append(Problem(file=self.file, line=line, severity="warning", message=message))


def shown(path: Path) -> str:
    """The path as the user would type it."""
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")


def printable(text: str) -> str:
    """Write control characters as escapes, so that a file's text cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return sorted({problem for problem in problems if problem.severity == "error"})


def refuse(problems: Iterable[Problem]) -> None:
    """Raise if any of them is an error."""
    lines = [str(problem) for problem in errors_in(problems)]
    if len(lines) > MOST_IN_AN_ERROR:
        lines[MOST_IN_AN_ERROR:] = [f"and {len(lines) - MOST_IN_AN_ERROR} more. `evalrun validate` lists them all."]
    if lines:
        raise InputError("\n".join(lines))
