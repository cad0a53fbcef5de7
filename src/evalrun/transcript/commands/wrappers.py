"""Programs whose job is to run another: `sudo`, `xargs`, `npx`, `sh -c`, `docker exec` and their kin."""

import re
from functools import lru_cache

from msgspec import Struct


class Wrapped(Struct):
    words: list[str]
    indirect: bool = False
    line: str | None = None  # a command line for an inner shell
    others: list[list[str]] = []  # commands that it runs besides its own work


class _Wrapper(Struct):
    valued: str = ""  # its options that take a value
    operands: int = 0  # how many of its own come before the command
    indirect: bool = False  # the command gets other input, other rights or another machine


_CONTAINER = _Wrapper(
    "-e -u -w -v -p --env --user --workdir --volume --name --network --env-file --entrypoint --platform", 1, True
)
_RUNNER = _Wrapper("--with --python --project --directory --group --extra --package --env-file --from -p -n -e")
_WRAPPERS = {
    "sudo": _Wrapper("-u -g -h -p -C -D --user", indirect=True),
    "doas": _Wrapper("-u", indirect=True),
    "xargs": _Wrapper("-I -n -P -L -d -s -a -E", indirect=True),
    "parallel": _Wrapper("-j -n", indirect=True),
    "watch": _Wrapper("-n", indirect=True),
    "env": _Wrapper("-u -C"),
    "nice": _Wrapper("-n"),
    "ionice": _Wrapper("-c -n"),
    "timeout": _Wrapper("-s -k", 1),
    "flock": _Wrapper("-w", 1),
    "ssh": _Wrapper("-p -i -o -l -F -J -L -R", 1, True),
    **dict.fromkeys(["docker exec", "docker run", "podman exec", "podman run"], _CONTAINER),
    **dict.fromkeys(["docker-compose exec", "docker-compose run"], _CONTAINER),
    **dict.fromkeys(["kubectl exec", "oc exec"], _Wrapper("-n -c --namespace --container", 1, True)),
    **dict.fromkeys(
        "time nohup exec command builtin stdbuf setsid caffeinate busybox rtk cross-env dotenv xvfb-run wsl "
        "xcrun corepack".split(),
        _Wrapper(),
    ),
    **dict.fromkeys(["npx", "bunx", "pnpx", "uvx"], _RUNNER),
    **{f"{tool} run": _RUNNER for tool in "uv poetry pipenv pdm hatch rye pipx conda micromamba pixi coverage".split()},
    **{f"{tool} exec": _RUNNER for tool in "bundle npm pnpm yarn composer mise asdf rbenv pyenv opam".split()},
    **dict.fromkeys(["pnpm dlx", "yarn dlx", "bun x"], _RUNNER),
}
_WRAPPING = frozenset(key.split()[0] for key in _WRAPPERS)
SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "fish", "su", "pwsh", "powershell", "cmd"})
_COMMAND_OPTION = re.compile(r"-[a-z]{0,4}c|-command|/c", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"\w+=")
_VERSIONED = re.compile(r"(python|pip|ruby|php|perl|lua|gcc|clang)-?[\d.]+|(.+?)(?:\.exe|\.cmd|\.bat|@[\w.^~]+)")
_SAME = {"gradlew": "gradle", "mvnw": "mvn", "py": "python", "gsed": "sed", "gmake": "make", "nodejs": "node"}


@lru_cache(maxsize=4096)
def program_name(word: str) -> str:
    """`/usr/bin/python3.12` is `python`, and `./gradlew` is `gradle`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    if found := _VERSIONED.fullmatch(name):
        name = found[1] or found[2]
    return _SAME.get(name, name)


def unwrap(words: list[str], stdin: str) -> Wrapped:
    indirect = False
    while words:
        name = program_name(words[0])
        if name in SHELLS or name == "eval":
            return _shell(name, words, stdin, indirect)
        if name in ("find", "fd"):
            return Wrapped(words, indirect, others=_executed(words))
        if name == "python" and "-m" in words[1:3] and words[-1] != "-m":
            words = words[words.index("-m") + 1 :]
            continue
        if name == "docker" and words[1:2] == ["compose"]:
            name, words = "docker-compose", ["docker-compose", *_skip(words[2:], _Wrapper("-f -p --profile"))]
        if name not in _WRAPPING or (name == "command" and words[1:2] in (["-v"], ["-V"])):
            break
        own = 1 if name in _WRAPPERS else 2
        wrapper = _WRAPPERS.get(" ".join([name, *words[1:own]]))
        if not wrapper or not (inner := _skip(words[own:], wrapper)):
            break
        if name == "ssh" or " " in inner[0]:
            return Wrapped(words, indirect or wrapper.indirect, " ".join(inner))
        words, indirect = inner, indirect or wrapper.indirect
    return Wrapped(words, indirect)


def _skip(words: list[str], wrapper: _Wrapper) -> list[str]:
    index, operands, valued = 0, wrapper.operands, wrapper.valued.split()
    while index < len(words):
        word = words[index]
        if word in valued:
            index += 1
        elif not word.startswith("-") and not _ASSIGNMENT.match(word):
            if not operands:
                break
            operands -= 1
        index += 1
    return words[index:]


def _shell(name: str, words: list[str], stdin: str, indirect: bool) -> Wrapped:
    if name == "eval":
        return Wrapped(words, indirect, " ".join(words[1:]))
    for index, word in enumerate(words[1:-1], 1):
        if _COMMAND_OPTION.fullmatch(word):
            whole = name in ("pwsh", "powershell", "cmd")
            return Wrapped(words, indirect, " ".join(words[index + 1 :]) if whole else words[index + 1])
    if script := _skip(words[1:], _Wrapper("-o -ExecutionPolicy")):
        return Wrapped(words if "-n" in words[:2] else script, indirect)
    return Wrapped(words, indirect, stdin or None)


def _executed(words: list[str]) -> list[list[str]]:
    commands: list[list[str]] = []
    inside = False
    for word in words:
        if word in ("-exec", "-execdir", "-ok", "-x", "-X", "--exec", "--exec-batch") and not inside:
            inside = True
            commands.append([])
        elif word in (";", "+"):
            inside = False
        elif inside:
            commands[-1].append(word)
    return [command for command in commands if command]
