"""--against: the work tree and the merge base, each in its own whole tree, on the base's cases."""

import hashlib
import os

from msgspec import Struct

from evalrun.cases.own_files import own_files
from evalrun.cases.plan import Plan, Selection
from evalrun.cases.reading.configs import source_configs
from evalrun.cases.rulenames import KnownRules
from evalrun.cases.shaping import shaping_files
from evalrun.comparison.base import Base
from evalrun.comparison.design import SCREENING_ROUNDS, Design, budget_for
from evalrun.comparison.evidence import Table
from evalrun.comparison.history import likely_screened_trials
from evalrun.comparison.outcome import Changes, Comparison, Row
from evalrun.comparison.pairs import pair_up
from evalrun.comparison.rounds import Player, Sides
from evalrun.comparison.trees import changed_files, lies_in, read_file
from evalrun.comparison.verdicts import compare, compare_scripted
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.record import Result
from evalrun.results.trial import HEAD
from evalrun.runner.planned import WORK_TREE, Variant
from evalrun.wording import listed

BASE = "base"  # the name of the merge base's variant


class Gate(Struct, kw_only=True):
    """A comparison that is ready to be played."""

    base: Base
    head: Project  # the tree that the head plays in
    plan: Plan  # the head's side
    sides: Sides
    changes: Changes
    changed_files: list[str]  # where the two sides' workspaces differ
    scripted: bool

    @property
    def likely_trials(self) -> int:
        design = self.sides.design
        if design.trials:
            return len(self.sides.first_trials)
        return likely_screened_trials([entry.key for entry in self.plan.entries if not entry.skip], design.history)

    @property
    def most_trials(self) -> int:
        design = self.sides.design
        first = len(self.sides.first_trials) if design.trials else len(self.plan.entries) * sum(SCREENING_ROUNDS)
        return first + design.budget

    @property
    def identity(self) -> str:
        """The same only while both trees and the cases are."""
        digest = hashlib.sha256(self.base.commit.encode())
        for name in self.changed_files:
            digest.update(os.fsencode(name) + repr(read_file(self.head, name)).encode())
        digest.update(repr([(entry.key, entry.hash, entry.agent.prompt_hash) for entry in self.plan.entries]).encode())
        return digest.hexdigest()


def plan_gate(
    project: Project,
    base: Base,
    selection: Selection,
    known_rules: KnownRules,
    *,
    scripted: bool,
    trials: int | None = None,
    extra: int | None = None,
) -> Gate:
    """`trials` and `extra` are --trials and --extra-trials."""
    pairs, changes, plan = pair_up(project, base, selection, known_rules)
    if not pairs:
        raise InputError("The selection holds no case to play, so there is nothing to compare. Choose another.")
    design = Design(
        keys=[pair.key for pair in pairs if pair.base],
        added=frozenset(changes.added),
        trials=trials or (1 if scripted else None),
        budget=0 if scripted else budget_for(len(pairs), trials, extra),
    )

    ours = {project.root / name for name in own_files(project) | own_files(base.project)}
    changed = [name for name in changed_files(base.project, project) if not lies_in(project, name, ours)]
    head = WORK_TREE
    if samples := _changed_samples(project, base, changed):
        as_on_base = {name: read_file(base.project, name) for name in samples}
        head = Variant(name=HEAD, tree=base.trees.edited(base.trees.of_checkout("checkout"), HEAD, as_on_base))
        changes.notes.append(f"The cases' workspace was played as the base has it: {listed(samples, 10)}.")
    return Gate(
        base=base,
        head=head.tree or project,
        plan=plan,
        sides=Sides(base=Variant(name=BASE, tree=base.project), head=head, pairs=pairs, design=design),
        changes=changes,
        changed_files=[name for name in changed if name not in samples],
        scripted=scripted,
    )


async def play_gate(gate: Gate, player: Player, model: str) -> Comparison:
    """Play the comparison and give its verdicts."""
    played = await gate.sides.play(player)
    if gate.scripted:
        comparison = compare_scripted(played.rounds, played.design)
    else:
        comparison = compare(played.rounds, played.design, stopped=bool(player.stopped))
    comparison.base = gate.base.label
    comparison.head = "the work tree"
    comparison.model = model
    comparison.changes = gate.changes

    alone = {pair.key for pair in gate.sides.pairs if not pair.base} - played.skipped.keys()
    comparison.unpaired = [_unpaired_row(result) for result in played.rounds[0].head if result.key in alone]
    for reason in dict.fromkeys(played.skipped.values()):
        ids = [key[2] for key, why in played.skipped.items() if why == reason]
        comparison.notes.append(f"Skipped ({reason}): {listed(ids, 20)}.")
    if not played.design.keys and not (gate.scripted and comparison.unpaired):
        comparison.whole.verdict = "too few trials"
        comparison.whole.why = "no case was played on both sides"
    return comparison


def _changed_samples(project: Project, base: Base, changed: list[str]) -> list[str]:
    """A `workspace:` inside the cases folder is a fixture, so only its agent files are the change's to alter."""
    cases = project.root / base.project.path_of(base.project.cases)
    folders = [project.root / config.workspace for config in source_configs(base.project) if config.workspace]
    fixtures = [folder for folder in folders if folder.is_relative_to(cases)]
    if not (inside := [name for name in changed if lies_in(project, name, fixtures)]):
        return []
    shaping = {*shaping_files(project), *shaping_files(base.project)}
    return [name for name in inside if name not in shaping]


def _unpaired_row(result: Result) -> Row:
    counts = Table(head_passed=result.passed, head_trials=result.judged)
    return Row(name=result.id, key=result.key, verdict="too few trials", counts=counts, errors=(0, result.errors))
