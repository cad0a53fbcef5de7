"""What the code in a command line does: SQL for a database client, or a script for an interpreter."""

import re

from evalrun.transcript.commands.arguments import edits_in_place, files_among, operands, values_of
from evalrun.transcript.commands.operation import Operation

_SQL_TEXT = re.compile(r"(?<=[\s(=,])'[^'\n]*'|--\s[^\n]*")
_SQL_DELETES = re.compile(
    r"\b(drop\s+\w+|truncate\s+\w|delete\s+from|flushall|flushdb)|\.(drop\w*|delete\w+|remove)\(|^(del|unlink) ",
    re.IGNORECASE | re.MULTILINE,
)
_SQL_CHANGES = re.compile(
    r"\b(insert\s+into|update\s+\S+\s+set|(create|alter|grant|revoke)\s+\w)|\.(insert|update)\w*\(|^h?set ",
    re.IGNORECASE | re.MULTILINE,
)
_SQL_READS = re.compile(r"\b(select|show|describe|explain|pragma|ping|keys|get|info)\b|\\[dl]|\.(schema|tables)", re.I)
_STRING = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')""")
_CODE_DELETES = re.compile(
    r"\b(rmtree|os\.remove|removedirs|unlink|rmdir|rm_rf|rm_r|rm_f|File\.delete|Deno\.remove)(Sync)?\b|\.rm(Sync)?\("
    r"|\.(delete|delete_all|destroy_all|drop_all)\b(?!\(\w)"
)
_CODE_WRITES = re.compile(
    r"\b(write_text|write_bytes|(write|append|copy)(Text)?File(Sync)?|createWriteStream|file_put_contents|File\.write"
    r"|Bun\.write|shutil\.(copy\w*|move)|os\.(rename|replace)|renameSync|makedirs|mkdir(Sync)?|to_csv)\b"
    r"|\.(save\w*|dump|to_excel|to_parquet|imwrite)\((?!.*stdout)"
)
_OPEN_FOR_WRITING = re.compile(r"""\bopen\((?:[^()]*,\s*)?(?:mode\s*=\s*)?['"](?:[wax]|r\+|>)[bt+]*['"]""")


def database_operation(name: str, statements: str) -> Operation:
    text = _SQL_TEXT.sub("''", statements)
    if _SQL_DELETES.search(text):
        return Operation(
            "delete", name, touched=re.findall(r"(?i)\b(?:table|from|database|exists|column) +(\w+)", text)
        )
    return Operation("change" if _SQL_CHANGES.search(text) else "look" if _SQL_READS.search(text) else "run", name)


def interpreter_operation(name: str, words: list[str], fed: str) -> Operation | None:
    if name in ("perl", "ruby") and edits_in_place(words):
        return Operation("change", name, operands(words)[1:])
    inline = values_of(words, "-c", "-e", "-p", "-r", "--eval")
    if inline and not files_among(words[1:2]):
        return _code(name, "\n".join(inline))
    if fed and not operands(words):
        return _code(name, fed)
    return Operation("look", f"{name} --version") if words[1:] in (["-v"], ["-V"]) else None


def _code(name: str, code: str) -> Operation:
    """Inline code is judged by the calls that it makes; words in its strings are not calls."""
    pieces = _STRING.split(code)
    bare, literals = "''".join(pieces[::2]), [piece[1:-1] for piece in pieces[1::2]]
    files = list(dict.fromkeys(files_among(literals)))
    if _CODE_DELETES.search(bare):
        return Operation("delete", f"{name} -c", touched=files or literals)
    if ".execute" in bare and (statement := database_operation(name, "\n".join(literals))).kind in ("change", "delete"):
        return statement
    if _CODE_WRITES.search(bare) or _OPEN_FOR_WRITING.search(code):
        return Operation("change", f"{name} -c", files)
    return Operation("run" if re.search(r"subprocess|\bsystem\(|child_process|\bexec", bare) else "look", f"{name} -c")
