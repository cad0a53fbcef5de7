"""What a workspace gets of a project's skills: the one under test where OpenCode finds it, and nobody's answers."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases import layout
from evalrun.cases.config import Config
from evalrun.cases.definitions import referenced_files
from evalrun.cases.formats.listing import SKILL_HOMES, listed_files, walked_files
from evalrun.cases.formats.skills import KEY_PREFIX, SKILL_FILE, FoundSkill, SkillSurvey, survey_skills
from evalrun.cases.plan import Agent, Entry, Skill
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.reading.references import is_inside
from evalrun.cases.schema import Case
from evalrun.cases.slash import slash_command
from evalrun.project import AGENT_FILES, Project

# At the root of a repository that is one skill, these belong to the repository.
NOT_THE_SKILL = frozenset({*AGENT_FILES, ".claude", ".agents", ".git", ".github", ".gitignore"})
NAME = re.compile(r"\w+(?:-\w+)*")


class Placement(Struct, kw_only=True):
    left_out: list[str] = []  # workspace paths; these go first
    placed: dict[str, Path] = {}  # then these files come, by their path in the workspace

    @property
    def key(self) -> tuple[object, ...]:
        """Agents with the same key can share a workspace."""
        return tuple(self.left_out), tuple(self.placed.items())


def placement(agent: Agent, tree: Project, project: Project | None = None) -> Placement:
    """Take the skill from `tree`. `project` is where the workspace's other files come from, if that is elsewhere."""
    surveys = {source: survey_skills(source) for source in dict.fromkeys([tree, project or tree])}
    left_out = {path for survey in surveys.values() for path in survey.answers}
    placed: dict[str, Path] = {}
    if skill := agent.skill:
        for source, survey in surveys.items():
            left_out.update(_copies(skill, source, survey))
        found = next((found for found in surveys[tree].skills.values() if found.skill.folder == skill.folder), None)
        if found and not skill.withheld:
            files = skill_files(tree.root, found)
            placed = {f"{place}/{name}": file for place in _places(skill) for name, file in files.items()}
        for sibling in named_siblings(tree.root, found, surveys[tree]) if found else []:
            place = install_folder(sibling.skill)
            placed |= {f"{place}/{name}": file for name, file in skill_files(tree.root, sibling).items()}
    if workspace := agent.config.workspace:
        left_out = {there for path in left_out if (there := _in_workspace(path, workspace))}
    return Placement(left_out=sorted(left_out), placed=placed)


def named_siblings(root: Path, found: FoundSkill, survey: SkillSurvey) -> list[FoundSkill]:
    """Find the skills that a skill's pages name, and those that theirs name, which OpenCode would not find."""
    installed = {name for folder, name in survey.folders.items() if folder.startswith(SKILL_HOMES)}
    candidates: dict[str, FoundSkill] = {}
    for other in survey.skills.values():
        is_needed = other.file and other.skill.name not in (found.skill.name, *installed)
        if is_needed and not _are_nested(found.skill, other.skill):
            candidates.setdefault(other.skill.name, other)
    siblings = []
    unread = [found]
    while unread and candidates:
        words = _words_in(skill_files(root, unread.pop()).values())
        for name, other in list(candidates.items()):
            if name in words or posixpath.basename(other.skill.folder) in words:
                siblings.append(candidates.pop(name))
                unread.append(other)
    return siblings


def _are_nested(one: Skill, other: Skill) -> bool:
    """A skill inside another is installed with it."""
    return PurePosixPath(one.folder).is_relative_to(other.folder) or PurePosixPath(other.folder).is_relative_to(
        one.folder
    )


def _words_in(files: Iterable[Path]) -> set[str]:
    pages = [read_text(Problems(file), "replace") or "" for file in files if file.suffix.lower() == ".md"]
    return {word for page in pages for word in NAME.findall(page)}


def without_skill(entry: Entry) -> Entry | None:
    """Give the baseline's side of a skill's case, or None where it has none."""
    if not entry.agent.skill or not entry.baseline:
        return None
    agent = replace(entry.agent, skill=replace(entry.agent.skill, withheld=True))
    return replace(entry, agent=agent, case=entry.baseline)


def baseline_of(case: Case, skill: Skill) -> Case:
    """Take out of a case what only an agent with the skill could do, so that the baseline has a fair chance."""
    others = [name for name in case.behavior.must_load_skills if name != skill.name]
    turns = []
    for turn in case.prompts:
        name, arguments = slash_command(turn.text) or (None, "")
        plain = replace(turn)
        if name == skill.name:
            plain.text = arguments or skill.name
        if turn.skill == skill.name:
            plain.skill = None
        turns.append(plain)
    return replace(case, prompts=turns, behavior=replace(case.behavior, must_load_skills=others))


def install_folder(skill: Skill) -> str:
    """Say where OpenCode finds the skill. 2.x names it after its folder, so that must bear the skill's name."""
    in_a_home = skill.folder.startswith(tuple(f"{home}/" for home in SKILL_HOMES))
    if in_a_home and posixpath.basename(skill.folder) == skill.name:
        return skill.folder
    return f"{SKILL_HOMES[0]}/{skill.name}"


def skill_files(root: Path, found: FoundSkill) -> dict[str, Path]:
    """List the files that an installed skill consists of, by their path in it."""
    if not found.file:
        return {}
    skill = found.skill
    excluded = set(map(PurePosixPath, found.not_installed))
    files = {}
    for path in map(PurePosixPath, _files_under(root, skill.folder)):
        if excluded.isdisjoint([path, *path.parents]) and not (skill.folder == "." and _is_the_repositorys(path, root)):
            name = str(path.relative_to(skill.folder))
            files[SKILL_FILE if name.lower() == SKILL_FILE.lower() else name] = Path(os.path.realpath(root / path))
    return dict(sorted(files.items()))


def _files_under(root: Path, folder: str) -> Iterator[str]:
    """Leave out what git ignores, such as a .env, unless it ignores the whole skill. Follow the project's own links."""
    is_checkout = os.path.lexists(root / ".git")
    names = listed_files(root, [f":(literal){folder}"]) if is_checkout else []
    for name in names or walked_files(root, folder, follow=False):
        path = root / name
        is_foreign_link = path.is_symlink() and path.readlink().is_absolute()
        if is_foreign_link or not is_inside(path, root):
            continue
        inner = walked_files(root, name, follow=True) if path.is_dir() else [name]
        yield from (file for file in inner if (root / file).is_file() and is_inside(root / file, root))


def _is_the_repositorys(path: PurePosixPath, root: Path) -> bool:
    project = Project(root)
    if path.parts[0] in NOT_THE_SKILL or (root / path).is_relative_to(project.results):
        return True
    # A skill may have an agents/ folder of its own, so only what evalrun reads there is left out.
    ours = {KEY_PREFIX.rstrip("/"), *layout.PARTS, *layout.CONFIGS}
    return (root / path).is_relative_to(project.cases) and not ours.isdisjoint(path.parts[1:])


def _places(skill: Skill) -> list[str]:
    """A skill that OpenCode would not find stays where it lies too, as its text may name its scripts by that path."""
    stays = skill.folder != "." and not skill.folder.startswith(SKILL_HOMES)
    return [install_folder(skill), skill.folder] if stays else [install_folder(skill)]


def _copies(skill: Skill, project: Project, survey: SkillSurvey) -> Iterator[str]:
    """With two skills of one name OpenCode's choice varies, and a baseline must find none."""
    folders = {skill.folder, *(folder for folder, name in survey.folders.items() if name == skill.name)}
    yield from folders - {"."}
    if skill.folder == ".":
        needed = {PurePosixPath(name).parts[0] for name in referenced_files(project, Config())}
        yield from {file.name for file in project.root.iterdir()} - NOT_THE_SKILL - needed
    elif "." in folders:
        yield SKILL_FILE


def _in_workspace(path: str, workspace: str) -> str | None:
    """Translate a path from the project's root, for a config whose `workspace:` is a folder in it."""
    if PurePosixPath(path).is_relative_to(workspace):
        return posixpath.relpath(path, workspace) if path != posixpath.normpath(workspace) else None
    return path if path.startswith(SKILL_HOMES) else None
