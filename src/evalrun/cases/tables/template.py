"""A case with `{{name}}` placeholders, prepared once and then filled for each row."""

import json
import re
from collections.abc import Callable
from functools import partial

from evalrun.cases.reading.nodes import Node
from evalrun.cases.tables import quoting
from evalrun.cases.tables.quoting import Unfit
from evalrun.cases.tables.rows import column_name

# `{{!name}}` stands for the text `{{name}}`.
PLACEHOLDER = re.compile(r"\{\{(?:!(?P<literal>[^{}]*)| *(?P<name>[^\W\d][\w -]{0,79}?) *)\}\}")

Values = dict[str, Node]
Filler = Callable[[Values], Node]


class UnfitValue(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Template:
    def __init__(self, case: Node) -> None:
        self.lines: dict[str, int] = {}  # where each column is first used, in the order of use
        self.size = 0  # about what one filled case takes, in characters
        self.fill = self._prepare(case, ()) or partial(_unchanged, case)

    def _prepare(self, node: Node, keys: tuple[str, ...]) -> Filler | None:
        """Give None for a part with no placeholder, which all rows then share."""
        self.size += 50
        if isinstance(node.value, str):
            return self._scalar(node, node.value, quoting.language_of(keys))
        if isinstance(node.value, list):
            return self._list(node, node.value, keys)
        return self._map(node, node.value, keys)

    def _list(self, node: Node, items: list[Node], keys: tuple[str, ...]) -> Filler | None:
        fillers = [self._prepare(item, keys) for item in items]
        if not any(fillers):
            return None
        parts = [filler or partial(_unchanged, item) for filler, item in zip(fillers, items, strict=True)]
        return lambda values: Node([part(values) for part in parts], node.line)

    def _map(self, node: Node, pairs: dict[str, Node], keys: tuple[str, ...]) -> Filler | None:
        key_fillers = {key: self._scalar(Node(key, item.line), key, "text") for key, item in pairs.items()}
        item_fillers = {key: self._prepare(item, (*keys, key)) for key, item in pairs.items()}
        if not any(key_fillers.values()) and not any(item_fillers.values()):
            return None

        def fill(values: Values) -> Node:
            filled = {}
            for key, item in pairs.items():
                fill_key, fill_item = key_fillers[key], item_fillers[key]
                name = _as_text(fill_key(values)) if fill_key else key
                if name in filled:
                    raise UnfitValue(item.line, f"`{name}` is set twice once the values are filled in. Rename one")
                filled[name] = fill_item(values) if fill_item else item
            return Node(filled, node.line)

        return fill

    def _scalar(self, node: Node, text: str, language: quoting.Language) -> Filler | None:
        self.size += len(text)
        if not PLACEHOLDER.search(text):
            return None
        texts, names = _split(text)
        for name in names:
            self.lines.setdefault(name, node.line)
        if not names:
            return partial(_unchanged, Node(texts[0], node.line))
        if language == "shell":
            from evalrun.cases.tables.shell import ShellCommand  # its parser is slow to import

            join = ShellCommand(texts).fill
        else:
            join = partial(quoting.fill, language, texts)

        def fill(values: Values) -> Node:
            try:
                if texts == ["", ""] and language != "shell":
                    return _whole(values[names[0]], node.line, language)
                return Node(join([_as_text(values[name]) for name in names]), node.line)
            except Unfit as error:
                raise UnfitValue(node.line, str(error)) from None

        return fill


def _unchanged(node: Node, _: Values) -> Node:
    return node


def _split(text: str) -> tuple[list[str], list[str]]:
    """Give the texts around the placeholders, and their names."""
    texts, names = [""], []
    end = 0
    for match in PLACEHOLDER.finditer(text):
        texts[-1] += text[end : match.start()]
        end = match.end()
        if match["name"]:
            names.append(column_name(match["name"]))
            texts.append("")
        else:
            texts[-1] += "{{" + match["literal"] + "}}"
    texts[-1] += text[end:]
    return texts, names


def _whole(value: Node, line: int, language: quoting.Language) -> Node:
    """A placeholder on its own takes the value as it is, so a row can give a number or a list."""
    if isinstance(value.value, list):
        return Node([_whole(item, line, language) for item in value.value], line)
    if isinstance(value.value, dict):
        return Node({key: _whole(item, line, language) for key, item in value.value.items()}, line)
    is_typed = value.plain and language == "text" and value.data() is not None
    return Node(quoting.fill(language, ["", ""], [value.value]), line, plain=is_typed)


def _as_text(value: Node) -> str:
    return value.value if isinstance(value.value, str) else json.dumps(value.data(), ensure_ascii=False)
