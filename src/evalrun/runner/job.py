"""One trial that is yet to be played."""

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.history.trial import Side


class Job(Struct):
    entry: Entry
    number: int = 1
    side: Side = "head"
