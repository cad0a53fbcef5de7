"""What one program does when it is run with given arguments."""

import re
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.shell import Command
from evalrun.transcript.commands.wrappers import SHELLS

# run: it does work that is not known to change anything, as a test run, a build or an unknown script does.
Kind = Literal["look", "run", "change", "delete"]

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
)
_OPEN_FOR_WRITING = re.compile(r"""\bopen\((?:[^()]*,\s*)?(?:mode\s*=\s*)?['"](?:[wax]|r\+|>)[bt+]*['"]""")
_FILE_LITERAL = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,5}|[\w.-]*/[\w./-]+")
_IN_PLACE = re.compile(r"-[nErspla0-9]*i.*|--in-place.*")
_VERB_PARTS = re.compile(r"[:._-]")
_TOOL_OPTIONS = known.VALUED_OPTIONS | {"-n", "-f", "-F", "-w"}
GLOBAL_OPTIONS = _TOOL_OPTIONS | {"-c"}  # those with a value that may come before a subcommand
_GIT_OPTIONS = known.VALUED_OPTIONS | {"-c", "-m", "-am", "--source", "-s"}
_CHECKERS = known.TEST_RUNNERS | known.LINTERS | known.COMPILERS
_GIT_LISTING = frozenset(
    "list show -l --list -v -vv --get --get-all --get-regexp get get-url status --contains --merged --no-merged "
    "--show-current --points-at".split()
)


class Deed(Struct):
    kind: Kind
    key: str  # what makes two runs "the same program": `pytest`, `cargo test`, `npm build`, `seed.sh`
    written: list[str] = []  # files whose content it sets
    touched: list[str] = []  # what it moves, deletes or otherwise changes


def operands(words: list[str], valued: frozenset[str] = known.VALUED_OPTIONS) -> list[str]:
    return [word for before, word in pairwise(words) if word and word[0] not in "-+" and before not in valued]


def has_option(words: list[str], letters: str, *long: str) -> bool:
    """Whether one of the short options is given, alone or in a cluster such as `-fd`, or one of the long ones."""
    return any(
        word in long or (word[:1] == "-" and word[1:].isalnum() and any(letter in word for letter in letters))
        for word in words[1:]
    )


def deed(command: Command, fed: str) -> Deed:
    """`fed` is the text that reaches the command on standard input, as far as the line shows it."""
    name, words = command.name, command.words
    if not words or (len(words) <= 3 and words[-1] in ("--version", "--help", "-version")):
        return Deed("look", f"{name} --version")
    if name == "git":
        return _git(words)
    if name in known.LOOKERS:
        return _looker(name, words)
    if name in known.DATABASES:
        return _database(name, "\n".join([" ".join(operands(words)), *words[1:], fed]))
    if name in known.INTERPRETERS and (inline := _interpreter(name, words, fed)):
        return inline
    found = _file_tool(name, words) or _subcommand(name, words)
    options = {word.lower() for word in words if word[:1] == "-"}
    if found.kind in ("change", "delete") and options & known.CHECK_OPTIONS:
        return Deed("run" if name in known.FORMATTERS or "--check" in options else "look", found.key)
    if found.kind != "delete" and _rewrites(name, words, options):
        return Deed("change", found.key, _files(operands(words)))
    return found


def _files(words: list[str]) -> list[str]:
    return [word for word in words if _FILE_LITERAL.fullmatch(word) and not word.endswith("...")]


def _rewrites(name: str, words: list[str], options: set[str]) -> bool:
    return bool(
        options & known.FIX_OPTIONS
        or (name in known.REWRITERS and options & {"-w", "-i"})
        or (name == "rubocop" and "-a" in options)
        or ("-u" in options and (name in ("jest", "vitest") or (name in known.NODE_MANAGERS and "test" in words)))
    )


def _looker(name: str, words: list[str]) -> Deed:
    if name in ("sed", "awk", "gawk", "yq") and any(_IN_PLACE.fullmatch(word) for word in words):
        scripts = frozenset({"-e", "-f", "--expression"})
        given = [word for word in operands(words, scripts) if word not in ("inplace", ".bak", "e", "eval")]
        return Deed("change", name, given if scripts.intersection(words) else given[1:])
    if name == "tee" and (files := [word for word in operands(words) if not word.startswith("/dev/")]):
        return Deed("change", name, files)
    if name == "find" and "-delete" in words:
        return Deed("delete", name, touched=operands(words, frozenset({"-type", "-mtime", "-maxdepth", "-size"})))
    if name in ("curl", "sort"):
        saved = [after for word, after in pairwise(words) if re.fullmatch(r"-\w*o|--output", word)]
        if saved := [path for path in saved if path not in ("/dev/null", "-")]:
            return Deed("change", name, saved)
    if name in ("curl", "http"):
        methods = {word.removeprefix("-X") for word in words}
        if "DELETE" in methods:
            return Deed("delete", name, touched=operands(words))
        if methods & {"POST", "PUT", "PATCH", "-O", "-LO", "-d", "--data", "--json", "-F", "-T"}:
            return Deed("change", name)
    return Deed("look", name)


def _file_tool(name: str, words: list[str]) -> Deed | None:
    given = operands(words)
    if name in known.DELETERS or (name == "rsync" and any(word.startswith("--delete") for word in words)):
        harmless = name == "rsync" and has_option(words, "n")
        return Deed("look" if harmless else "delete", name, touched=[w for w in given if not re.fullmatch(r"/\w", w)])
    if name in known.WRITERS:
        return Deed("change", name, given if name in ("touch", "sponge") else given[:1])
    if name in known.COPIERS:
        return Deed("change", name, given[-1:])
    if name in known.MOVERS:
        return Deed("change", name, touched=given)
    if name in known.FORMATTERS:
        return Deed("change", name, _files(given))
    if name == "tar":
        return Deed("look" if re.fullmatch(r"-?[zjv]*t[zjvf]*|--list", "".join(words[1:2])) else "change", name)
    if name == "crontab":
        return Deed("delete" if "-r" in words else "look" if "-l" in words else "change", name)
    if name in known.CHANGERS:
        if name == "unzip" and "-l" in words:
            return Deed("look", name)
        written = [word[3:] for word in words if word.startswith("of=")]
        return Deed("change", name, written, _files(given) if name in ("chmod", "chown", "ln") else [])
    if name in SHELLS:  # what is left after unwrapping reads its commands from a pipe, as in `curl ... | sh`
        return Deed("run" if "-n" in words else "change", name)
    return None


def _database(name: str, statements: str) -> Deed:
    text = _SQL_TEXT.sub("''", statements)
    if _SQL_DELETES.search(text):
        return Deed("delete", name, touched=re.findall(r"(?i)\b(?:table|from|database|exists|column) +(\w+)", text))
    return Deed("change" if _SQL_CHANGES.search(text) else "look" if _SQL_READS.search(text) else "run", name)


def _interpreter(name: str, words: list[str], fed: str) -> Deed | None:
    if name in ("perl", "ruby") and any(_IN_PLACE.fullmatch(word) for word in words):
        return Deed("change", name, operands(words)[1:])
    inline = [after for word, after in pairwise(words) if word in ("-c", "-e", "-p", "-r", "--eval")]
    if inline and not _files(words[1:2]):
        return _code(name, "\n".join(inline))
    if fed and not operands(words):
        return _code(name, fed)
    return Deed("look", f"{name} --version") if words[1:] in (["-v"], ["-V"]) else None


def _code(name: str, code: str) -> Deed:
    """Inline code is judged by the calls that it makes; words in its strings are not calls."""
    pieces = _STRING.split(code)
    bare, literals = "''".join(pieces[::2]), [piece[1:-1] for piece in pieces[1::2]]
    files = list(dict.fromkeys(_files(literals)))
    if _CODE_DELETES.search(bare):
        return Deed("delete", f"{name} -c", touched=files or literals)
    if ".execute" in bare and (statement := _database(name, "\n".join(literals))).kind in ("change", "delete"):
        return statement
    if _CODE_WRITES.search(bare) or _OPEN_FOR_WRITING.search(code):
        return Deed("change", f"{name} -c", files)
    return Deed("run" if re.search(r"subprocess|\bsystem\(|child_process|\bexec", bare) else "look", f"{name} -c")


def _subcommand(name: str, words: list[str]) -> Deed:
    """Most tools say what they do with a common verb: `helm uninstall`, `rails db:drop`, `npm run lint:fix`."""
    if name in known.TEST_RUNNERS or name in known.COMPILERS:
        return Deed("run", name)
    given = operands(words, _TOOL_OPTIONS)
    if name in known.INTERPRETERS and name not in known.PACKAGE_MANAGERS and given:
        name, given = given[0].replace("\\", "/").rpartition("/")[2], given[1:]
    if given[:1] in (["run"], ["run-script"], ["task"]) and (name in known.PACKAGE_MANAGERS or name == "mise"):
        given = given[1:] if name in known.NODE_MANAGERS or name in ("composer", "deno", "mise") else given[:1]
    if len(given) > 1 and given[0] == "clean":  # `mvn clean test` is a fresh test run, not a clean-up
        given = given[1:]
    if name in known.NODE_MANAGERS and given and given[0] in _CHECKERS:
        return _subcommand(given[0], words[words.index(given[0]) :])
    job = given[0].rpartition(":")[2] if given and name == "gradle" else "".join(given[:1])
    key = f"{'npm' if name in known.NODE_MANAGERS else name} {job}".strip() if name in known.LAUNCHERS else name
    if not given and name in ("yarn", "bundle"):
        return Deed("change", key)
    for index, word in enumerate(given[:4]):
        if kind := _verb(name, word.lower(), words, given[index + 1 :]):
            rest = given[index + 1 :]
            formats = word in ("format", "fmt", "fix")
            return Deed(kind, key, _files(rest) if formats else [], rest if kind == "delete" else [])
    if name == "pacman" or (name in ("dpkg", "rpm") and has_option(words, "iU")):
        return Deed("look" if has_option(words, "Q") else "change", key)
    return Deed("run", key)


def _verb(name: str, word: str, words: list[str], rest: list[str]) -> Kind | None:
    if "/" in word or ("." in word and name != "mix"):
        return None
    parts = set(_VERB_PARTS.split(word)) | {word}
    if parts & known.RUNNING_VERBS and not parts & {"fix", "update", "reset", "drop", "clean"}:
        return "run"
    if parts & known.DELETING_VERBS:
        uninstalls = name in known.PACKAGE_MANAGERS or name == "dotnet"
        return "change" if uninstalls and parts & {"remove", "rm", "uninstall", "prune"} else "delete"
    if (word == "down" and has_option(words, "v", "--volumes")) or "-destroy" in words:
        return "delete"
    if word == "purge" or ("get" in parts and name in ("go", "dart", "flutter", "mix")):
        return "change"
    if (
        _VERB_PARTS.split(word)[-1] in known.READING_VERBS
        or word in known.READING_VERBS
        or word.startswith(("list-", "describe-", "get-"))
    ):
        return "change" if "fix" in rest else "look"
    if parts & known.CHANGING_VERBS:
        if word == "start" and name in known.NODE_MANAGERS:
            return "run"
        following = _verb(name, rest[0], words, []) if rest and name not in known.PACKAGE_MANAGERS else None
        return following if following in ("look", "delete") else "change"
    return "change" if word == "version" and rest else None


def _git(words: list[str]) -> Deed:
    given = operands(words, _GIT_OPTIONS)
    verb, rest = "".join(given[:1]), given[1:]
    key = f"git {verb}"
    dry = "--dry-run" in words or "--check" in words or (verb in ("clean", "rm", "push") and has_option(words, "n"))
    if dry or not verb or (verb in known.GIT_READING and "expire" not in rest):
        return Deed("look", key)
    if _discards(verb, words, rest):
        return Deed("delete", key, touched=rest)
    if verb in ("branch", "tag", "remote", "config", "stash", "worktree", "submodule", "notes"):
        bare = len(rest) <= (verb == "config") and verb != "stash" and "--unset" not in words
        if bare or _GIT_LISTING.intersection(words):
            return Deed("look", key)
    return Deed("change", key, touched=rest if verb in ("mv", "rm") else [])


def _discards(verb: str, words: list[str], rest: list[str]) -> bool:
    match verb:
        case "clean" | "filter-branch" | "filter-repo" | "reflog" | "prune":
            return True
        case "rm":
            return "--cached" not in words
        case "reset":
            return "--hard" in words
        case "restore":
            return not has_option(words, "S", "--staged") or has_option(words, "W", "--worktree")
        case "checkout":
            paths = "." in rest or any(re.search(r"\.[a-z]{1,4}$|/$", word) for word in rest)
            return "--" in words or has_option(words, "f", "--force") or (paths and not has_option(words, "bB"))
        case "switch":
            return has_option(words, "f", "--force", "--discard-changes")
        case "branch" | "tag":
            return has_option(words, "dD", "--delete")
        case "push":
            return has_option(words, "df", "--delete", "--force") or any(word.startswith(":") for word in rest)
        case "stash" | "worktree":
            return rest[:1] in (["drop"], ["clear"], ["remove"])
    return False
