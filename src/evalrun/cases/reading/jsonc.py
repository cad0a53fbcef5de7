"""JSON as people edit it, with comments and trailing commas, as a tree that knows its lines."""

import re
from collections.abc import Iterator
from typing import Any

import pyjson5

from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import MAX_DEPTH, Node, read_text

COMMENT = r"//[^\n\r\u2028\u2029]*|/\*.*?\*/"
STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
TOKEN = re.compile(rf"(?P<comment>{COMMENT})|{STRING}|[][{{}}]|[^][{{}}\s\ufeff,:/]+", re.DOTALL)

Tokens = Iterator[tuple[str, int]]  # each with its line


def decode(text: str, found: Problems, first_line: int = 1) -> tuple[bool, Any]:
    """Tell whether the text is valid, and give its data."""
    try:
        return True, pyjson5.decode(text, maxdepth=MAX_DEPTH)
    except pyjson5.Json5NestingTooDeep:
        found.error(first_line, f"nested more than {MAX_DEPTH} levels deep. Flatten it.")
    except (pyjson5.Json5Exception, ValueError) as error:
        near = re.search(r"near (\d+)", str(getattr(error, "message", "")))
        line = first_line + (text.count("\n", 0, max(int(near[1]) - 1, 0)) if near else 0)
        found.error(line, f"not valid JSON. {_remedy(text, line - first_line)}")
    return False, None


def _remedy(text: str, line_index: int) -> str:
    line = text.split("\n")[line_index].strip()
    if not text.strip():
        return "The file is empty."
    if line.startswith("```"):
        return "Remove the Markdown fence."
    if re.search(r"(^|[:,[{]\s*)[\u201c\u201d]", line):
        return "Replace the curly quotes with straight ones."
    return "Check the commas, quotes and brackets on this line and the one before."


def read_jsonc(found: Problems, text: str | None = None, first_line: int = 1) -> Node | None:
    text = read_text(found) if text is None else text
    if text is None or not decode(text, found, first_line)[0]:
        return None
    # pyjson5 knows no lines. As it has accepted the text, the brackets and the order of tokens give the tree.
    tokens = _tokens(text, first_line)
    return _node(*next(tokens), tokens, found)


def _tokens(text: str, line: int) -> Tokens:
    counted_to = 0
    for match in TOKEN.finditer(text):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        if not match["comment"]:
            yield match[0], line


def _node(token: str, line: int, tokens: Tokens, found: Problems) -> Node:
    if token == "[":
        return Node(_items(tokens, found), line)
    if token == "{":
        return Node(_pairs(tokens, found), line)
    return Node(_text(token), line, plain=token[0] not in "\"'")


def _items(tokens: Tokens, found: Problems) -> list[Node]:
    items = []
    for token, line in tokens:
        if token == "]":
            break
        items.append(_node(token, line, tokens, found))
    return items


def _pairs(tokens: Tokens, found: Problems) -> dict[str, Node]:
    pairs: dict[str, Node] = {}
    for token, line in tokens:
        if token == "}":
            break
        key = _text(token)
        if key in pairs:
            found.warn(line, f"`{key}` is set on line {pairs[key].line} too, and only this one counts. Keep one.")
        pairs[key] = _node(*next(tokens), tokens, found)
        pairs[key].line = line
    return pairs


def _text(token: str) -> str:
    if token[0] not in "\"'":
        return token
    # An escape may give half of a surrogate pair, which no encoder takes.
    return str(pyjson5.decode(token)).encode(errors="replace").decode()
