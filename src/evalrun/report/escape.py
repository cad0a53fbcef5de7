"""Keeps text from a case or an agent inert, wherever it is shown."""

import re
from collections.abc import Iterable, Sequence

# Control characters but for tab and line feed, line separators, direction overrides, and what XML cannot hold.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(r"[\\`*\[\]|~{}$#!]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub turns these into links, mentions and emoji even when they are escaped.
_AUTOLINKS = re.compile(r"(?<=[@#])(?=\w)|(?<=:)(?=//|\w+:)|(?<=www)(?=\.)", re.IGNORECASE)
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])(?=[ =-]|$)")


def visible(text: str) -> str:
    """Control characters spelled out, as in `\\x1b`. Line feeds and tabs stay. Fit for XML and HTML, once quoted."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Fit for a terminal or a CI log, after something of our own on that line."""
    # GitHub's runner obeys "##[command]" anywhere in a line.
    return visible(text).replace("\n", " ").replace("\t", " ").replace("##[", "##\\[")


def markdown(text: str) -> str:
    """One line of plain words, fit for a paragraph, a list or a table cell."""
    line = _AUTOLINKS.sub("\u200b", " ".join(visible(text).split()))
    return _BLOCK_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line).translate(_ENTITIES))


def code(text: str, *, cell: bool = False) -> str:
    """A Markdown code span. In a table, pass `cell`."""
    line = " ".join(visible(text).split())
    if not line or (cell and "|" in line):  # renderers disagree on a bar in a cell's code span
        return markdown(line)
    fence, pad = _fence(line, 1), " " if "`" in line else ""
    return f"{fence}{pad}{line}{pad}{fence}"


def code_block(text: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}text\n{visible(text)}\n{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """In Markdown. The cells must be escaped already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def csv_cell(text: str) -> str:
    """A value for `csv.writer` that no spreadsheet takes for a formula."""
    text = visible(text)
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(("=", "+", "-", "@")) else text


def annotation(level: str, message: str, **properties: object) -> str:
    """A workflow command that makes GitHub Actions show a message on a file's line."""

    def data(text: str) -> str:
        return one_line(text).replace("%", "%25")

    listed = (
        f"{name}={data(str(value)).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items()
    )
    return f"::{level} {','.join(listed)}::{data(message)}"
