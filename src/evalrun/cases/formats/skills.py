"""Finds a project's skills, wherever they lie, and the files that hold their cases."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from msgspec import Struct

from evalrun.cases.formats.listing import SKILL_HOMES, listed_files, walked_files
from evalrun.cases.plan import Skill
from evalrun.cases.problems import Problems
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text
from evalrun.project import Project

KEY_PREFIX = "skills/"
SKILL_FILE = "SKILL.md"
EVALS = "evals"
EVALS_FILES = ("evals.json", "evals.jsonc")
PATHSPECS = [f":(icase){glob}" for glob in ("*skill.md", "*eval*.json*", "*trigger*.json*", "*quer*.json*")]
MAY_HOLD_CASES = re.compile(r"(eval|trigger|quer).*(?<!schema)\.jsonc?$", re.IGNORECASE)
SAYS_TRIGGER = re.compile(r"should_?(not_?)?trigger", re.IGNORECASE)
SKILL_NAME = re.compile(r"""skill_name["']?\s*:\s*["']([^"'\n]+)""")
FIT_FOR_A_FOLDER = re.compile(r"[^./\\\0-\x1f][^/\\\0-\x1f]{0,63}")
SNAPSHOT = "skill-snapshot"  # where skill-creator keeps an older copy of a skill
NOT_UNDER_TEST = frozenset({"node_modules", "fixtures", "_archive", SNAPSHOT})

Folder = PurePosixPath  # from the project's root


class FoundSkill(Struct, kw_only=True):
    key: str
    skill: Skill
    file: Path | None  # its SKILL.md; None where cases name a skill that the project lacks
    case_files: list[Path] = []
    not_installed: list[str] = []  # paths in its folder: answers, and further copies of the skill

    @property
    def other_names(self) -> set[str]:
        """What else its author calls it: by its folder, or in an evals.json."""
        return {Path(self.skill.folder).name, *filter(None, map(_named_in, self.case_files))}


class SkillSurvey(Struct, kw_only=True):
    skills: dict[str, FoundSkill]  # by key; of several equal copies, one
    folders: dict[str, str]  # the name of the skill in each folder, copies too
    answers: list[str]  # the files and folders that say what is expected, which no agent may see


def find_skills(project: Project, fixtures: Collection[Path] = ()) -> dict[str, FoundSkill]:
    return survey_skills(project, fixtures).skills


def survey_skills(project: Project, fixtures: Collection[Path] = ()) -> SkillSurvey:
    """Find every skill and every file of cases, and tell which belongs to which."""
    root = project.root
    paths = _paths_of_interest(root, {*fixtures, project.results})
    skill_files = {path.parent: root / path for path in paths if _is_skill_file(path.name)}
    case_files = [path for path in paths if not _is_skill_file(path.name) and _holds_cases(path, root, skill_files)]

    # A skill inside an evals/ folder is some case's input.
    answer_folders = _answer_folders(skill_files, case_files)
    inputs = {folder for folder in skill_files if not answer_folders.isdisjoint([folder, *folder.parents])}
    names = {folder: _name(file) for folder, file in skill_files.items() if folder not in inputs}

    owned: dict[tuple[Folder, str], list[PurePosixPath]] = {owner: [] for owner in names.items()}
    for path in case_files:
        if inputs.isdisjoint(path.parents) and (owner := _owner(path, root, names)):
            owned.setdefault(owner, []).append(path)
    answers = _answers(project, names, [path for files in owned.values() for path in files])

    folders = {str(folder): name for folder, name in names.items()}
    found = []
    for (folder, name), files in owned.items():
        if NOT_UNDER_TEST.isdisjoint(folder.parts[:-1]) and folder.name != SNAPSHOT:
            inside = "" if folder == Folder(".") else f"{folder}/"
            copies = [other for other, its_name in folders.items() if its_name == name and other != str(folder)]
            candidate = FoundSkill(
                key=KEY_PREFIX + _key_part(name),
                skill=Skill(name=name, folder=str(folder)),
                file=skill_files.get(folder),
                case_files=[root / path for path in files],
                not_installed=[path for path in answers + copies if path.startswith(inside)],
            )
            found.append(candidate)
    return SkillSurvey(skills=_by_key(found, root), folders=folders, answers=answers)


def _paths_of_interest(root: Path, passed_over: set[Path]) -> list[PurePosixPath]:
    names = listed_files(root, PATHSPECS)
    # People keep these folders out of git, or fill them with links.
    names += [name for home in SKILL_HOMES for name in walked_files(root, home, follow=True)]
    wanted = [name for name in names if _is_skill_file(posixpath.basename(name)) or MAY_HOLD_CASES.search(name)]
    paths = map(PurePosixPath, dict.fromkeys(wanted))
    return [path for path in paths if (root / path).is_file() and passed_over.isdisjoint((root / path).parents)]


def _answers(project: Project, skills: Collection[Folder], case_files: list[PurePosixPath]) -> list[str]:
    folders = {folder for folder in _answer_folders(skills, case_files) if (project.root / folder).is_dir()}
    # OpenAgentsControl's cases read files beside its cases folder, evals/agents.
    folders = {folder for folder in folders if project.root / folder != project.cases.parent}
    loose = [file for file in case_files if folders.isdisjoint(file.parents)]
    return sorted(map(str, [*folders, *loose]))


def _is_skill_file(name: str) -> bool:
    return name in (SKILL_FILE, "skill.md", "Skill.md")


def _text(file: Path) -> str:
    return read_text(Problems(file), "replace") or ""


def _holds_cases(path: PurePosixPath, root: Path, skills: Collection[Folder]) -> bool:
    """Trigger files have no fixed name, so their keys tell. A project's data files may be many, so few are opened."""
    name = path.name.lower()
    if name in EVALS_FILES or (path.parent.name == EVALS and "trigger" in name):
        return True
    is_near = EVALS in path.parent.parts[-2:] or path.parent in skills or path.parent.name.endswith("-workspace")
    return bool(skills) and (is_near or "trigger" in name) and bool(SAYS_TRIGGER.search(_text(root / path)))


def _answer_folders(skills: Collection[Folder], case_files: list[PurePosixPath]) -> set[Folder]:
    beside_skills = {folder / EVALS for folder in skills}
    apart = {file.parent for file in case_files if EVALS in file.parent.parts[-2:]}
    return beside_skills | apart.difference(skills)


def _name(file: Path) -> str:
    """OpenCode 1.x goes by the front matter's name, so that is the name under which a skill is installed."""
    name = split(_text(file), Problems(file)).front.get("name")
    if isinstance(name, str) and FIT_FOR_A_FOLDER.fullmatch(name.strip()):
        return name.strip()
    return _named_in(file.parent / EVALS / EVALS_FILES[0]) or file.parent.name


def _named_in(case_file: Path) -> str | None:
    match = SKILL_NAME.search(_text(case_file))
    return match[1].strip() if match and FIT_FOR_A_FOLDER.fullmatch(match[1].strip()) else None


def _owner(path: PurePosixPath, root: Path, names: dict[Folder, str]) -> tuple[Folder, str] | None:
    """Find the folder and the name of the skill whose cases a file holds."""
    if not NOT_UNDER_TEST.isdisjoint(path.parts):
        return None
    home = path.parent.parent if path.parent.name == EVALS and path.parent not in names else path.parent
    if home in names:
        return home, names[home]
    stated = _named_in(root / path) or _named_in(root / path.with_name(EVALS_FILES[0]))
    hints = [part.removesuffix("-workspace") for part in reversed(path.parent.parts)]
    nearest_first = sorted(names, key=lambda folder: not folder.is_relative_to(home))
    for hint in [stated, *hints]:
        for folder in nearest_first:
            if hint in (names[folder], folder.name):
                return folder, names[folder]
    # Such as SKILL/tests/trigger-queries.json, or SKILL/evals/more/queries.json.
    around = home.parent.parent if home.parent.name == EVALS else home.parent
    if around in names:
        return around, names[around]
    below = [folder for folder in names if folder.is_relative_to(home)]
    if len({names[folder] for folder in below}) == 1 and (stated or EVALS in path.parts):
        return below[0], names[below[0]]
    return (home, stated) if stated else None


def _by_key(found: list[FoundSkill], root: Path) -> dict[str, FoundSkill]:
    """Of the folders with one name, the original gets the plain key. Another counts only if its cases differ."""

    def claim(candidate: FoundSkill) -> tuple[object, ...]:
        folder = root / candidate.skill.folder
        is_linked = folder.resolve() != root.resolve() / candidate.skill.folder
        is_installed = candidate.skill.folder.startswith(SKILL_HOMES)
        return candidate.skill.name, not candidate.case_files, is_linked, is_installed, len(folder.parts), folder

    skills: dict[str, FoundSkill] = {}
    seen: defaultdict[str, set[str]] = defaultdict(set)
    for candidate in sorted(found, key=claim):
        key = candidate.key
        texts = set(map(_text, candidate.case_files))
        if key in skills and texts <= seen[key]:
            continue
        seen[key] |= texts
        candidate.key = f"{key}@{_key_part(candidate.skill.folder)}" if key in skills else key
        skills[candidate.key] = candidate
    return skills


def _key_part(text: str) -> str:
    return re.sub(r"[^\w.-]+", "-", text)
