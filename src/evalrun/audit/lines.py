"""The line on which a setting stands."""

import re
from contextlib import suppress
from pathlib import Path

from evalrun.cases.problems import Problems
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.nodes import Node, SyntaxProblem, parse, read_text
from evalrun.opencode.permissions.ignored import Keys

UNQUOTED_COLON = re.compile(r"^(\w+\s*:\s*)[^\"'\s{\[].*:.*$", re.MULTILINE)


def settings_of(file: Path) -> Node:
    """A config, or a Markdown file's front matter, as a tree that knows its lines. Empty if it does not parse."""
    if file.suffix != ".md":
        return read_jsonc(Problems(file)) or Node("", 1)
    text = read_text(Problems(file), "replace") or ""
    matter = f"\n{text.partition(chr(10))[2]}".partition("\n---")[0]
    # OpenCode forgives a colon in a value that has no quotes.
    for attempt in (matter, UNQUOTED_COLON.sub(r"\1text", matter)) if text.startswith("---") else ():
        with suppress(SyntaxProblem):
            return parse(attempt)
    return Node("", 1)


def line_of(file: Path, keys: Keys) -> int:
    """The line of these keys, or of the nearest above them."""
    return settings_of(file).at(*keys).line
