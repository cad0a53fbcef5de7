"""Reads the rows of `each:`: a list in the case, JSON Lines, or CSV as a spreadsheet saves it."""

import csv
import io
import os
import re
from pathlib import Path

from msgspec import Struct

from evalrun.cases.problems import Problems, errors_in
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.nodes import NULLS, Node, read_text
from evalrun.cases.reading.references import candidates, report_missing
from evalrun.errors import did_you_mean

MAX_ROWS = 10_000
ID_COLUMN = "id"
DELIMITERS = ",;\t|"
LINES_ABOVE_THE_HEADER = 20  # for a title, or Excel's `sep=;`

Line = tuple[int, list[str]]  # the number of a line of CSV, and its cells


class Row(Struct, kw_only=True):
    file: Path
    line: int
    values: dict[str, Node]  # by `column_name`


def column_name(text: str) -> str:
    """Fold a column's name, so that `{{first_name}}` finds the header "First Name"."""
    return re.sub(r"[\s_-]+", "_", text.strip().casefold())


def read_rows(each: Node, wanted: set[str], root: Path | None, found: Problems) -> list[Row]:
    """Give no rows if there is an error. `wanted` are the columns that the case uses."""
    of_table = Problems(found.file)
    if isinstance(each.value, list):
        rows = _map_rows(each.value, of_table)
    elif isinstance(each.value, str) and each.data() is not None:
        rows = _file_rows(each.value, each.line, wanted, root, of_table)
    else:
        rows = []
        of_table.error(each.line, "`each` must be a list of rows, or the path of a CSV or JSON Lines file.")
    if not rows and not of_table.problems:
        of_table.error(each.line, "the table has no rows, so there is no case. Add one.")
    if len(rows) > MAX_ROWS:
        of_table.error(each.line, f"the table has over {MAX_ROWS:,} rows. Split it.")
    found.problems += of_table.problems
    return [] if errors_in(of_table.problems) else rows


def _file_rows(name: str, line: int, wanted: set[str], root: Path | None, found: Problems) -> list[Row]:
    paths = candidates(name, found.file, root)
    if not (file := next(filter(os.path.isfile, paths), None)):
        report_missing("table", name, paths, line, found)
        return []
    suffix = file.suffix.lower()
    if suffix not in (".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".json"):
        found.error(line, f"{name} is no table that can be read. Save it as .csv (UTF-8) or .jsonl.")
        return []
    in_file = Problems(file, found.problems)
    if (text := read_text(in_file)) is None:
        return []
    return _json_rows(text, in_file) if "json" in suffix else _csv_rows(text, wanted, in_file)


def _json_rows(text: str, found: Problems) -> list[Row]:
    if text.lstrip().startswith("["):
        document = read_jsonc(found, text)
        return _map_rows(document.value, found) if document and isinstance(document.value, list) else []
    nodes = []
    for number, line in enumerate(text.replace("\r", "\n").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("//", "#")):
            continue
        if not (node := read_jsonc(found, line, first_line=number)):
            return []
        nodes.append(node)
    return _map_rows(nodes, found)


def _map_rows(nodes: list[Node], found: Problems) -> list[Row]:
    rows = []
    for node in nodes:
        if not isinstance(node.value, dict):
            found.error(node.line, "a row must be a map of names to values, such as {name: Ada}.")
            return []
        values = {column_name(name): value for name, value in node.value.items()}
        if len(values) < len(node.value):
            found.error(node.line, "two names in this row differ only in letter case or spacing. Rename one.")
        given = {name: value for name, value in values.items() if not (value.plain and value.value in NULLS)}
        rows.append(Row(file=found.file, line=node.line, values=given))
    return rows


def _csv_rows(text: str, wanted: set[str], found: Problems) -> list[Row]:
    """The header is the first line that names the wanted columns, and that settles the delimiter too."""
    tops = {delimiter: _top_lines(text, delimiter) for delimiter in DELIMITERS}
    choices = [(delimiter, number, cells) for delimiter, lines in tops.items() for number, cells in lines]
    if not choices:
        return []

    def fitness(choice: tuple[str, int, list[str]]) -> tuple[int, int, int]:
        _, number, cells = choice
        return len(wanted.intersection(map(column_name, cells))), -number, len(cells)

    delimiter, header_line, header = max(choices, key=fitness)
    columns = list(map(column_name, header))
    for name in sorted(wanted - set(columns)):
        hint = did_you_mean(name, columns, most=1) or " The first row must name the columns."
        found.error(header_line, f"the table has no column {name}, which the case uses.{hint}")
    for name in sorted({*wanted, ID_COLUMN}):
        if columns.count(name) > 1:
            found.error(header_line, f"two columns are named {name}. Rename one.")
    if errors_in(found.problems):
        return []

    rows = []
    for number, cells in _lines(text, delimiter, found):
        if number <= header_line or cells == header:
            continue
        values = {name: Node(cell, number) for name, cell in zip(columns, cells, strict=False) if name}
        if any(cells[len(columns) :]):
            found.error(number, f"the row has more cells than the header. Quote a value that holds {delimiter!r}.")
        rows.append(Row(file=found.file, line=number, values=values))
    _check_outer_rows(rows, wanted, found)
    return rows


def _check_outer_rows(rows: list[Row], wanted: set[str], found: Problems) -> None:
    """A spreadsheet may have units under its header, or a total at its foot. Such a row has gaps that no other has."""
    if len(rows) < 3:
        return
    for name in sorted(wanted):
        blank = [row for row in rows if name in row.values and not row.values[name].value]
        if len(blank) == 1 and (blank[0] is rows[0] or blank[0] is rows[-1]):
            found.warn(blank[0].line, f"only this row has no {name}. It is run as a case: if it is none, remove it.")
            return


def _top_lines(text: str, delimiter: str) -> list[Line]:
    top = "\n".join(text.split("\n", LINES_ABOVE_THE_HEADER)[:LINES_ABOVE_THE_HEADER])
    return _lines(top, delimiter, None)


def _lines(text: str, delimiter: str, found: Problems | None) -> list[Line]:
    """Split the text into cells, and leave out the empty rows. Bad quoting is an error only with `found`."""
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=found is not None)
    lines = []
    number = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                lines.append((number, stripped))
            number = reader.line_num + 1
    except csv.Error as error:
        if found:
            found.error(number, f'not valid CSV: {error}. Close each quote, and write a quote in a value as "".')
    return lines
