"""One trial that is yet to be played."""

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.results.trial import Side


class PlannedTrial(Struct):
    entry: Entry
    number: int = 1
    side: Side = "head"
