"""Lists a tree's files for the search for skills: a checkout by git, an exported commit by a walk."""

import os
from collections.abc import Iterator
from pathlib import Path

from evalrun.cases.hashing import LITTER
from evalrun.cases.reading.references import is_inside
from evalrun.git import GitError, git_bytes

# Where OpenCode looks for a project's skills.
SKILL_HOMES = (".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills")


def listed_files(root: Path, pathspecs: list[str]) -> list[str]:
    """List the tracked and unignored files that match. Outside a checkout, list every file but links to elsewhere."""
    if os.path.lexists(root / ".git"):
        try:
            listing = git_bytes(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *pathspecs)
        except GitError:
            return list(walked_files(root, ".", follow=False))
        return sorted({os.fsdecode(name) for name in listing.split(b"\0") if name})
    return list(walked_files(root, ".", follow=False))


def walked_files(root: Path, folder: str, *, follow: bool) -> Iterator[str]:
    """Give the paths from the root. With `follow`, enter linked folders of the project, but none inside itself."""
    for top, folders, names in os.walk(root / folder, followlinks=follow):
        here = Path(top)
        links = [name for name in folders if (here / name).is_symlink()]
        closed = [name for name in links if not (follow and _leads_on(here / name, root))]
        folders[:] = sorted(set(folders) - LITTER - set(closed))
        for name in sorted({*names, *closed} - LITTER):
            yield (here / name).relative_to(root).as_posix()


def _leads_on(link: Path, root: Path) -> bool:
    target = os.path.realpath(link)
    is_loop = any(os.path.realpath(parent) == target for parent in link.parents)
    return not is_loop and is_inside(link, root)
