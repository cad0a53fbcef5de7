"""Plays the rounds of a design on two variants."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from evalrun.comparison.design import Design, PlannedRound, next_round
from evalrun.comparison.pairs import Pair
from evalrun.comparison.series import Round, RoundKind
from evalrun.results.build import results_of
from evalrun.results.record import CaseKey
from evalrun.results.trial import Trial
from evalrun.runner.planned import PlannedTrial, Variant
from evalrun.wording import counted


class Player(Protocol):
    """What variants need of the runner's scheduler."""

    stopped: str  # why a cap or an outage has left trials unplayed

    async def play(self, planned: Sequence[PlannedTrial]) -> list[Trial]:
        """Give one trial for each planned one, in their order."""

    async def release(self, variant: Variant) -> None:
        """Stop what the variant's trials ran on."""

    def note(self, text: str) -> None:
        """Tell the user something."""


class PlayedRounds(Struct, kw_only=True):
    rounds: list[Round]
    design: Design  # without the cases that were skipped
    skipped: dict[CaseKey, str]  # with the reason


class Sides(Struct, kw_only=True):
    """Two variants, the cases that both play, and how."""

    base: Variant
    head: Variant
    pairs: list[Pair]
    design: Design

    @property
    def first_trials(self) -> list[PlannedTrial]:
        """Every case is in the first round, also one that only the head can play."""
        first = next_round([], self.design)
        assert first
        return self._planned(first._replace(keys=[pair.key for pair in self.pairs]), Counter())

    async def play(self, player: Player) -> PlayedRounds:
        """Go on until no trial could change the answer, or the budget or a cap is reached."""
        planned = self.first_trials
        numbers = Counter((trial.entry.key, trial.variant.name) for trial in planned)
        trials = await player.play(planned)
        skipped = {trial.key: trial.verdict.reason for trial in trials if trial.verdict.status == "skip"}
        design = replace(self.design, keys=[key for key in self.design.keys if key not in skipped])
        rounds = [self._round(design.first_kind, trials)]
        while not player.stopped and (coming := next_round(rounds, design)):
            if coming.kind == "extra":
                player.note(f"In doubt: {counted(len(coming.keys), 'case')}. Playing {coming.trials} trials a side.")
            rounds.append(self._round(coming.kind, await player.play(self._planned(coming, numbers))))
        return PlayedRounds(rounds=rounds, design=design, skipped=skipped)

    def _planned(self, coming: PlannedRound, numbers: Counter[tuple[CaseKey, str]]) -> list[PlannedTrial]:
        """The sides take turns to go first, so that a provider's bad minute falls on both. `numbers` is counted on."""
        by_key = {pair.key: pair for pair in self.pairs if pair.head}
        pairs = [by_key[key] for key in coming.keys if key in by_key]
        planned = []
        for turn in range(coming.trials):
            for index, pair in enumerate(pairs):
                sides = [(self.base, None if coming.kind == "screening" else pair.base), (self.head, pair.head)]
                for variant, entry in reversed(sides) if (index + turn) % 2 else sides:
                    if entry:
                        numbers[pair.key, variant.name] += 1
                        number = numbers[pair.key, variant.name]
                        planned.append(PlannedTrial(entry=entry, number=number, variant=variant))
        # New cases come last, so that they cannot use up a cap.
        return sorted(planned, key=lambda trial: trial.entry.key in self.design.added)

    def _round(self, kind: RoundKind, trials: list[Trial]) -> Round:
        base = results_of(trial for trial in trials if trial.variant == self.base.name)
        head = results_of(trial for trial in trials if trial.variant == self.head.name)
        return Round(kind, base, head)
