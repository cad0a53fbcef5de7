"""The skills and slash commands that OpenCode drops, or hides from the model."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from evalrun.audit.inspection import Loaded
from evalrun.audit.lines import line_of, settings_of
from evalrun.cases.formats.listing import SKILL_HOMES, listed_files, walked_files
from evalrun.cases.problems import Problem

SKILL_FILE = "SKILL.md"
# Where people put skills in the belief that OpenCode looks there.
NEAR_MISS = re.compile(r"(?:skills?|\.(?:claude|agents|agent|github)/skills?|\.opencode(?:/[^/]+)?)/[^/]+/SKILL\.md")
COMMAND = re.compile(r"\.opencode/commands?/(.+)\.md")
FOREIGN_COMMANDS = (".claude/commands", ".agents/commands", ".claude/command")


def skill_files(root: Path) -> dict[str, Path]:
    """Every file outside `.opencode/` that may be meant as a skill, by its place in the project."""
    places = listed_files(root, [":(icase)*skill.md"])
    places += [place for home in SKILL_HOMES for place in walked_files(root, home, follow=True)]
    return {
        place: root / place
        for place in places
        if _is_meant_as_skill(place) and not place.startswith(".opencode/") and (root / place).is_file()
    }


def skill_problems(files: dict[str, Path], loaded: Loaded, major: int) -> Iterator[Problem]:
    """Each skill that is dropped or hidden. `files` are the agent files and `skill_files`, by their place."""
    for place, file in files.items():
        is_input = not {"evals", "node_modules"}.isdisjoint(PurePosixPath(place).parts)
        if _is_meant_as_skill(place) and not is_input and (found := _skill_problem(place, files, loaded, major)):
            key, message = found
            yield Problem(file=file, line=line_of(file, (key,)) if key else 1, severity="warning", message=message)


def command_problems(root: Path, files: dict[str, Path], loaded: Loaded) -> Iterator[Problem]:
    """Each command that is dropped, has a doubled name or lies in the wrong folder."""
    by_name = defaultdict(list)
    for place in files:
        if found := COMMAND.fullmatch(place):
            front = settings_of(files[place]).data()
            stated = front.get("name") if isinstance(front, dict) else None
            by_name[stated if isinstance(stated, str) and stated in loaded.commands else found[1]].append(place)
    for name, places in by_name.items():
        for place in places:
            if name not in loaded.commands:
                yield _at_top(files[place], f"OpenCode drops the command `/{name}`. Mend its front matter.")
            elif others := [other for other in places if files[other].read_bytes() != files[place].read_bytes()]:
                message = f"{others[0]} is the command `/{name}` too, and OpenCode keeps only one. Rename one."
                yield _at_top(files[place], message)
    for folder in FOREIGN_COMMANDS:
        for place in walked_files(root, folder, follow=True):
            name = place.removeprefix(f"{folder}/").removesuffix(".md")
            if place.endswith(".md") and name not in loaded.commands and name.upper() != "README":
                message = f"OpenCode finds no command in {folder}/. For `/{name}`, put it in `.opencode/command/`."
                yield _at_top(root / place, message)


def _is_meant_as_skill(place: str) -> bool:
    path = PurePosixPath(place)
    lies_flat = str(path.parent) in SKILL_HOMES and path.suffix == ".md" and path.stem.upper() != "README"
    return path.name.lower() == SKILL_FILE.lower() or lies_flat


def _skill_problem(place: str, files: dict[str, Path], loaded: Loaded, major: int) -> tuple[str, str] | None:
    """The key to point to, and what is wrong."""
    path = PurePosixPath(place)
    data = settings_of(files[place]).data()
    front: dict[str, Any] = data if isinstance(data, dict) else {}
    if skill := loaded.skills.get(place):
        if skill.description.strip():
            return None
        return "name", f"the skill `{skill.id}` has no `description:`, so the model is never told of it. Add one."

    name = front.get("name") if major == 1 else path.parent.name
    rival = next((other for other, skill in loaded.skills.items() if skill.id == name), None)
    if not place.startswith(tuple(f"{home}/" for home in SKILL_HOMES)):
        if rival or not NEAR_MISS.fullmatch(place):
            return None
        return "", (
            f"OpenCode looks for no skill in {path.parent.parent}/. To use it here, move its folder to "
            "`.opencode/skills/`, or list that folder under `skills.paths` in opencode.json."
        )
    if path.name != SKILL_FILE:
        return "", f"OpenCode {major} drops this skill. It must be named `{SKILL_FILE}`, in a folder of its own."
    if rival:
        if rival in files and files[rival].read_bytes() == files[place].read_bytes():
            return None
        return "name", f"{rival} is the skill `{name}` too, and OpenCode keeps only one. Rename one."
    if not front:
        return "", "OpenCode drops this skill. Start it with valid front matter that has `name:` and `description:`."
    if not front.get("name"):
        return "", f"OpenCode {major} drops this skill, as it has no `name:`. Add `name: {path.parent.name}`."
    return "name", "OpenCode drops this skill. Write its `name:` and `description:` as text in quotes."


def _at_top(file: Path, message: str) -> Problem:
    return Problem(file=file, line=1, severity="warning", message=message)
