"""Replaces the script in a case file, and leaves every other line as the user wrote it."""

import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from evalrun.cases.plan import Entry
from evalrun.cases.problems import errors_in, shown
from evalrun.cases.reading.loading import read_cases
from evalrun.cases.reading.nodes import FLOAT, MAX_BYTES, Node
from evalrun.cases.script import Script
from evalrun.errors import InputError

BOM = "\ufeff"
LINE = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])|.+")  # as YAML counts them
BEFORE_KEY = re.compile(r" *(- +)?")


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None
        if not text.replace("\n", "").isprintable() or text.endswith("\n\n") or not text.strip():
            style = '"'
        elif "\n" in text:
            style = "|"
        elif FLOAT.fullmatch(text):
            style = "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def set_script(root: Path, entry: Entry, script: Script) -> None:
    """Write `script:` and `recordedPrompt:` into the entry's file, and prove that nothing else has changed."""
    file = root / entry.path
    before = read_cases(file, root)
    loaded = next((other for other in before.cases if other.case.id == entry.case.id), None)
    if not loaded or loaded.hash != entry.hash:
        raise InputError(f"{shown(file)} is not the case that was played, so no script was saved. Record it again.")
    recorded = replace(loaded.case, script=script, recorded_prompt=entry.agent.prompt_hash)
    wanted = [recorded if other is loaded else other.case for other in before.cases]
    keys = {"script": script_data(script), "recordedPrompt": entry.agent.prompt_hash}
    text = file.read_bytes().decode()
    for at_end in (True, False):
        draft = _with_keys(text, loaded.node, keys, at_end)
        after = read_cases(file, root, draft.removeprefix(BOM).replace("\r\n", "\n"))
        unharmed = not errors_in(after.found.problems) and [other.case for other in after.cases] == wanted
        if unharmed and len(draft.encode()) <= MAX_BYTES:
            _replace_text(file, draft)
            return
    raise InputError(
        f"{shown(file)}: the script cannot be saved without changing something else, so the file is as it was. "
        "Write the case with one key a line and no anchor in its script, and keep the file under 2 MB."
    )


def _replace_text(file: Path, text: str) -> None:
    real = file.resolve()
    try:
        with TemporaryDirectory(dir=real.parent, prefix=".") as folder:
            draft = Path(folder, file.name)
            draft.write_bytes(text.encode())
            shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise InputError(f"{shown(file)} cannot be written: {error.strerror}.") from None


def script_data(script: Script) -> list[Any]:
    """Give a script as plain data, with each step's words before its call."""
    steps = msgspec.to_builtins(script)
    return [{"say": step["say"]} | step if isinstance(step, dict) and "say" in step else step for step in steps]


def _with_keys(text: str, case: Node, keys: dict[str, Any], at_end: bool) -> str:
    """New keys go after the case's last one, or before it, where a missing last line break would change it."""
    assert isinstance(case.value, dict)
    lines = LINE.findall(text.removeprefix(BOM))
    newline = "\r\n" if "\r\n" in text else "\n"
    last = max(node.line for node in case.value.values()) - 1
    column = len(_before_key(lines[last]))
    if at_end and not lines[-1].endswith("\n"):
        lines[-1] += newline
    place = _end(lines, last, column) if at_end else last
    edits = []
    for order, (key, value) in enumerate(keys.items()):
        own = key in case.value and case.value[key].line >= case.line  # not one that `<<` brought in
        start = case.value[key].line - 1 if own else place
        end = _end(lines, start, column) if own else start
        lead = _before_key(lines[start]) if own else " " * column
        first, *rest = to_yaml({key: value}).removesuffix("\n").split("\n")
        block = [f"{lead}{first}", *(f"{' ' * column}{line}" if line else "" for line in rest)]
        edits.append((start, end, order, [line + newline for line in block]))
    for start, end, _, block in sorted(edits, reverse=True):
        lines[start:end] = block
    start_mark = BOM if text.startswith(BOM) else ""
    return start_mark + "".join(lines)


def _before_key(line: str) -> str:
    return match[0] if (match := BEFORE_KEY.match(line)) else ""


def _end(lines: list[str], start: int, column: int) -> int:
    """Where the value of the key on line `start` ends. The blank lines and comments after it are not part of it."""
    end = start + 1
    for number in range(start + 1, len(lines)):
        line = lines[number]
        indent = len(line) - len(line.lstrip(" "))
        if not line.strip() or (indent <= column and line[indent] == "#"):
            continue
        if indent < column or (indent == column and not re.match(r"-\s|[\]}]", line[indent:])):
            break
        end = number + 1
    return end
