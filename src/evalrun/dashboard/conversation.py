"""A failed trial, cut down to what a page shows."""

from typing import NamedTuple

from evalrun.history.trial import Trial
from evalrun.rules.verdict import Violation
from evalrun.transcript.model import Step, steps

MOST_STEPS = 40
MOST_PARTS = 12  # of one step
MOST_CHARACTERS = 1500


class Shown(NamedTuple):
    step: Step
    violations: list[Violation]
    left_out: int  # steps between this one and the one shown before it


def timeline(trial: Trial) -> list[Shown]:
    """Of a long conversation: the first and last step, and those nearest to an offending one."""
    every = steps(trial.transcript.messages) if trial.transcript else []
    offences = [each for each in trial.verdict.violations if each.step and not each.expected]
    worst = sorted(offences, key=lambda each: not each.fatal)[: MOST_STEPS // 2]
    anchors = {1, len(every), *(each.step or 0 for each in worst)}
    nearest = sorted(every, key=lambda step: min(abs(step.number - anchor) for anchor in anchors))[:MOST_STEPS]
    shown, before = [], 0
    for step in sorted(nearest, key=lambda step: step.number):
        shown.append(Shown(step, [each for each in offences if each.step == step.number], step.number - before - 1))
        before = step.number
    return shown


def clip(text: str, most: int = MOST_CHARACTERS) -> str:
    """Both ends stay: a question to the user, or an error, is usually last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[… {len(text) - most:,} characters left out …]\n{text[-most // 2 :]}"
