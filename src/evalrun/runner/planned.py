"""A trial that is yet to be played, and the variant of the project that it plays in."""

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.project import Project
from evalrun.results.trial import HEAD


class Variant(Struct, frozen=True):
    """A named state of the project's files: the work tree, a merge base, or either with some lines changed.

    Within a run, one name stands for one state: a resumed run finds its earlier trials by it.
    """

    name: str
    tree: Project | None = None  # a folder with the whole tree; None is the user's checkout


WORK_TREE = Variant(name=HEAD)


class PlannedTrial(Struct):
    entry: Entry
    number: int = 1
    variant: Variant = WORK_TREE
