"""Where things are in the user's repository."""

from pathlib import Path

from msgspec import Struct

from evalrun.errors import InputError
from evalrun.git import try_git

# What shapes an OpenCode agent, relative to the project or to its workspace folder.
AGENT_FILES = (".opencode", "opencode.json", "opencode.jsonc", "AGENTS.md")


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


def find_project(start: Path | None = None) -> Project:
    start = start or Path.cwd()
    root = try_git(start, "rev-parse", "--show-toplevel")
    if not root:
        raise InputError(f"{start} is not in a git repository. Run evalrun in your project, or `git init` first.")
    return Project(Path(root))
