"""Which of a workspace's paths git ignores."""

from collections.abc import Callable, Sequence

from pathspec import GitIgnoreSpec

# A project with no .gitignore makes these too.
BY_PRODUCTS = (".git", "__pycache__/", "node_modules/", ".DS_Store")


class Ignores:
    """Reads the rules itself, as git would obey a .git/config that the agent wrote."""

    def __init__(self, read: Callable[[str], str], included: Sequence[str]) -> None:
        self.read = read  # gives the text of a .gitignore, by its path
        self.fallback = _parse([*BY_PRODUCTS, *(f"/{name}" for name in included)])
        self.rules: dict[str, GitIgnoreSpec] = {}
        self.verdicts: dict[str, bool] = {}

    def ignored_at(self, path: str) -> str:
        """The highest ignored path that is or holds this file; empty if there is none."""
        names = path.split("/")
        for depth in range(1, len(names) + 1):
            inner = "/".join(names[:depth])
            spelt = inner if depth == len(names) else f"{inner}/"
            if spelt not in self.verdicts:
                self.verdicts[spelt] = self._matches(names[: depth - 1], spelt)
            if self.verdicts[spelt]:
                return inner
        return ""

    def _matches(self, folders: list[str], path: str) -> bool:
        """The nearest .gitignore that mentions the path decides."""
        for depth in range(len(folders), -1, -1):
            prefix = "".join(f"{name}/" for name in folders[:depth])
            if prefix not in self.rules:
                self.rules[prefix] = _parse(self.read(f"{prefix}.gitignore").splitlines())
            verdict = self.rules[prefix].check_file(path.removeprefix(prefix)).include
            if verdict is not None:
                return verdict
        return self.fallback.match_file(path)


def _parse(lines: list[str]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(filter(_is_valid, lines))


def _is_valid(line: str) -> bool:
    """git passes over a broken pattern."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
