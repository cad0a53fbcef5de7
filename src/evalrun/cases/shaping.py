"""Which files shape an agent: the one definition behind the prompt hash, `ci touched` and the pre-commit hook."""

import hashlib
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import read_text
from evalrun.git import git_bytes
from evalrun.project import Project
from evalrun.transcript import globs

CONFIGS = ("opencode.json", "opencode.jsonc")
INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md")
SKILL = "SKILL.md"
ROOT_SKILL_FOLDERS = ("references", "scripts", "assets")  # of a repository that is one skill
# OpenCode reads these wherever they lie.
READ_BY_OPENCODE = re.compile(
    r"(?:^|/)(?:(?:\.opencode|\.config/opencode|\.claude/skills|\.agents/skills)(?:/|$)"
    rf"|(?:{'|'.join(map(re.escape, (*CONFIGS, *INSTRUCTIONS, SKILL)))})$)"
)
PAGES = (".md", ".mdx", ".mdc", ".markdown", ".txt", ".rst", ".adoc")
DATA = (".json", ".jsonc", ".yaml", ".yml", ".toml", ".xml", "")
SCRIPTS = (".ts", ".js", ".mjs", ".cjs", ".mts", ".tsx")
# They change with every dependency, and OpenCode writes the first three itself.
MANIFESTS = ("package.json", "package-lock.json", "bun.lock", "pyproject.toml", "Cargo.toml", "requirements.txt")
PATH_WORD = re.compile(r"@?[\w.*/~+-]+")
QUOTED_PATH = re.compile(r"[`\"'(<]([^`\"'()<>\n]{1,200}\.\w+)[`\"')>]")  # it may hold spaces
IMPORT = re.compile(r"""["'](\.\.?/[^"'\n]+)["']""")
LARGEST_READ = 2_000_000  # bytes; a larger file is not searched for the names of others


def same_prompt(one: str, other: str) -> bool:
    """Whether two prompt hashes stand for the same files. An older hash has only the first part."""
    return all(a == b for a, b in zip(one.split("-"), other.split("-"), strict=False))


def shaping_digest(project: Project, folders: Collection[str] = (), without: Collection[str] = ()) -> str:
    """The second part of a prompt hash. `without` holds the starts of paths to leave out."""
    digest = hashlib.sha256()
    for name in shaping_files(project, folders):
        if not name.startswith(tuple(without)) and (file := project.root / name).is_file():
            content = file.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
            digest.update(os.fsencode(name) + b"\0" + content + b"\0")
    return digest.hexdigest()[:8]


def shaping_files(project: Project, folders: Collection[str] = (), deleted: Collection[str] = ()) -> list[str]:
    """What OpenCode reads by itself, and every page, prompt and plug-in source that those files lead to.

    `folders` hold agent files under another name than `.opencode`. `deleted` files count as if they were still there.
    """
    files = _Files(project, [*tree_files(project.root), *deleted])
    skills = [posixpath.dirname(name) for name in files.names if name.endswith(f"/{SKILL}")]
    if SKILL in files.names:
        skills += ROOT_SKILL_FOLDERS
    waiting = [name for name in files.names if READ_BY_OPENCODE.search(name)]
    waiting += [name for folder in (*folders, *skills) for name in files.under(folder)]
    found: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name not in found and not files.is_left_out(name):
            found.add(name)
            waiting += files.reached_from(name)
    return sorted(found)


def tree_files(root: Path) -> list[str]:
    """Tracked and unignored files, those of submodules too. Of a folder that is no checkout, every file and link."""
    if not (root / ".git").exists():
        return list(_walk(str(root)))
    listing = git_bytes(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    files = []
    for name in dict.fromkeys(filter(None, os.fsdecode(listing).split("\0"))):
        if os.path.lexists(f"{root}/{name}/.git") and not (root / name).is_symlink():
            files += [posixpath.join(name, inner) for inner in tree_files(root / name)]
        else:
            files.append(name)
    return files


def _walk(folder: str, prefix: str = "") -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name


class _Files:
    """The files of a project, and which of them one file names."""

    def __init__(self, project: Project, names: Iterable[str]) -> None:
        self.root = project.root.resolve()
        self.names = set(names)
        self.by_folder: dict[str, list[str]] = {}
        self.pages: dict[str, list[str]] = {}  # by their last part
        for name in self.names:
            folder, _, last = name.rpartition("/")
            self.by_folder.setdefault(folder, []).append(name)
            if last.endswith(PAGES):
                self.pages.setdefault(last, []).append(name)
        self.results = f"{project.results.relative_to(project.root)}/"
        self.cases = f"{project.cases.relative_to(project.root)}/"
        self._under: dict[str, list[str]] = {}

    def is_left_out(self, name: str) -> bool:
        """Results, manifests and the cases, also a skill's, never reach the agent as its prompt."""
        if name.startswith(self.results) or posixpath.basename(name) in MANIFESTS or "node_modules/" in name:
            return True
        if name.startswith(self.cases) and name.endswith((".yaml", ".yml")):
            return True
        skill, evals, _ = f"/{name}".partition("/evals/")
        return bool(evals) and f"{skill}/{SKILL}".removeprefix("/") in self.names

    def under(self, folder: str) -> list[str]:
        if folder not in self._under:
            inside = [it for it in self.by_folder if it == folder or it.startswith(f"{folder}/")]
            self._under[folder] = [name for it in inside for name in self.by_folder[it]]
        return self._under[folder]

    def reached_from(self, name: str) -> list[str]:
        file = self.root / name
        if file.is_symlink():
            goal = os.path.relpath(os.path.realpath(file), self.root)
            return [goal] if goal in self.names else self.under(goal)
        is_config = file.name in CONFIGS
        if not (is_config or file.suffix.lower() in (*PAGES, *SCRIPTS)):
            return []
        if not file.is_file() or file.stat().st_size > LARGEST_READ:
            return []
        text = read_text(Problems(file), "replace") or ""
        if file.suffix in SCRIPTS:
            return list(self._imported(name, text))
        return list(self._named(name, text, any_kind=is_config or file.name == SKILL))

    def _imported(self, name: str, text: str) -> Iterator[str]:
        for target in IMPORT.findall(text):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            stems = (path, path.removesuffix(".js"), f"{path}/index")
            yield from self.names & {stem + suffix for stem in stems for suffix in ("", *SCRIPTS)}

    def _named(self, name: str, text: str, *, any_kind: bool) -> Iterator[str]:
        """A config, a skill or an `@` brings in a file of any kind. Other prose names source files only to work on."""
        starts = [parent.as_posix() for parent in Path(name).parents]
        for word in {*PATH_WORD.findall(text), *QUOTED_PATH.findall(text)}:
            is_bold = word.startswith("**") and word.endswith(("**", "**."))
            target = (word.strip("*.") if is_bold else word).removeprefix("@").rstrip(".").lstrip("/")
            if not ("." in target or "/" in target or target.isupper()):
                continue
            paths = [posixpath.normpath(posixpath.join(start, target)) for start in starts]
            if files := [path for path in paths if path in self.names]:
                if any_kind or word.startswith("@") or Path(target).suffix.lower() in (*PAGES, *DATA):
                    yield from files
            elif "/" in target or any_kind:
                kinds = (*PAGES, *SCRIPTS) if any_kind and target.startswith("./") else PAGES
                yield from (file for path in paths for file in self._matching(path) if file.lower().endswith(kinds))
            if not files:  # an agent finds a page by the end of its path
                yield from (page for page in self.pages.get(Path(target).name, ()) if page.endswith(f"/{target}"))

    def _matching(self, path: str) -> list[str]:
        """The files in a folder, or those of a glob."""
        if "*" not in path:
            return self.under(path) if path != "." else []
        folder = path.partition("*")[0].rpartition("/")[0]
        names = () if globs.problem(path) else self.under(folder) if folder else self.names
        return [name for name in names if globs.matches(name, f"/{path}")]
