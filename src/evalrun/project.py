"""Where things are in the user's repository."""

from pathlib import Path

from msgspec import Struct

from evalrun.errors import InputError
from evalrun.git import try_git

# What shapes an OpenCode agent, relative to the project or to its workspace folder.
AGENT_FILES = (".opencode", "opencode.json", "opencode.jsonc", "AGENTS.md")
# The suites that come with evalrun. Records name their files by this prefix, wherever evalrun is installed.
SHIPPED_SUITES = Path(__file__).parent / "suites"
SHIPPED_PREFIX = "evalrun:"


class Project(Struct, frozen=True):
    root: Path

    @property
    def cases(self) -> Path:
        """The folder of cases. An OpenAgentsControl layout wins, as `agents/` may then be the user's own code."""
        theirs = self.root / "evals" / "agents"
        return theirs if theirs.is_dir() else self.root / "agents"

    @property
    def results(self) -> Path:
        return self.root / "results"

    def path_of(self, file: Path) -> str:
        """How records name a case file: by its path from the root, or as a shipped one."""
        if file.is_relative_to(SHIPPED_SUITES):
            return SHIPPED_PREFIX + file.relative_to(SHIPPED_SUITES).as_posix()
        return file.relative_to(self.root).as_posix()

    def file_at(self, path: str) -> Path:
        """The file that `path_of` names so."""
        if path.startswith(SHIPPED_PREFIX):
            return SHIPPED_SUITES / path.removeprefix(SHIPPED_PREFIX)
        return self.root / path


def find_project(start: Path | None = None) -> Project:
    """The git repository that holds `start`, or the current folder."""
    start = start or Path.cwd()
    root = try_git(start, "rev-parse", "--show-toplevel")
    if not root:
        raise InputError(f"{start} is not in a git repository. Run evalrun in your project, or `git init` first.")
    return Project(Path(root))
