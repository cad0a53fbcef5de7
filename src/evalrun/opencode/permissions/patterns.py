"""Patterns that cannot match what OpenCode submits to its rules, each with a form that can.

For `read` and `edit` it submits the path from the project's root. Outside the project, 1.x climbs out with `../`, and
2.x submits the absolute path. For `external_directory` it submits a folder and `/*`. For `bash` it submits each single
command of a line, but for `cd` and `export`.
"""

import re
from pathlib import Path

from msgspec import Struct

from evalrun.transcript import globs

PATH_TOOLS = ("read", "edit")
MOST_FORMS = 12
BRACES = re.compile(r"(?<!\$)\{[^{}\s]*,[^{}]*\}")
QUOTED = re.compile(r"""'[^']*'|"[^"]*"|\\.""")
OPERATOR = re.compile(r"\|\|?|&&|;")
# Their first argument is a task or a host, in whose name a colon is usual: `yarn test:*`.
TAKE_COLONS = frozenset(
    "yarn pnpm bun make rake rails task just mise mvn gradle ./gradlew composer nx scp rsync".split()
)


class Mismatch(Struct, kw_only=True):
    """Why a pattern never matches, and what to write in its place."""

    cause: str
    forms: list[str]
    tool: str = ""  # where the forms belong, if not under the same tool


def mismatch(tool: str, pattern: str, major: int, root: Path) -> Mismatch | None:
    """None if the pattern can match. `root` is the project's folder."""
    if not (found := _first_mismatch(tool, pattern, major, root)):
        return None
    # A pattern may be wrong in several ways at once, as `./{a,b}/` is.
    forms = []
    for form in found.forms:
        further = mismatch(found.tool or tool, form, major, root)
        forms += further.forms if further else [form]
        found.tool = further.tool if further and further.tool else found.tool
    found.forms = list(dict.fromkeys(forms))[:MOST_FORMS]
    return found


def _first_mismatch(tool: str, pattern: str, major: int, root: Path) -> Mismatch | None:
    if BRACES.search(pattern) and (forms := globs.alternatives(pattern, MOST_FORMS)) != [pattern]:
        return Mismatch(cause="braces are plain text to OpenCode", forms=[form.strip() for form in forms])
    if tool == "bash":
        return _command_mismatch(pattern)
    if tool in PATH_TOOLS:
        return _path_mismatch(pattern, major, root)
    if tool == "external_directory" and pattern.startswith(("/", "~")) and not pattern.endswith("*"):
        return Mismatch(cause="OpenCode submits a folder followed by `/*`", forms=[f"{_folder_of(pattern)}/*"])
    return None


def _command_mismatch(pattern: str) -> Mismatch | None:
    words = pattern.split()
    if OPERATOR.search(QUOTED.sub("", pattern)):
        commands = [part.strip() for part in OPERATOR.split(pattern) if re.search(r"[A-Za-z]", part)]
        forms = [command if command.endswith("*") else f"{command} *" for command in commands]
        return Mismatch(cause="OpenCode checks each command of a line alone, without `|`, `&&` or `;`", forms=forms)
    if pattern.endswith(":*") and _colon_is_a_separator(words):
        return Mismatch(
            cause="`:*` is Claude Code's form, and OpenCode looks for the colon", forms=[f"{pattern[:-2]} *"]
        )
    if pattern.startswith(">"):
        return Mismatch(cause="a redirection is submitted with its command", forms=[f"*{pattern}"])
    if words and words[0] in ("cd", "export"):
        return Mismatch(cause=f"OpenCode does not submit `{words[0]}` to these rules", forms=[])
    return None


def _colon_is_a_separator(words: list[str]) -> bool:
    """As in `touch:*` and `git push:*`, but not in `npm run test:*`."""
    last = words[-1].removesuffix(":*")
    if not re.fullmatch(r"[\w./-]+", last):
        return False
    if len(words) == 1 or last.startswith("-") or words[0] in ("git", "gh"):
        return True
    return len(words) == 2 and words[0] not in TAKE_COLONS


def _path_mismatch(pattern: str, major: int, root: Path) -> Mismatch | None:
    relative = "OpenCode submits paths from the project's root"
    if pattern.startswith("./"):
        return Mismatch(cause=f"{relative}, without `./`", forms=[pattern[2:]])
    if pattern.startswith(("/", "~/")):
        if inner := _inside(pattern, root):
            return Mismatch(cause=relative, forms=[inner])
        if major == 1 and re.search(r"/\**$", pattern):
            return Mismatch(cause=relative, forms=[f"{pattern.rstrip('*')}*"], tool="external_directory")
        if major == 1:
            return Mismatch(cause=relative, forms=[f"*/{pattern.rpartition('/')[2]}"])
    # A folder is itself submitted only when it is listed.
    if pattern.endswith("/") or (pattern and "*" not in pattern and (root / pattern).is_dir()):
        return Mismatch(cause="a folder's name matches no file in it", forms=[f"{pattern.rstrip('/')}/*"])
    return None


def _inside(pattern: str, root: Path) -> str:
    """The pattern from the project's root, where it points into the project."""
    absolute = f"{Path.home()}{pattern[1:]}" if pattern.startswith("~") else pattern
    if absolute.startswith(f"{root}/"):
        return absolute.removeprefix(f"{root}/") or "*"
    top = absolute.split("/")[1]
    as_in_gitignore = top and (root / top).exists() and not Path("/", top).exists()
    return absolute[1:] if as_in_gitignore else ""


def _folder_of(pattern: str) -> str:
    """The folder that a pattern names, or that holds the file that it names."""
    folder, _, name = pattern.rpartition("/")
    is_file = "." in name[1:] or Path(pattern.replace("~", str(Path.home()), 1)).is_file()
    return folder if is_file else pattern.rstrip("/")
