"""YAML as a tree that knows its lines. Scalars stay text until the schema says what they are."""

import os
import re
from typing import Any

import yaml
from msgspec import Struct

from evalrun.cases.problems import Problems

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 64
MAX_VALUES = 200_000  # with aliases written out
MAX_CHARACTERS = 8 * MAX_BYTES  # likewise

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?")

QUOTE_IT = "Check the indentation, and put quotes around text that holds `: ` or starts with a sign."
REMEDIES = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^ *\xa0|[:-]\xa0": "Replace the no-break space, as copied from a web page, with a plain one.",
    r"^```": "Remove the Markdown fence.",
}


class Node(Struct):
    """A scalar, a list or a map, with the line that it starts on."""

    value: "str | list[Node] | dict[str, Node]"
    line: int  # of its key, where it has one
    plain: bool = False  # a scalar without quotes

    def at(self, *path: str | int) -> "Node":
        """The node at the path, or the nearest one above it."""
        node = self
        for step in path:
            if isinstance(node.value, str) or (isinstance(node.value, dict) and step not in node.value):
                break
            try:
                node = node.value[step]  # type: ignore[index]
            except (LookupError, TypeError):
                break
        return node

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def line_of(self, text: str) -> int:
        """The line of the first key or value below that is `text`, else this node's."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.value == text or node.has(text):
                return node.at(text).line
            if not isinstance(node.value, str):
                pending.extend(reversed(node.value.values() if isinstance(node.value, dict) else node.value))
        return self.line

    def data(self) -> Any:
        """Plain data, by YAML 1.2, in which `yes` is a word."""
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data() for node in self.value]
        if not self.plain:
            return self.value
        if self.value in NULLS:
            return None
        if INTEGER.fullmatch(self.value):
            return int(self.value)
        if FLOAT.fullmatch(self.value):
            return float(self.value)
        return BOOLEANS.get(self.value, self.value)


class SyntaxProblem(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_text(found: Problems, errors: str = "strict") -> str | None:
    """Read the file of `found`, with plain line ends and no byte order mark. If that fails, report why."""
    try:
        with found.file.open("rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size <= MAX_BYTES:
                return file.readall().decode("utf-8-sig", errors).replace("\r\n", "\n")
        found.error(1, f"the file is larger than {MAX_BYTES >> 20} MB. Split it, or move big texts to a workspace.")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        found.error(line, "the file is not UTF-8. Save it as UTF-8.")
    except OSError as error:
        found.error(1, f"the file cannot be read: {error.strerror}.")
    return None


def read_yaml(found: Problems, text: str | None = None) -> Node | None:
    """Parse the file of `found`, or `text` in its place. If that fails, report why."""
    text = read_text(found) if text is None else text
    if text is None:
        return None
    try:
        return parse(text)
    except SyntaxProblem as problem:
        found.error(problem.line, str(problem))
        return None


def parse(text: str) -> Node:
    """Parse one YAML document, or raise a SyntaxProblem that gives a remedy."""
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        last_line = text.rstrip().count("\n") + 1
        line = min(error.problem_mark.line + 1, last_line) if error.problem_mark else 1
        begun = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
        near = "\n".join(text.split("\n")[max(line - 2, 0) : line])
        remedy = next((remedy for sign, remedy in REMEDIES.items() if re.search(sign, near, re.MULTILINE)), QUOTE_IT)
        raise SyntaxProblem(line, f"not valid YAML: {error.problem}{begun}. {remedy}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise SyntaxProblem(line, "not valid YAML: it holds a control character. Remove it.") from None


class _Anchor(Struct, kw_only=True):
    """An anchored node, and what each alias of it adds to the document's size."""

    node: Node
    values: int
    characters: int
    height: int


class _Builder:
    """Works from the parser's events: its own composer has no limits, and overflows the C stack on deep nesting."""

    def __init__(self, text: str) -> None:
        self.next = Loader(text).get_event
        self.anchors: dict[str, _Anchor] = {}
        self.values = self.characters = self.deepest = 0

    def document(self) -> Node:
        documents = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, 0)).value != "":
                documents.append(node)
        if len(documents) > 1:
            raise SyntaxProblem(documents[1].line, "a second YAML document starts here. Use one file each, or a list.")
        return documents[0] if documents else Node("", 1, plain=True)

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if type(event) is yaml.ScalarEvent and not event.tag and not event.anchor:  # nearly every node
            self.count(line, 1, len(event.value), depth)
            return Node(event.value, line, plain=not event.style)
        if type(event) is yaml.AliasEvent:
            return self.alias(str(event.anchor), line, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise SyntaxProblem(line, f"YAML takes {event.tag} for a tag. Put quotes around the text.")
        if event.anchor:
            values, characters, deepest = self.values, self.characters, self.deepest
            self.deepest = depth
        if type(event) is yaml.ScalarEvent:
            is_tagged_text = (event.tag or "").endswith(":str")
            node = Node(event.value, line, plain=not event.style and not is_tagged_text)
            self.count(line, 1, len(event.value), depth)
        else:
            self.count(line, 1, 0, depth)
            is_map = type(event) is yaml.MappingStartEvent
            node = Node(self.map(depth) if is_map else self.items(depth), line)
        if event.anchor:
            self.anchors[event.anchor] = _Anchor(
                node=node,
                values=self.values - values,
                characters=self.characters - characters,
                height=self.deepest - depth,
            )
            self.deepest = max(deepest, self.deepest)
        return node

    def alias(self, name: str, line: int, depth: int) -> Node:
        if name not in self.anchors:
            raise SyntaxProblem(line, f"YAML takes *{name} for an alias, and it has no anchor. Put quotes around it.")
        anchor = self.anchors[name]
        self.count(line, anchor.values, anchor.characters, depth + anchor.height)
        return Node(anchor.node.value, line, plain=anchor.node.plain)

    def count(self, line: int, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        if depth > self.deepest:
            self.deepest = depth
            if depth > MAX_DEPTH:
                raise SyntaxProblem(line, f"nested more than {MAX_DEPTH} levels deep. Flatten it.")
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            limits = f"{MAX_VALUES:,} values or {MAX_CHARACTERS >> 20} MB"
            raise SyntaxProblem(line, f"too large: over {limits} with its aliases written out. Split the file.")

    def items(self, depth: int) -> list[Node]:
        items = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            items.append(self.node(event, depth + 1))
        return items

    def map(self, depth: int) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key = self.node(event, depth + 1)
            if not isinstance(key.value, str):
                raise SyntaxProblem(key.line, "a key must be text. Put quotes around text that starts with { or [.")
            if key.value in pairs:
                raise SyntaxProblem(key.line, f"`{key.value}` is set on line {pairs[key.value].line} too. Keep one.")
            pairs[key.value] = self.node(self.next(), depth + 1)
            pairs[key.value].line = key.line
        if "<<" in pairs:
            merged = pairs.pop("<<")
            for source in merged.value if isinstance(merged.value, list) else [merged]:
                if not isinstance(source.value, dict):
                    raise SyntaxProblem(merged.line, "`<<` merges maps only.")
                pairs = source.value | pairs
        return pairs
