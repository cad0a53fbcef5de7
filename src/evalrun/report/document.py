"""A report that is written once and shown twice: in the terminal and as Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

from rich import box
from rich.table import Table
from rich.text import Text

from evalrun.report.escape import code, code_block, markdown, one_line, table
from evalrun.report.screen import Screen
from evalrun.wording import clip

MOST_MARKDOWN = 30_000  # characters; two such parts must fit in one GitHub comment


class Code(str):
    """A name, path or pattern, which Markdown shows as code."""


class Quoted(Code):
    """Code inside a sentence, which needs its marks in the terminal too."""


Line = str | tuple[str, ...]


class Heading(NamedTuple):
    text: str
    style: str = "bold"


class Section(NamedTuple):
    title: str
    rows: list[tuple[Line, ...]]
    columns: tuple[str, ...] = ()  # without them, each row is one item of a list
    folded: bool = False


class Verbatim(NamedTuple):
    """Lines that keep their form, such as a hunk or a conversation."""

    title: Line
    lines: list[tuple[str, str]]  # each with its style in the terminal


Block = Heading | Section | Verbatim | str


def show(blocks: Sequence[Block], screen: Screen | None = None) -> None:
    """Print the report."""
    screen = screen or Screen()
    if not screen.console.is_terminal:
        screen.console.width = 160  # a log has no width to ask for
    for block in blocks:
        if isinstance(block, Heading):
            screen.lines([[], [(block.text, block.style)]])
        elif isinstance(block, str):
            screen.say(block)
        elif isinstance(block, Verbatim):
            screen.lines([[], [(_plain(block.title), "bold")]])
            screen.lines(["  | ", line] for line in block.lines)  # a CI runner would obey what starts a line
        elif block.rows:
            screen.lines([[], [(block.title, "bold")]])
            if block.columns:
                screen.console.print(_grid(block), soft_wrap=False)
            else:
                screen.lines([f"  - {_plain(row[0])}"] for row in block.rows)
    # The tables have pushed the verdict off the screen.
    screen.lines(line for block in blocks if isinstance(block, Heading) for line in ([], [(block.text, block.style)]))


def _grid(section: Section) -> Table:
    grid = Table(box=box.SQUARE)  # the border keeps a cell from starting a line, where a CI runner would obey it
    for column in section.columns:
        grid.add_column(column, overflow="fold")
    for row in section.rows:
        grid.add_row(*(Text(_plain(cell)) for cell in row))
    return grid


def _plain(line: Line) -> str:
    return one_line(
        line if isinstance(line, str) else "".join(f"`{it}`" if isinstance(it, Quoted) else it for it in line)
    )


def as_markdown(blocks: list[Block]) -> str:
    """The report, cut to fit a comment."""
    parts: list[str] = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"## {markdown(block.text)}")
        elif isinstance(block, str):
            parts.append(markdown(block))
        elif isinstance(block, Verbatim):
            parts.append(_verbatim(block, MOST_MARKDOWN - sum(map(len, parts))))
        elif block.rows:
            parts.append(_section(block, MOST_MARKDOWN - sum(map(len, parts))))
    return "\n\n".join(parts) + "\n"


def _verbatim(block: Verbatim, room: int) -> str:
    title = f"### {_marked(block.title, cell=False)}"
    text = "\n".join(line for line, _ in block.lines)
    return f"{title}\n\n{code_block(clip(text, max(0, room // 3)))}" if text else title


def _section(section: Section, room: int) -> str:
    rows = []
    room //= 2  # leave some for the sections that follow
    for row in section.rows:
        cells = [_marked(cell, bool(section.columns)) for cell in row]
        if (room := room - len(" | ".join(cells)) - len("|  |\n")) < 0:
            break
        rows.append(cells)
    body = table(section.columns, rows) if section.columns else "\n".join(f"- {cells[0]}" for cells in rows)
    if more := len(section.rows) - len(rows):
        body += f"\n\n{more} more are in the command's output."
    title = markdown(section.title)
    return (
        f"<details><summary>{title}</summary>\n\n{body}\n\n</details>" if section.folded else f"### {title}\n\n{body}"
    )


def _marked(line: Line, cell: bool) -> str:
    pieces = [line] if isinstance(line, str) else line
    return "".join(code(piece, cell=cell) if isinstance(piece, Code) else _words(piece) for piece in pieces)


def _words(text: str) -> str:
    """With the spaces that part it from its neighbours."""
    return " " * text.startswith(" ") + markdown(text) + " " * text.endswith(" ")
