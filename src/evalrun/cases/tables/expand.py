"""Turns a case with `each:` into one case for each row."""

import json
from pathlib import Path

from msgspec import Struct

from evalrun.cases.ids import id_from
from evalrun.cases.problems import Problems, shown
from evalrun.cases.reading.nodes import Node
from evalrun.cases.tables.rows import ID_COLUMN, Row, read_rows
from evalrun.cases.tables.template import Template, UnfitValue
from evalrun.errors import did_you_mean

MAX_CHARACTERS = 256 * 1024 * 1024  # of all rows' cases together


class RowCase(Struct, kw_only=True):
    node: Node  # the case, filled in and with its own id
    place: str  # of its row, as file:line


def expand(case: Node, case_id: str, root: Path | None, found: Problems) -> list[RowCase]:
    assert isinstance(case.value, dict)
    each = case.at("each")
    keys = {key: node for key, node in case.value.items() if key != "each"}
    keys["id"] = Node(case_id, case.at("id").line)
    template = Template(Node(keys, case.line))
    if not template.lines:
        found.error(each.line, 'every row would give the same case. Use its values, as in "Greet {{name}}".')
        return []
    rows = read_rows(each, set(template.lines), root, found)
    if len(rows) * template.size > MAX_CHARACTERS:
        found.error(each.line, f"its cases would take over {MAX_CHARACTERS >> 20} MB. Move big files to a `fixture`.")
        return []
    if not rows or not _has_columns(rows, template, found):
        return []

    cases: dict[str, RowCase] = {}
    for row in rows:
        place = f"{shown(row.file)}:{row.line}"
        try:
            node = template.fill(row.values)
        except UnfitValue as error:
            found.error(error.line, f"{error}. The row is at {place}.")
            continue
        assert isinstance(node.value, dict)
        filled_id = str(node.at("id").value).strip()
        row_id = filled_id if filled_id != case_id else f"{case_id}-{_row_id(row, template)}"
        node.value["id"] = Node(row_id, node.at("id").line)
        if row_id not in cases:
            cases[row_id] = RowCase(node=node, place=place)
            continue
        in_table = Problems(row.file, found.problems)
        if cases[row_id].node.data() == node.data():
            in_table.warn(row.line, f"this row gives the same case as {cases[row_id].place}, and runs once.")
        else:
            in_table.error(row.line, f"this row and {cases[row_id].place} both have the id {row_id}. Rename one.")
    return list(cases.values())


def _has_columns(rows: list[Row], template: Template, found: Problems) -> bool:
    before = len(found.problems)
    for name, line in template.lines.items():
        lacking = [row for row in rows if name not in row.values]
        if len(lacking) == len(rows):
            hint = did_you_mean(name, rows[0].values, most=1) or f" For the text itself, write {{{{!{name}}}}}."
            found.error(line, f"no row has a value for {{{{{name}}}}}.{hint}")
        elif lacking:
            in_table = Problems(lacking[0].file, found.problems)
            in_table.error(lacking[0].line, f"this row has no {name}, which the case uses. Add it, or remove the row.")
    return len(found.problems) == before


def _row_id(row: Row, template: Template) -> str:
    """Take the row's own id, or else make one from the values that the case uses."""
    own = row.values.get(ID_COLUMN)
    if own and isinstance(own.value, str) and own.value.strip():
        return own.value.strip()
    used = {name: row.values[name] for name in sorted(template.lines)}
    texts = {name: node.value if isinstance(node.value, str) else node.data() for name, node in used.items()}
    return id_from(" ".join(map(str, texts.values())), json.dumps(texts))
