"""A trial's steps as a page shows them. Nothing is left out: what is far from the evidence is folded."""

from itertools import groupby
from typing import NamedTuple

from evalrun.results.trial import Trial
from evalrun.rules.verdict import Violation
from evalrun.transcript.model import Message, steps

OPEN_STEPS = 30  # a longer conversation is folded
NEAR = 3  # steps that stay open on each side of an offending one


class Step(NamedTuple):
    number: int
    depth: int
    message: Message
    errors: list[Violation]
    warnings: list[Violation]


class Stretch(NamedTuple):
    steps: list[Step]
    folded: bool


def errors(trial: Trial) -> list[Violation]:
    """What the agent did wrong, and was not meant to. Those that failed the trial come first."""
    found = [each for each in trial.verdict.violations if _is_error(each) and (each.fatal or not each.expected)]
    return sorted(found, key=lambda each: not each.fatal)


def warnings(trial: Trial) -> list[Violation]:
    return [each for each in trial.verdict.violations if not _is_error(each) and not each.expected]


def _is_error(violation: Violation) -> bool:
    return violation.fatal or violation.severity == "error"


def timeline(trial: Trial) -> list[Stretch]:
    """Of a long conversation, both ends and the steps near an error are open."""
    all_errors, all_warnings = errors(trial), warnings(trial)
    every = [
        Step(
            number=number,
            depth=depth,
            message=message,
            errors=[each for each in all_errors if each.step == number],
            warnings=[each for each in all_warnings if each.step == number],
        )
        for number, depth, message in steps(trial.transcript.messages if trial.transcript else [])
    ]
    anchors = [1, len(every), *(step.number for step in every if step.errors)]
    near = {anchor + offset for anchor in anchors for offset in range(-NEAR, NEAR + 1)}
    stretches = groupby(every, lambda step: len(every) > OPEN_STEPS and step.number not in near)
    return [Stretch(steps=list(group), folded=folded) for folded, group in stretches]
