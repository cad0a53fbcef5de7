"""What OpenCode passes over in a project's agent files and configs."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from evalrun.audit.lines import line_of, settings_of
from evalrun.audit.survey import Survey
from evalrun.cases.config import fold_name
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Problem, Problems
from evalrun.cases.reading.frontmatter import NO_PROMPT
from evalrun.errors import did_you_mean
from evalrun.opencode.permissions.ignored import Ignored, ignored_for_all, ignored_in
from evalrun.opencode.permissions.wildcard import matches
from evalrun.opencode.permissions.written import Keys, written_rules


def agent_problems(survey: Survey) -> Iterator[Problem]:
    """Each setting that has no effect, on its line."""
    for definition, found in survey.read:
        yield from _file_problems(survey, definition, found)
    for entry in survey.configured:
        if agent := survey.agents.get(entry.name):
            elsewhere = _other_settings(survey, entry.name, entry.file)
            ignored = ignored_in(
                entry.settings, agent.permissions, survey.dialect, survey.root, in_file=False, elsewhere=elsewhere
            )
            named = (Ignored(keys=keys, message=f"{entry.name}: {message}") for keys, message in ignored)
            yield from _placed(entry.file, named, under=(entry.section, entry.name))
    for file, config in survey.configs.items():
        yield from _placed(file, ignored_for_all(config, survey.dialect, survey.root))


def _file_problems(survey: Survey, definition: Definition, found: Problems) -> Iterator[Problem]:
    file = definition.file
    front = definition.front
    id = next(id for id, rivals in survey.claims.items() if any(rival is definition for rival in rivals))
    if id not in survey.agents:
        is_meant = front.get("disable") or front.get("disabled") or any(it.name == id for it in survey.configured)
        if not is_meant:
            message = f"OpenCode {survey.opencode.version} drops this agent. {survey.why_missing(definition)}"
            line = line_of(file, ("permissions",)) if "permissions" in front else 1
            yield Problem(file=file, line=line, severity="warning", message=message)
        return
    # What the case loader says of `permissions` and of twin names is said better here.
    for problem in found.problems:
        if problem.severity == "error" and problem.message != NO_PROMPT:
            message = f"the front matter cannot be read: {problem.message}"
            yield Problem(file=file, line=problem.line, severity="warning", message=message)
        elif definition.text and "colon" in problem.message and survey.opencode.major == 1:
            yield problem
    yield from _placed(file, _ignored_settings(survey, definition, id))


def _ignored_settings(survey: Survey, definition: Definition, id: str) -> Iterator[Ignored]:
    front = definition.front
    taken = survey.definition(id)
    if taken and taken is not definition:
        message = f"{taken.place} is named {id} too, and OpenCode keeps only one of them. Rename one."
        yield Ignored(keys=("name",), message=message)
    resolved = survey.agents[id].permissions if taken is definition else None
    elsewhere = _other_settings(survey, id, definition.file)
    yield from ignored_in(front, resolved, survey.dialect, survey.root, elsewhere=elsewhere)
    for rule in written_rules({key: front[key] for key in front if key not in survey.dialect.void_keys(front)}):
        if rule.name in ("task", "subagent") and not any(matches(other, rule.pattern) for other in survey.agents):
            hint = _meant_agent(survey, rule.pattern)
            yield Ignored(keys=rule.keys, message=f"no agent goes by `{rule.pattern}`, so its rule does nothing.{hint}")


def _other_settings(survey: Survey, id: str, file: Path) -> dict[str, dict[str, Any]]:
    """What the other files say of this agent, by their place in the project."""
    settings = {entry.file: entry.settings for entry in survey.configured if entry.name == id}
    settings |= {definition.file: definition.front for definition in survey.claims.get(id, [])}
    return {place: settings[other] for place, other in survey.files.items() if other in settings and other != file}


def _meant_agent(survey: Survey, name: str) -> str:
    for id in survey.agents:
        aliases = [alias for it in survey.claims.get(id, []) for alias in (it.path, it.file.stem, it.name or "")]
        if fold_name(name) in map(fold_name, [id, *aliases]):
            return f" OpenCode {survey.opencode.major} calls it `{id}`."
    return did_you_mean(name, [id for id in survey.agents if id[:1].lower() == name[:1].lower()], 1)


def _placed(file: Path, ignored: Iterable[Ignored], under: Keys = ()) -> list[Problem]:
    ignored = list(ignored)
    if not ignored:
        return []
    settings = settings_of(file).at(*under)
    return [
        Problem(file=file, line=settings.at(*keys).line, severity="warning", message=message)
        for keys, message in ignored
    ]
