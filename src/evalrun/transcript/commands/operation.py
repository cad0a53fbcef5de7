"""What one command does."""

from typing import Literal

from msgspec import Struct

# run: it does work that is not known to change anything, as a test run, a build or an unknown script does.
Kind = Literal["look", "run", "change", "delete"]


class Operation(Struct):
    kind: Kind
    key: str  # what makes two runs "the same program": `pytest`, `cargo test`, `npm build`, `seed.sh`
    written: list[str] = []  # files whose content it sets
    touched: list[str] = []  # what it moves, deletes or otherwise changes
