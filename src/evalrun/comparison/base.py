"""The merge base of a change, as a tree to take cases from and to play in."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from evalrun.comparison.trees import Trees, open_trees
from evalrun.errors import InputError, did_you_mean
from evalrun.git import git, try_git
from evalrun.project import Project


class Base(Struct, kw_only=True):
    project: Project
    commit: str
    ref: str
    trees: Trees  # makes further trees, which last as long as this one

    @property
    def label(self) -> str:
        return f"{self.ref} (merge base {self.commit[:8]})"


@contextmanager
def open_base(project: Project, ref: str) -> Iterator[Base]:
    """Export the merge base of `ref` and HEAD. An error about one of its files says that the file is the base's."""
    commit = merge_base(project, ref)
    with open_trees(project) as trees:
        tree = trees.of_commit(commit, "base")
        try:
            yield Base(project=tree, commit=commit, ref=ref, trees=trees)
        except InputError as error:
            if f"{tree.root}/" not in str(error):
                raise
            said = str(error).replace(f"{tree.root}/", f"{commit[:8]}:")
            raise InputError(
                f"{said}\nThat is the base's file. Until {ref} has the fix, run without --against."
            ) from None


@contextmanager
def open_commit(project: Project, commit: str) -> Iterator[Project]:
    """The project as it is at a commit, in a temporary folder."""
    with open_trees(project) as trees:
        yield trees.of_commit(commit, "commit")


def merge_base(project: Project, ref: str) -> str:
    root = project.root
    shallow = git(root, "rev-parse", "--is-shallow-repository") == "true"
    deepen = " This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."
    if not (tip := try_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")):
        names = git(root, "for-each-ref", "--format=%(refname:short)").splitlines()
        remote = [name for name in names if name.endswith(f"/{ref}")]
        hint = f" Did you mean {remote[0]}?" if remote else did_you_mean(ref, names, 1)
        advice = hint or (deepen if shallow else " Fetch it first, or name another.")
        raise InputError(f"--against {ref} names no branch, tag or commit here.{advice}")
    if not (commit := try_git(root, "merge-base", tip, "HEAD")):
        advice = deepen if shallow else " Name the branch that this one started from."
        raise InputError(f"--against {ref} has no commit in common with HEAD.{advice}")
    return commit
