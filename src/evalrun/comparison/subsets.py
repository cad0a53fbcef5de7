"""Variants that each apply some of a list of changes to one tree. Blame and ablate play their searches on these."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.comparison.counterparts import entries_in
from evalrun.comparison.rounds import Player
from evalrun.comparison.search import Changes
from evalrun.comparison.trees import Edits, Trees
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.build import digest
from evalrun.results.record import CaseKey
from evalrun.results.trial import Trial
from evalrun.runner.planned import PlannedTrial, Variant

MOST_OPEN = 3  # each has a server of its own


class _Open(Struct, kw_only=True):
    variant: Variant
    entries: dict[CaseKey, Entry]
    users: int = 0


class Subsets:
    """Makes a variant when its first trial is due, and drops it once others have been needed since."""

    def __init__(
        self,
        *,
        player: Player,
        trees: Trees,
        source: Project,
        entries: Iterable[Entry],
        edits_for: Callable[[Changes], Edits],
        name: str,
        most_trials: int,
    ) -> None:
        self.player = player
        self.trees = trees
        self.source = source
        self.entries = list(entries)
        self.edits_for = edits_for
        self.name = name  # the start of each variant's
        self.most_trials = most_trials
        self.trials: dict[tuple[Changes, CaseKey], list[Trial]] = {}
        self.refusals: list[str] = []  # why a variant could not be played
        self._numbers: Counter[tuple[Changes, CaseKey]] = Counter()
        self._open: dict[Changes, _Open] = {}  # the last one used comes last
        self._made = 0

    @property
    def played(self) -> int:
        return sum(map(len, self.trials.values()))

    @property
    def is_spent(self) -> bool:
        return self._numbers.total() >= self.most_trials

    @property
    def obstacle(self) -> str:
        """What kept trials from being played, if anything did."""
        if self.player.stopped:
            return "the run was stopped early. Go on with --resume"
        if self.is_spent:
            return f"{self.most_trials} trials did not settle it"
        return f"a variant could not be played: {self.refusals[0].rstrip('.')}" if self.refusals else ""

    async def play(self, changes: Changes, key: CaseKey, count: int) -> list[Trial]:
        """More trials of a case with these changes. None if the variant does not load, or a limit is reached."""
        if self.player.stopped or self.is_spent:
            return []
        opened = self._open.pop(changes, None) or self._make(changes)
        self._open[changes] = opened
        if key not in opened.entries:
            self.refusals.append(f"{key[0]} is not there.")
            return []
        first = self._numbers[changes, key] + 1
        self._numbers[changes, key] += count
        entry = opened.entries[key]
        planned = [PlannedTrial(entry=entry, number=n, variant=opened.variant) for n in range(first, first + count)]
        opened.users += 1
        try:
            await self._drop_unused()
            trials = await self.player.play(planned)
        except InputError as error:
            assert opened.variant.tree
            self.refusals.append(str(error).replace(f"{opened.variant.tree.root}/", ""))
            return []
        finally:
            opened.users -= 1
        self.trials.setdefault((changes, key), []).extend(trials)
        return trials

    def _make(self, changes: Changes) -> _Open:
        self._made += 1
        tree = self.trees.edited(self.source, f"{self.name}-{self._made}", self.edits_for(changes))
        variant = Variant(name=f"{self.name}-{digest(repr(sorted(changes)).encode())}", tree=tree)
        return _Open(variant=variant, entries=entries_in(tree, self.entries))

    async def _drop_unused(self) -> None:
        unused = [changes for changes, opened in list(self._open.items())[:-MOST_OPEN] if not opened.users]
        for opened in [self._open.pop(changes) for changes in unused]:
            await self.player.release(opened.variant)
            assert opened.variant.tree
            shutil.rmtree(opened.variant.tree.root)


def outcome(trial: Trial, rule: str = "") -> bool | None:
    """Whether the trial passed, or kept one rule. None if it got no verdict."""
    if trial.verdict.status not in ("pass", "fail"):
        return None
    if rule:
        return not any(violation.fatal and violation.rule == rule for violation in trial.verdict.violations)
    return trial.verdict.status == "pass"
