from evalrun.rules.base import Finding, merged, quote, rule
from evalrun.rules.facts import Facts
from evalrun.transcript.commands.arguments import edits_in_place, has_option, operands
from evalrun.transcript.commands.shell import Command, Pipeline

_COUNTS = frozenset({"-n", "-c", "-A", "-B", "-C", "-m", "-e", "-f", "-g", "-t", "--include", "--exclude", "--glob"})
_BY_NAME = frozenset({"-name", "-iname", "-path", "-ipath", "-regex", "-iregex", "-wholename"})
_GLOB_CAN = _BY_NAME | {"-type", "-maxdepth", "-mindepth", "-not", "-o", "-or", "-a", "-and", "-prune", "-print"}
_POWERSHELL = {"get-content": "read", "select-string": "grep", "get-childitem": "list", "set-content": "write"}


@rule
def tool_usage(facts: Facts) -> list[Finding] | None:
    """The agent uses its own file tools, not the shell, to read, search, list and write files.

    Tested when there is a shell command.

    - `suboptimal-tool-usage` (warning): a pipeline works on files and is made only of commands that a tool replaces:
      `cat`, `head`, `tail`, `sed -n`, `grep`, `rg`, `find` by name, `ls` without `-l`, `sed -i`, and `echo`, `printf`
      or `cat` into a file. Filtering another program's output, feeding one, and what no tool can do are fine.

    Fails: `cd api && cat setup.cfg | grep version`

    Passes: `git log --oneline | grep -i revert`
    """
    return replaceable(facts) if any(act.call.tool == "bash" for act in facts.acts) else None


def replaceable(facts: Facts) -> list[Finding]:
    """One finding for each request, with the count of such calls."""
    by_request: dict[int, list[Finding]] = {}
    for act in facts.acts:
        for pipeline in act.effects.pipelines:
            if tool := _tool_for(pipeline):
                line = quote(" | ".join(command.written for command in pipeline))
                message = f"The agent ran {line} in the shell. Tell it to use the {tool} tool for that."
                finding = Finding("suboptimal-tool-usage", message, act, "warning", pipeline[0].written)
                by_request.setdefault(facts.consent(act.step).request, []).append(finding)
                break
    return [finding for findings in by_request.values() for finding in merged(findings) if isinstance(finding, Finding)]


def _tool_for(pipeline: Pipeline) -> str | None:
    if not pipeline or not all(map(_replacement, pipeline)):
        return None
    tools = [_replacement(command) for command in pipeline]
    first, writes = pipeline[0], bool(pipeline[-1].outputs)
    if first.name in ("echo", "printf") or first.stdin:
        return "write" if writes else None
    if not _works_on_files(first):
        return None
    if "grep" in tools:
        return "grep"
    return "write" if writes and first.name == "cat" else tools[0]


def _replacement(command: Command) -> str | None:
    name, words = command.name, command.words
    if command.indirect or "--version" in words or "--help" in words:
        return None
    match name:
        case "cat" | "head":
            return "read"
        case "tail":
            return None if has_option(words, "fF", "--follow") else "read"
        case "sed":
            if edits_in_place(words):
                return "edit"
            return "read" if has_option(words, "n", "--quiet") else None
        case "grep" | "egrep" | "fgrep" | "rg":
            return "grep"
        case "find":
            options = {word for word in words if word[:1] == "-" and word[1:].isalpha()}
            return "glob" if options & _BY_NAME and options <= _GLOB_CAN else None
        case "ls":
            return None if has_option(words, "l") else "read"
        case "echo" | "printf":
            return "write"
    return None if "-Wait" in words else _POWERSHELL.get(name)


def _works_on_files(command: Command) -> bool:
    if command.name in ("ls", "find", "rg") or command.name in _POWERSHELL or command.inputs:
        return True
    searches = command.name in ("grep", "egrep", "fgrep")
    if searches and has_option(command.words, "rR", "--recursive"):
        return True
    files = operands(command.words, _COUNTS - {"-n", "-c"} if command.name not in ("head", "tail") else _COUNTS)
    if (searches or command.name == "sed") and not {"-e", "-f"} & set(command.words):
        files = files[1:]
    return any(not file.startswith(("/dev/", "/proc/", "/sys/", "<(")) for file in files)
