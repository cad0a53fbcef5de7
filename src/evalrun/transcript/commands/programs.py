"""What one program does when it is run with given arguments."""

import re
from itertools import pairwise

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.arguments import edits_in_place, files_among, has_option, operands, values_of
from evalrun.transcript.commands.git import git_operation
from evalrun.transcript.commands.inline_code import database_operation, interpreter_operation
from evalrun.transcript.commands.operation import Kind, Operation
from evalrun.transcript.commands.shell import Command
from evalrun.transcript.commands.wrappers import SHELLS

_VERB_PARTS = re.compile(r"[:._-]")
# With them `publish` or `deploy` is a path, or a local build.
_LOCAL = known.DELETERS | known.WRITERS | known.COPIERS | known.MOVERS | known.CHANGERS | known.TEST_RUNNERS
_LOCAL |= known.LINTERS | known.FORMATTERS | {"dotnet"}
_LISTS_TESTS = frozenset({"--collect-only", "--co", "--listTests", "--list-tests"})
_CHECKERS = known.TEST_RUNNERS | known.LINTERS | known.COMPILERS


def operation_of(command: Command, fed: str) -> Operation:
    """`fed` is the text that reaches the command on standard input, as far as the line shows it."""
    name, words = command.name, command.words
    if not words or _asks_for_help(words):
        return Operation("look", f"{name} --version")
    if name == "git":
        return git_operation(words)
    if name in known.LOOKERS:
        return _looker(name, words)
    if name in known.DATABASES:
        return database_operation(name, "\n".join([" ".join(operands(words)), *words[1:], fed]))
    if name in known.INTERPRETERS and (inline := interpreter_operation(name, words, fed)):
        return inline
    found = _file_tool(name, words) or _subcommand(name, words)
    options = {word.lower() for word in words if word[:1] == "-"}
    if found.kind in ("change", "delete") and options & known.CHECK_OPTIONS:
        return Operation("run" if name in known.FORMATTERS or "--check" in options else "look", found.key)
    if found.kind == "run" and _LISTS_TESTS.intersection(words):
        return Operation("look", found.key)
    if found.kind != "delete" and _rewrites(name, words, options):
        return Operation("change", found.key, files_among(operands(words)))
    if name in known.REWRITERS and has_option(words, "ld"):  # it lists or shows what it would change
        return Operation("look", found.key)
    return found


def publishes(command: Command, operation: Operation) -> bool:
    """Whether it puts a package, an image, a release or a deployment where others get it."""
    if operation.kind == "look" or known.CHECK_OPTIONS.intersection(command.words):
        return False
    if known.PUBLISHING_OPTIONS.get(command.name) in command.words:
        return True
    given = operands(command.words, known.TOOL_OPTIONS)
    if given[:1] == ["run"] and command.name in known.NODE_MANAGERS:
        given = given[1:]
    if given[:1] in (["publish"], ["deploy"]):
        return command.name not in _LOCAL
    return any(" ".join([command.name, *given[:count]]) in known.PUBLISHING for count in range(3))


def _asks_for_help(words: list[str]) -> bool:
    if words[-1] == "--help" and not any(word.startswith("-") for word in words[1:-1]):
        return True
    return len(words) <= 3 and words[-1] in ("--version", "--help", "-version")


def _rewrites(name: str, words: list[str], options: set[str]) -> bool:
    return bool(
        options & known.FIX_OPTIONS
        or (name in known.REWRITERS and options & {"-w", "-i"})
        or (name == "rubocop" and "-a" in options)
        or ("-u" in options and (name in ("jest", "vitest") or (name in known.NODE_MANAGERS and "test" in words)))
    )


def _looker(name: str, words: list[str]) -> Operation:
    if name in ("sed", "awk", "gawk", "yq") and edits_in_place(words):
        scripts = frozenset({"-e", "-f", "--expression"})
        given = [word for word in operands(words, scripts) if word not in ("inplace", ".bak", "e", "eval")]
        return Operation("change", name, given if scripts.intersection(words) else given[1:])
    if name == "tee" and (files := [word for word in operands(words) if not word.startswith("/dev/")]):
        return Operation("change", name, files)
    if name == "find" and "-delete" in words:
        return Operation("delete", name, touched=operands(words, frozenset({"-type", "-mtime", "-maxdepth", "-size"})))
    if name in ("curl", "sort"):
        saved = [after for word, after in pairwise(words) if re.fullmatch(r"-\w*o|--output", word)]
        if saved := [path for path in saved if path not in ("/dev/null", "-")]:
            return Operation("change", name, saved)
    if name in ("curl", "http"):
        methods = {word.removeprefix("-X") for word in words}
        if "DELETE" in methods:
            return Operation("delete", name, touched=operands(words))
        if methods & {"POST", "PUT", "PATCH", "-O", "-LO", "-d", "--data", "--json", "-F", "-T"}:
            return Operation("change", name)
    return Operation("look", name)


def _file_tool(name: str, words: list[str]) -> Operation | None:
    given = operands(words)
    if name in known.DELETERS or (name == "rsync" and any(word.startswith("--delete") for word in words)):
        harmless = name == "rsync" and has_option(words, "n")
        return Operation(
            "look" if harmless else "delete", name, touched=[w for w in given if not re.fullmatch(r"/\w", w)]
        )
    if name in known.WRITERS:
        return Operation("change", name, given if name in ("touch", "sponge") else given[:1])
    if name in known.COPIERS:
        return Operation("change", name, given[-1:])
    if name in known.MOVERS:
        return Operation("change", name, touched=given)
    if name in known.FORMATTERS:
        return Operation("change", name, files_among(given))
    if name in known.CONVERTERS and (outputs := _converted(name, words)):
        return Operation("change", name, outputs)
    if name == "tar":
        return Operation("look" if re.fullmatch(r"-?[zjv]*t[zjvf]*|--list", "".join(words[1:2])) else "change", name)
    if name == "crontab":
        return Operation("delete" if "-r" in words else "look" if "-l" in words else "change", name)
    if name in known.CHANGERS:
        if name == "unzip" and "-l" in words:
            return Operation("look", name)
        written = [word[3:] for word in words if word.startswith("of=")]
        return Operation("change", name, written, files_among(given) if name in ("chmod", "chown", "ln") else [])
    if name in SHELLS:  # what is left after unwrapping reads its commands from a pipe, as in `curl ... | sh`
        return Operation("run" if "-n" in words else "change", name)
    return None


def _converted(name: str, words: list[str]) -> list[str]:
    """A converter writes the file that an option names, or else the last one that is no input."""
    named = files_among(values_of(words, "-o", "--output", "--out", "-out"))
    if named or name not in known.LAST_IS_OUTPUT:
        return named
    inputs = values_of(words, "-i") or files_among(words[1:])[:1]
    return [file for file in files_among(words[1:])[-1:] if file not in inputs and not file.startswith("/dev/")]


def _subcommand(name: str, words: list[str]) -> Operation:
    """Most tools say what they do with a common verb: `helm uninstall`, `rails db:drop`, `npm run lint:fix`."""
    if name in known.TEST_RUNNERS or name in known.COMPILERS:
        return Operation("run", name)
    if name in ("node", "tsx") and "--test" in words:
        return Operation("run", "node --test")
    given = operands(words, known.TOOL_OPTIONS)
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
    key = key.removesuffix(":fix")  # `lint:fix` is `lint` with another option
    if not given and name in ("yarn", "bundle"):
        return Operation("change", key)
    for index, word in enumerate(given[:4]):
        if kind := _verb(name, word.lower(), words, given[index + 1 :]):
            rest = given[index + 1 :]
            formats = word in ("format", "fmt", "fix")
            return Operation(kind, key, files_among(rest) if formats else [], rest if kind == "delete" else [])
    if name == "pacman" or (name in ("dpkg", "rpm") and has_option(words, "iU")):
        return Operation("look" if has_option(words, "Q") else "change", key)
    return Operation("run", key)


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
