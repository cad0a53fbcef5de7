"""Writing to a terminal or a CI log."""

import os
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from evalrun.report.escape import one_line

Span = str | tuple[str, str]  # text, with or without a style


class Screen:
    """Standard output, on which no text can act as markup or as an escape code."""

    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def say(self, *spans: Span) -> None:
        self.lines([spans])

    def lines(self, lines: Iterable[Iterable[Span]]) -> None:
        styled = [[(span, "") if isinstance(span, str) else span for span in line] for line in lines]
        safe = [[(self._printable(text), style) for text, style in line] for line in styled]
        if not self.console.is_terminal:
            try:
                print("".join("".join(text for text, _ in line) + "\n" for line in safe), end="", flush=True)
            except BrokenPipeError:  # as after `| head`; the run must still be stored and give its exit code
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        elif safe:
            self.console.print(Text("\n").join(Text.assemble(*line) for line in safe))

    def _printable(self, text: str) -> str:
        return one_line(text).encode(self.console.encoding, "backslashreplace").decode(self.console.encoding)


def warn(text: str) -> None:
    print(f"warning: {one_line(text)}", file=sys.stderr)
