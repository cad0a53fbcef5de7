"""What in a SKILL.md would make OpenCode drop or hide the skill, so that its cases would test nothing."""

from pathlib import Path

from evalrun.cases.problems import Problems, errors_in
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text


def check_skill_file(file: Path) -> Problems:
    found = Problems(file)
    if (text := read_text(found, "replace")) is None:
        return found
    as_an_agent = Problems(file)  # the front matter is read in the same way, but an agent's keys differ
    front = split(text, as_an_agent).front
    if not front:
        line = next((problem.line for problem in errors_in(as_an_agent.problems)), 1)
        found.warn(
            line, "OpenCode finds no front matter here, and drops the skill. Give it a `name` and a `description`."
        )
        return found
    if not front.get("name"):
        found.warn(1, "OpenCode 1.x drops a skill with no `name`. Add one to the front matter.")
    if not front.get("description"):
        found.warn(1, "the model is not told of a skill with no `description`, so it never loads it. Add one.")
    return found
