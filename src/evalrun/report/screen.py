"""Writing to a terminal or a CI log."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from evalrun.report.escape import one_line

Span = str | tuple[str, str]  # text, with or without a style


class Screen:
    """Standard output or error, on which no text can act as markup or as an escape code."""

    def __init__(self, *, stderr: bool = False) -> None:
        self.console = Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)

    def say(self, *spans: Span) -> None:
        self.lines([spans])

    def lines(self, lines: Iterable[Iterable[Span]]) -> None:
        styled = [[(span, "") if isinstance(span, str) else span for span in line] for line in lines]
        safe = [[(self._printable(text), style) for text, style in line] for line in styled]
        if not self.console.is_terminal:
            plain = "".join("".join(text for text, _ in line) + "\n" for line in safe)
            print(plain, end="", file=self.console.file, flush=True)
        elif safe:
            self.console.print(Text("\n").join(Text.assemble(*line) for line in safe))

    def _printable(self, text: str) -> str:
        return one_line(text).encode(self.console.encoding, "backslashreplace").decode(self.console.encoding)


def warn(text: str) -> None:
    print(f"warning: {one_line(text)}", file=sys.stderr)
