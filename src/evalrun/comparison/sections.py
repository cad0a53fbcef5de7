"""A prompt as its sections: Markdown headings and tagged blocks. Each line belongs to the innermost one."""

import re
from collections.abc import Iterable
from math import ceil

from markdown_it import MarkdownIt
from msgspec import Struct

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # as Markdown counts them
FRONT_MATTER = re.compile(r"\A\ufeff?\s*---[ \t]*\r?\n(?:.*?\n)??---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
OPENING_TAG = re.compile(r"\s*<([A-Za-z][\w:.-]*)(\s[^<>]*)?(?<!/)>")
CLOSING_TAG = re.compile(r"</([A-Za-z][\w:.-]*)\s*>")
NAMING_ATTRIBUTE = re.compile(r"""\b(?:name|id|title)\s*=\s*["']([^"']+)""")
OPENING_TITLE = "(before the first section)"
CHARACTERS_A_TOKEN = 4
BELOW_ANY_HEADING = 7
# An agent with an empty prompt gets OpenCode's default one, which would put rules back.
PLACEHOLDER = "You are an assistant.\n"


class Section(Struct, kw_only=True):
    file: str
    title: str
    depth: int  # how many sections it lies in
    lines: list[int]  # indexes of its own, without those of the sections in it
    tokens: int = 0  # an estimate, of its own lines

    @property
    def line(self) -> int:
        return self.lines[0] + 1


class _Scope(Struct, kw_only=True):
    """A section that is still open."""

    section: Section
    level: int = 0  # of a heading
    last: int | None = None  # of a tagged block, the index of its closing line


def sections_of(file: str, text: str) -> list[Section]:
    """In the order of their first lines. Front matter is no section."""
    lines = LINE.findall(text)
    first = _body_start(text)
    headings, fenced = _read_markdown(lines, first)
    blocks = _tagged_blocks(lines, [index for index in range(first, len(lines)) if index not in fenced])
    opening = Section(file=file, title=OPENING_TITLE, depth=0, lines=[])
    sections = [opening]
    scopes: list[_Scope] = []

    def start(title: str, level: int = 0, last: int | None = None) -> None:
        sections.append(Section(file=file, title=title, depth=len(scopes), lines=[]))
        scopes.append(_Scope(section=sections[-1], level=level, last=last))

    for index in range(first, len(lines)):
        if index in blocks:
            if scopes and scopes[-1].level == BELOW_ANY_HEADING:
                scopes.pop()
            start(blocks[index][0], last=blocks[index][1])
        elif index in headings:
            title, level = headings[index]
            while scopes and scopes[-1].level >= level:
                scopes.pop()
            start(title, level=level)
        elif not scopes and len(sections) > 1 and lines[index].strip():
            start(f"(after {sections[-1].title})", level=BELOW_ANY_HEADING)
        closed = next((depth for depth, scope in enumerate(scopes) if scope.last == index), None)
        if closed is not None:
            scopes[closed].section.lines.append(index)
            del scopes[closed:]
        elif scopes:
            scopes[-1].section.lines.append(index)
        elif lines[index].strip():
            opening.lines.append(index)

    for section in sections:
        section.tokens = ceil(sum(len(lines[index]) for index in section.lines) / CHARACTERS_A_TOKEN)
    return [section for section in sections if section.lines]


def without(text: str, sections: Iterable[Section]) -> str:
    """The text with these sections' own lines taken out."""
    removed = {index for section in sections for index in section.lines}
    kept = [line for index, line in enumerate(LINE.findall(text)) if index not in removed]
    first = _body_start(text)
    is_empty = not "".join(kept[first:]).strip()
    return "".join(kept) + (PLACEHOLDER if removed and is_empty else "")


def _body_start(text: str) -> int:
    front = FRONT_MATTER.match(text)
    return len(LINE.findall(front[0])) if front else 0


def _read_markdown(lines: list[str], first: int) -> tuple[dict[int, tuple[str, int]], set[int]]:
    """The title and level of each heading by its line, and the lines in code fences."""
    # Prompts indent what lies inside a tag, and mean neither code nor HTML by it.
    parser = MarkdownIt("commonmark").disable(["html_block", "inline"])
    tokens = parser.parse("\n" * first + "".join(line.strip("\ufeff \t\r\n") + "\n" for line in lines[first:]))
    headings = {}
    fenced: set[int] = set()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type == "fence" and token.map:
            fenced.update(range(*token.map))
        elif token.type == "heading_open" and token.map and following:
            # A rule under a paragraph or a closing tag makes a heading of it, which no author means.
            is_accident = token.markup in "-=" and (token.map[1] - token.map[0] > 2 or "<" in following.content)
            if not is_accident and not lines[token.map[0]].lstrip().startswith(">"):
                headings[token.map[0]] = following.content, int(token.tag[1])
    return headings, fenced


def _tagged_blocks(lines: list[str], indexes: list[int]) -> dict[int, tuple[str, int]]:
    """By its first line, the title and last line of each block that starts and ends with a line."""
    blocks = {}
    unclosed: list[tuple[str, int, str]] = []
    for index in indexes:
        if opened := OPENING_TAG.match(lines[index].removeprefix("\ufeff")):
            named = NAMING_ATTRIBUTE.search(opened[2] or "")
            unclosed.append((opened[1], index, f"{opened[1]} {named[1]}" if named else opened[1]))
        for closed in CLOSING_TAG.findall(lines[index]):
            depth = next((depth for depth in reversed(range(len(unclosed))) if unclosed[depth][0] == closed), None)
            if depth is not None:
                _, start, title = unclosed[depth]
                del unclosed[depth:]
                if lines[index].rstrip().endswith(">"):
                    blocks[start] = title, index
    return blocks
