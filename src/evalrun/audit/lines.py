"""The line on which a setting stands."""

import re
from contextlib import suppress
from pathlib import Path

from evalrun.cases.problems import Problems
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.nodes import Node, SyntaxProblem, parse, read_text
from evalrun.opencode.permissions.written import Keys

UNQUOTED_COLON = re.compile(r"^(\w+\s*:\s*)[^\"'\s{\[].*:.*$", re.MULTILINE)


def settings_of(file: Path) -> Node:
    """A config, or a Markdown file's front matter, as a tree that knows its lines. Empty if it does not parse."""
    if file.suffix != ".md":
        return read_jsonc(Problems(file)) or Node("", 1)
    text = read_text(Problems(file), "replace") or ""
    if not text.startswith("---"):
        return Node("", 1)
    after_opening = text.partition("\n")[2]
    matter = f"\n{after_opening}".partition("\n---")[0]  # the empty first line keeps the numbering
    # OpenCode forgives a colon in a value that has no quotes.
    for attempt in (matter, UNQUOTED_COLON.sub(r"\1text", matter)):
        with suppress(SyntaxProblem):
            return parse(attempt)
    return Node("", 1)


def line_of(file: Path, keys: Keys) -> int:
    """The line of these keys, or of the nearest above them."""
    return settings_of(file).at(*keys).line
